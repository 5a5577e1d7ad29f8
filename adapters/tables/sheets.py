"""Choose a workbook's sheet, and tell its table from the stray cells around it."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice, zip_longest

from unmorph.adapters.tables.layout import Choices, find_layout, holds_words
from unmorph.core.errors import InputError
from unmorph.core.formats.cells import HEAD, Cell, Row, filled_width, heading_key, is_filled
from unmorph.core.formats.workbooks import Sheet, read_sheets

#: A longer run of empty rows is not a run of missing words.
MAX_EMPTY_ROWS = 1000


def choose_sheet(workbook: bytes, name: str, choices: Choices) -> Sheet | None:
    """Return the sheet to read, unless all are empty."""
    sheets = read_sheets(workbook, name, choices.sheet)
    if len(sheets) < 2:
        return next(iter(sheets), None)
    headed = [sheet for sheet in sheets if _has_heading(sheet, choices)]
    rivals = [sheet for sheet in sheets if sheet not in headed and _lists_words(sheet)]
    if len(headed) != 1 or (rivals and not choices.is_named):
        raise InputError(
            f"{name} has several sheets: {', '.join(sheet.name for sheet in sheets)}. "
            f"Name the one to read, with {choices.flags}sheet."
        )
    choices.report(f"{name}: reading the sheet {headed[0].name!r}")
    return headed[0]


def first_rows(sheet: Sheet) -> list[Row]:
    """Return the rows by which a sheet is judged. What lies far below them does not count."""
    rows = list(islice((row for row in sheet.rows() if filled_width(row[1])), HEAD))
    return [row for row in rows if row[0] <= rows[0][0] + MAX_EMPTY_ROWS]


def _has_heading(sheet: Sheet, choices: Choices) -> bool:
    rows = first_rows(sheet)
    if not any(heading_key(cell) in choices.headings for _, cells in rows for cell in cells):
        return False
    try:
        return find_layout(rows, choices, sheet.name).header is not None
    except InputError:
        # A column that was named may be mentioned in a codebook. Any other doubt stands.
        return not choices.is_named


def _lists_words(sheet: Sheet) -> bool:
    columns = zip_longest(*(cells for _, cells in first_rows(sheet)), fillvalue="")
    return any(sum(map(is_filled, cells)) > 1 and holds_words(cells) for cells in columns)


def table_rows(
    sheet: Sheet, names: list[str], header_line: int, report: Callable[[str], object]
) -> tuple[list[str], Iterator[Row]]:
    """Return the table's names and its rows, and `report` what is left out.

    A cell beside the table's rows gets a column. One that is below them too is left out.
    """
    width = len(names)
    rows: Iterable[Row] = (row for row in sheet.rows() if row[0] > header_line)
    if sheet.width > width:
        held = list(rows)
        height = max((number for number, cells in held if filled_width(cells[:width])), default=0)
        if strays := [number for number, cells in held if number > height and filled_width(cells)]:
            report(f"what is in row {strays[0]:,} or lower is outside the table, and not read")
        beside = sorted(
            {
                index
                for number, cells in held
                for index in range(width, len(cells) if number <= height else 0)
                if cells[index] != ""
            }
        )
        names = [*names, *(f"column_{index + 1}" for index in beside)]
        rows = [
            (number, _picked(cells, chain(range(width), beside)))
            for number, cells in held
            if number <= height
        ]
    return names, _with_empty_rows(rows, len(names), header_line, report)


def _picked(cells: list[Cell], columns: Iterable[int]) -> list[Cell]:
    return [cells[index] if index < len(cells) else "" for index in columns]


def _with_empty_rows(
    rows: Iterable[Row], width: int, last: int, report: Callable[[str], object]
) -> Iterator[Row]:
    """Pad the rows, and put back the empty ones between them, which are missing words."""
    for number, cells in rows:
        if not (is_filled(cells[0]) or filled_width(cells)):
            continue
        if number - last - 1 > MAX_EMPTY_ROWS:
            report(f"rows {last + 1:,} to {number - 1:,} are empty, and left out")
        else:
            for empty in range(last + 1, number):
                yield empty, [""] * width
        last = number
        yield number, cells if len(cells) == width else _picked(cells, range(width))
