"""Count a corpus, and turn the counts into the generative tagger's tables."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from typing import Any, TypeVar

from unmorph.backends.lattice.generative import START_TAG, START_WORD, JointSegmentTagger
from unmorph.core.dictionary import Dictionary
from unmorph.core.tagging import TaggedText

COUNTS_FILE = "counts.json"
# A user's word counts as a fairly common one.
_USER_WORD_PER_MILLION = 1000.0

Gram = TypeVar("Gram", bound=tuple[str, ...])


def count_corpus(sentences: Iterable[TaggedText]) -> bytes:
    """Return the content of `COUNTS_FILE`: for each table, rows of an n-gram and its count."""
    tables: defaultdict[str, Counter[tuple[str, ...]]] = defaultdict(Counter)
    for sentence in sentences:
        words, tags = sentence.words, (START_TAG, START_TAG, *sentence.tags)
        tables["word_tags"].update(zip(words, sentence.tags, strict=True))
        tables["word_bigrams"].update(zip((START_WORD, *words), words, strict=False))
        tables["tag_trigrams"].update(zip(tags, tags[1:], tags[2:], strict=False))
    rows = {name: [[*gram, n] for gram, n in table.items()] for name, table in tables.items()}
    return json.dumps(rows, ensure_ascii=False, separators=(",", ":")).encode()


def _conditional(counts: Mapping[Gram, int]) -> dict[Gram, float]:
    """Return the probability of each n-gram's last item, given those before it."""
    totals: Counter[tuple[str, ...]] = Counter()
    for gram, count in counts.items():
        totals[gram[:-1]] += count
    return {gram: count / totals[gram[:-1]] for gram, count in counts.items()}


class CorpusProvider:
    """A `DictionaryProvider` of a corpus's words and a user's."""

    def __init__(self, bigrams: Mapping[tuple[str, str], int], dictionary: Dictionary) -> None:
        self._bigrams, self._dictionary = _conditional(bigrams), dictionary
        self._per_million: dict[str, float] = {}
        scale = 1e6 / sum(bigrams.values())
        for (_, word), count in bigrams.items():
            self._per_million[word] = self._per_million.get(word, 0) + count * scale

    def get_word_frequency(self, word: str) -> float:
        """Return how often a word occurs in a million."""
        floor = _USER_WORD_PER_MILLION if word in self._dictionary else 0
        return max(self._per_million.get(word, 0), floor)

    def get_bigram_probability(self, prev_word: str, word: str) -> float:
        """Return P(word | prev_word)."""
        return self._bigrams.get((prev_word, word), 0)

    def get_word_pos(self, word: str) -> str | None:
        """Return the tags that the user gave a word."""
        return "|".join(self._dictionary.get(word, ())) or None


def tagger_from_counts(
    content: bytes, dictionary: Dictionary, **parameters: Any
) -> JointSegmentTagger:
    """Estimate every table by relative frequency."""
    tables = json.loads(content)
    trigrams = {(a, b, c): count for a, b, c, count in tables["tag_trigrams"]}
    bigrams: Counter[tuple[str, str]] = Counter()
    singles: Counter[str] = Counter()
    for (_, before, tag), count in trigrams.items():
        bigrams[before, tag] += count
        singles[tag] += count
    emissions: dict[str, dict[str, float]] = {}
    for (word, tag), share in _conditional({(w, t): n for w, t, n in tables["word_tags"]}).items():
        if not dictionary.get(word):
            emissions.setdefault(word, {})[tag] = share
    return JointSegmentTagger(
        CorpusProvider({(a, b): count for a, b, count in tables["word_bigrams"]}, dictionary),
        _conditional(bigrams),
        _conditional(trigrams),
        {tag: count / singles.total() for tag, count in singles.items()},
        emissions,
        **parameters,
    )
