"""Find the installed backends, ours and anyone else's, through the `unmorph` entry point."""

import functools
import os
from collections.abc import Iterable
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path
from typing import Any

import pluggy

from unmorph.core import plugin
from unmorph.core.errors import BackendError, ModelError, unknown_name
from unmorph.core.languages import language_code
from unmorph.core.manifest import read_manifest
from unmorph.core.places import user_path
from unmorph.core.plugin import Backend, LoadRequest

_DEFAULT_BACKENDS = {"cs": "pointer_gen", "mn": "pointer_gen", "ar": "root_pattern"}
_DEFAULT_BACKEND = "lexical"


class Registry:
    """The working backends by name, and what is wrong with each broken plugin."""

    def __init__(self, plugins: Iterable[EntryPoint]) -> None:
        self.backends: dict[str, Backend] = {}
        self.broken: dict[str, str] = {}
        for entry_point in plugins:
            try:
                self._add(entry_point)
            except (Exception, SystemExit) as error:  # a plugin can fail in any way
                self.broken[entry_point.name] = f"{type(error).__name__}: {error}"

    def _add(self, entry_point: EntryPoint) -> None:
        # A manager for each plugin, so that one's failure cannot reach another's hook call.
        manager = pluggy.PluginManager("unmorph")
        manager.add_hookspecs(plugin)
        manager.register(entry_point.load(), entry_point.name)
        manager.check_pending()
        offered = [backend for result in manager.hook.unmorph_backends() for backend in result]
        if not offered:
            raise ValueError("it has no unmorph_backends hook that returns a backend")
        for backend in offered:
            if not isinstance(backend, Backend):
                raise TypeError(f"unmorph_backends returned {backend!r}, which is not a Backend")
            if backend.name in self.backends:
                raise ValueError(f"the backend name {backend.name!r} is taken")
        self.backends |= {backend.name: backend for backend in offered}

    def get(self, name: str, offering: str | None = None) -> Backend:
        """Return a backend, which must offer the given protocol."""
        if name not in self.backends:
            if name in self.broken:
                raise BackendError(f"the plugin {name!r} is broken: {self.broken[name]}")
            broken = f" Broken plugins: {', '.join(self.broken)}." if self.broken else ""
            raise BackendError(unknown_name("backend", name, self.backends) + broken)
        backend = self.backends[name]
        if offering and offering not in backend.offers:
            able = [other.name for other in self.backends.values() if offering in other.offers]
            raise BackendError(f"{name} cannot {offering}. Backends that can: {', '.join(able)}.")
        return backend


@functools.cache
def registry() -> Registry:
    """Return the installed backends."""

    def ours_first(entry_point: EntryPoint) -> tuple[bool, str]:
        return not entry_point.module.startswith("unmorph."), entry_point.name

    return Registry(sorted(entry_points(group="unmorph"), key=ours_first))


def default_backend(model: Path | None = None, lang: str | None = None) -> str:
    """Name the backend that made a model folder, or else the one that a language starts with."""
    if model is not None:
        return read_manifest(model).backend
    return _DEFAULT_BACKENDS.get(language_code(lang or "en"), _DEFAULT_BACKEND)


def load_backend(
    backend: str | None = None,
    model: str | os.PathLike[str] | None = None,
    *,
    lang: str | None = None,
    offering: str | None = None,
    scored_on: str | None = None,
    options: dict[str, Any] | None = None,
) -> Any:
    """Load a model through its backend."""
    folder = None if model is None else user_path(model)
    if folder is not None and not folder.is_dir():
        raise ModelError(f"{folder} is not a model folder: there is no such folder")
    request = LoadRequest(folder, lang and language_code(lang), options or {}, scored_on)
    return registry().get(backend or default_backend(folder, lang), offering).load(request)
