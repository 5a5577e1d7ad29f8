"""Close the gaps in an ODS workbook, which the spreadsheet library would fill cell by cell."""

import io
import re
import zipfile
from collections import defaultdict
from typing import TypeAlias

#: For a sheet, each row after which a gap was closed, with the number of rows that it had.
Gaps: TypeAlias = list[tuple[int, int]]

_CONTENT_PART = "content.xml"
_LONG_RUN = re.compile(rb' table:number-rows-repeated="\d{4,}"')
_SHEET_OR_ROW = re.compile(
    rb"(?P<sheet><table:table\s)"
    rb"|<table:table-row\b(?P<attributes>[^>]*?)(?:/>|>(?P<cells>.*?)</table:table-row>)",
    re.DOTALL,
)
_REPEATS = re.compile(rb' table:number-rows-repeated="(\d+)"')


def without_gaps(workbook: bytes) -> tuple[bytes, dict[int, Gaps]]:
    """Shorten each long run of empty rows to one row. Return the gaps too, by the sheet's index.

    Any other kind of workbook comes back as it is.
    """
    gaps: dict[int, Gaps] = defaultdict(list)
    if not zipfile.is_zipfile(file := io.BytesIO(workbook)):
        return workbook, gaps
    archive = zipfile.ZipFile(file)
    content = archive.read(_CONTENT_PART) if _CONTENT_PART in archive.namelist() else b""
    # Most sheets end in a long run, which costs nothing.
    if not _LONG_RUN.search(content, 0, max(content.rfind(b"office:value-type="), 0)):
        return workbook, gaps
    sheet, row = -1, 0

    def shortened(found: re.Match[bytes]) -> bytes:
        nonlocal sheet, row
        if found["sheet"]:
            sheet, row = sheet + 1, 0
            return found[0]
        repeats = _REPEATS.search(found["attributes"])
        count = int(repeats[1]) if repeats else 1
        if _LONG_RUN.search(found["attributes"]) and b"office:value" not in (found["cells"] or b""):
            row += 1
            gaps[sheet].append((row, count - 1))
            return _REPEATS.sub(b"", found[0], count=1)
        row += count
        return found[0]

    with zipfile.ZipFile(copy := io.BytesIO(), "w") as closed:
        closed.writestr(_CONTENT_PART, _SHEET_OR_ROW.sub(shortened, content))
        for name in ("mimetype", "META-INF/manifest.xml"):
            closed.writestr(name, archive.read(name))
    return copy.getvalue(), gaps
