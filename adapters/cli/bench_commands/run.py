"""Score one backend on a data set.

Example:
  bench run --backend pointer_gen --split test --predictions answers.jsonl
"""

import argparse
import json
from pathlib import Path

from unmorph.adapters.cli.bench_flags import add_data_flags
from unmorph.adapters.cli.flags import add_key_values
from unmorph.adapters.cli.run_text import describe_run
from unmorph.bench import harness
from unmorph.bench.datasets import get_dataset
from unmorph.core.atomic import replacing
from unmorph.core.registry import default_backend


def configure(parser: argparse.ArgumentParser) -> None:
    """Add the command's flags."""
    parser.add_argument("--backend", help="see `unmorph backends`")
    parser.add_argument("--model", type=Path, metavar="DIR", help="a model folder")
    add_key_values(parser, "--option", "an option of the backend, such as beam=4")
    add_data_flags(parser, with_split=False)
    parser.add_argument("--split", help="train, dev or test (default: dev, if there is one)")
    parser.add_argument(
        "--predictions", type=Path, metavar="FILE", help="write every answer, as JSON lines"
    )


def run(args: argparse.Namespace) -> None:
    """Score, and print the figures."""
    dataset = get_dataset(args.dataset)
    backend = args.backend or default_backend(args.model, dataset.lang)
    system = harness.System(backend, args.model, dict(args.option))
    split = args.split or ("dev" if "dev" in dataset.splits else "test")
    scored = harness.run(system, dataset, split, args.limit)
    print(json.dumps(scored.summary()) if args.json else describe_run(scored))
    if args.predictions:
        with replacing(args.predictions) as scratch, scratch.open("w", encoding="utf-8") as file:
            for record in scored.scores.predictions:
                print(json.dumps(record, ensure_ascii=False), file=file)
