"""Train a backend.

A data set that is not on this machine is downloaded first. A neural run that was stopped resumes
when the same command is given again.

Without --out, the model becomes the one that --lang answers with if the language has none, or if
this is the run that it recommends, in full and with the default settings. --overwrite replaces
your own earlier model, though never by a trial run with --limit. Any other model is saved aside,
and `unmorph languages --use DIR` puts it to use.

Examples:
  unmorph train --backend pointer_gen --dataset morphynet-en --out my-model
  unmorph train --backend lexical --data words.tsv --lang fi
  unmorph train --backend next_root --data books/*.txt --out my-predictor
"""

import argparse
import shlex
from collections.abc import Mapping
from pathlib import Path

from unmorph.adapters.cli.destination import Destination, default_destination
from unmorph.adapters.cli.flags import add_key_values, positive, report
from unmorph.adapters.cli.own_data import own_dataset, report_on_dev
from unmorph.bench.dataset import Dataset
from unmorph.bench.datasets import get_dataset
from unmorph.bench.fetch import fetch
from unmorph.bench.training import check_learnable, run_flags, train
from unmorph.core.errors import ConfigError, ModelError
from unmorph.core.formats.settings import read_toml
from unmorph.core.manifest import is_model
from unmorph.core.model_folder import record_command
from unmorph.core.plugin import Backend
from unmorph.core.registry import language_code, registry


def configure(parser: argparse.ArgumentParser) -> None:
    """Add the command's flags."""
    parser.add_argument("--backend", required=True, help="see `unmorph backends`")
    source = parser.add_mutually_exclusive_group(required=True)
    source.add_argument("--dataset", metavar="NAME", help="see `unmorph data list`")
    source.add_argument(
        "--data",
        type=Path,
        nargs="+",
        action="extend",
        metavar="FILE",
        help="your own training file; next_root takes several",
    )
    parser.add_argument("--out", type=Path, metavar="DIR", help="the model folder to write")
    parser.add_argument("--lang", type=language_code, help="the language of --data")
    parser.add_argument("--config", type=Path, metavar="FILE", help="training settings, in TOML")
    add_key_values(parser, "--set", "one training setting, over those of --config")
    parser.add_argument("--limit", type=positive, metavar="N", help="a trial run, on N items only")
    parser.add_argument("--overwrite", action="store_true", help="replace the model in the folder")


def run(args: argparse.Namespace) -> None:
    """Train, and say where the model is."""
    backend = registry().get(args.backend)
    settings = (read_toml(args.config) if args.config else {}) | dict(args.set)
    if args.data and not (args.out or args.lang):
        raise ConfigError("give --out DIR, or --lang CODE to name the model's language")
    dataset = own_dataset(args.data, args.lang, backend) if args.data else get_dataset(args.dataset)
    check_learnable(dataset)
    if args.lang not in (None, dataset.lang):
        raise ConfigError(f"{dataset.name} is in {dataset.lang}, not {args.lang}")
    destination = _destination(args, backend, dataset, has_settings=bool(settings))
    out, before = destination.folder, destination.answering()
    if is_model(out) and not args.overwrite:
        raise ModelError(f"{out} already holds a model. Add --overwrite to replace it.")
    if not dataset.bundled:
        fetch(dataset, report)
    train(backend.name, dataset, out, settings, report, args.limit)
    if is_model(out):  # a third party's backend may save in a form of its own
        record_command(out, _command(args, settings))
    change = destination.settle(before)
    if args.data:
        report_on_dev(backend, out, dataset)
    print(f"saved the model in {out}\n{change}")


def _destination(
    args: argparse.Namespace, backend: Backend, dataset: Dataset, has_settings: bool
) -> Destination:
    if args.out:
        return Destination(backend, dataset.lang, args.out)
    recommended = registry().language(dataset.lang).recommended.get(backend.name)
    is_trial = args.limit is not None
    is_recommended = dataset.name == recommended and not is_trial and not has_settings
    return default_destination(
        backend, dataset.lang, is_trial=is_trial, is_recommended=is_recommended
    )


def _command(args: argparse.Namespace, settings: Mapping[str, object]) -> str:
    """Word the command without the user's own paths, since a model is passed on."""
    source = ["--data", "PATH"] if args.data else ["--dataset", args.dataset]
    words = ["unmorph", "train", "--backend", args.backend, *source, "--out", "DIR"]
    if args.lang:
        words += ["--lang", args.lang]
    return shlex.join(words + run_flags(settings, args.limit))
