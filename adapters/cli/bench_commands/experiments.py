"""Train a series of experiments, keeping each change that helps on dev.

Writes each model, results.md and kept.toml under --out. Give the same command again to resume.

Example:
  bench experiments --out runs/screen --set epochs=4 --set batch_size=256
"""

import argparse
import json
from pathlib import Path

import attrs

from unmorph.adapters.cli.bench_flags import add_data_flags
from unmorph.adapters.cli.flags import add_key_values, positive, report
from unmorph.bench.datasets import get_dataset
from unmorph.bench.experiments import BUNDLED_EXPERIMENTS, Series, read_experiments, results_table


def configure(parser: argparse.ArgumentParser) -> None:
    """Add the command's flags."""
    parser.add_argument(
        "--out",
        type=Path,
        default=Path("runs/experiments"),
        metavar="DIR",
        help="(default: %(default)s)",
    )
    parser.add_argument(
        "--configs",
        type=Path,
        default=BUNDLED_EXPERIMENTS,
        metavar="DIR",
        help="a folder of experiments in TOML (default: the six for pointer_gen)",
    )
    add_key_values(parser, "--set", "a training setting for every run")
    parser.add_argument(
        "--seeds", type=positive, default=2, metavar="N", help="runs of the baseline (default: 2)"
    )
    add_data_flags(parser, with_split=False)


def run(args: argparse.Namespace) -> None:
    """Run the series and print its table."""
    series = Series(get_dataset(args.dataset), args.out, dict(args.set), report, args.limit)
    outcomes = series.run(read_experiments(args.configs), args.seeds)
    if args.json:
        print(json.dumps({"experiments": [attrs.asdict(outcome) for outcome in outcomes]}))
    else:
        print(results_table(outcomes))
