"""What `predict` and `generate` share: the text, the model and the grammar."""

import argparse
from pathlib import Path

from unmorph.adapters.cli.flags import report
from unmorph.core.errors import InputError
from unmorph.core.formats.settings import read_toml
from unmorph.core.formats.text import read_lines, source_name
from unmorph.core.places import user_path
from unmorph.core.prediction import MAX_TEXT_LENGTH, Predictor
from unmorph.core.registry import load_backend, registry


def add_prediction_flags(parser: argparse.ArgumentParser) -> None:
    """Add the flags that `text_for` and `predictor_for` read."""
    parser.add_argument("text", nargs="*", metavar="TEXT", help="the words so far")
    parser.add_argument(
        "--input", metavar="FILE", help="read them from a file; - is standard input"
    )
    parser.add_argument("--encoding", help="of a file that is not Unicode, such as cp1256")
    parser.add_argument("--model", type=Path, metavar="DIR", help="a model folder")
    parser.add_argument("--backend", help="see `unmorph backends`")
    parser.add_argument("--lang", help="see `unmorph languages`")
    parser.add_argument("--config", type=Path, metavar="FILE", help="its options, in TOML")
    parser.add_argument("--no-grammar", action="store_true", help="switch every engine off")
    parser.add_argument(
        "--without",
        action="append",
        default=[],
        metavar="ENGINE",
        help="switch one off: khalil, sibawayh, ibn_malik_verbs, ibn_malik_classes, ibn_mada or "
        "basran",
    )
    parser.add_argument("--format", choices=("text", "tsv", "jsonl"), default="text")


def text_for(args: argparse.Namespace) -> str:
    """Return the text that is to be continued."""
    if bool(args.text) == bool(args.input):
        raise InputError('give some text, or --input FILE, but not both; "" starts a new text')
    text = " ".join(args.text)
    for line in (
        read_lines(args.input, args.encoding, keep_ends=True, flag="--encoding")
        if args.input
        else ()
    ):
        text += line
        if len(text) > MAX_TEXT_LENGTH:
            raise InputError(
                f"{source_name(args.input)} is over the limit of {MAX_TEXT_LENGTH:,} characters. "
                "Give its last part."
            )
    language = (
        registry().language(args.lang) if args.lang else registry().default_language("predict")
    )
    if text.strip() and language.script and not language.count_letters(text):
        report(f"the text has no {language.script} letters, so it tells the model little")
    return text


def predictor_for(args: argparse.Namespace) -> Predictor:
    """Load the model."""
    model = args.model and user_path(args.model)
    options = read_toml(args.config) if args.config else {}
    if args.without:
        options["without"] = args.without
    predictor: Predictor = load_backend(
        args.backend, model, lang=args.lang, offering="predict", options=options
    )
    return predictor
