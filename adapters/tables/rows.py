"""Read a delimited file or a spreadsheet as numbered rows of cells."""

import csv
import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import Any, TypeAlias

from unmorph.core.errors import InputError, unknown_name
from unmorph.core.formats.cells import Cell, file_kind
from unmorph.core.formats.text import MAX_LINE_LENGTH, Source, read_lines, source_name

Row: TypeAlias = tuple[int, list[Cell]]

SPREADSHEETS = ("xlsx", "xlsm", "xlsb", "xls", "ods")
DELIMITERS = {"tsv": "\t", "tab": "\t", "csv": ","}
#: How many lines are looked at to find the delimiter and the header.
HEAD = 30

#: Past this, the last digits of a whole float are not those that were typed.
_LARGEST_EXACT = 2**53
_QUOTED = re.compile(r'"((?:[^"]|"")*+)"')
# A cell of CSV in quotation marks, which may run past the lines that are looked at.
_QUOTED_CELL = re.compile(r'(?<![^,;\t\r\n])"(?:[^"]|"")*+(?:"|\Z)')
_TSV_CELL = re.compile(r'(?:^|\t)("(?:[^"]|"")*+"(?=\t|$)|[^\t]*)')


def read_rows(
    source: Source, headings: Collection[str], sheet: str | None = None, encoding: str | None = None
) -> Iterator[Row]:
    """Yield each row with its line number. Text without a delimiter has one cell a row.

    Of a workbook's sheets, the one that has any of `headings` is read, unless `sheet` names one.
    """
    if file_kind(source) in SPREADSHEETS:
        return _sheet_rows(Path(source), headings, sheet)
    lines = read_lines(source, encoding, keep_ends=True)
    head = list(islice(lines, HEAD))
    is_csv = file_kind(source) == "csv"
    bare = _QUOTED_CELL.sub("x", "".join(head)).splitlines() if is_csv else head
    delimiter = find_delimiter(bare) or DELIMITERS.get(file_kind(source), "\t")
    return split_lines(chain(head, lines), delimiter, source_name(source))


def find_delimiter(head: Sequence[str]) -> str | None:
    """Return the delimiter that gives the most lines one width, if it is in half of them."""
    filled = [line for line in head if line.strip()]

    def agreeing(delimiter: str) -> int:
        counts = Counter(_QUOTED.sub("", line).count(delimiter) for line in filled)
        return max((lines for count, lines in counts.items() if count), default=0)

    if filled and 2 * sum("\t" in line for line in filled) > len(filled):
        return "\t"
    best = max(";,", key=agreeing)
    return best if 2 * sum(best in line for line in filled) > len(filled) else None


def split_lines(lines: Iterable[str], delimiter: str, name: str) -> Iterator[Row]:
    """Cut lines, which have their endings, into cells."""
    return _tsv_rows(lines) if delimiter == "\t" else _csv_rows(lines, delimiter, name)


def _tsv_rows(lines: Iterable[str]) -> Iterator[Row]:
    width = 0
    for number, line in enumerate(lines, 1):
        text = line.rstrip("\r\n")
        cells = text.split("\t")
        # Most TSV is written without quoting, so quotation marks hold a tab only where that
        # makes a row as wide as those above.
        if len(cells) > width and len(quoted := _TSV_CELL.findall(text)) == width:
            cells = quoted
        width = max(width, len(cells))
        yield number, [_unquoted(cell) for cell in cells]


def _unquoted(cell: str) -> str:
    match = cell.startswith('"') and _QUOTED.fullmatch(cell)
    return match[1].replace('""', '"') if match else cell


def _csv_rows(lines: Iterable[str], delimiter: str, name: str) -> Iterator[Row]:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE_LENGTH))
    lines = iter(lines)
    head = list(islice(lines, HEAD))
    # Spaces belong to their cells, unless one follows every delimiter.
    is_spaced = set(re.findall(rf"{delimiter}([^\r\n])", _QUOTED.sub("x", "".join(head)))) == {" "}
    reader = csv.reader(
        chain(head, lines), delimiter=delimiter, skipinitialspace=is_spaced, strict=True
    )
    number = 1
    try:
        for cells in reader:
            yield number, list(cells)
            number = reader.line_num + 1
    except csv.Error as error:
        raise InputError(
            f"{name}, line {number}: a quotation mark is unclosed or out of place ({error})"
        ) from error


def _sheet_rows(path: Path, headings: Collection[str], sheet: str | None) -> Iterator[Row]:
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    try:
        with path.open("rb") as file, CalamineWorkbook.from_filelike(file) as book:
            if sheet is not None and sheet not in book.sheet_names:
                raise InputError(f"{path}: {unknown_name('sheet', sheet, book.sheet_names)}")
            shown = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
            wanted = shown if sheet is None else [sheet]
            sheets = [book.get_sheet_by_name(name, load_merged_cells=False) for name in wanted]
            filled = [each for each in sheets if each.start is not None]
    except CalamineError as error:
        raise InputError(f"{path} cannot be read as a spreadsheet: {error}") from error
    if len(filled) > 1:
        filled = [each for each in filled if _has_heading(each, headings)] or filled
    if len(filled) > 1:
        names = ", ".join(each.name for each in filled)
        raise InputError(f"{path} has several sheets: {names}. Name the one to read, with --sheet.")
    for each in filled:
        width = (each.end or (0, 0))[1] + 1
        rows: Iterator[Any] = each.iter_rows(preserve_errors=True)
        for number, cells in enumerate(rows, 1):
            # Rows count from the top of the sheet, but cells from its first filled column.
            yield number, [*[""] * (width - len(cells)), *map(_cell, cells)]


def _has_heading(sheet: Any, headings: Collection[str]) -> bool:
    cells = chain.from_iterable(sheet.to_python(nrows=HEAD))
    return any(str(cell).strip().casefold() in headings for cell in cells)


def _cell(value: Any) -> Cell:
    """Give whole numbers without a point, and an error such as #N/A as its text."""
    if isinstance(value, float) and value.is_integer() and abs(value) <= _LARGEST_EXACT:
        return int(value)
    cell: Cell = getattr(value, "value", value)
    return cell
