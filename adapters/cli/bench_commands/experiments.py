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
from unmorph.core.formats.settings import read_toml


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
    parser.add_argument(
        "--config", type=Path, metavar="FILE", help="training settings for every run, in TOML"
    )
    add_key_values(parser, "--set", "one training setting, over those of --config")
    parser.add_argument(
        "--seeds", type=positive, default=2, metavar="N", help="runs of the baseline (default: 2)"
    )
    add_data_flags(parser, with_split=False)


def run(args: argparse.Namespace) -> None:
    """Run the series and print its table."""
    budget = (read_toml(args.config) if args.config else {}) | dict(args.set)
    series = Series(get_dataset(args.dataset), args.out, budget, report, args.limit)
    outcomes = series.run(read_experiments(args.configs), args.seeds)
    if args.json:
        print(json.dumps({"experiments": [attrs.asdict(outcome) for outcome in outcomes]}))
    else:
        print(results_table(outcomes))
