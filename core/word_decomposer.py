"""A base class that turns a model of clean words into a full `Decomposer`."""

from abc import ABC, abstractmethod
from collections.abc import Container, Iterable, Sequence
from itertools import islice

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
_CHUNK_SIZE = 20_000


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
        """Locate the stretches of a normalised word that are analysed one by one."""
        return find_parts(text)

    def decompose(self, word: str) -> Decomposition:
        """Return the best analysis of one word."""
        check_word(word)
        return self._cache.get(word) or self._decompose_chunk([word])[0]

    def decompose_many(self, words: Iterable[str]) -> list[Decomposition]:
        """Return one result for each input, in order."""
        if isinstance(words, str):
            raise InputError("decompose_many takes a list of words; for one word, call decompose")
        results: list[Decomposition] = []
        remaining = iter(words)
        while chunk := list(islice(remaining, _CHUNK_SIZE)):
            _check_words(chunk, len(results) + 1)
            results += self._decompose_chunk(chunk)
        return results

    def n_best(self, word: str, n: int) -> list[Decomposition]:
        """Return up to `n` distinct analyses, best first."""
        if not 1 <= n <= MAX_N_BEST:
            raise ConfigError(f"n-best must be from 1 to {MAX_N_BEST}, not {n}")
        check_word(word)
        return self._rank([word], n)[0]

    def _decompose_chunk(self, words: list[str]) -> list[Decomposition]:
        cache = self._cache
        distinct = dict.fromkeys(words)
        found = {word: cache[word] for word in distinct if word in cache}
        if new := [word for word in distinct if word not in found]:
            found.update((ranked[0].word, ranked[0]) for ranked in self._rank(new, 1))
            # Replaced, not cleared, so that another thread's view of it stays whole.
            if len(cache) + len(new) > _CACHE_SIZE:
                cache = self._cache = {}
            cache.update(found)
        return list(map(found.__getitem__, words))

    def _rank(self, words: Sequence[str], n: int) -> list[list[Decomposition]]:
        typed = [normalise_with_offsets(word) for word in words]
        located = [self.find_parts(text) for text, _ in typed]
        if self.reads_case:
            typed = list(map(_with_capitals, words, typed, located))
        parts = dict.fromkeys(
            text[start:end]
            for (text, _), spans in zip(typed, located, strict=True)
            for start, end in spans
        )
        wordlike = [part for part in parts if has_letters(part)]
        analyses = dict(zip(wordlike, self.analyse(wordlike, n), strict=True)) if wordlike else {}
        return [
            self._assemble(word, text, offsets, spans, analyses, n)
            for word, (text, offsets), spans in zip(words, typed, located, strict=True)
        ]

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
        if word.isascii() and parts == [(0, len(word))] and text in analyses:
            # Most words: there is nothing to join, and no offset has moved.
            return [_aligned(word, reading) for reading in analyses[text]]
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
            for reading in readings:
                aligned = align(part, reading.morphemes, reading.labels)
                placed = tuple([(offsets[start + a], offsets[start + b]) for a, b in aligned])
                extended += [
                    (
                        morphemes + reading.morphemes,
                        labels + reading.labels,
                        spans + placed,
                        confidence * reading.confidence,
                    )
                    for morphemes, labels, spans, confidence in joined
                ]
            joined = sorted(extended, key=lambda entry: -entry[3])[:n] if n > 1 else extended
        return [
            Decomposition(word, morphemes, labels, spans, round(confidence, 4))
            for morphemes, labels, spans, confidence in joined
        ]


def _check_words(words: list[str], first_number: int) -> None:
    if set(map(type, words)) == {str} and max(map(len, words)) <= MAX_WORD_LENGTH:
        return
    for number, word in enumerate(words, first_number):
        try:
            check_word(word)
        except InputError as error:
            raise InputError(f"word {number}: {error}") from None


def _aligned(word: str, reading: Analysis) -> Decomposition:
    morphemes, labels = reading.morphemes, reading.labels
    spans = tuple(align(word.lower(), morphemes, labels))
    return Decomposition(word, morphemes, labels, spans, round(reading.confidence, 4))


def _with_capitals(
    word: str, typed: tuple[str, Sequence[int]], parts: list[Span]
) -> tuple[str, Sequence[int]]:
    """Put back the capital with which each part of a normalised word begins."""
    text, offsets = typed
    letters = list(text)
    for start, _ in parts:
        if word[offsets[start]].isupper() and text[start].upper().lower() == text[start]:
            letters[start] = text[start].upper()
    return "".join(letters), offsets
