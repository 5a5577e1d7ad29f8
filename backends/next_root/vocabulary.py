"""Number the choices of each head."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

from unmorph.backends.next_root.words import (
    BOUNDARY,
    HEAD_NAMES,
    HEADS,
    PARTICLE,
    ROOT,
    UNLISTED,
    WAZN,
    Word,
)

Array: TypeAlias = NDArray[Any]

#: Every head's first two choices, and the particle head's third.
OTHER, EMPTY, NEW_PARAGRAPH = range(3)


class Vocabulary:
    """The choices of each head, commonest first after the fixed ones."""

    def __init__(self, choices: Sequence[Sequence[Any]]) -> None:
        self.choices = choices
        self.sizes = [len(each) for each in choices]
        self._numbers = [{choice: n for n, choice in enumerate(each)} for each in choices]

    @classmethod
    def of(cls, counts: Mapping[Word, int], limits: Sequence[int]) -> Self:
        """List each head's commonest choices, up to its limit."""
        choices = []
        for head, limit in zip(HEADS, limits, strict=True):
            tally = Counter[Any]()
            for word, count in counts.items():
                tally[word[head]] += count
            fixed = dict.fromkeys(word[head] for word in (UNLISTED, Word(), BOUNDARY))
            common = [choice for choice, _ in tally.most_common() if choice not in fixed]
            choices.append([*fixed, *common[:limit]])
        return cls(choices)

    @classmethod
    def restore(cls, stored: Mapping[str, Any]) -> Self:
        """Read what `stored` returned."""
        kinds: list[Any] = [type(Word()[head]) for head in HEADS]
        return cls(
            [
                [each if kind is str else kind(*each.split("|")) for each in stored[name]]
                for name, kind in zip(HEAD_NAMES, kinds, strict=True)
            ]
        )

    def stored(self) -> dict[str, list[str]]:
        """Return the choices, fit for JSON."""
        return {
            name: [each if isinstance(each, str) else "|".join(each) for each in choices]
            for name, choices in zip(HEAD_NAMES, self.choices, strict=True)
        }

    def encode(self, words: Iterable[Word]) -> Array:
        """Return a row of five numbers for each word."""
        distinct: dict[Word, int] = {}
        places = [distinct.setdefault(word, len(distinct)) for word in words]
        rows = [[self._numbers[head].get(word[head], OTHER) for head in HEADS] for word in distinct]
        return np.array(rows, np.int64)[places]


def is_predicted(head: int, events: Array) -> Array:
    """Tell which words a head predicts. The root and wazn heads skip those without a root."""
    particles = events[..., PARTICLE]
    found: Array = particles == EMPTY if head in (ROOT, WAZN) else particles != NEW_PARAGRAPH
    return found
