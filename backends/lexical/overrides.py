"""A user's own analyses, which win over the model's."""

import csv
import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from rapidfuzz.distance import Indel

from unmorph.backends.lexical.recipes import Reading
from unmorph.backends.lexical.rules import Affix
from unmorph.core.errors import InputError
from unmorph.core.formats.text import read_whole
from unmorph.core.notation import parse_notation
from unmorph.core.tree import Label
from unmorph.core.types import Analysis
from unmorph.core.words import check_word, find_parts, has_letters, normalise

_SEPARATORS = "\t,;="
_HEADING = re.compile(r"(analys|morphem|segment|split|decompos|accepted|override|parts)\w*")


class Overrides:
    """An override also holds inside longer words: one for business settles businesses."""

    def __init__(
        self,
        path: Path,
        affixes: Sequence[Affix],
        analyse: Callable[[Sequence[str], int], list[list[Analysis]]],
    ) -> None:
        self._readings: dict[str, Reading] = {}
        given = read_overrides(path)
        # The commonest affixes come first, and their labels are the ones to keep.
        prefixes = {affix.morpheme for affix in affixes if affix.label == "prefix"}
        endings: dict[str, Label] = {
            affix.morpheme: affix.label for affix in reversed(affixes) if affix.label != "prefix"
        }
        ranks = {affix.morpheme: -rank for rank, affix in reversed(list(enumerate(affixes)))}
        #: The overrides by the morphemes that the model gives their words.
        self._replaced: dict[tuple[str, ...], list[str]] = {}
        for word, (own, *_) in zip(given, analyse(list(given), 1), strict=True):
            morphemes, labels = given[word]
            if labels is None and morphemes == own.morphemes:
                labels = own.labels
            labels = labels or _label(morphemes, prefixes, endings, ranks)
            self._readings[word] = Reading(morphemes, labels)
            self._replaced.setdefault(own.morphemes, []).append(word)

    def __contains__(self, word: str) -> bool:
        return word in self._readings

    def __iter__(self) -> Iterator[str]:
        return iter(self._readings)

    def apply(self, word: str, ranked: list[Analysis]) -> list[Analysis]:
        """Put a word's analyses in line with the overrides."""
        word = word.lower()
        if word in self._readings:
            return [Analysis(*self._readings[word], 1.0)]
        distinct: dict[tuple[str, ...], Analysis] = {}
        for analysis in ranked:
            changed = self._within(word, analysis)
            distinct.setdefault(changed.morphemes, changed)
        return list(distinct.values())

    def related_roots(self, root: str) -> set[str]:
        """Return the model's roots for the words that may have this root after the overrides."""
        return {root}.union(
            *(
                own
                for own, words in self._replaced.items()
                if any(root in self._readings[word].morphemes for word in words)
            )
        )

    def _within(self, word: str, analysis: Analysis) -> Analysis:
        """Replace the longest run of morphemes that the model also gives an overridden word."""
        reading = Reading(analysis.morphemes, analysis.labels)
        count = len(reading.morphemes)
        for size in range(count - 1, 0, -1):
            for start in range(count - size + 1):
                run = reading.part(start, start + size)
                for stem in self._replaced.get(run.morphemes, ()):
                    # A suffix may change its stem's last letter.
                    if "root" in run.labels and stem[:-1] in word:
                        before, after = reading.part(None, start), reading.part(start + size, None)
                        changed = before.then(self._readings[stem]).then(after)
                        return Analysis(*changed, analysis.confidence)
        return analysis


def _label(
    morphemes: tuple[str, ...], prefixes: set[str], endings: dict[str, Label], ranks: dict[str, int]
) -> tuple[Label, ...]:
    """Take the least affix-like morpheme as a root, and label the rest as the model's affixes."""
    root = min(
        morphemes, key=lambda morpheme: (ranks.get(morpheme, -len(ranks) - 1e9), -len(morpheme))
    )
    at = morphemes.index(root)
    before: list[Label] = ["prefix" if part in prefixes else "root" for part in morphemes[:at]]
    return (*before, "root", *(endings.get(part, "root") for part in morphemes[at + 1 :]))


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
