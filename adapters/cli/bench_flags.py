"""Flags that the `bench` commands share."""

import argparse
from pathlib import Path

from unmorph.adapters.cli.flags import key_value, positive
from unmorph.bench.dataset import Dataset
from unmorph.bench.datasets import DEFAULT_DATASET, get_dataset
from unmorph.bench.harness import System
from unmorph.core.errors import DataError
from unmorph.core.registry import default_backend, registry

SYSTEM_HELP = (
    "a backend, a model folder, or BACKEND=FOLDER; options follow commas: pointer_gen,beam=4"
)


def parse_system(text: str) -> System:
    """Read a system as `SYSTEM_HELP` describes it."""
    head, *pairs = text.split(",")
    if Path(text).is_dir() or not all("=" in pair for pair in pairs):
        head, pairs = text, []
    options = dict(map(key_value, pairs))
    if head not in registry().backends and Path(head).is_dir():
        return System(default_backend(Path(head)), Path(head), options)
    backend, _, model = head.partition("=")
    return System(registry().get(backend).name, Path(model) if model else None, options)


def word_dataset(name: str) -> Dataset:
    """Return a data set, which must be one of words and their morphemes."""
    dataset = get_dataset(name)
    if dataset.task not in ("decompose", "sigmorphon"):
        raise DataError(f"{name} has no gold morphemes; score a backend on it with `bench run`")
    return dataset


def add_data_flags(parser: argparse.ArgumentParser, with_split: bool = True) -> None:
    """Add the flags that choose what to score on."""
    parser.add_argument(
        "--dataset", default=DEFAULT_DATASET, help="see `unmorph data list` (default: %(default)s)"
    )
    if with_split:
        parser.add_argument(
            "--split", default="dev", help="train, dev or test (default: %(default)s)"
        )
    parser.add_argument(
        "--limit", type=positive, metavar="N", help="use N items, spread evenly over each split"
    )
    parser.add_argument("--json", action="store_true", help="print one JSON object")
