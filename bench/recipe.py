"""What a recipe is, and what it is handed."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from attrs import field, frozen


@frozen
class RecipeJob:
    """One run of a recipe."""

    #: The folder to write: a model folder, or the one that takes the data files.
    out: Path
    #: The path of each input that the recipe declares.
    inputs: Mapping[str, Path] = field(factory=dict)
    #: Settings that replace the recipe's own.
    settings: Mapping[str, Any] = field(factory=dict)
    #: For a trial run, how many items to learn from.
    limit: int | None = None
    report: Callable[[str], None] = lambda message: None


@frozen
class Input:
    """A file or folder that a recipe reads, and that pip does not install."""

    meaning: str
    #: Without a default, the user must name it.
    default: Path | None = None


@frozen
class Recipe:
    """A light description of how something bundled is built. `build` imports what it needs."""

    name: str
    summary: str
    #: The folder that ships the result, from the package's root: "backends/lexical/models/en".
    bundled: str
    build: Callable[[RecipeJob], None]
    inputs: Mapping[str, Input] = field(factory=dict)
    #: Whether it takes settings and a limit.
    trains: bool = False

    @property
    def bundled_folder(self) -> Path:
        """Where the result ships in this installation."""
        return Path(__file__).parents[1] / self.bundled
