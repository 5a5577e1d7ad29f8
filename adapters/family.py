"""The words that share a root, each under the word that it is built on."""

from attrs import field, frozen

from unmorph.adapters.governor import Governor
from unmorph.adapters.stems import stems_of
from unmorph.core.protocols import FamilyLookup
from unmorph.core.types import Decomposition


@frozen
class Relative:
    """A member of a family. `zipf` is its frequency: log10 of its uses in a billion words."""

    word: str
    morphemes: tuple[str, ...]
    zipf: float
    children: list["Relative"] = field(factory=list)


def family_tree(governor: Governor, root: str, limit: int | None = None) -> tuple[Relative, int]:
    """Return the root with its `limit` commonest relatives below it, and how many were left out.

    The relatives under each word are in order of frequency.
    """
    frequencies = dict(governor.require(FamilyLookup, "family").family(root))
    top = Relative(root, (root,), frequencies.pop(root, 0.0))
    kept = sorted(frequencies, key=lambda word: (-frequencies[word], word))[:limit]
    results = [answer.result for answer in governor.analyse_many(kept)]
    members = {
        result.word: Relative(result.word, result.morphemes, frequencies[result.word])
        for result in results
    }
    for result in results:
        member = members[result.word]
        # A parent has fewer morphemes than its child, so no word can come under itself.
        stems = (members[form] for form in _stems(result, root) if form in members)
        parent = next((s for s in stems if len(s.morphemes) < len(member.morphemes)), top)
        parent.children.append(member)
    return top, len(frequencies) - len(kept)


def _stems(result: Decomposition, root: str) -> list[str]:
    at = result.morphemes.index(root) if root in result.roots else None
    return [stem.form for stem in (*stems_of(result), *stems_of(result, at))]
