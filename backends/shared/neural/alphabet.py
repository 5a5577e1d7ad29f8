"""Characters as token numbers."""

from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

PAD, END, UNKNOWN, BOUNDARY = range(4)
#: The plain boundary and the three labelled ones.
BOUNDARIES = slice(BOUNDARY, BOUNDARY + 4)
#: Longer words are left whole: no network has learnt from any like them.
MAX_LETTERS = 64

_MIN_COUNT = 3


class Alphabet:
    """The characters that a network knows. Any other is `UNKNOWN`."""

    def __init__(self, letters: str) -> None:
        self.letters = letters
        self._numbers = {letter: n for n, letter in enumerate(letters, BOUNDARIES.stop)}

    @classmethod
    def of(cls, texts: Iterable[str]) -> "Alphabet":
        """Collect the characters that are common enough to learn."""
        counts = Counter("".join(texts))
        return cls("".join(sorted(letter for letter, n in counts.items() if n >= _MIN_COUNT)))

    def __len__(self) -> int:
        return BOUNDARIES.stop + len(self.letters)

    def encode(self, text: str) -> list[int]:
        """Return the token of each character."""
        numbers = self._numbers
        return [numbers.get(letter, UNKNOWN) for letter in text]

    def encode_batch(self, words: Sequence[str]) -> NDArray[np.int64]:
        """Encode words of one length."""
        return np.array([self.encode(word) for word in words], dtype=np.int64)

    def unknown_in(self, text: str) -> list[str]:
        """Return the characters that `encode` cannot tell apart, in order."""
        return [letter for letter in text if letter not in self._numbers]
