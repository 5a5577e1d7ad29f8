"""Which backends answer: from a TOML file, with the environment and then flags over it."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import attrs
import platformdirs
from attrs import field, frozen, validators

from unmorph.core.errors import BackendError, ConfigError, unknown_name
from unmorph.core.formats.settings import read_toml, structure
from unmorph.core.manifest import read_manifest
from unmorph.core.places import user_path
from unmorph.core.registry import default_backend, language_code, registry

#: Options that have flags of their own, and so may stand outside [options].
_SHARED_OPTIONS = ("depth", "overrides")
_VARIABLES = ("UNMORPH_BACKEND", "UNMORPH_MODEL", "UNMORPH_LANG")


@frozen
class BackendChoice:
    """One backend with its model and options. What is left empty takes its default."""

    backend: str = ""
    model: str = ""
    lang: str = ""
    options: dict[str, Any] = field(factory=dict)
    #: An answer less sure than this is put to the next backend of the chain.
    min_confidence: float = field(default=0.5, validator=[validators.ge(0), validators.le(1)])

    @property
    def name(self) -> str:
        """The backend that was named, or else that of the model or the language."""
        model = user_path(self.model) if self.model else None
        return self.backend or default_backend(model, self.lang or None)


@frozen
class GovernorConfig:
    """The backends to ask in turn, and the one that runs in their shadow."""

    chain: tuple[BackendChoice, ...] = (BackendChoice(),)
    shadow: BackendChoice | None = None
    shadow_log: Path | None = None
    #: The file that this was read from.
    path: Path | None = None
    #: Whether nobody named that file, and the answers would differ without it.
    is_unasked: bool = False


def default_config_path() -> Path:
    """Where the config is looked for when none is named."""
    return platformdirs.user_config_path("unmorph") / "config.toml"


def load_config(
    path: str | os.PathLike[str] | None = None,
    *,
    backend: str | None = None,
    model: str | os.PathLike[str] | None = None,
    lang: str | None = None,
    options: Mapping[str, Any] | None = None,
) -> GovernorConfig:
    """Read the named file, else UNMORPH_CONFIG, else the default one if it exists.

    The other arguments change the first backend of the chain, and win over the environment.
    """
    named = path or os.environ.get("UNMORPH_CONFIG")
    file = user_path(named) if named else default_config_path()
    config = _read(file) if named or file.is_file() else GovernorConfig()
    set_backend, set_model, set_lang = (os.environ.get(name, "") for name in _VARIABLES)
    environment = BackendChoice(set_backend, set_model, set_lang)
    given = BackendChoice(backend or "", os.fspath(model or ""), lang or "", dict(options or {}))
    first, *fallbacks = config.chain
    first = _overlay(_overlay(first, environment), given)
    if config.path and not named:
        without_file = _overlay(_overlay(BackendChoice(), environment), given)
        differs = bool(fallbacks) or _effect(first) != _effect(without_file)
        config = attrs.evolve(config, is_unasked=differs)

    def in_first_language(choice: BackendChoice) -> BackendChoice:
        return attrs.evolve(choice, lang=choice.lang or first.lang)

    return attrs.evolve(
        config,
        chain=(first, *map(in_first_language, fallbacks)),
        shadow=config.shadow and in_first_language(config.shadow),
    )


def _overlay(base: BackendChoice, over: BackendChoice) -> BackendChoice:
    """Lay one choice over another. A model and options stay only with their own backend."""
    if over.model:
        base = base if over.name == base.name else attrs.evolve(base, options={})
        base = attrs.evolve(base, backend=over.backend, model=over.model, lang="")
    elif over.backend and over.backend != base.name:
        base = attrs.evolve(base, backend=over.backend, model="", options={})
    elif over.lang and base.model and _language_of(base.model) != language_code(over.lang):
        base = attrs.evolve(base, model="")
    return attrs.evolve(
        base,
        backend=over.backend or base.backend,
        lang=over.lang or base.lang,
        options=base.options | over.options,
    )


def _effect(choice: BackendChoice) -> tuple[object, ...]:
    """Return what the answers of a lone backend depend on."""
    lang = choice.lang or registry().default_language().code
    return choice.name, choice.model, language_code(lang), choice.options


def _language_of(model: str) -> str:
    return language_code(read_manifest(user_path(model)).lang)


def _read(path: Path) -> GovernorConfig:
    table = read_toml(path)
    try:
        known = [*attrs.fields_dict(BackendChoice), *_SHARED_OPTIONS, "fallback", "shadow"]
        if unknown := [key for key in table if key not in known]:
            raise ConfigError(unknown_name("key", unknown[0], known))
        fallbacks, shadow = table.pop("fallback", []), table.pop("shadow", None)
        fallbacks = fallbacks if isinstance(fallbacks, list) else [fallbacks]
        chain = tuple(_choice(each, path.parent) for each in (table, *fallbacks))
        if shadow is None:
            return GovernorConfig(chain, path=path)
        log = shadow.pop("log", None) if isinstance(shadow, dict) else None
        if not isinstance(log, str):
            raise ConfigError('[shadow] needs a backend and a log, such as log = "shadow.jsonl"')
        return GovernorConfig(chain, _choice(shadow, path.parent), _beside(path.parent, log), path)
    except (ConfigError, BackendError) as error:
        raise ConfigError(f"{path}: {error}") from error


def _choice(table: object, folder: Path) -> BackendChoice:
    if not isinstance(table, dict) or not isinstance(table.get("options", {}), dict):
        raise ConfigError("fallback and options must be tables: [[fallback]] and [options]")
    shared = {key: table.pop(key) for key in _SHARED_OPTIONS if key in table}
    choice = structure(BackendChoice, table, "key")
    if choice.backend:
        registry().get(choice.backend, "decompose")
    options = choice.options | shared
    if isinstance(overrides := options.get("overrides"), str):
        options["overrides"] = str(_beside(folder, overrides))
    model = choice.model and str(_beside(folder, choice.model))
    return attrs.evolve(choice, model=model, options=options)


def _beside(folder: Path, name: str) -> Path:
    """Find a path as the config's author meant it, wherever the command is run from."""
    return (folder / user_path(name)).absolute()
