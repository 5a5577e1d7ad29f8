"""Give the likeliest next roots and words of a text, with their probabilities.

A root's probability is given that the next word has a root. The text may have 200,000 characters.
No model is shipped; train one once, as in the first example.

Examples:
  unmorph train --backend next_root --dataset arabic-classical
  unmorph predict "العلم نور يضيء العقل ويهدي إلى"
  unmorph predict --input draft.txt --top 10 --format jsonl
"""

import argparse

import attrs

from unmorph.adapters.cli.flags import positive
from unmorph.adapters.cli.prediction_flags import add_prediction_flags, predictor_for, text_for
from unmorph.adapters.tables.output import json_line, open_output, row_encoder

_COLUMNS = ("kind", "next", "probability", "root", "wazn")


def configure(parser: argparse.ArgumentParser) -> None:
    """Add the command's flags."""
    add_prediction_flags(parser)
    parser.add_argument(
        "--top",
        type=positive,
        default=5,
        metavar="N",
        help="how many of each, up to 100 (default: 5)",
    )


def run(args: argparse.Namespace) -> None:
    """Print the roots, then the words."""
    text = text_for(args)
    prediction = predictor_for(args).predict(text, args.top, grammar=not args.no_grammar)
    if args.format == "jsonl":
        print(json_line(attrs.asdict(prediction)), end="")
        return
    rows = [("root", each.root, each.probability, each.root, "") for each in prediction.roots]
    rows += [
        ("word", each.word, each.probability, each.root, each.wazn) for each in prediction.words
    ]
    if args.format == "tsv":
        with open_output(None, "tsv", _COLUMNS) as write:
            write(map(row_encoder("tsv", _COLUMNS), rows))
    else:
        for kind, choice, probability, _, _ in rows:
            print(kind, f"{probability:.3f}", choice, sep="\t")
