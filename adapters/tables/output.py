"""Write rows to a file or to standard output. A file appears whole or not at all."""

import csv
import gzip
import io
import json
import lzma
import os
import re
import stat
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from pathlib import Path, PurePath
from types import SimpleNamespace
from typing import IO, Any, TypeAlias

from unmorph.core.atomic import replacing
from unmorph.core.errors import ConfigError
from unmorph.core.formats.cells import cell_text, distinct_names
from unmorph.core.formats.delimited import guarded
from unmorph.core.formats.text import STANDARD_INPUT, Source, source_name

#: Takes what `row_encoder` returns, or whole lines in a format that is not a table's.
Write: TypeAlias = Callable[[Iterable[Any]], None]

TABLE_FORMATS = ("tsv", "csv", "xlsx", "jsonl")

_PLAIN = (int, float, type(None))
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029]")
_LINE_BREAK = re.compile("[\x85\u2028\u2029]")
_JSON = json.JSONEncoder(ensure_ascii=False, default=str)


def file_kind(path: str | os.PathLike[str]) -> str:
    """Return a file's extension in lower case, looking past that of its compression."""
    name = PurePath(path).name.lower().removesuffix(".gz").removesuffix(".xz")
    return PurePath(name).suffix.lstrip(".")


def printable(text: str) -> str:
    """Escape the characters that would break a line of output, or steer a terminal."""
    return text if text.isprintable() else _CONTROL.sub(lambda match: ascii(match[0])[1:-1], text)


def json_line(record: dict[str, Any]) -> str:
    """Write a record on what every reader takes for one line."""
    return _LINE_BREAK.sub(lambda match: f"\\u{ord(match[0]):04x}", _JSON.encode(record)) + "\n"


def row_encoder(form: str, names: Sequence[str]) -> Callable[[Sequence[Any]], Any]:
    """Return a function that readies a row for `open_output`."""
    if form == "xlsx":
        return tuple
    if form == "jsonl":
        keys = distinct_names(names)
        return lambda row: json_line(dict(zip(keys, row, strict=True)))
    if form == "text":
        return lambda row: "\t".join([printable(cell_text(cell)) for cell in row]) + "\n"
    # `writerow` returns what `write` does. The dialects end in CRLF, and so quote both.
    lines = SimpleNamespace(write=lambda line: line[:-2] + "\n")
    writer = csv.writer(lines, "excel" if form == "csv" else "excel-tab")

    def encode(row: Sequence[Any]) -> Any:
        cells = list(row)
        for index, cell in enumerate(row):
            is_safe = cell[:1].isalnum() if type(cell) is str else type(cell) in _PLAIN
            if not is_safe:
                cells[index] = guarded(cell_text(cell))
        return writer.writerow(cells)

    return encode


@contextmanager
def open_output(path: Path | None, form: str, names: Sequence[str] = ()) -> Iterator[Write]:
    """Open `path`, or standard output, and write the header if the format has one."""
    with _sink(path, form) as write:
        if names and form != "jsonl":
            write([row_encoder(form, names)(names)])
        yield write


@contextmanager
def _sink(path: Path | None, form: str) -> Iterator[Write]:
    if path is None:
        if form == "xlsx":
            raise ConfigError("a workbook needs a file: add --output FILE.xlsx")
        yield sys.stdout.writelines
        return
    with open_binary(path) as file:
        if form == "xlsx":
            from unmorph.adapters.tables.workbook import workbook_writer

            with workbook_writer(file) as write:
                yield write
            return
        with io.TextIOWrapper(file, "utf-8", "backslashreplace", newline="") as text:
            yield text.writelines


@contextmanager
def open_binary(path: Path) -> Iterator[IO[bytes]]:
    """Open a file that is compressed as its name says, and that appears only once it is whole."""
    with replacing(path) as scratch, scratch.open("wb") as raw, _packed(raw, path) as file:
        yield file


def _packed(file: IO[bytes], path: Path) -> Any:
    if path.suffix.lower() == ".gz":
        return gzip.GzipFile(path.name, "wb", fileobj=file)  # gzip records this name
    return lzma.LZMAFile(file, "wb") if path.suffix.lower() == ".xz" else nullcontext(file)


def refuse_overwriting(output: Path | None, inputs: Iterable[Source | None]) -> None:
    """Stop if `output`, or else standard output, is one of the inputs under any name."""
    written = _identity(output or sys.stdout)
    for source in filter(None, inputs):
        if written and written == _identity(sys.stdin if source == STANDARD_INPUT else source):
            raise ConfigError(
                f"writing to {output or 'standard output'} would overwrite an input, "
                f"{source_name(source)}. Choose another file."
            )


def _identity(file: Any) -> tuple[int, int] | None:
    """Identify a regular file, by its path or as an open stream."""
    try:
        status = os.fstat(file.fileno()) if hasattr(file, "fileno") else Path(file).stat()
    except OSError:
        return None
    return (status.st_dev, status.st_ino) if stat.S_ISREG(status.st_mode) else None
