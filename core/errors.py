"""Errors that a user can put right. The command line prints them without a traceback."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager


class UnmorphError(Exception):
    """The base of every error that unmorph raises on purpose."""


class InputError(UnmorphError, ValueError):
    """A word, a line or a file cannot be read."""


class ConfigError(UnmorphError, ValueError):
    """A setting or an option is unknown or out of range."""


class ModelError(UnmorphError):
    """A model folder is missing, damaged or of the wrong kind."""


class BackendError(UnmorphError):
    """A backend is unknown, broken or cannot do what was asked."""


class DataError(UnmorphError):
    """A data set is unknown, missing or damaged."""


class MissingExtraError(UnmorphError, ImportError):
    """An optional dependency is not installed."""


def unknown_name(kind: str, name: str, known: Iterable[str]) -> str:
    """Word the message for a name that is not among the known ones."""
    import difflib  # not worth importing at every start

    choices = sorted(known)
    nearest = difflib.get_close_matches(name, choices, n=1)
    hint = f" Did you mean {nearest[0]!r}?" if nearest else ""
    listing = f" Choose from: {', '.join(choices)}." if choices else " There are none."
    return f"unknown {kind} {name!r}.{hint}{listing}"


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    """Turn a failed import of an optional dependency into the command that installs it."""
    try:
        yield
    except ModuleNotFoundError as error:
        if (error.name or "").partition(".")[0] == "unmorph":
            raise
        raise MissingExtraError(
            f"{error.name} is not installed. It comes with unmorph[{extra}]: "
            f'in a clone of unmorph, run pip install ".[{extra}]"'
        ) from error
