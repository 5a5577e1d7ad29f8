"""The data sets. Each module of this package lists its own in `DATASETS`."""

import importlib
import pkgutil

from unmorph.bench.dataset import Dataset
from unmorph.core.errors import DataError, unknown_name

DEFAULT_DATASET = "morphynet-en"


def all_datasets() -> dict[str, Dataset]:
    """Return every data set by name."""
    names = [f"{__name__}.{module.name}" for module in pkgutil.iter_modules(__path__)]
    modules = map(importlib.import_module, names)
    return {dataset.name: dataset for module in modules for dataset in module.DATASETS}


def get_dataset(name: str) -> Dataset:
    """Return one data set."""
    datasets = all_datasets()
    if name not in datasets:
        raise DataError(unknown_name("data set", name, datasets))
    return datasets[name]
