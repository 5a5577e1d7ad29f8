"""Flags that the `bench` commands share."""

import argparse

from unmorph.adapters.cli.flags import positive
from unmorph.bench.datasets import DEFAULT_DATASET


def add_data_flags(parser: argparse.ArgumentParser, split: str | None = "dev") -> None:
    """Add the flags that choose what to score on."""
    parser.add_argument(
        "--dataset", default=DEFAULT_DATASET, help="see `unmorph data list` (default: %(default)s)"
    )
    if split:
        parser.add_argument(
            "--split", default=split, help="train, dev or test (default: %(default)s)"
        )
    parser.add_argument(
        "--limit", type=positive, metavar="N", help="use N items, spread evenly over each split"
    )
    parser.add_argument("--json", action="store_true", help="print one JSON object")
