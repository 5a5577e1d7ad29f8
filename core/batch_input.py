"""Refuse the arguments that iterate, but not over what the caller meant."""

from collections.abc import Iterable

from unmorph.core.errors import InputError


def check_batch(items: object, noun: str = "word") -> None:
    """Refuse one string, a whole table, or anything else that is not a list of `noun`s."""
    if type(items) is list:
        return
    if isinstance(items, str | bytes):
        raise InputError(f"expected a list of {noun}s, not one string; put it in a list")
    kind = type(items)
    # A data frame iterates over its columns' names, or over the columns themselves.
    if getattr(kind, "columns", None) is not None:
        raise InputError(
            f"expected a list of {noun}s, not a whole {kind.__name__}; "
            f'give one column of it, such as table["{noun}"]'
        )
    if not isinstance(items, Iterable):
        raise InputError(f"expected a list of {noun}s, not {kind.__name__}")
