"""The flags for reading users' files and writing results."""

import argparse
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from unmorph.adapters.cli.flags import positive, report
from unmorph.adapters.running_text import Token, cell_words, document_words
from unmorph.adapters.tables.output import TABLE_FORMATS
from unmorph.adapters.tables.rows import DELIMITERS, SPREADSHEETS
from unmorph.adapters.tables.word_table import WordTable, read_table
from unmorph.core.errors import ConfigError
from unmorph.core.formats.cells import cell_text, file_kind
from unmorph.core.formats.text import Source, read_lines, source_name


def add_input_flags(parser: argparse.ArgumentParser) -> None:
    """Add the flags that `table_for` reads."""
    group = parser.add_argument_group("input")
    group.add_argument("--column", metavar="NAME", help="the column to read: a heading or a number")
    group.add_argument(
        "--header",
        action=argparse.BooleanOptionalAction,
        help="whether the first row is a header (default: if it has the column's heading)",
    )
    group.add_argument("--sheet", metavar="NAME", help="the sheet of a workbook that has several")
    group.add_argument("--encoding", help="of a file that is not Unicode, such as cp1252")


def table_for(args: argparse.Namespace, source: Source) -> WordTable:
    """Open the user's list or table."""
    table = read_table(
        source, args.column, header=args.header, sheet=args.sheet, encoding=args.encoding
    )
    if table.header_line > 1:
        report(f"{table.name}: the header is line {table.header_line}; what is above is left out")
    return table


def running_words(args: argparse.Namespace, source: Source) -> Iterator[Token]:
    """Find the words of the user's document, or of the text in a table's column."""
    kind = file_kind(source)
    if not args.column and kind not in (*SPREADSHEETS, *DELIMITERS):
        lines = read_lines(source, args.encoding, keep_ends=True)
        return document_words(lines, source_name(source))
    table = table_for(args, source)
    cells = ((number, cell_text(row[table.column])) for number, row in table.rows)
    return cell_words(cells, table.name)


def add_output_flags(parser: argparse.ArgumentParser, more_formats: Sequence[str] = ()) -> None:
    """Add the flags that `format_for` reads."""
    group = parser.add_argument_group("output")
    group.add_argument(
        "-o",
        "--output",
        type=lambda text: None if text == "-" else Path(text),
        metavar="FILE",
        help="the file to write (default: standard output)",
    )
    group.add_argument(
        "--format",
        choices=("text", *TABLE_FORMATS, *more_formats),
        help="(default: by the extension of --output)",
    )


def format_for(args: argparse.Namespace, default: str = "text") -> str:
    """Return the format that was named, or else the one that the output's name implies."""
    kind = file_kind(args.output) if args.output else ""
    if not args.format and kind != "xlsx" and kind in (*SPREADSHEETS, "json"):
        raise ConfigError(f"unmorph does not write .{kind}: use .{', .'.join(TABLE_FORMATS)}")
    return args.format or (kind if kind in TABLE_FORMATS else default)


def add_job_flags(parser: argparse.ArgumentParser) -> None:
    """Add the flags that share the work out."""
    group = parser.add_argument_group("large inputs")
    group.add_argument("--jobs", type=positive, default=1, metavar="N", help="use N processes")
    group.add_argument("--scheduler", metavar="ADDRESS", help="use a Dask cluster's workers")


@contextmanager
def progress(args: argparse.Namespace) -> Iterator[Callable[[int], object]]:
    """Yield a function that counts words on a terminal, unless the results go there too."""
    if not sys.stderr.isatty() or (args.output is None and sys.stdout.isatty()):
        yield lambda count: None
        return
    from tqdm import tqdm

    with tqdm(unit=" words", unit_scale=True, delay=0.5, leave=False) as bar:
        yield bar.update
