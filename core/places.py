"""Where unmorph keeps things on the user's machine."""

import os
from pathlib import Path

import platformdirs

from unmorph.core.errors import ConfigError


def user_path(given: str | os.PathLike[str]) -> Path:
    """Read a path that a user wrote, in which `~` is a home folder."""
    if "\0" in os.fspath(given):
        raise ConfigError(f"{given!r} cannot be a path")
    return Path(os.path.expanduser(given))  # noqa: PTH111 (Path's raises for an unknown user)


def cache_folder() -> Path:
    """Downloads and built data sets: all of it can be made again."""
    return Path(os.environ.get("UNMORPH_CACHE") or platformdirs.user_cache_path("unmorph"))


def _home() -> Path:
    return Path(os.environ.get("UNMORPH_HOME") or platformdirs.user_data_path("unmorph"))


def trained_model_folder(backend: str, lang: str) -> Path:
    """Where `unmorph train` puts a model by default, and where `--lang` finds it."""
    return _home() / "models" / backend / lang


def trained_languages() -> set[str]:
    """The codes under which the user has trained models."""
    return {folder.name for folder in _home().glob("models/*/*") if folder.is_dir()}
