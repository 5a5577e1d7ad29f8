"""Score a file of predictions as the SIGMORPHON 2022 task does.

Both files have a word, a tab, and morphemes joined by " @@". Either may be gzipped.

Examples:
  bench score predictions.tsv --dataset sigmorphon-ces --split test
  bench score predictions.tsv --gold gold.tsv
"""

import argparse
import json
from pathlib import Path

from unmorph.adapters.cli.bench_flags import word_dataset
from unmorph.adapters.cli.flags import report
from unmorph.bench.harness import load_split
from unmorph.bench.sigmorphon import official_score, read_examples
from unmorph.bench.tables import fraction, text_table
from unmorph.core.errors import InputError

# Published predictions respell a few words (2.0 as 2). More than this means the files are askew.
_MAX_RESPELT = 0.01


def configure(parser: argparse.ArgumentParser) -> None:
    """Add the command's flags."""
    parser.add_argument("predictions", type=Path, help="the file to score")
    gold = parser.add_mutually_exclusive_group(required=True)
    gold.add_argument("--gold", type=Path, metavar="FILE", help="the right answers")
    gold.add_argument("--dataset", metavar="NAME", help="take the right answers from a data set")
    parser.add_argument("--split", default="test", help="of --dataset (default: %(default)s)")
    parser.add_argument("--json", action="store_true", help="print one JSON object")


def run(args: argparse.Namespace) -> None:
    """Print precision, recall, F1, exact match and edit distance."""
    gold = (
        read_examples(args.gold)
        if args.gold
        else load_split(word_dataset(args.dataset), args.split)
    )
    predicted = read_examples(args.predictions)
    if not gold or len(gold) != len(predicted):
        raise InputError(
            f"{args.predictions} has {len(predicted):,} words and the gold has {len(gold):,}; "
            "they must list the same words in the same order"
        )
    pairs = enumerate(zip(gold, predicted, strict=True), 1)
    if differing := [(number, a.word, b.word) for number, (a, b) in pairs if a.word != b.word]:
        number, expected, found = differing[0]
        problem = (
            f"{len(differing):,} words of {args.predictions} are not the gold's; "
            f"word {number} is {found!r}, not {expected!r}"
        )
        if len(differing) > _MAX_RESPELT * len(gold):
            raise InputError(f"{problem}. The files must list the same words in the same order.")
        report(f"{problem}. They are paired by position.")
    figures = official_score(gold, [example.morphemes for example in predicted])
    if args.json:
        distance = figures.pop("distance")
        print(json.dumps({"count": len(gold), "metrics": figures, "distance": distance}))
    else:
        print(text_table([(name, fraction(value)) for name, value in figures.items()]))
