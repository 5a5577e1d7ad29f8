"""A base class that turns a model of clean words into a full `Decomposer`."""

from abc import ABC, abstractmethod
from collections.abc import Container, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from operator import itemgetter
from typing import Any

from unmorph.core.alignment import align
from unmorph.core.errors import ConfigError, InputError
from unmorph.core.tree import Label
from unmorph.core.types import Analysis, Decomposition, Span
from unmorph.core.words import (
    MAX_WORD_LENGTH,
    check_word,
    find_parts,
    has_letters,
    normalise_with_offsets,
)

MAX_N_BEST = 100
_CACHE_SIZE = 50_000
# Enough running text for its few unknown words to fill a network's batches.
_CHUNK_SIZE = 100_000


class WordDecomposer(ABC):
    """Handles case, accents, hyphens, punctuation, spans and caching. Implement `analyse`."""

    #: Parts that are prefixes when a hyphen follows them, as in "re-enter".
    prefixes: Container[str] = frozenset()
    #: Whether `analyse` is given the capital that a part was typed with. It has no other.
    reads_case = False

    def __init__(self) -> None:
        self._cache: dict[str, Decomposition] = {}

    @abstractmethod
    def analyse(self, words: Sequence[str], n: int) -> list[list[Analysis]]:
        """Return from 1 to `n` analyses of each word, best first.

        The words are distinct and normalised, and each holds a letter.
        """

    def find_parts(self, text: str) -> list[Span]:
        """Locate the stretches of a normalised word that are analysed one by one.

        It is not asked about a word of ASCII letters alone, which is one stretch.
        """
        return find_parts(text)

    def decompose(self, word: str) -> Decomposition:
        """Return the best analysis of one word."""
        check_word(word)
        return self._cache.get(word) or self._decompose_distinct([word])[word]

    def decompose_many(self, words: Iterable[str]) -> list[Decomposition]:
        """Return one result for each input, in order."""
        if isinstance(words, str):
            raise InputError("decompose_many takes a list of words; for one word, call decompose")
        results: list[Decomposition] = []
        remaining = iter(words)
        while chunk := list(islice(remaining, _CHUNK_SIZE)):
            found = self._decompose_distinct(_distinct_words(chunk, len(results) + 1))
            results += map(found.__getitem__, chunk)
        return results

    def n_best(self, word: str, n: int) -> list[Decomposition]:
        """Return up to `n` distinct analyses, best first."""
        if not 1 <= n <= MAX_N_BEST:
            raise ConfigError(f"n-best must be from 1 to {MAX_N_BEST}, not {n}")
        check_word(word)
        return next(self._rank([word], n))

    def _decompose_distinct(self, words: Iterable[str]) -> dict[str, Decomposition]:
        cache = self._cache
        found: dict[str, Any] = {word: cache.get(word) for word in words}
        if new := [word for word, result in found.items() if result is None]:
            found.update(zip(new, map(itemgetter(0), self._rank(new, 1)), strict=True))
            # Replaced, not cleared, so that another thread's view of it stays whole.
            if len(cache) + len(new) > _CACHE_SIZE:
                cache = self._cache = {}
            cache.update(islice(found.items(), _CACHE_SIZE))
        return found

    def _rank(self, words: Sequence[str], n: int) -> Iterator[list[Decomposition]]:
        # Most words are plain letters, with no parts to join and no offsets that move.
        cased = _lower_but_first if self.reads_case else str.lower
        plain = {word: cased(word) for word in words if word.isalpha() and word.isascii()}
        located = {word: self._locate(word) for word in words if word not in plain}
        parts = (text[start:end] for text, _, spans in located.values() for start, end in spans)
        wordlike = list(dict.fromkeys([*plain.values(), *filter(has_letters, parts)]))
        analyses = dict(zip(wordlike, self.analyse(wordlike, n), strict=True)) if wordlike else {}
        for word in words:
            if word in located:
                yield self._assemble(word, *located[word], analyses, n)
                continue
            text, results = word.lower(), []
            for reading in analyses[plain[word]]:
                morphemes, labels = reading.morphemes, reading.labels
                spans, confidence = align(text, morphemes, labels), _rounded(reading.confidence)
                results.append(Decomposition(word, morphemes, labels, spans, confidence))
            yield results

    def _locate(self, word: str) -> tuple[str, Sequence[int], list[Span]]:
        """Return a word as it is analysed, its offsets into the word as given, and its parts."""
        text, offsets = normalise_with_offsets(word)
        parts = self.find_parts(text)
        if self.reads_case:
            text = _with_capitals(word, text, offsets, parts)
        return text, offsets, parts

    def _assemble(
        self,
        word: str,
        text: str,
        offsets: Sequence[int],
        parts: list[Span],
        analyses: dict[str, list[Analysis]],
        n: int,
    ) -> list[Decomposition]:
        """Join the readings of a word's parts into its `n` likeliest readings."""
        joined: list[tuple[tuple[str, ...], tuple[Label, ...], tuple[Span, ...], float]]
        joined = [((), (), (), 1.0)]
        is_prefix = True
        for start, end in parts:
            part = text[start:end].lower()
            # Only a leading part is a prefix: mother-in-law has none.
            is_prefix = is_prefix and part in self.prefixes
            is_prefix = is_prefix and end < parts[-1][0] and text[end] == "-"
            if is_prefix:
                readings = [Analysis((part,), ("prefix",), 1.0)]
            else:
                readings = analyses.get(text[start:end]) or [Analysis((part,), ("root",), 1.0)]
            extended = []
            for rank, reading in enumerate(readings, 1):
                aligned = align(part, reading.morphemes, reading.labels)
                placed = tuple([(offsets[start + a], offsets[start + b]) for a, b in aligned])
                extended += [
                    (
                        morphemes + reading.morphemes,
                        labels + reading.labels,
                        spans + placed,
                        confidence * reading.confidence,
                    )
                    # Both are best first, so any later pair has `n` better ones.
                    for morphemes, labels, spans, confidence in joined[: n // rank]
                ]
            joined = sorted(extended, key=lambda entry: -entry[3])[:n] if n > 1 else extended
        return [
            Decomposition(word, morphemes, labels, spans, _rounded(confidence))
            for morphemes, labels, spans, confidence in joined
        ]


def _distinct_words(words: list[str], first_number: int) -> Iterable[str]:
    """Drop the repeats, and refuse the first of the words that cannot be one."""
    with suppress(TypeError):  # from what is not a string
        distinct = dict.fromkeys(words)
        if max(map(str.__len__, distinct)) <= MAX_WORD_LENGTH:
            return distinct
    for number, word in enumerate(words, first_number):
        try:
            check_word(word)
        except InputError as error:
            raise InputError(f"word {number}: {error}") from None
    return dict.fromkeys(words)


def _rounded(confidence: float) -> float:
    """Keep four decimals. `round(confidence, 4)` is slower, since it goes by way of a string."""
    return round(confidence * 10_000) / 10_000


def _lower_but_first(word: str) -> str:
    return word[0] + word[1:].lower()


def _with_capitals(word: str, text: str, offsets: Sequence[int], parts: list[Span]) -> str:
    """Put back the capital with which each part of a normalised word begins."""
    letters = list(text)
    for start, _ in parts:
        if word[offsets[start]].isupper() and text[start].upper().lower() == text[start]:
            letters[start] = text[start].upper()
    return "".join(letters)
