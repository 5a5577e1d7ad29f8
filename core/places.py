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


def home_folder() -> Path:
    """The user's trained models, and the record of which of them answer."""
    return Path(os.environ.get("UNMORPH_HOME") or platformdirs.user_data_path("unmorph"))


def trained_model_folder(backend: str, lang: str) -> Path:
    """Where `unmorph train` puts a model by default, and where `--lang` finds it."""
    return home_folder() / "models" / backend / lang


def spare_model_folder(backend: str, lang: str) -> Path:
    """Where `unmorph train` puts a model that must not displace another."""
    return home_folder() / "spare" / backend / lang


def user_languages() -> set[str]:
    """The codes under which the user has trained or chosen models."""
    folders = [*home_folder().glob("models/*/*"), *home_folder().glob("chosen/*")]
    return {each.name for each in folders if each.is_dir() and not each.name.startswith(".")}
