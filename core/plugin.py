"""What a backend tells unmorph about itself, and what it is handed in return."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

import pluggy
from attrs import field, frozen

from unmorph.core.errors import ModelError
from unmorph.core.manifest import MANIFEST_FILE, TrainingData
from unmorph.core.places import trained_model_folder

hookimpl = pluggy.HookimplMarker("unmorph")
hookspec = pluggy.HookspecMarker("unmorph")


@frozen
class LoadRequest:
    """Which model to load, and how it should behave."""

    model: Path | None = None
    lang: str | None = None
    options: Mapping[str, Any] = field(factory=dict)
    #: The data set that the model is about to be scored on. The backend must then answer at its
    #: full depth, from a model that has not seen that data set's dev and test items.
    scored_on: str | None = None

    def find_model(self, backend: str, bundled: Path | None, datasets: Mapping[str, str]) -> Path:
        """Return the folder that was named, else the bundled model, else the user's own.

        `bundled` has a folder for each language. `datasets` maps languages to the data sets
        that the error offers to train on; its first language is the default.
        """
        if self.model is not None:
            return self.model
        lang = self.lang or next(iter(datasets))
        shipped = [bundled / lang] if bundled else []
        for folder in (*shipped, trained_model_folder(backend, lang)):
            if (folder / MANIFEST_FILE).is_file():
                return folder
        source = f"--dataset {datasets[lang]}" if lang in datasets else f"--data FILE --lang {lang}"
        raise ModelError(
            f"there is no {backend} model for {lang!r}. "
            f"Train one with: unmorph train --backend {backend} {source}"
        )


@frozen
class TrainingJob:
    """All that a backend needs to train a model and save it in `out`. It holds no test items."""

    train: Sequence[Any]
    dev: Sequence[Any]
    out: Path
    lang: str
    data: TrainingData
    settings: Mapping[str, Any] = field(factory=dict)
    #: Returns what the data set knows of its language beside the gold, such as word frequencies.
    resources: Callable[[], Mapping[str, Any]] = dict
    report: Callable[[str], None] = lambda message: None


@frozen
class Backend:
    """A light description of a backend. `load` and `train` import its heavy parts when called."""

    name: str
    summary: str
    load: Callable[[LoadRequest], Any]
    train: Callable[[TrainingJob], None] | None = None
    #: The protocols that its models follow: "decompose", "tag", "realize" or "predict".
    offers: tuple[str, ...] = ("decompose",)


@hookspec
def unmorph_backends() -> Sequence[Backend]:
    """Return the backends that this plugin provides."""
    raise NotImplementedError
