"""Make up words by giving one training word's stem the ending of another.

A small data set shows each stem with a few endings, too few for a network to remember the stem.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import product
from operator import add
from typing import NamedTuple

from unmorph.backends.shared.training.examples import usable_examples
from unmorph.core.alignment import align
from unmorph.core.tree import Label
from unmorph.core.types import Example

# Two stems take the same endings if they end alike, both as spelt there and as morphemes.
_LAST_LETTERS = 2
# A long ending seldom suits another stem.
_CHANCE_OF_A_MORPHEME = 0.3
# An ending may replace this many of a whole word's last letters.
_MOST_LETTERS_REPLACED = 2


class _Part(NamedTuple):
    spelling: str
    morphemes: tuple[str, ...]
    labels: tuple[Label, ...]


def analogies(gold: Sequence[Example]) -> list[Example]:
    """Return new words made from the gold, likeliest first, each with its likeliest reading."""
    examples = usable_examples(gold)
    stems: dict[tuple[str, str], Counter[_Part]] = defaultdict(Counter)
    endings: dict[tuple[str, str], Counter[_Part]] = defaultdict(Counter)
    for example in examples:
        for stem, ending in _halves(example):
            sort = stem.spelling[-_LAST_LETTERS:], stem.morphemes[-1][-_LAST_LETTERS:]
            stems[sort][stem] += 1
            endings[sort][ending] += 1

    chances: Counter[Example] = Counter()
    for sort, alike in stems.items():
        total = alike.total()
        for (stem, uses), (ending, count) in product(alike.items(), endings[sort].items()):
            joined = Example(*map(add, stem, ending))
            chance = uses**0.5 * count / total * _CHANCE_OF_A_MORPHEME ** len(ending.morphemes)
            chances[joined] = max(chances[joined], chance)
    made: dict[str, Example] = {}
    for example, _ in chances.most_common():
        made.setdefault(example.word, example)
    known = {text for example in examples for text in (example.word, *example.morphemes)}
    return [example for word, example in made.items() if word not in known]


def _halves(example: Example) -> Iterator[tuple[_Part, _Part]]:
    """Cut a word before each morpheme that follows its root, and near its end."""
    word, morphemes, labels = example.word, example.morphemes, example.labels or ()
    spans = align(word, morphemes, labels)
    cuts = [(at, spans[at][0]) for at in range(labels.index("root") + 1, len(morphemes))]
    if word.endswith(morphemes[-1]):
        cuts += [
            (len(morphemes), len(word) - replaced)
            for replaced in range(min(_MOST_LETTERS_REPLACED + 1, len(morphemes[-1])))
        ]
    for at, cut in cuts:
        yield (
            _Part(word[:cut], morphemes[:at], labels[:at]),
            _Part(word[cut:], morphemes[at:], labels[at:]),
        )
