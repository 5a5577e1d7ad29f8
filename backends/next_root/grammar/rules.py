"""What a rule of grammar is, and what it may look at."""

from collections.abc import Callable, Hashable, Mapping, Set
from typing import Any, NamedTuple

from unmorph.backends.next_root.words import Wazn, Word


class Usage:
    """The patterns that the training text has for each root."""

    def __init__(self, patterns: Mapping[str, Set[Wazn]]) -> None:
        self._patterns = patterns

    def of(self, root: str) -> Set[Wazn]:
        """Return a root's patterns: none, if it was never seen."""
        return self._patterns.get(root, frozenset())


class Place(NamedTuple):
    """A word, or as much of it as has been chosen, and what comes before it."""

    #: The word before `previous`.
    earlier: Word
    previous: Word
    word: Word
    usage: Usage


class Rule(NamedTuple):
    """Forbids some of a head's choices."""

    name: str
    head: int
    #: Returns something false where the rule does not apply. It may see only the earlier heads.
    when: Callable[[Place], Hashable]
    #: Takes what `when` returned, and a choice. Its answers are kept as a mask.
    forbids: Callable[[Any, Any], object]
    #: Which real choices count as judged when the rule is measured, if not all do.
    concerns: Callable[[Any], bool] | None = None


def always(place: Place) -> bool:
    """Make a rule apply everywhere."""
    return True
