"""Checks that every decomposer must pass."""

import contextlib
import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar, get_args

from unmorph.core.errors import UnmorphError
from unmorph.core.protocols import Decomposer
from unmorph.core.tree import Label, flatten_tree
from unmorph.core.types import Decomposition

Capability = TypeVar("Capability")

ODD_INPUTS = (
    *("", "   ", "e", "C++", "1990s", "3.14", "null", "dog’s", "well-meaning", "two words"),
    *("UNHAPPILY", " kindness ", "cafe\u0301s", "İstanbul", "слово", "漢字", "🙂", "a\x00b"),
    *("a" * 200, "un" * 100 + "do"),
)
# Batched arithmetic may round differently from single.
_CONFIDENCE_TOLERANCE = 1e-3


def check_result(word: str, result: Decomposition) -> None:
    """Assert what holds of any result."""
    assert isinstance(result, Decomposition), f"{word!r} gave a {type(result).__name__}"
    assert result.word == word, f"{word!r} came back as {result.word!r}"
    assert all(result.morphemes), f"{word!r} has an empty morpheme"
    assert result.morphemes or not any(map(str.isalnum, word)), f"{word!r} has no morphemes"
    assert set(result.labels) <= set(get_args(Label)), f"{word!r} has an unknown label"
    assert 0 <= result.confidence <= 1, f"{word!r} has the confidence {result.confidence}"
    # A pattern is woven through its root, so it alone may overlap another span.
    spans = [s for s, label in zip(result.spans, result.labels, strict=True) if label != "pattern"]
    edges = [0, *(edge for span in spans for edge in span), len(word)]
    assert edges == sorted(edges), f"{word!r} has spans out of order or outside it: {spans}"
    assert flatten_tree(result.tree) == (result.morphemes, result.labels), f"{word!r}: its tree"


def check_same(first: Sequence[Decomposition], second: Sequence[Decomposition]) -> None:
    """Assert that two lists of results agree."""
    assert len(first) == len(second), f"{len(first)} results against {len(second)}"
    for a, b in zip(first, second, strict=True):
        assert (a.word, a.morphemes, a.labels, a.spans) == (b.word, b.morphemes, b.labels, b.spans)
        assert abs(a.confidence - b.confidence) <= _CONFIDENCE_TOLERANCE, f"{a} against {b}"


class WordChecks(ABC):
    """The base of the checks that put words to a model."""

    #: Ordinary words of the backend's language.
    words: Sequence[str] = ("unhappily", "kindness", "butter", "teachers", "running", "cats")

    @abstractmethod
    def load(self) -> Decomposer:
        """Return a new decomposer, with nothing cached."""

    def load_as(self, protocol: type[Capability]) -> Capability:
        """Return a new decomposer, which must follow a protocol."""
        model = self.load()
        assert isinstance(model, protocol), f"{type(model).__name__} is no {protocol.__name__}"
        return model


class DecomposerConformance(WordChecks):
    """For `Decomposer`."""

    def test_follows_the_protocol(self) -> None:
        assert isinstance(self.load(), Decomposer)

    def test_results_are_well_formed(self) -> None:
        decomposer = self.load()
        for word in (*self.words, *ODD_INPUTS):
            check_result(word, decomposer.decompose(word))

    def test_gives_one_result_for_each_input_in_order(self) -> None:
        words = [*self.words, "", *reversed(self.words)]
        assert [result.word for result in self.load().decompose_many(iter(words))] == words
        assert self.load().decompose_many([]) == []

    def test_batch_equals_single(self) -> None:
        words = [*self.words, *ODD_INPUTS]
        singles = list(map(self.load().decompose, words))
        check_same(self.load().decompose_many(words), singles)
        check_same(self.load().decompose_many(words[::-1])[::-1], singles)

    def test_case_and_composition_do_not_matter(self) -> None:
        decomposer = self.load()
        for word in self.words:
            expected = decomposer.decompose(word).morphemes
            for typed in (word.capitalize(), unicodedata.normalize("NFD", word), f" {word} "):
                assert decomposer.decompose(typed).morphemes == expected, typed

    def test_threads_can_share_it(self) -> None:
        words = list(self.words) * 8
        with ThreadPoolExecutor(4) as pool:
            shared = list(pool.map(self.load().decompose, words))
        check_same(shared, self.load().decompose_many(words))

    def test_a_huge_input_is_answered_or_refused_by_name(self) -> None:
        word = "a" * 100_000
        with contextlib.suppress(UnmorphError):
            check_result(word, self.load().decompose(word))
