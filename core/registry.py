"""Find the installed backends and languages, ours and others', by the `unmorph` entry point."""

import functools
import os
import re
from collections.abc import Iterable
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path
from typing import Any

import pluggy

from unmorph.core import plugin
from unmorph.core.chosen import read_choice
from unmorph.core.errors import BackendError, ConfigError, ModelError, unknown_name
from unmorph.core.languages import CODE_PATTERN, Job, Language
from unmorph.core.manifest import read_manifest
from unmorph.core.places import user_languages, user_path
from unmorph.core.plugin import Backend, LoadRequest

#: A code with a script, a region or a locale's encoding after it: zh-Hant-TW, en_US.UTF-8.
_LOCALE = r"([a-z]{2,3})([-_](arab|cyrl|hans|hant|latn))?([-_]([a-z]{2}|\d{3}))?(\.[\w-]+)?"


class Registry:
    """The backends by name, the languages by code, and what is wrong with each broken plugin."""

    def __init__(self, plugins: Iterable[EntryPoint]) -> None:
        self.backends: dict[str, Backend] = {}
        self.languages: dict[str, Language] = {}
        self._codes: dict[str, str] = {}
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
        backends = [each for result in manager.hook.unmorph_backends() for each in result]
        languages = [each for result in manager.hook.unmorph_languages() for each in result]
        if not backends and not languages:
            raise ValueError("no unmorph_backends or unmorph_languages hook of it returns anything")
        for backend in backends:
            if not isinstance(backend, Backend):
                raise TypeError(f"unmorph_backends returned {backend!r}, which is not a Backend")
            if backend.name in self.backends:
                raise ValueError(f"the backend name {backend.name!r} is taken")
        codes = dict(self._codes)
        for language in languages:
            if not isinstance(language, Language):
                raise TypeError(f"unmorph_languages returned {language!r}, which is not a Language")
            names = set(map(str.lower, (language.code, language.name, *language.aliases)))
            if taken := names & codes.keys():
                raise ValueError(f"the language name {min(taken)!r} is taken")
            codes |= dict.fromkeys(names, language.code)
        self.backends |= {backend.name: backend for backend in backends}
        self.languages |= {language.code: language for language in languages}
        self._codes = codes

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

    def language(self, name: str) -> Language:
        """Return the profile that a code, a name or a locale means: `ces`, `Czech` or `cs-CZ`.

        A language that no plugin describes gets a profile with nothing but its code.
        """
        code = name.strip().lower()
        if code not in self._codes and (locale := re.fullmatch(_LOCALE, code)):
            # A variety for which the user has a model is a language of its own.
            trained = user_languages()
            if code not in trained and locale[1] in {*self._codes, *trained}:
                code = locale[1]
        if code in self._codes:
            return self.languages[self._codes[code]]
        if not re.fullmatch(CODE_PATTERN, code):
            raise ConfigError(f"{name!r} is not a language code. `unmorph languages` lists some.")
        return Language(code, code)

    def default_language(self, job: Job = "decompose") -> Language:
        """Return the language in which a job is done when none is named."""
        for language in self.languages.values():
            if job in language.default_for:
                return language
        raise BackendError(f"no installed language can {job}. Install unmorph again.")


@functools.cache
def registry() -> Registry:
    """Return the installed backends and languages."""

    def ours_first(entry_point: EntryPoint) -> tuple[bool, str]:
        return not entry_point.module.startswith("unmorph."), entry_point.name

    return Registry(sorted(entry_points(group="unmorph"), key=ours_first))


def language_code(name: str) -> str:
    """Return the code under which a language's models are kept."""
    return registry().language(name).code


def default_backend(
    model: Path | None = None, lang: str | None = None, job: Job = "decompose"
) -> str:
    """Name the backend that made a model folder, or else the one that does a job in a language."""
    if model is not None:
        return read_manifest(model).backend
    language = registry().language(lang) if lang else registry().default_language(job)
    if choice := read_choice(language.code, job):
        return choice.backend
    return language.backends.get(job) or registry().default_language(job).backends[job]


def load_backend(
    backend: str | None = None,
    model: str | os.PathLike[str] | None = None,
    *,
    lang: str | None = None,
    offering: Job | None = None,
    scored_on: str | None = None,
    options: dict[str, Any] | None = None,
) -> Any:
    """Load a model through its backend."""
    folder = None if model is None else user_path(model)
    if folder is not None and not folder.is_dir():
        raise ModelError(f"{folder} is not a model folder: there is no such folder")
    name = backend or default_backend(folder, lang, offering or "decompose")
    chosen = registry().get(name, offering)
    code = language_code(lang) if lang else chosen.lang
    if chosen.lang not in (None, code):
        only = registry().language(str(chosen.lang))
        raise ConfigError(f"{name} is for {only.name} ({only.code}), not {code!r}")
    return chosen.load(LoadRequest(folder, code, options or {}, scored_on))
