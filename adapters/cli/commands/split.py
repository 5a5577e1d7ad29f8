"""Take words apart.

Examples:
  unmorph split unhappily kindness
  unmorph split --input words.txt --format jsonl
"""

import argparse
import json
import sys
from pathlib import Path

from unmorph.adapters.cli.flags import add_key_values
from unmorph.core.errors import InputError
from unmorph.core.notation import format_notation
from unmorph.core.registry import load_backend

_KEYS = ("word", "morphemes", "labels", "roots", "spans", "confidence")


def configure(parser: argparse.ArgumentParser) -> None:
    """Add the command's flags."""
    parser.add_argument("words", nargs="*", metavar="WORD")
    parser.add_argument("--input", metavar="FILE", help="one word a line; - is standard input")
    parser.add_argument("--backend", help="see `unmorph backends`")
    parser.add_argument("--model", type=Path, metavar="DIR", help="a model folder")
    parser.add_argument("--lang", help="the language (default: en)")
    add_key_values(parser, "--option", "an option of the backend, such as beam=4")
    parser.add_argument("--format", choices=("text", "jsonl"), default="text")


def run(args: argparse.Namespace) -> None:
    """Print one result for each word."""
    words = args.words
    if args.input:
        text = sys.stdin.read() if args.input == "-" else Path(args.input).read_text("utf-8-sig")
        words = [*words, *text.splitlines()]
    elif not words:
        raise InputError("give some words, or --input FILE")
    decomposer = load_backend(
        args.backend, args.model, lang=args.lang, offering="decompose", options=dict(args.option)
    )
    for result in decomposer.decompose_many(words):
        if args.format == "jsonl":
            print(json.dumps({key: getattr(result, key) for key in _KEYS}, ensure_ascii=False))
        else:
            print(result.word, format_notation(result.morphemes), sep="\t")
