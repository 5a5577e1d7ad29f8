"""What a backend offers."""

from collections.abc import Iterable
from typing import Protocol, runtime_checkable

from unmorph.core.types import Decomposition


@runtime_checkable
class Decomposer(Protocol):
    """Takes words apart."""

    def decompose(self, word: str) -> Decomposition:
        """Return the best analysis of one word."""

    def decompose_many(self, words: Iterable[str]) -> list[Decomposition]:
        """Return one result for each input, in order."""
