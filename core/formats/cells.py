"""What a cell holds."""

import datetime
import os
import re
from collections.abc import Iterable
from pathlib import PurePath
from typing import TypeAlias

Cell: TypeAlias = str | int | float | datetime.date | datetime.time | datetime.timedelta | None

#: A number in plain decimal notation. One with leading zeros or over 15 digits is a code.
DECIMAL = re.compile(r"-?(?:0|[1-9][0-9]{0,14})(?:\.(?P<decimals>[0-9]{1,17}))?")

_NUMBER = re.compile(
    r"[+-]?(?:0|[1-9][0-9]{0,14}|(?=\.[0-9]))(?:\.[0-9]*)?(?:[eE][+-]?[0-9]{1,2})?"
)


def cell_text(cell: Cell) -> str:
    """Write a cell as a spreadsheet shows it."""
    if isinstance(cell, str):
        return cell
    if isinstance(cell, bool):
        return str(cell).upper()
    return "" if cell is None else str(cell)


def as_number(cell: Cell) -> Cell:
    """Turn text that spells a number into that number, and leave any other cell as it is."""
    if isinstance(cell, str) and _NUMBER.fullmatch(text := cell.strip()):
        return int(text) if text.lstrip("+-").isdigit() else float(text)
    return cell


def is_number(cell: Cell) -> bool:
    """Tell whether a cell holds a number, or spells one."""
    return type(as_number(cell)) in (int, float)


def distinct_names(names: Iterable[str]) -> list[str]:
    """Number the repeats among column names: M, M.2, M.3."""
    taken: dict[str, int] = {}
    for name in names:
        unique = name
        while unique in taken:
            taken[name] += 1
            unique = f"{name}.{taken[name]}"
        taken[unique] = 1
    return list(taken)


def file_kind(path: str | os.PathLike[str]) -> str:
    """Return a file's extension in lower case, looking past that of its compression."""
    name = PurePath(path).name.lower().removesuffix(".gz").removesuffix(".xz")
    return PurePath(name).suffix.lstrip(".")
