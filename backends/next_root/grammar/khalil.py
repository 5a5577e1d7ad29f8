"""Al-Khalīl: letters that cannot make a root."""

from itertools import pairwise

from unmorph.backends.next_root.grammar.rules import Rule, always
from unmorph.backends.next_root.words import ROOT

# Too close in the throat or on the palate to be neighbours, in either order.
_CLASHES = [set(pair) for pair in ("عح", "عغ", "حه", "حخ", "حغ", "خغ", "قك", "جق")]


def _has_twin_opening(_: object, root: str) -> bool:
    return len(root) > 1 and root[0] == root[1]


def _has_clash(_: object, root: str) -> bool:
    return any(set(pair) in _CLASHES for pair in pairwise(root))


RULES = (
    Rule("first two radicals alike", ROOT, always, _has_twin_opening),
    Rule("radicals that cannot be neighbours", ROOT, always, _has_clash),
    Rule("alif as a radical", ROOT, always, lambda _, root: "ا" in root),
)
