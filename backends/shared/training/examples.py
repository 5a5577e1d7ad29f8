"""Bring a training job's examples into the form that a network learns from."""

import random
from collections import Counter
from collections.abc import Iterable, Sequence

import attrs

from unmorph.backends.shared.labelling import with_labels
from unmorph.backends.shared.neural.alphabet import MAX_LETTERS
from unmorph.core.types import Example
from unmorph.core.words import find_parts, normalise

# A noncharacter, so it is in no alphabet.
_MASK = "\uffff"
_WHOLE_ROOT_SHARE = 0.2
_MIN_PREFIX_COUNT = 20


def usable_examples(examples: Sequence[Example]) -> list[Example]:
    """Normalise and label the examples, keeping those that would reach a network in one piece."""
    usable = []
    for example in examples:
        word, morphemes = normalise(example.word), tuple(map(normalise, example.morphemes))
        in_one_piece = len(word) <= MAX_LETTERS and find_parts(word) == [(0, len(word))]
        if in_one_piece and morphemes and all(morphemes):
            usable.append(Example(word, morphemes, example.labels, example.kind))
    return with_labels(usable)


def masked_copies(examples: Sequence[Example], rate: float, seed: int) -> list[Example]:
    """Copy some examples with one letter of the root unknown (naïve), or all of them (1990s)."""
    rng = random.Random(seed)
    copies = []
    for example in rng.sample(examples, round(rate * len(examples))):
        labels = example.labels or ()
        at = labels.index("root") if "root" in labels else 0
        root = example.morphemes[at]
        if root in example.word:
            hidden = root if rng.random() < _WHOLE_ROOT_SHARE else rng.choice(root)
            masked = root.replace(hidden, _MASK * len(hidden), 1)
            morphemes = (*example.morphemes[:at], masked, *example.morphemes[at + 1 :])
            word = example.word.replace(root, masked, 1)
            copies.append(attrs.evolve(example, word=word, morphemes=morphemes))
    return copies


def common_prefixes(examples: Iterable[Example]) -> list[str]:
    """Return the morphemes that are often prefixes, and more often than they are roots."""
    counts = Counter(
        pair
        for example in examples
        for pair in zip(example.morphemes, example.labels or (), strict=True)
    )
    return sorted(
        morpheme
        for (morpheme, label), count in counts.items()
        if label == "prefix" and count >= max(_MIN_PREFIX_COUNT, counts[morpheme, "root"])
    )
