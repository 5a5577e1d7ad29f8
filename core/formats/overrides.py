"""Read a file of analyses that are to win over the model's."""

from pathlib import Path
from typing import TypeAlias

from unmorph.core.errors import InputError
from unmorph.core.formats.analyses import read_analyses
from unmorph.core.tree import Label
from unmorph.core.types import Example
from unmorph.core.words import find_parts, has_letters

_Override: TypeAlias = tuple[tuple[str, ...], tuple[Label, ...] | None]


def read_overrides(path: Path) -> dict[str, _Override]:
    """Return each word's morphemes, and their labels if they were given. A word has one entry."""
    try:
        entries = read_analyses(path)
    except OSError as error:
        raise InputError(f"the overrides file {path} cannot be read: {error.strerror}") from error
    given: dict[str, _Override] = {}
    for number, entry in entries:
        try:
            word, override = _bare_word(entry), (entry.morphemes, entry.labels)
            if given.setdefault(word, override) != override:
                raise InputError(f"{word!r} already has another analysis")
        except InputError as error:
            raise InputError(f"{path}, line {number}: {error}") from None
    return given


def _bare_word(entry: Example) -> str:
    """Return the word as a model is asked for it, without the punctuation around it."""
    if not has_letters(entry.word):
        raise InputError(f"{entry.word!r} has no letters")
    if " " not in entry.word and (spaced := [part for part in entry.morphemes if " " in part]):
        raise InputError(f"{spaced[0]!r:.80} is not one morpheme: join morphemes with + alone")
    parts = find_parts(entry.word)
    return entry.word[parts[0][0] : parts[-1][1]]
