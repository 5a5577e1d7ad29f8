"""The binary tree view of a flat analysis."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal, TypeAlias

from attrs import frozen

#: A "pattern" is woven through the root before it. A "stem" is a base that has no root at all,
#: such as an Arabic particle or a foreign name.
Label: TypeAlias = Literal["prefix", "root", "suffix", "inflection", "pattern", "stem"]


@frozen
class Mono:
    """One morpheme."""

    morpheme: str
    label: Label = "root"


@frozen
class Split:
    """Two parts joined: an affix and its stem, or the halves of a compound."""

    left: MorphTree
    right: MorphTree


MorphTree: TypeAlias = Mono | Split


def build_tree(morphemes: Sequence[str], labels: Sequence[Label]) -> MorphTree:
    """Bracket a flat analysis: roots join first, then prefixes, then what follows the last root.

    A flat analysis does not record the order of derivation, so this is a convention.
    """
    leaves = [Mono(morpheme, label) for morpheme, label in zip(morphemes, labels, strict=True)]
    if not leaves:
        return Mono("")
    base = [i for i, label in enumerate(labels) if label in ("root", "pattern", "stem")] or [0]
    first_root, last_root = base[0], base[-1]
    tree: MorphTree = leaves[first_root]
    for leaf in leaves[first_root + 1 : last_root + 1]:
        tree = Split(tree, leaf)
    for leaf in reversed(leaves[:first_root]):
        tree = Split(leaf, tree)
    for leaf in leaves[last_root + 1 :]:
        tree = Split(tree, leaf)
    return tree


def flatten_tree(tree: MorphTree) -> tuple[tuple[str, ...], tuple[Label, ...]]:
    """Return a tree's morphemes and labels from left to right."""
    leaves: list[Mono] = []
    pending = [tree]
    while pending:
        node = pending.pop()
        if isinstance(node, Split):
            pending += (node.right, node.left)
        elif node.morpheme:
            leaves.append(node)
    return tuple(leaf.morpheme for leaf in leaves), tuple(leaf.label for leaf in leaves)
