"""Take words apart into canonical morphemes: unhappily is un + happy + ly."""

import functools
import os
from collections.abc import Iterable
from typing import Any

from unmorph.core.entry import Entry
from unmorph.core.errors import UnmorphError
from unmorph.core.languages import Language
from unmorph.core.plugin import Backend, LoadRequest, TrainingJob, hookimpl
from unmorph.core.protocols import Decomposer
from unmorph.core.registry import load_backend
from unmorph.core.tree import Mono, MorphTree, Split
from unmorph.core.types import Analysis, Decomposition, Example
from unmorph.core.word_decomposer import WordDecomposer

__all__ = [
    "Analysis",
    "Backend",
    "Decomposer",
    "Decomposition",
    "Entry",
    "Example",
    "Language",
    "LoadRequest",
    "Mono",
    "MorphTree",
    "Split",
    "TrainingJob",
    "UnmorphError",
    "WordDecomposer",
    "decompose",
    "decompose_many",
    "hookimpl",
    "load",
]


def load(
    backend: str | None = None,
    model: str | os.PathLike[str] | None = None,
    *,
    lang: str | None = None,
    **options: Any,
) -> Any:
    """Load a backend's model: the folder `model`, or else the one it has for `lang`.

    The result follows the protocols that the backend offers; for most, that is `Decomposer`.
    """
    return load_backend(backend, model, lang=lang, options=options)


@functools.cache
def _default() -> Decomposer:
    decomposer: Decomposer = load()
    return decomposer


def decompose(word: str) -> Decomposition:
    """Take an English word apart with the default backend."""
    return _default().decompose(word)


def decompose_many(words: Iterable[str]) -> list[Decomposition]:
    """Take English words apart with the default backend: one result for each, in order."""
    return _default().decompose_many(words)
