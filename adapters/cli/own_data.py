"""Present a user's own training file as a data set."""

import importlib.util
from pathlib import Path

from unmorph.adapters.cli.run_text import describe_run
from unmorph.bench import harness
from unmorph.bench.dataset import Dataset
from unmorph.core.errors import BackendError
from unmorph.core.plugin import Backend


def own_dataset(path: Path, lang: str, backend: Backend) -> Dataset:
    """Read a file in the form that the backend learns from, with a dev split held out."""
    task = backend.offers[0]
    name = f"unmorph.adapters.training_files.{task}"
    if importlib.util.find_spec(name) is None:
        raise BackendError(f"{backend.name} trains with --dataset, not --data")
    splits = importlib.import_module(name).read_splits(path)
    return Dataset(
        f"file:{path.name}",
        "a user's own file",
        lang,
        licence="unknown",
        files=(),
        load=splits.__getitem__,
        task=task,
        splits=tuple(split for split, items in splits.items() if items),
    )


def report_on_dev(backend: Backend, model: Path, dataset: Dataset) -> None:
    """Print how the new model does on what was held out."""
    if "dev" in dataset.splits:
        print(describe_run(harness.run(harness.System(backend.name, model), dataset, "dev")))
