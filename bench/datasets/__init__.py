"""The data sets. Each module of this package lists its own in `DATASETS`."""

from unmorph.bench.dataset import Dataset
from unmorph.bench.discovery import listed_by_name
from unmorph.core.errors import DataError, unknown_name

DEFAULT_DATASET = "morphynet-en"


def all_datasets() -> dict[str, Dataset]:
    """Return every data set by name."""
    return listed_by_name(__name__, "DATASETS")


def get_dataset(name: str) -> Dataset:
    """Return one data set."""
    datasets = all_datasets()
    if name not in datasets:
        raise DataError(unknown_name("data set", name, datasets))
    return datasets[name]
