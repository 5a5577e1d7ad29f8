"""A node as it is stored: JSON, with a letter for the kind of each part."""

import json
from typing import Any

from unmorph.backends.lexical.graph import Base, Letters, Node, Part, Root, Step
from unmorph.backends.shared.inventory import Inventory
from unmorph.core.tree import Mono

_ENCODER = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"))


def write_node(node: Node) -> str:
    """Write a node's history, which is most often null, and then its readings."""
    return _ENCODER.encode([node.history and _written(node.history), *map(_written, node.readings)])


def _written(part: Part) -> list[Any]:
    match part:
        case Mono(morpheme, label, entry):
            return ["m", morpheme, label, entry and entry.name]
        case Root(letters):
            return ["r", letters]
        case Base(letters, reading):
            return ["b", letters, reading]
        case Step(letters, left, right, cut, change, is_seen):
            return ["s", letters, _written(left), _written(right), cut, change, is_seen]


def read_node(text: str, inventory: Inventory) -> Node:
    """Read what `write_node` wrote."""

    def part(written: list[Any]) -> Part:
        match written:
            case ["m", morpheme, label, name]:
                return Mono(morpheme, label, inventory.entry(name) if name else None)
            case ["r", letters]:
                return Root(Letters(*letters))
            case ["b", letters, reading]:
                return Base(Letters(*letters), reading)
            case ["s", letters, left, right, cut, change, is_seen]:
                return Step(Letters(*letters), part(left), part(right), cut, change, is_seen)
        raise ValueError(f"{written!r:.80} is no part of a word")

    history, *readings = json.loads(text)
    return Node(tuple(map(part, readings)), part(history) if history else None)
