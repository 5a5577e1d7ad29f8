"""Predicting the next word of a text, and continuing the text."""

from __future__ import annotations

import functools
import itertools
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, Protocol, TypeAlias, runtime_checkable

from attrs import frozen

from unmorph.core.passages import Passage
from unmorph.core.realization import PatternAnalyser

if TYPE_CHECKING:
    from numpy.typing import NDArray

MAX_TEXT_LENGTH = 200_000
MAX_TOP = 100
MAX_NEW_WORDS = 5_000

#: What a rule of grammar says of a word in real text. "reread" means that it forbids the word's
#: likeliest analysis but allows another with the same spelling.
Verdict: TypeAlias = Literal["allowed", "reread", "excluded"]


@frozen
class NextRoot:
    """A root, and its probability given that the next word has one."""

    root: str
    probability: float


@frozen
class NextWord:
    """A word and its probability, with the parts of its likeliest reading."""

    word: str
    probability: float
    vocalised: str
    prefix: str
    #: Empty, as is `wazn`, for a particle, a pronoun or a foreign name.
    root: str
    wazn: str
    suffix: str


@frozen
class Prediction:
    """What may follow a text, likeliest first."""

    roots: tuple[NextRoot, ...]
    words: tuple[NextWord, ...]
    #: The probability that the next word has no root.
    rootless: float


@frozen
class Firing:
    """A rule of grammar that bore on one generated word."""

    #: The word's place in the continuation, from 1.
    position: int
    engine: str
    rule: str
    #: The factor that it bore on, or "word" for the writing of the whole.
    head: str
    #: The share of that factor's probability that it took away.
    removed: float
    #: The likeliest choice that it forbade, or the word that it wrote.
    detail: str


@frozen
class Continuation:
    """Generated words, and the rules that shaped them."""

    words: tuple[NextWord, ...]
    trace: tuple[Firing, ...]

    @property
    def text(self) -> str:
        """The words without vowel marks."""
        return " ".join(each.word for each in self.words)

    @property
    def vocalised(self) -> str:
        """The words with vowel marks."""
        return " ".join(each.vocalised for each in self.words)


@runtime_checkable
class Predictor(Protocol):
    """Says what comes next."""

    def predict(self, text: str, top: int = 5, *, grammar: bool = True) -> Prediction:
        """Return the `top` likeliest next roots and words."""

    def generate(
        self,
        text: str,
        words: int = 20,
        *,
        seed: int = 0,
        temperature: float = 0.8,
        grammar: bool = True,
    ) -> Continuation:
        """Continue a text. The same arguments give the same words."""


class Outcomes(NamedTuple):
    """How a model placed each real choice: how many it rated as high or higher, and its chance."""

    ranks: NDArray[Any]
    probabilities: NDArray[Any]


@frozen
class Assessment:
    """How well each word of a document was foreseen from the words before it."""

    #: The words that have a root, in order. Every `Outcomes` has an entry for each.
    words: Sequence[str]
    #: For the root: "mixture", and any parts of the model and baselines, by name.
    root: Mapping[str, Outcomes]
    #: For the other factors, each given the real ones before it.
    heads: Mapping[str, Outcomes]


class AssessedPredictor(Predictor, Protocol):
    """A predictor that `bench` can score."""

    @property
    def analyser(self) -> PatternAnalyser:
        """The source of its roots."""

    def assess(self, paragraphs: Sequence[Sequence[str]], *, in_full: bool = True) -> Assessment:
        """Foresee each word of a document. Without `in_full`, give only the mixture's roots."""

    def judge(self, words: Sequence[str]) -> list[dict[str, Verdict]]:
        """For each word of real text, give the verdict of every rule that judges it."""


@functools.cache
def _patterns() -> tuple[Any, Any]:
    import regex  # slow to import

    return regex.compile(r"\p{L}[\p{L}\p{M}\p{Cf}]*"), regex.compile(r"[\p{M}\p{Cf}\u0640]")


def typed_words(line: str) -> list[str]:
    """Find the words of a line, with their vowel marks. Digits and punctuation are left out."""
    found = _patterns()[0].findall(unicodedata.normalize("NFKC", line))
    return [word for word in found if word.strip("\u0640") and without_marks(word)]


def without_marks(text: str) -> str:
    """Remove vowel marks, tatweel and invisible characters."""
    bare: str = _patterns()[1].sub("", text)
    return bare


def prose_documents(passages: Iterable[Passage]) -> list[list[Passage]]:
    """Group the unlabelled passages, which are the running prose, by document."""
    prose = (passage for passage in passages if not passage.gold)
    return [list(group) for _, group in itertools.groupby(prose, lambda each: each.document)]
