"""What a backend offers."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Protocol, runtime_checkable

from unmorph.core.types import Decomposition

if TYPE_CHECKING:
    from unmorph.core.model_folder import ModelFolder


@runtime_checkable
class Decomposer(Protocol):
    """Takes words apart."""

    def decompose(self, word: str) -> Decomposition:
        """Return the best analysis of one word."""

    def decompose_many(self, words: Iterable[str]) -> list[Decomposition]:
        """Return one result for each input, in order."""


@runtime_checkable
class Stored(Protocol):
    """A model that was opened from a model folder."""

    @property
    def folder(self) -> "ModelFolder":
        """The folder, with its manifest."""
