"""Join words to a table of norms, through their lemmas, stems and roots.

Every row and column of FILE is kept. Added are the form that matched, how it matched (exact,
lemma, stem, root, head or none), whether a negating affix was crossed, how many rows of the
norms were used, and the norms. Coverage goes to standard error.

Examples:
  unmorph norms words.csv --norms glasgow.csv --output joined.csv
  unmorph norms story.txt --text --norms glasgow.csv --format jsonl
"""

import argparse
from collections import Counter
from collections.abc import Iterator
from typing import Any

from unmorph.adapters.cli import file_flags
from unmorph.adapters.cli.flags import report
from unmorph.adapters.cli.governor_flags import add_governor_flags, governor_for
from unmorph.adapters.norms import Match, NormsLookup, read_norms
from unmorph.adapters.norms.coverage import Coverage
from unmorph.adapters.norms.lookup import MIN_CONFIDENCE, NEGATING
from unmorph.adapters.norms.table import RULES
from unmorph.adapters.parallel import batched
from unmorph.adapters.tables.output import open_output, row_encoder
from unmorph.adapters.tables.word_table import WordTable
from unmorph.core.errors import ConfigError, InputError
from unmorph.core.formats.cells import Cell, file_kind
from unmorph.core.formats.text import STANDARD_INPUT
from unmorph.core.words import normalise

#: A word, and whether it may be a name.
_Word = tuple[str, bool]

_ADDED = ("matched_form", "match", "negated", "norms_rows")


def configure(parser: argparse.ArgumentParser) -> None:
    """Add the command's flags."""
    parser.add_argument("file", metavar="FILE", help="a list or a table; - is standard input")
    parser.add_argument("--text", action="store_true", help="FILE, or its column, is running text")
    group = parser.add_argument_group("norms")
    group.add_argument("--norms", required=True, metavar="TABLE", help="CSV, TSV or a workbook")
    group.add_argument("--norms-column", metavar="NAME", help="its column of words")
    group.add_argument("--norms-sheet", metavar="NAME", help="its sheet")
    group.add_argument("--norms-encoding", metavar="NAME", help="its encoding, if not Unicode")
    group.add_argument(
        "--several",
        choices=RULES,
        default=RULES[0],
        help="what a word with several rows gets (default: %(default)s)",
    )
    group.add_argument("--heads", action="store_true", help="let a compound match its last root")
    group.add_argument(
        "--min-confidence",
        type=float,
        default=MIN_CONFIDENCE,
        metavar="P",
        help="go past the lemma only on an analysis this sure (default: %(default)s)",
    )
    group.add_argument(
        "--negating", action="append", default=[], metavar="AFFIX", help="one more affix to flag"
    )
    add_governor_flags(parser)
    file_flags.add_input_flags(parser)
    file_flags.add_output_flags(parser)


def run(args: argparse.Namespace) -> None:
    """Write the joined table, and report the coverage."""
    form = file_flags.format_for(args, "tsv" if file_kind(args.file) == "tsv" else "csv")
    if args.file == args.norms == STANDARD_INPUT:
        raise ConfigError("FILE and --norms cannot both be standard input")
    if not 0 <= args.min_confidence <= 1:
        raise ConfigError(f"--min-confidence must be from 0 to 1, not {args.min_confidence}")
    governor = governor_for(args, [args.file, args.norms])
    norms = read_norms(
        args.norms,
        args.norms_column,
        several=args.several,
        sheet=args.norms_sheet,
        encoding=args.norms_encoding,
    )
    negating = NEGATING | {normalise(affix).strip("-") for affix in args.negating}
    lookup = NormsLookup(norms, governor, args.min_confidence, args.heads, negating)
    rows: Iterator[tuple[_Word, list[Any]]]
    if args.text:
        own = ["line", "start", "end", "word"]
        tokens = file_flags.running_words(args, args.file)
        rows = (((token.word, token.may_be_name), [*token[: len(own)]]) for token in tokens)
    else:
        table = file_flags.table_for(args, args.file)
        own, rows = table.names, _rows_with_words(table)
    names = _without_clashes(own, [*_ADDED, *norms.names])
    encode, coverage = row_encoder(form, names), Coverage()
    phrases = 0
    with open_output(args.output, form, names) as write, file_flags.progress(args) as advance:
        for batch in batched(rows):
            counts = Counter(key for key, _ in batch)
            matches = lookup.match_many(word for word, _ in counts)
            added = {}
            for (key, count), found in zip(counts.items(), matches, strict=True):
                word, may_be_name = key
                # Bill Gates has nothing to do with a gate.
                match = None if found and may_be_name and found.kind != "exact" else found
                added[key] = _added_cells(match, len(norms.names))
                if word.strip():
                    coverage.add(match, count)
                    phrases += count * (match is None and len(word.split()) > 2)
            write([encode([*cells, *added[key]]) for key, cells in batch])
            advance(len(batch))
    report(coverage.describe())
    if 2 * phrases > coverage.kinds.total():
        report("most rows hold several words: add --text to match each of them")


def _rows_with_words(table: WordTable) -> Iterator[tuple[_Word, list[Any]]]:
    for row in table.rows:
        number, cells = row
        if len(cells) > len(table.names):
            raise InputError(
                f"{table.name}, line {number} has {len(cells)} cells, and the first lines have "
                f"{len(table.names)}. Add a header that names every column."
            )
        yield (table.word(row), False), cells


def _without_clashes(own: list[str], added: list[str]) -> list[str]:
    """Keep the user's headings, and put `norms.` before an added one that is taken."""
    names = list(own)
    taken = set(own)
    for name in added:
        while name in taken:
            name = f"norms.{name}"
        names.append(name)
        taken.add(name)
    return names


def _added_cells(match: Match | None, width: int) -> list[Cell]:
    if match is None:
        return [None, "none", None, 0, *[None] * width]
    return [match.form, match.kind, match.negated, match.rows, *match.norms.values()]
