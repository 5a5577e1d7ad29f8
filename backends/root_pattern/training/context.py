"""Learn how a neighbour shifts the odds between classes of word."""

from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np

from unmorph.backends.root_pattern.grammar.affixes import PREFIXES
from unmorph.backends.root_pattern.grammar.fixed_words import BEFORE_NOUNS, BEFORE_VERBS
from unmorph.backends.root_pattern.grammar.patterns import TENSES
from unmorph.backends.root_pattern.grammar.script import FOLD
from unmorph.backends.root_pattern.slots import CONTEXT_CLASSES, TAGS, context_class
from unmorph.backends.root_pattern.training.estimation import Estimator
from unmorph.backends.root_pattern.training.lattice import Array
from unmorph.backends.root_pattern.training.problem import label_key
from unmorph.core.passages import Passage

_LEAST_COUNT = 15
_SMOOTHING = 0.5
_GOVERNED = 4.0


def _from_grammar() -> dict[str, Array]:
    """A preposition wants a noun next, and a few particles want a verb."""
    table: dict[str, Array] = {}
    for particles, wanted in (
        (BEFORE_NOUNS, ("noun", "definite", "particle")),
        (BEFORE_VERBS, TENSES[:2]),
    ):
        row = np.array([0.0 if name in wanted else -_GOVERNED for name in CONTEXT_CLASSES])
        for particle in particles:
            table |= {f"<{joined}{particle}".translate(FOLD): row for joined in ("", "و", "ف")}
    return table


def learn_context(estimator: Estimator, passages: Sequence[Passage]) -> dict[str, Array]:
    """Compare the classes that labelled words have with those that they would get alone."""
    problem, lattice, size = estimator.problem, estimator.lattice, len(CONTEXT_CLASSES)
    classes = np.array([[context_class(tag, each) for each in PREFIXES] for tag in TAGS])
    of_row = classes[lattice.tag, lattice.prefix]
    alone = np.bincount(lattice.word * size + of_row, estimator.chance, len(problem.words) * size)
    places = estimator.label_of * size + of_row[estimator.row_of]
    actual = np.bincount(places, estimator.label_share, len(problem.labels) * size)
    alone, actual = alone.reshape(-1, size), actual.reshape(-1, size)
    word_number = {word: number for number, word in enumerate(problem.words)}
    label_number = {label: number for number, label in enumerate(problem.labels)}
    labelled = [passage for passage in passages if passage.gold]
    frequency = Counter(word.translate(FOLD) for passage in labelled for word in passage.words)

    def names_of(word: str) -> list[str]:
        """A neighbour is known by its likeliest class, and by its letters too if it is common."""
        if word not in word_number:
            return []
        kind, folded = CONTEXT_CLASSES[alone[word_number[word]].argmax()], word.translate(FOLD)
        return [kind, folded] if frequency[folded] >= _LEAST_COUNT else [kind]

    met: dict[str, list[tuple[int, int]]] = defaultdict(list)
    for passage in labelled:
        words = passage.words
        names = list(map(names_of, words))
        for place, gold in enumerate(passage.gold):
            label = label_number.get(label_key(gold))
            if label is None or not actual[label].any():
                continue
            for side, neighbour in (("<", place - 1), (">", place + 1)):
                for name in names[neighbour] if 0 <= neighbour < len(words) else ():
                    met[side + name].append((label, word_number[words[place]]))

    table = _from_grammar()
    for name, pairs in met.items():
        labels, numbers = np.array(pairs).T
        table[name] = _shift(
            actual[labels].sum(axis=0), alone[numbers], table.get(name, np.zeros(size))
        )
    return table


def _shift(found: Array, alone: Array, start: Array) -> Array:
    """Scale the classes until the words would fall into them as often as they did."""
    shift = start.copy()
    for _ in range(20):
        weighed = alone * np.exp(shift)
        expected = (weighed / weighed.sum(axis=1, keepdims=True)).sum(axis=0)
        shift += np.log((found + _SMOOTHING) / (expected + _SMOOTHING * np.exp(shift - start)))
    return shift
