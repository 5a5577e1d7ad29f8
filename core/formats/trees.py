"""A tree as text and as JSON."""

from typing import Any

from unmorph.core.notation import format_notation
from unmorph.core.tree import Mono, MorphTree


def format_tree(tree: MorphTree) -> str:
    """Write a tree with each inner step in brackets: [un+happy]+ly."""
    if isinstance(tree, Mono):
        return _part(tree)
    return f"{_part(tree.left)}+{_part(tree.right)}"


def _part(tree: MorphTree) -> str:
    if isinstance(tree, Mono):
        return format_notation([tree.morpheme]).replace("[", "\\[").replace("]", "\\]")
    return f"[{format_tree(tree)}]"


def tree_record(tree: MorphTree) -> dict[str, Any]:
    """Return a tree as plain values. An entry is given by its name."""
    if isinstance(tree, Mono):
        entry = tree.entry and tree.entry.name
        return {"morpheme": tree.morpheme, "label": tree.label, "entry": entry}
    left, right = tree_record(tree.left), tree_record(tree.right)
    return {"form": tree.form, "change": tree.change, "left": left, "right": right}
