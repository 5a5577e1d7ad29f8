"""Write a user's table again, with columns added and everything of theirs kept."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TypeAlias

from unmorph.adapters.tables.numbers import Numeral, read_styles
from unmorph.adapters.tables.output import open_binary, open_output, row_encoder
from unmorph.adapters.tables.word_table import WordTable
from unmorph.core.errors import InputError
from unmorph.core.formats.cells import Cell, Row

#: Takes a batch of the table's rows, in their order, and the cells to add to each.
Extend: TypeAlias = Callable[[Sequence[Row], Iterable[Sequence[Cell]]], None]


def free_names(taken: Iterable[str], wanted: Iterable[str], prefix: str) -> list[str]:
    """Return names for added columns. One that is taken is written `prefix.NAME`."""
    keys = set(taken)
    names = []
    for name in wanted:
        while name in keys:
            name = f"{prefix}.{name}"
        names.append(name)
        keys.add(name)
    return names


@contextmanager
def open_extended(
    table: WordTable,
    added: Sequence[str],
    path: Path | None,
    form: str,
    report: Callable[[str], object],
) -> Iterator[Extend]:
    """Open `path`, or standard output, for the table with the columns that `added` names.

    From XLSX to XLSX, the result is the user's own workbook with the columns put in.
    """
    sheet = table.sheet
    if sheet and form == "xlsx" and path:
        from unmorph.adapters.tables.added_columns import extend_workbook, needs_own_workbook

        if sheet.xlsx and (table.header_line or needs_own_workbook(table)):
            with open_binary(path) as file, extend_workbook(table, added, file, report) as extend:
                yield extend
            return
        if not sheet.xlsx:
            report(f"{table.name}: only values are copied. To keep formats, save it as XLSX.")
    if sheet:
        sheet.require_values(table.name)
    names = [*table.names, *added]
    encode = row_encoder(form, names)
    numeric: list[int] | None = None if form == "xlsx" and not sheet else []

    def write_rows(rows: Sequence[Row], additions: Iterable[Sequence[Cell]]) -> None:
        nonlocal numeric
        own = [_checked(table, row) for row in rows]
        if numeric is None:
            numeric = _numeric_columns(table, own)
        if numeric:
            own = [_with_numerals(cells, numeric) for cells in own]
        write([encode([*cells, *more]) for cells, more in zip(own, additions, strict=True)])

    with open_output(path, form, names) as write:
        yield write_rows


def _checked(table: WordTable, row: Row) -> list[Cell]:
    number, cells = row
    if len(cells) > len(table.names):
        raise InputError(
            f"{table.name}, line {number} has {len(cells)} cells, and the first lines have "
            f"{len(table.names)}. Add a header that names every column."
        )
    return cells


def _numeric_columns(table: WordTable, rows: Sequence[Sequence[Cell]]) -> list[int]:
    """CSV has no types. A column becomes numbers if they are whole, or surely have points."""
    readings = read_styles(zip(*rows, strict=True), table.delimiter)
    return [
        index
        for index, (style, doubtful, is_borrowed) in enumerate(readings)
        if index != table.column
        and style.is_numeric
        and (style.mark == "point" or (is_borrowed and not doubtful))
    ]


def _with_numerals(cells: Sequence[Cell], columns: Sequence[int]) -> list[Cell]:
    marked = list(cells)
    for index in columns:
        marked[index] = Numeral(marked[index])
    return marked
