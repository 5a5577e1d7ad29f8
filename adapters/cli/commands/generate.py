"""Continue a text, under the rules of its language's grammar.

The same seed gives the same words. The text may have 200,000 characters. No model is shipped;
train one once, as in the first example.

Examples:
  unmorph train --backend next_root --dataset arabic-classical
  unmorph generate "العلم نور يضيء العقل" --words 12 --seed 1 --trace
  unmorph generate "العلم نور يضيء العقل" --no-grammar
"""

import argparse

import attrs

from unmorph.adapters.cli.flags import positive
from unmorph.adapters.cli.prediction_flags import add_prediction_flags, predictor_for, text_for
from unmorph.adapters.tables.output import json_line, open_output, row_encoder
from unmorph.core.prediction import Continuation, Firing, NextWord


def configure(parser: argparse.ArgumentParser) -> None:
    """Add the command's flags."""
    add_prediction_flags(parser)
    parser.add_argument(
        "--words", type=positive, default=20, metavar="N", help="up to 5,000 (default: 20)"
    )
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="(default: 0)")
    parser.add_argument(
        "--temperature",
        type=float,
        default=0.8,
        metavar="T",
        help="0 takes the likeliest choice, and 1 follows the model (default: 0.8)",
    )
    parser.add_argument("--vocalised", action="store_true", help="write the vowel marks")
    parser.add_argument("--trace", action="store_true", help="show which rule fired where")


def run(args: argparse.Namespace) -> None:
    """Print the new words."""
    text = text_for(args)
    made = predictor_for(args).generate(
        text, args.words, seed=args.seed, temperature=args.temperature, grammar=not args.no_grammar
    )
    if args.format == "jsonl":
        print(json_line({"text": made.text, **attrs.asdict(made)}), end="")
    elif args.format == "tsv":
        _write_table(made)
    else:
        print(made.vocalised if args.vocalised else made.text)
        for firing in made.trace if args.trace else ():
            print(
                firing.position, made.words[firing.position - 1].word, _describe(firing), sep="\t"
            )


def _write_table(made: Continuation) -> None:
    columns = [*attrs.fields_dict(NextWord), "rules"]
    rules: list[list[str]] = [[] for _ in made.words]
    for firing in made.trace:
        rules[firing.position - 1].append(_describe(firing))
    rows = [(*attrs.astuple(w), "; ".join(own)) for w, own in zip(made.words, rules, strict=True)]
    with open_output(None, "tsv", columns) as write:
        write(map(row_encoder("tsv", columns), rows))


def _describe(firing: Firing) -> str:
    cause = f"{firing.engine}, {firing.rule}"
    if firing.head == "word":
        return f"{cause}: {firing.detail}"
    return f"{cause}: {firing.head} head loses {firing.removed:.1%}, chiefly {firing.detail}"
