"""A family as a tree: each word under the word that it is built on."""

from collections.abc import Iterator

from attrs import field, frozen

from unmorph.adapters.stems import stems_of
from unmorph.core.tree import Mono, MorphTree, Split, leaves
from unmorph.core.types import Decomposition, Family


@frozen
class Relative:
    """A member of a family. `zipf` is its frequency: log10 of its uses in a billion words."""

    word: str
    morphemes: tuple[str, ...]
    zipf: float
    children: list["Relative"] = field(factory=list)


def family_tree(family: Family, limit: int | None = None) -> tuple[Relative, int]:
    """Return the root with its `limit` commonest relatives below it, and how many were left out.

    The relatives under each word are in order of frequency.
    """
    root = family.root.morpheme
    others = [(result, zipf) for result, zipf in family.members if result.word != root]
    own_zipf = next((zipf for result, zipf in family.members if result.word == root), 0.0)
    top = Relative(root, (root,), own_zipf)
    kept = others[:limit]
    members = {result.word: Relative(result.word, result.morphemes, zipf) for result, zipf in kept}
    for result, _ in kept:
        member = members[result.word]
        # A parent has fewer morphemes than its child, so no word can come under itself.
        stems = (members[form] for form in _stems(result, family.root) if form in members)
        parent = next((s for s in stems if len(s.morphemes) < len(member.morphemes)), top)
        parent.children.append(member)
    return top, len(others) - len(kept)


def _stems(result: Decomposition, root: Mono) -> Iterator[str]:
    """Yield the steps on the way down to a root, and then any other stems that hold it."""
    node = result.tree
    while isinstance(node, Split):
        node = node.left if _holds(node.left, root) else node.right
        yield node.form
    yield from (stem.form for stem in stems_of(result))


def _holds(tree: MorphTree, root: Mono) -> bool:
    return any(leaf.entry == root.entry if root.entry else leaf == root for leaf in leaves(tree))
