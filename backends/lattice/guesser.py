"""Guess an unknown word's tags from its form."""

from collections import Counter, defaultdict
from collections.abc import Mapping

from unmorph.backends.lattice.clusters import cut, kind_of

_FEWEST_WORDS = 3
_SMALLEST_SHARE = 0.15


def _clues(word: str) -> list[tuple[str, str]]:
    """Return a word's last cluster, its first, and its kind of character: the surest first."""
    clusters = cut(word) or [" "]
    affixes = [("last", clusters[-1]), ("first", clusters[0])] if len(clusters) > 1 else []
    return [*affixes, ("kind", str(kind_of(clusters[0]).name))]


class TagGuesser:
    """Offers the tags of the known words that end, begin or look the same."""

    def __init__(self, word_tag_probs: Mapping[str, Mapping[str, float]]) -> None:
        votes: defaultdict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        for word, shares in word_tag_probs.items():
            for clue in _clues(word) if shares else ():
                votes[clue][max(shares, key=shares.__getitem__)] += 1
        self._tags = {
            clue: {tag for tag, count in tags.items() if count >= _SMALLEST_SHARE * tags.total()}
            for clue, tags in votes.items()
            if tags.total() >= _FEWEST_WORDS or clue[0] == "kind"
        }

    def guess(self, word: str) -> set[str]:
        """Return the likely tags, or none."""
        return next((tags for clue in _clues(word) if (tags := self._tags.get(clue))), set())
