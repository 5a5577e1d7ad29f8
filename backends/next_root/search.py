"""Find the likeliest next roots and words."""

import attrs
import numpy as np

from unmorph.backends.next_root.cursor import Cursor
from unmorph.backends.next_root.grammar.basran import PLACEHOLDER
from unmorph.backends.next_root.vocabulary import EMPTY, Array
from unmorph.backends.next_root.words import PREFIX, ROOT, SUFFIX, WAZN
from unmorph.core.prediction import NextRoot, NextWord, Prediction

# The same for every short list, so that asking for more does not change the first few.
_BEAM = 60


def likeliest(cursor: Cursor, top: int) -> Prediction:
    """Search a beam of words, and add up the readings in it that are spelt alike."""
    particles, roots, has_root = cursor.bases()
    width = max(_BEAM, 3 * top)
    joint = np.concatenate([particles, has_root * roots])
    best = _best(joint, width)
    words, chances = [cursor.base(number) for number in best], joint[best]
    for head in (WAZN, PREFIX, SUFFIX):
        choices = cursor.choices[head]
        joint = (cursor.chances(head, words) * chances[:, None]).ravel()
        best = _best(joint, width)
        words = [words[n // len(choices)].choose(head, choices[n % len(choices)]) for n in best]
        chances = joint[best]
    spelt: dict[str, NextWord] = {}
    for word, chance in zip(words, chances.tolist(), strict=True):
        if (found := cursor.write(word, chance, [])) and found.word != PLACEHOLDER:
            if first := spelt.get(found.word):
                found = attrs.evolve(first, probability=first.probability + chance)
            spelt[found.word] = found
    roots[: EMPTY + 1] = 0
    return Prediction(
        tuple(NextRoot(cursor.choices[ROOT][n], float(roots[n])) for n in _best(roots, top)),
        tuple(sorted(spelt.values(), key=lambda each: -each.probability)[:top]),
        1 - has_root,
    )


def _best(chances: Array, count: int) -> list[int]:
    order = np.argsort(-chances, kind="stable")[:count]
    return [number for number in order.tolist() if chances[number] > 0]
