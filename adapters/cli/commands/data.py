"""List, download and build data sets.

Files are read from the folder UNMORPH_DATA, and otherwise from the cache that `fetch` fills.

Examples:
  unmorph data list
  unmorph data fetch sigmorphon-ces
  unmorph data build morphynet-en
"""

import argparse

from unmorph.adapters.cli.flags import report
from unmorph.bench.dataset import Dataset
from unmorph.bench.datasets import all_datasets, get_dataset
from unmorph.bench.fetch import fetch
from unmorph.bench.tables import text_table
from unmorph.core.errors import DataError


def configure(parser: argparse.ArgumentParser) -> None:
    """Add the command's arguments."""
    parser.add_argument(
        "action", choices=("list", "fetch", "build"), help="fetch and build both print the counts"
    )
    parser.add_argument("name", nargs="?", help="the data set to fetch or build")


def run(args: argparse.Namespace) -> None:
    """Do the action."""
    if args.action == "list":
        rows = [(d.name, d.lang, _state(d), d.licence, d.summary) for d in all_datasets().values()]
        print(text_table([("name", "language", "state", "licence", "what it is"), *rows]))
        return
    if args.name is None:
        raise DataError(f"name the data set to {args.action}: {', '.join(all_datasets())}")
    dataset = get_dataset(args.name)
    if args.action == "fetch":
        fetch(dataset, report)
    sections = dataset.build_report() or {
        "items by split": {split: len(dataset.load(split)) for split in dataset.splits}
    }
    for title, counts in sections.items():
        print(title)
        print(text_table([(f"  {name}", f"{count:>9,}") for name, count in counts.items()]))


def _state(dataset: Dataset) -> str:
    if all(file.find() for file in dataset.files):
        return "present"
    return "bundled" if dataset.bundled else "not fetched"
