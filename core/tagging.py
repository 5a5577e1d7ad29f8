"""Finding and tagging the words of a text that has no spaces between them."""

from collections.abc import Iterable, Iterator
from typing import Literal, Protocol, runtime_checkable

from attrs import frozen

from unmorph.core.errors import InputError

BATCH_LENGTH = 30_000


@frozen
class TaggedText:
    """A text with its words. `spans` are offsets into `text`; only spaces lie between them."""

    text: str
    words: tuple[str, ...]
    tags: tuple[str, ...]
    spans: tuple[tuple[int, int], ...]


@frozen
class Flag:
    """A word that may be misspelt: it is unknown, or it is unlikely under its tag."""

    word: str
    tag: str
    span: tuple[int, int]
    reason: Literal["unknown", "unlikely"]


class TextError(InputError):
    """One text of a batch cannot be tagged."""

    #: Its place in the batch, from 0.
    index = 0


@runtime_checkable
class Tagger(Protocol):
    """Finds words and tags them."""

    def tag(self, text: str) -> TaggedText:
        """Return the best analysis of one text."""

    def tag_many(self, texts: Iterable[str]) -> list[TaggedText]:
        """Return one result for each input, in order."""


@runtime_checkable
class CheckingTagger(Tagger, Protocol):
    """A tagger that can say which words it has met."""

    def knows(self, word: str) -> bool:
        """Tell whether a word is in the training data or the user's dictionary."""

    def check(self, text: str | TaggedText) -> list[Flag]:
        """Return the words of a text that a spell checker should look at."""


@runtime_checkable
class SegmentingTagger(CheckingTagger, Protocol):
    """A tagger that also answers in plain lists."""

    def segment_and_tag(self, text: str) -> tuple[list[str], list[str]]:
        """Return a text's words and their tags."""

    def segment_and_tag_batch(self, texts: Iterable[str]) -> list[tuple[list[str], list[str]]]:
        """Return the words and tags of each text."""


def text_batches(texts: Iterable[str], length: int = BATCH_LENGTH) -> Iterator[list[str]]:
    """Cut a stream of texts into lists of about `length` characters."""
    batch, size = [], 0
    for text in texts:
        batch.append(text)
        size += len(text) + 1
        if size >= length:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
