"""Write rows to an XLSX workbook, as values and never as formulas or links."""

import datetime
import functools
import io
import re
import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import count, repeat
from typing import IO, Any

import xlsxwriter
from xlsxwriter.exceptions import XlsxFileError

from unmorph.adapters.tables.numbers import Numeral
from unmorph.core.errors import InputError
from unmorph.core.formats.cells import Cell

#: A number in plain decimal notation. One with leading zeros is a code.
_DECIMAL = re.compile(r"-?(?:0|[1-9][0-9]*)(?:\.(?P<decimals>[0-9]+))?")
_SIGNIFICANT_DIGITS = 15
#: XLSX has no earlier dates, though ODS has.
_FIRST_YEAR = 1900
_DATE_FORMATS = {
    datetime.datetime: "yyyy-mm-dd hh:mm:ss",
    datetime.date: "yyyy-mm-dd",
    datetime.time: "hh:mm:ss",
    datetime.timedelta: "[h]:mm:ss",
}


@contextmanager
def workbook_writer(file: IO[bytes]) -> Iterator[Callable[[Iterable[Sequence[Cell]]], None]]:
    """Yield a function that adds rows to the workbook's one sheet."""
    with tempfile.TemporaryDirectory() as spool:
        # Zipped in memory: after a failed write to disk, XlsxWriter leaves its archive open.
        zipped = io.BytesIO()
        book = xlsxwriter.Workbook(zipped, {"constant_memory": True, "tmpdir": spool})
        sheet = book.add_worksheet()
        sheet.freeze_panes(1, 0)
        shown_as = functools.cache(lambda pattern: book.add_format({"num_format": pattern}))
        numbers = count()

        def put(row: int, column: int, cell: Cell) -> Any:
            if not isinstance(cell, str):
                if isinstance(cell, datetime.date) and cell.year < _FIRST_YEAR:
                    return sheet.write_string(row, column, str(cell))
                pattern = _DATE_FORMATS.get(type(cell))
                return sheet.write(row, column, cell, pattern and shown_as(pattern))
            number = _DECIMAL.fullmatch(cell) if isinstance(cell, Numeral) else None
            if number and sum(map(str.isdigit, cell)) <= _SIGNIFICANT_DIGITS:
                # Shown with its own decimals, so that 4.20 can be summed and still reads 4.20.
                decimals = number["decimals"]
                pattern = "0." + "0" * len(decimals) if decimals else "0"
                return sheet.write_number(row, column, float(cell), shown_as(pattern))
            text = cell if cell.isascii() else cell.encode(errors="backslashreplace").decode()
            return text and sheet.write_string(row, column, text)

        def write(rows: Iterable[Sequence[Cell]]) -> None:
            for cells, row in zip(rows, numbers, strict=False):
                if any(map(put, repeat(row), count(), cells)):
                    raise InputError(
                        f"row {row + 1:,} does not fit a workbook, which holds 1,048,576 rows of "
                        "16,384 cells of 32,767 characters. Write CSV or TSV instead."
                    )

        try:
            yield write
            book.close()
            file.write(zipped.getbuffer())
        except XlsxFileError as error:
            raise OSError(f"the workbook could not be written: {error}") from error
        finally:
            sheet.row_data_fh.close()
