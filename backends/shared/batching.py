"""Group texts so that an LSTM can read them without padding."""

from collections import defaultdict
from collections.abc import Iterable, Iterator


def equal_length_batches(texts: Iterable[str], size: int) -> Iterator[list[int]]:
    """Yield the positions of the texts, in batches of one length."""
    groups = defaultdict(list)
    for position, text in enumerate(texts):
        groups[len(text)].append(position)
    for positions in groups.values():
        for start in range(0, len(positions), size):
            yield positions[start : start + size]
