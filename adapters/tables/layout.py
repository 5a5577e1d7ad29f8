"""Decide which row of a table is its header, and which column is to be read."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from attrs import field, frozen

from unmorph.core.errors import InputError, unknown_name
from unmorph.core.formats.cells import (
    WORD_HEADINGS,
    Cell,
    Row,
    cell_text,
    filled_width,
    heading_key,
    is_filled,
    is_number,
)

#: Headings that leave no doubt of what their column holds.
_PLAIN_HEADINGS = ("word", "words", "wordform", "text")
#: Headings that are as likely to be the first word of a list.
_EVERYDAY_HEADINGS = ("spelling", "token", "term")


@frozen
class Choices:
    """What the user said about a table. What is None is worked out, or asked for."""

    #: A heading, or a number from 1.
    column: str | None = None
    header: bool | None = None
    sheet: str | None = None
    encoding: str | None = None
    #: Whether each line is one input, whatever commas or tabs it has.
    plain: bool = False
    #: What the flags for this table start with, for messages.
    flags: str = "--"
    #: The headings to look for when no column is given.
    usual_headings: Sequence[str] = WORD_HEADINGS
    #: Is told of each choice that is made for the user.
    report: Callable[[str], object] = field(default=lambda note: None, repr=False)

    @property
    def numbered(self) -> int | None:
        """The index of the column, if it was given by number."""
        is_numeral = self.column and self.column.isdecimal() and len(self.column) < 9
        return int(self.column) - 1 if self.column and is_numeral else None

    @property
    def is_named(self) -> bool:
        """Whether the column was given by its heading."""
        return bool(self.column) and self.numbered is None

    @property
    def headings(self) -> Sequence[str]:
        """The headings that mark the header row."""
        return [heading_key(self.column)] if self.is_named else self.usual_headings


class Layout(NamedTuple):
    """A table's header row, if it has one, and the index of the column to read."""

    header: Row | None
    column: int


def find_layout(rows: Sequence[Row], choices: Choices, name: str) -> Layout:
    """Judge a table by its first filled rows. A doubt is an error that names its flag."""
    used = sorted({i for _, cells in rows for i, cell in enumerate(cells) if is_filled(cell)})
    fixed = choices.numbered
    if fixed is not None and not 0 <= fixed <= used[-1]:
        raise InputError(
            f"{name} has no column {choices.column}: they are numbered 1 to {used[-1] + 1}"
        )
    if len(used) == 1 and not choices.column:
        fixed = used[0]
    if choices.header is not False:
        for at, row in enumerate(rows):
            if fixed is None:
                column = _headed_column(rows, at, choices, name)
            else:
                column = fixed if _heads_column(rows, at, fixed, choices) else None
            if column is not None:
                return Layout(row, column)
    if fixed is not None:
        return Layout(None, fixed)
    widest = max(rows, key=lambda row: min(_count(row[1]), 2))
    first = [text for cell in widest[1] if (text := cell_text(cell).strip()[:40])]
    if choices.is_named and choices.header is False:
        raise InputError(f"{name}: without a header, give {choices.flags}column a number")
    if choices.is_named:
        raise InputError(f"{name}: {unknown_name('column', choices.column or '', first)}")
    raise InputError(
        f"{name} has {len(used)} columns and none is headed {choices.headings[0]!r}. Choose one "
        f"with {choices.flags}column, by its heading or its number. "
        f"Line {widest[0]} has: {', '.join(map(repr, first[:12]))}"
    )


def column_names(layout: Layout, rows: Sequence[Row]) -> list[str]:
    """Return the headings of a table whose first filled rows these are, or make some up."""
    if layout.header is None:
        width = max((filled_width(cells) for _, cells in rows), default=1)
        return ["word" if i == layout.column else f"column_{i + 1}" for i in range(width)]
    line, headings = layout.header
    width = max(filled_width(cells[: len(headings)]) for number, cells in rows if number >= line)
    names = [cell_text(cell).strip() for cell in headings[:width]]
    return names + [""] * (layout.column + 1 - width)


def report_layout(layout: Layout, rows: Sequence[Row], choices: Choices, name: str) -> None:
    """Name what was chosen without being asked for."""
    if layout.header is None:
        line, cells = rows[0] if rows else (0, [])
        may_be_header = sum(map(is_filled, cells)) > 1 or any(
            heading_key(cell) in choices.headings for cell in cells
        )
        if choices.header is None and may_be_header:
            choices.report(f"{name}: line {line} is read as data; if it is a header, add --header")
        return
    line, cells = layout.header
    has_titles = line > rows[0][0]
    if not has_titles and (choices.is_named or (choices.column and choices.header)):
        return
    note = f"{name}: line {line} is the header"
    if has_titles:
        note += ", and what is above it is left out"
    if not choices.column:
        note += f"; reading the column {cell_text(cells[layout.column]).strip()!r}"
    choices.report(note)


def _heads_column(rows: Sequence[Row], at: int, column: int, choices: Choices) -> bool:
    """Tell whether a row is the header, when the column is known."""
    cells = rows[at][1]
    key = heading_key(cells[column]) if column < len(cells) else ""
    if choices.header:
        is_title = _count(cells) == 1 and (" " in key or key.startswith("sep=") or not key)
        return not (is_title and any(_count(below) > 1 for _, below in rows[at + 1 :]))
    is_lone_word = len(rows) == _count(cells) == 1
    return (
        key in choices.headings
        and not is_lone_word
        and not any(map(is_number, cells))
        and _is_below_titles(rows, at)
        and (key not in _EVERYDAY_HEADINGS or _stands_out(rows, at))
    )


def _headed_column(rows: Sequence[Row], at: int, choices: Choices, name: str) -> int | None:
    """Return the column whose heading is in this row, if the row is the header."""
    line, cells = rows[at]
    keys = list(map(heading_key, cells))
    found = [index for index, key in enumerate(keys) if key in choices.headings]
    flag = f"{choices.flags}column"
    if not found:
        return None
    if not _is_below_titles(rows, at):
        if any(map(is_number, cells)):
            return None
        raise InputError(
            f"{name}: if line {line} is the header, remove the lines above it; "
            f"if there is no header, give {flag} a number"
        )
    if not choices.is_named:
        # A column headed "words" may count them.
        found = [index for index in found if not _holds_numbers(rows, at, index)] or found
        is_everyday = keys[found[0]] in _EVERYDAY_HEADINGS
        if is_everyday and not choices.header and not _stands_out(rows, at):
            return None
        if keys[found[0]] not in _PLAIN_HEADINGS:
            others = [index for index in range(len(cells)) if index not in found]
            found += [index for index in others if holds_words(_below(rows, at, index))]
    if len(found) > 1:
        headings = " and ".join(repr(cell_text(cells[index]).strip()) for index in sorted(found))
        raise InputError(
            f"{name} has several columns that could be meant: {headings}. "
            f"Choose one with {flag}, by its heading or its number."
        )
    return found[0]


def holds_words(cells: Sequence[Cell]) -> bool:
    """Tell whether a column's cells are mostly different words, and not tags, codes or prose."""
    texts = [cell_text(cell).strip() for cell in cells if is_filled(cell)]
    words = {text for text in texts if text.isalpha() and not (text.isupper() and len(text) < 6)}
    return 2 * len(words) > len(texts)


def _count(cells: Sequence[Cell]) -> int:
    return sum(map(is_filled, cells))


def _below(rows: Sequence[Row], at: int, column: int) -> list[Cell]:
    cells = (row[column] for _, row in rows[at + 1 :] if column < len(row))
    return list(filter(is_filled, cells))


def _holds_numbers(rows: Sequence[Row], at: int, column: int) -> bool:
    cells = _below(rows, at, column)
    return 2 * sum(map(is_number, cells)) > len(cells)


def _is_below_titles(rows: Sequence[Row], at: int) -> bool:
    """Titles are narrower than the header, or are phrases that an empty line sets apart."""
    line, cells = rows[at]
    above = [row for _, row in rows[:at]]
    if all(_count(row) < _count(cells) for row in above):
        return True
    are_phrases = all(any(" " in cell_text(cell).strip() for cell in row) for row in above)
    return are_phrases and line > rows[at - 1][0] + 1


def _stands_out(rows: Sequence[Row], at: int) -> bool:
    """Tell whether some cell of a row is of another kind than all those under it."""
    for column, cell in enumerate(rows[at][1]):
        kinds = set(map(_kind, _below(rows, at, column)))
        if is_filled(cell) and kinds and _kind(cell) not in kinds:
            return True
    return False


def _kind(cell: Cell) -> str:
    text = cell_text(cell).strip()
    if is_number(cell):
        return "number"
    if text.isupper():
        return "capitals"
    return "capitalised" if text[:1].isupper() else "lower case"
