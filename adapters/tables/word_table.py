"""Find the header and the column of words in a user's list or table."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

from attrs import frozen

from unmorph.adapters.tables.rows import (
    DELIMITERS,
    HEAD,
    SPREADSHEETS,
    Row,
    find_delimiter,
    read_rows,
    split_lines,
)
from unmorph.core.errors import InputError, unknown_name
from unmorph.core.formats.cells import Cell, cell_text, file_kind, is_number
from unmorph.core.formats.text import STANDARD_INPUT, Source, read_lines, source_name
from unmorph.core.words import check_word

#: Headings under which words are found without being asked for, the likeliest first.
WORD_HEADINGS = ("word", "words", "wordform", "spelling", "stimulus", "stimuli", "token", "term")


@frozen
class WordTable:
    """A table whose rows can be read once. Each row is at least as wide as `names`."""

    name: str
    names: list[str]
    column: int
    rows: Iterator[Row]
    #: The header's line number, or 0 where there is none and `names` are made up.
    header_line: int = 0

    def word(self, row: Row) -> str:
        """Return a row's word, or refuse it by its line."""
        word = cell_text(row[1][self.column])
        try:
            check_word(word)
        except InputError as error:
            raise InputError(f"{self.name}, line {row[0]}: {error}") from None
        return word


def is_typed(source: Source) -> bool:
    """Tell whether someone is typing the input, and waits for each answer."""
    return source == STANDARD_INPUT and sys.stdin.isatty()


def read_table(
    source: Source,
    column: str | None = None,
    *,
    header: bool | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
    flag: str = "--column",
) -> WordTable:
    """Open a list or a table. `column` is a heading, or a number from 1; errors call it `flag`."""
    name, kind = source_name(source), file_kind(source)
    if column or header or kind in DELIMITERS or kind in SPREADSHEETS:
        headings = [column.strip().casefold()] if column else WORD_HEADINGS
        rows = read_rows(source, headings, sheet, encoding)
    else:
        lines = read_lines(source, encoding, keep_ends=True)
        first = [] if is_typed(source) else list(islice(lines, HEAD))
        delimiter = find_delimiter(first)
        if delimiter is None or (delimiter != "\t" and len(first) < 2):
            rows = ((n, [line.rstrip("\r\n")]) for n, line in enumerate(chain(first, lines), 1))
            return WordTable(name, ["word"], 0, _fitted(rows, 1, name))
        rows = split_lines(chain(first, lines), delimiter, name)

    head = list(islice(rows, HEAD))
    filled = [row for row in head if _width(row[1])]
    if not filled:
        return WordTable(name, ["word"], 0, _fitted(chain(head, rows), 1, name))
    heading, index = _locate(filled, column, header, name, flag)
    if heading is None:
        width = max(_width(cells) for _, cells in filled)
        names = ["word" if i == index else f"column_{i + 1}" for i in range(width)]
        return WordTable(name, names, index, _fitted(chain(head, rows), width, name))
    line, cells = heading
    below = [row for row in head if row[0] > line]
    width = max(_width(row[: len(cells)]) for row in (cells, *(row[1] for row in below)))
    names = [cell_text(cell).strip() for cell in cells[:width]]
    return WordTable(name, names, index, _fitted(chain(below, rows), width, name, line), line)


def _locate(
    rows: list[Row], column: str | None, header: bool | None, name: str, flag: str
) -> tuple[Row | None, int]:
    """Return the header row, if there is one, and the index of the column of words."""
    used = sorted({i for _, cells in rows for i, cell in enumerate(cells) if _is_filled(cell)})
    numbered = int(column) - 1 if column and column.isdecimal() and len(column) < 9 else None
    if numbered is not None and not 0 <= numbered <= used[-1]:
        raise InputError(f"{name} has no column {column}: they are numbered 1 to {used[-1] + 1}")
    named = column.strip().casefold() if column and numbered is None else None
    fixed = used[0] if not column and len(used) == 1 else numbered

    above = 0
    for row in rows if header is not False else ():
        line, cells = row
        keys = [cell_text(cell).strip().casefold() for cell in cells]
        found = [key for key in ([named] if named else WORD_HEADINGS) if key in keys]
        count = sum(map(bool, keys))
        if fixed is not None:
            is_heading = fixed < len(keys) and keys[fixed] in found
            if header or (is_heading and above < count and not any(map(is_number, cells))):
                return row, fixed
        elif found and above < count:  # what stands above it, being narrower, is a title
            if keys.count(found[0]) > 1:
                raise InputError(f"{name} has two columns {found[0]!r}: give {flag} a number")
            return row, keys.index(found[0])
        elif found and not any(map(is_number, cells)):
            raise InputError(
                f"{name}: if line {line} is the header, remove the lines above it; "
                f"if there is no header, give {flag} a number"
            )
        above = max(above, count)
    if fixed is not None:
        return None, fixed
    first = [text for cell in rows[0][1] if (text := cell_text(cell).strip()[:40])]
    if named:
        raise InputError(f"{name}: {unknown_name('column', column or '', first)}")
    raise InputError(
        f"{name} has {len(used)} columns and none is headed 'word'. Choose one with {flag}, "
        f"by its heading or its number. The first row is: {', '.join(map(repr, first[:12]))}"
    )


def _is_filled(cell: Cell) -> bool:
    return bool(cell_text(cell).strip())


def _width(cells: Sequence[Cell]) -> int:
    """Count the cells up to the last that holds anything."""
    width = len(cells)
    while width and not _is_filled(cells[width - 1]):
        width -= 1
    return width


def _fitted(rows: Iterable[Row], width: int, name: str, header_line: int = 0) -> Iterator[Row]:
    """Pad the rows to `width`, leaving out the empty ones at the end and a table's blank lines."""
    last, empty = header_line, 0
    for number, cells in rows:
        if not (cells and cell_text(cells[0]).strip()) and not _width(cells):
            empty += width == 1 or len(cells) > 1
            continue
        while empty:
            last, empty = last + 1, empty - 1
            yield last, [""] * width
        last = number
        if len(cells) != width:
            filled = _width(cells)
            if header_line and filled > width:
                raise InputError(
                    f"{name}, line {number} has {filled} cells and the header has {width}. "
                    "A cell may hold the delimiter, or a column may lack its heading."
                )
            if header_line and len(cells) < width and _is_cut_off(cells):
                raise InputError(
                    f"{name}, line {number}: a quoted cell runs over two lines. "
                    "Save the file as CSV or XLSX."
                )
            cells = cells[: max(width, filled)] + [""] * (width - len(cells))
        yield number, cells


def _is_cut_off(cells: Sequence[Cell]) -> bool:
    first, last = cell_text(cells[0]), cell_text(cells[-1])
    opened = last.startswith('"') and last.count('"') % 2 == 1
    return opened or (first.endswith('"') and first.count('"') % 2 == 1)
