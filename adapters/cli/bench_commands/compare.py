"""Compare decomposers, and judge whether the later ones can replace the first.

The exit code is 0 if every challenger can replace the incumbent, 1 if not, and 2 on an error.

Example:
  bench compare split_point pointer_gen --split test --html report.html
"""

import argparse
import json
from pathlib import Path

from unmorph.adapters.cli.bench_flags import SYSTEM_HELP, add_data_flags, parse_system, word_dataset
from unmorph.bench import harness
from unmorph.bench.comparison import RULE, Comparison
from unmorph.bench.tables import text_table
from unmorph.core.atomic import replacing
from unmorph.core.notation import format_notation

_DISAGREEMENTS_SHOWN = 15


def configure(parser: argparse.ArgumentParser) -> None:
    """Add the command's flags."""
    parser.add_argument("incumbent", help=SYSTEM_HELP)
    parser.add_argument("challengers", nargs="+", metavar="challenger", help="likewise")
    add_data_flags(parser)
    parser.add_argument(
        "--html", type=Path, metavar="FILE", help="write a report, with plots and every error"
    )


def run(args: argparse.Namespace) -> int:
    """Score each system and print the comparison."""
    if args.html:  # imported first, so that a missing extra is reported before the long part
        from unmorph.bench.report import html_report
    names = [args.incumbent, *args.challengers]
    dataset, systems = word_dataset(args.dataset), list(map(parse_system, names))
    runs = [harness.run(system, dataset, args.split, args.limit) for system in systems]
    comparison = Comparison(names, runs)
    print(json.dumps(comparison.summary()) if args.json else _describe(comparison))
    if args.html:
        with replacing(args.html) as scratch:
            scratch.write_text(html_report(comparison), encoding="utf-8")
    return 0 if all(verdict.can_replace for verdict in comparison.verdicts) else 1


def _describe(comparison: Comparison) -> str:
    disagreements = comparison.disagreements
    sample = disagreements[:: max(1, len(disagreements) // _DISAGREEMENTS_SHOWN)]
    words = [
        [each.word, *map(format_notation, (each.gold, *each.predicted))]
        for each in sample[:_DISAGREEMENTS_SHOWN]
    ]
    sections = [
        text_table(comparison.table()),
        *(text_table(verdict.table()) for verdict in comparison.verdicts),
        f"They disagree on {len(disagreements):,} words; --json and --html list them all.",
        text_table([["word", "gold", *comparison.names], *words]) if words else "",
        "\n".join(f"signature: {run.signature}" for run in comparison.runs),
        "\n".join([RULE, *map(str, comparison.verdicts)]),
    ]
    return "\n\n".join(filter(None, sections))
