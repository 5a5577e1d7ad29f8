"""Labels for training data that has none."""

from collections import Counter
from collections.abc import Sequence

import attrs

from unmorph.core.tree import Label
from unmorph.core.types import Example


def with_labels(examples: Sequence[Example]) -> list[Example]:
    """Label the unlabelled examples by taking each word's rarest morpheme as its root.

    Affixes are few and each is common; roots are many and each is rare.
    """
    counts = Counter(morpheme for example in examples for morpheme in example.morphemes)

    def guess(morphemes: tuple[str, ...]) -> tuple[Label, ...]:
        # Counts are divided by length because a one-letter affix can be rare too.
        root = min(morphemes, key=lambda morpheme: counts[morpheme] / len(morpheme) ** 3)
        at = morphemes.index(root)
        return tuple(
            "prefix" if i < at else "root" if i == at else "suffix" for i in range(len(morphemes))
        )

    return [
        example if example.labels else attrs.evolve(example, labels=guess(example.morphemes))
        for example in examples
    ]
