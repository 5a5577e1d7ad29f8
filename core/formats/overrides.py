"""Read a file of analyses that are to win over the model's."""

import csv
import re
from pathlib import Path

from rapidfuzz.distance import Indel

from unmorph.core.errors import InputError
from unmorph.core.formats.text import read_whole
from unmorph.core.notation import parse_notation
from unmorph.core.tree import Label
from unmorph.core.words import check_word, find_parts, has_letters, normalise

_SEPARATORS = "\t,;="
_HEADING = re.compile(r"(analys|morphem|segment|split|decompos|accepted|override|parts)\w*")


def read_overrides(path: Path) -> dict[str, tuple[tuple[str, ...], tuple[Label, ...] | None]]:
    """Read lines of a word and its analysis, parted by one of `_SEPARATORS` or by spaces."""
    try:
        lines = read_whole(path)
    except OSError as error:
        raise InputError(f"the overrides file {path} cannot be read: {error.strerror}") from error
    given: dict[str, tuple[tuple[str, ...], tuple[Label, ...] | None]] = {}
    for number, line in enumerate(lines, 1):
        try:
            fields = _fields(line)
            if not fields or (not given and len(fields) > 1 and _is_heading(*fields[:2])):
                continue
            word, analysis = _entry(fields)
            if given.setdefault(word, analysis) != analysis:
                raise InputError(f"{word!r} already has another analysis")
        except (InputError, csv.Error) as error:
            raise InputError(f"{path}, line {number}: {error}") from None
    return given


def _fields(line: str) -> list[str]:
    line = line.strip()
    if line.startswith(("#", '"#')):
        return []
    separator = next((sign for sign in _SEPARATORS if sign in line), None)
    if separator:
        fields = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    else:
        # Any title has spaces, so they part an entry only if the rest looks like an analysis.
        fields = line.split(None, 1)
        fields = fields if "+" in line or len(set(fields)) < 2 else [line]
    return [text for field in fields if (text := normalise(field).strip())]


def _is_heading(first: str, second: str) -> bool:
    is_named = first in ("word", "words") or _HEADING.fullmatch(second) is not None
    return is_named and "+" not in second and first[:4] != second[:4]


def _entry(fields: list[str]) -> tuple[str, tuple[tuple[str, ...], tuple[Label, ...] | None]]:
    if len(fields) < 2:
        raise InputError("expected a word and its analysis, such as: teacher<TAB>teach+er")
    word, written = fields[:2]
    check_word(word)
    morphemes, labels = parse_notation(written)
    if not has_letters(word):
        raise InputError(f"{word!r} has no letters")
    if "+" in word.rstrip("+"):
        raise InputError("the word comes first, and its analysis second")
    # Morphemes in columns of their own would otherwise be read as a root and a note.
    is_spread = (
        len(morphemes) == 1
        and len(fields) > 2
        and Indel.distance(word, "".join(fields[1:])) < Indel.distance(word, written)
    )
    if is_spread or (any(" " in morpheme for morpheme in morphemes) and " " not in word):
        raise InputError(
            f"{written!r:.80} is not an analysis: join morphemes with +, as in teach+er"
        )
    parts = find_parts(word)
    return word[parts[0][0] : parts[-1][1]], (morphemes, labels)
