"""Put columns into a copy of a user's XLSX workbook, and leave the rest of it as it is."""

import html
import io
import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import IO

from unmorph.adapters.tables.word_table import WordTable
from unmorph.core.errors import InputError
from unmorph.core.formats.cells import Cell, Row, cell_text
from unmorph.core.formats.sheet_xml import (
    MAX_COLUMNS,
    SheetXml,
    column_index,
    column_letters,
)

_MAX_CELL_LENGTH = 32_767
# What XML cannot hold is written _xHHHH_, so an underscore that would start such a code is too.
_UNWRITABLE = re.compile(r"[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")
_RELATIONS_PART = "xl/_rels/workbook.xml.rels"
_TYPES_PART = "[Content_Types].xml"
_WITH_MACROS = b"application/vnd.ms-excel.sheet.macroEnabled.main+xml"
_WITHOUT_MACROS = b"application/vnd.openxmlformats-officedocument.spreadsheetml.sheet.main+xml"
_MACRO_ENTRY = re.compile(rb"<(?:Override|Relationship)\b[^>]*vbaProject[^>]*/>")


def needs_own_workbook(table: WordTable) -> bool:
    """Tell whether a sheet has formulas, links or formatted numbers, which values alone lose."""
    xml = _sheet_xml(table)
    formatted = xml.pattern(rb'<hyperlink\s|<c r="\w+"(?![^>]* t="[^n])[^>]* s="[1-9][^>]*+(?<!/)>')
    return xml.has_formulas() or bool(formatted.search(xml.xml))


def _sheet_xml(table: WordTable) -> SheetXml:
    assert table.sheet and table.sheet.xlsx
    return SheetXml(table.sheet.xlsx, table.sheet.name)


@contextmanager
def extend_workbook(
    table: WordTable, names: Sequence[str], file: IO[bytes], report: Callable[[str], object]
) -> Iterator[Callable[[Sequence[Row], Iterable[Sequence[Cell]]], None]]:
    """Yield a function that takes rows and the cells to add to them. Then write the workbook."""
    xml = _sheet_xml(table)
    columns = _free_columns(xml, len(names), table)
    letters = list(map(column_letters, columns))
    added: dict[int, bytes] = {}

    def extend(rows: Sequence[Row], additions: Iterable[Sequence[Cell]]) -> None:
        for (number, _), cells in zip(rows, additions, strict=True):
            pieces = [_cell_xml(f"{at}{number}", c) for at, c in zip(letters, cells, strict=True)]
            added[number] = xml.tags("".join(pieces).encode())

    if table.header_line:
        extend([(table.header_line, [])], [names])
    else:  # a new row would move the cells that formulas and links point to
        legend = ", ".join(map(" ".join, zip(letters, names, strict=True)))
        report(f"{table.name} has no header, so the added columns have none. They are: {legend}")
    yield extend
    changed = _without_macros(xml) | _widened_tables(xml, columns, names, table.header_line)
    changed[xml.part] = _merged(xml, added, columns, table.header_line)
    zipped = io.BytesIO()  # an archive is written by seeking, which a compressed file cannot do
    xml.write_workbook(zipped, changed)
    file.write(zipped.getbuffer())


def _free_columns(xml: SheetXml, wanted: int, table: WordTable) -> range:
    """Return the first run of empty columns after the table's own."""
    filled = xml.filled_columns()
    headed = [at for at, name in enumerate(table.names) if at in filled and name]
    start = max([table.column, *headed]) + 1
    for at in sorted(filled):
        if start <= at < start + wanted:
            start = at + 1
    if start + wanted > MAX_COLUMNS:
        raise InputError(f"{table.name} has no room for {wanted} more columns. Write CSV instead.")
    return range(start, start + wanted)


def _cell_xml(reference: str, cell: Cell) -> str:
    if cell is None or cell == "":
        return ""
    if isinstance(cell, bool):
        return f'<c r="{reference}" t="b"><v>{cell:d}</v></c>'
    if isinstance(cell, int | float):
        return f'<c r="{reference}"><v>{cell!r}</v></c>'
    if len(text := cell_text(cell)) > _MAX_CELL_LENGTH:
        raise InputError(
            f"the cell {reference} does not fit a workbook, whose cells hold "
            f"{_MAX_CELL_LENGTH:,} characters. Write CSV or TSV instead."
        )
    inline = f'<is><t xml:space="preserve">{_escaped(text)}</t></is>'
    return f'<c r="{reference}" t="inlineStr">{inline}</c>'


def _escaped(text: str) -> str:
    return html.escape(_UNWRITABLE.sub(lambda match: f"_x{ord(match[0]):04X}_", text))


def _merged(
    xml: SheetXml, added: Mapping[int, bytes], columns: range, header_line: int
) -> Iterator[bytes]:
    """Yield the sheet's XML with the added cells in their rows. An empty row may not be there."""
    text, waiting, done = xml.xml, deque(added), 0
    row_start, row_end = xml.tags(b'<row r="%d"%s>'), xml.tags(b"</row>")
    cell = xml.pattern(rb'<c r="([A-Z]+)[^>]*?(?:/>|>.*?</c>)')
    for row in xml.pattern(rb'<row r="(\d+)"([^>]*?)(?:/>|>(.*?)</row>)').finditer(text):
        number, before = int(row[1]), text[done : row.start()]
        # The stated extent is optional, and a reader that trusts it would miss the added cells.
        yield (
            before
            if done
            else xml.pattern(rb"<dimension\b[^>]*?(?:/>|></dimension>)").sub(b"", before)
        )
        done = row.end()
        while waiting and waiting[0] < number:
            yield row_start % (waiting[0], b"") + added[waiting.popleft()] + row_end
        if not waiting or waiting[0] != number:
            yield row[0]
            continue
        own = row[3] or b""
        # Empty cells that only carry a style give way to the added ones.
        places = [(column_index(found[1]), found[0]) for found in cell.finditer(own)]
        left = b"".join([piece for at, piece in places if at < columns.start])
        right = b"".join([piece for at, piece in places if at >= columns.stop])
        attributes = re.sub(rb' spans="[^"]*"', b"", row[2])
        yield row_start % (number, attributes) + left + added[waiting.popleft()] + right + row_end
    yield _widened(text[done:], columns, header_line)


def _widened(text: bytes, columns: range, header_line: int) -> bytes:
    """Stretch a filter over the added columns, or sorting by it would part them from their rows."""
    old, new = (column_letters(at - 1).encode() for at in (columns.start, columns.stop))
    filtered = rb'(<(?:\w+:)?(?:autoFilter|table)\b[^>]* ref="[A-Z]+%d:)%s(?=\d)'
    return re.sub(filtered % (header_line, old), rb"\g<1>" + new, text)


def _widened_tables(
    xml: SheetXml, columns: range, names: Sequence[str], header_line: int
) -> dict[str, Iterable[bytes] | None]:
    """Stretch what Excel calls a table too. It lists its columns, by their headings."""
    changed: dict[str, Iterable[bytes] | None] = {}
    for part in xml.related_parts("table"):
        old = xml.archive.read(part)
        new = _widened(old, columns, header_line)
        # Excel refuses a table with two headings that differ only in case.
        headings = [*re.findall(r'<tableColumn\b[^>]* name="([^"]*)"', old.decode()), *names]
        are_distinct = all(names) and len(set(map(str.lower, headings))) == len(headings)
        if new != old and are_distinct and b"</tableColumns>" in new and b"tableType" not in new:
            ids = list(map(int, re.findall(rb'<tableColumn\b[^>]*? id="(\d+)"', new)))
            listed = "".join(
                f'<tableColumn id="{number}" name="{_escaped(name)}"/>'
                for number, name in enumerate(names, max(ids) + 1)
            )
            total = b'<tableColumns count="%d"' % (len(ids) + len(names))
            new = re.sub(rb'<tableColumns count="\d+"', total, new)
            changed[part] = [new.replace(b"</tableColumns>", listed.encode() + b"</tableColumns>")]
    return changed


def _without_macros(xml: SheetXml) -> dict[str, Iterable[bytes] | None]:
    """Return the changes that make XLSM into XLSX, without which Excel would refuse the file."""
    types = xml.archive.read(_TYPES_PART)
    if _WITH_MACROS not in types:
        return {}
    macros = [part for part in xml.archive.namelist() if "vbaProject" in part]
    return dict.fromkeys(macros) | {
        _TYPES_PART: [_MACRO_ENTRY.sub(b"", types.replace(_WITH_MACROS, _WITHOUT_MACROS))],
        _RELATIONS_PART: [_MACRO_ENTRY.sub(b"", xml.archive.read(_RELATIONS_PART))],
    }
