"""Flags and messages that several commands share."""

import argparse
import sys
from typing import Any

from unmorph.core.formats.settings import parse_value


def positive(text: str) -> int:
    """Read a count of at least 1."""
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"expected a whole number of at least 1, not {text!r}")
    return int(text)


def key_value(text: str) -> tuple[str, Any]:
    """Read KEY=VALUE."""
    key, equals, value = text.partition("=")
    if not equals:
        raise argparse.ArgumentTypeError(f"expected KEY=VALUE, not {text!r}")
    return key.strip(), parse_value(value)


def add_key_values(parser: argparse.ArgumentParser, flag: str, meaning: str) -> None:
    """Add a KEY=VALUE flag that may be repeated."""
    parser.add_argument(
        flag, type=key_value, action="append", default=[], metavar="KEY=VALUE", help=meaning
    )


def report(message: str) -> None:
    """Tell the user how work is going, apart from its results."""
    print(message, file=sys.stderr, flush=True)
