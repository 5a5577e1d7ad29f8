"""The grammar turned round: from a word's outline to the patterns and endings that write it."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import numpy as np
from attrs import frozen
from numpy.typing import NDArray

from unmorph.backends.root_pattern.grammar.affixes import Inflection
from unmorph.backends.root_pattern.grammar.patterns import PATTERNS
from unmorph.backends.root_pattern.grammar.script import FOLD, RADICALS
from unmorph.backends.root_pattern.slots import Cell, Stem

#: Stands, in a template, for the whole stem of a word without a pattern.
FIXED = "0"
#: Sound letters that are found in patterns and endings as well as in roots.
SERVILE = "تسمن"
_SOUND = "".join(letter for letter in RADICALS if letter not in f"ءوي{SERVILE}")
OUTLINE = FOLD | str.maketrans(dict.fromkeys(_SOUND + "1234", "_")) | {ord("ة"): "ة"}

Arrays = Mapping[str, NDArray[Any]]


def pack_text(lines: list[str]) -> NDArray[np.uint8]:
    """Store strings among arrays."""
    return np.frombuffer("\n".join(lines).encode(), dtype=np.uint8)


def unpack_text(array: NDArray[np.uint8]) -> list[str]:
    """Undo `pack_text`."""
    return array.tobytes().decode().split("\n") if array.size else []


def starts_of(sizes: NDArray[Any]) -> NDArray[np.int64]:
    """Return where each run begins, and where the last one ends."""
    return np.concatenate([[0], np.cumsum(sizes, dtype=np.int64)])


@frozen(eq=False)
class Index:
    """Outlines lead to groups, and groups to entries.

    A group is one template, such as `مست1ي3ون`, for one shape of root, such as `1و3`. An entry is
    a stem and a cell that write it.
    """

    stems: list[Stem]
    cells: list[Cell]
    shapes: list[str]
    #: Each outline's number. One that a pronoun follows ends in "=".
    outlines: dict[str, int]
    #: For each outline, its groups' templates with spaces between them.
    templates: list[str]
    first_group: NDArray[np.int64]
    group_shape: NDArray[np.uint16]
    first_entry: NDArray[np.int64]
    entry_stem: NDArray[np.uint16]
    entry_cell: NDArray[np.uint8]

    def vocabulary(self) -> dict[str, list[str]]:
        """Name what the numbers in `arrays` stand for."""
        return {
            "stems": [
                "|".join((stem.kind, _name_pattern(stem), stem.derivation, stem.variant))
                for stem in self.stems
            ],
            "cells": list(map(_name_cell, self.cells)),
            "shapes": self.shapes,
        }

    def arrays(self) -> dict[str, NDArray[Any]]:
        """Return the index in a form that compresses well."""
        return {
            "templates": pack_text(self.templates),
            "group_shape": self.group_shape,
            "group_size": np.diff(self.first_entry).astype(np.uint16),
            "entry_stem": self.entry_stem,
            "entry_cell": self.entry_cell,
        }

    @classmethod
    def restore(cls, vocabulary: Mapping[str, list[str]], arrays: Arrays) -> Index:
        """Undo `vocabulary` and `arrays`."""
        patterns = {(p.kind, f"{p.form} {p.template}"): p for p in PATTERNS}
        stems = [
            Stem(kind, patterns[kind, pattern] if pattern else None, derivation, variant)
            for kind, pattern, derivation, variant in (s.split("|") for s in vocabulary["stems"])
        ]
        cells = list(map(_read_cell, vocabulary["cells"]))
        templates = unpack_text(arrays["templates"])
        outlines = "\n".join([line.partition(" ")[0] for line in templates]).translate(OUTLINE)
        return cls(
            stems,
            cells,
            vocabulary["shapes"],
            dict(zip(outlines.split("\n"), range(len(templates)), strict=True)),
            templates,
            starts_of(np.array([line.count(" ") + 1 for line in templates])),
            arrays["group_shape"],
            starts_of(arrays["group_size"]),
            arrays["entry_stem"],
            arrays["entry_cell"],
        )


def _name_cell(cell: Cell) -> str:
    """Write a cell's fields in order, with "yes" for true and nothing for false."""
    return "|".join(
        "yes" if part is True else part or "" for part in (*cell.inflection, cell.attached)
    )


def _read_cell(name: str) -> Cell:
    *parts, attached = name.split("|")
    values: dict[str, Any] = dict(zip(Inflection._fields, parts, strict=True))
    for flag in ("nisba", "feminine"):
        values[flag] = bool(values[flag])
    return Cell(Inflection(**values), bool(attached))


def _name_pattern(stem: Stem) -> str:
    return f"{stem.pattern.form} {stem.pattern.template}" if stem.pattern else ""
