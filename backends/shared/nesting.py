"""Keep one model inside another's folder, so that the folder stands alone."""

from pathlib import Path

from unmorph.core.manifest import MANIFEST_FILE
from unmorph.core.model_folder import ModelFolder


def nested_files(model: ModelFolder, subfolder: str) -> dict[str, bytes]:
    """Return a model's files under the names that they have inside the other."""
    names = (MANIFEST_FILE, *model.manifest.files)
    return {f"{subfolder}/{name}": (model.path / name).read_bytes() for name in names}


def nested_folder(model: ModelFolder, subfolder: str) -> Path | None:
    """Return the folder of a model that lies inside this one, if its manifest lists one."""
    is_listed = f"{subfolder}/{MANIFEST_FILE}" in model.manifest.files
    return model.path / subfolder if is_listed else None
