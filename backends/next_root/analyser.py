"""The root_pattern model that a next_root model reads with."""

from pathlib import Path
from typing import Any

from unmorph.backends.shared.nesting import nested_files, nested_folder
from unmorph.core.model_folder import ModelFolder
from unmorph.core.registry import load_backend

BACKEND = "root_pattern"
BUNDLED = "bundled"
_FOLDER = "analyser"


def load_analyser(choice: str | Path | None) -> Any:
    """Load the bundled analyser, the one in a folder, or with None the user's usual one."""
    if choice == BUNDLED:
        return load_backend(BACKEND, options={BUNDLED: True})
    return load_backend(BACKEND, choice)


def analyser_files(analyser: Any) -> dict[str, bytes]:
    """Copy an analyser into a model, so that retraining the user's own does not change it."""
    return nested_files(analyser.folder, _FOLDER)


def own_analyser(model: ModelFolder) -> Any:
    """Load the analyser that a model was trained with."""
    return load_analyser(nested_folder(model, _FOLDER) or BUNDLED)
