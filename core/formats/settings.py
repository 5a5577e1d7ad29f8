"""Read settings from TOML and check them against an attrs class."""

import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any, TypeVar

import attrs

from unmorph.core.errors import ConfigError, InputError, unknown_name
from unmorph.core.formats.text import read_whole

T = TypeVar("T", bound=attrs.AttrsInstance)

# Beside its own ValueError, tomllib lets through those of a huge integer and of deep nesting.
_NOT_TOML = (ValueError, RecursionError)


def _parse_toml(text: str) -> dict[str, Any]:
    import tomllib  # late, since most runs have no config and it costs 3 ms

    return tomllib.loads(text)


def read_toml(path: Path) -> dict[str, Any]:
    """Read a config file."""
    try:
        return _parse_toml("\n".join(read_whole(path)))
    except InputError as error:
        raise ConfigError(str(error)) from error
    except _NOT_TOML as error:
        raise ConfigError(f"{path} is not valid TOML: {error}") from error


def parse_value(text: str) -> Any:
    """Read the value of a KEY=VALUE flag as TOML, or else as the string that it is."""
    try:
        return _parse_toml(f"value = {text}")["value"]
    except _NOT_TOML:
        return text


def structure(cls: type[T], values: Mapping[str, Any], kind: str = "setting") -> T:
    """Build an attrs class from plain values, naming any that is unknown or unfit."""
    fields = attrs.fields_dict(cls)
    checked = {}
    for name, value in values.items():
        if name not in fields:
            raise ConfigError(unknown_name(kind, name, fields))
        expected = fields[name].type
        is_whole = expected is float and type(value) is int and abs(value) <= sys.float_info.max
        checked[name] = float(value) if is_whole else value
        if expected in (bool, int, float, str) and type(checked[name]) is not expected:
            raise ConfigError(f"{kind} {name!r} must be a {expected.__name__}, not {value!r}")
    try:
        return cls(**checked)
    except (TypeError, ValueError) as error:
        raise ConfigError(f"bad {kind}: {error.args[0]}") from error
