"""Continue a text, drawing one choice at a time."""

import attrs
import numpy as np

from unmorph.backends.next_root.cursor import Cursor
from unmorph.backends.next_root.reading import read_word
from unmorph.backends.next_root.vocabulary import Array
from unmorph.backends.next_root.words import PREFIX, SUFFIX, WAZN, Word
from unmorph.core.errors import ModelError
from unmorph.core.prediction import Continuation, Firing, NextWord

_ATTEMPTS = 200


def continuation(cursor: Cursor, count: int, seed: int, temperature: float) -> Continuation:
    """Draw words. Each is read back from its spelling, as the words of the prompt were."""
    random = np.random.default_rng(seed)
    words: list[NextWord] = []
    trace: list[Firing] = []
    for position in range(1, count + 1):
        word, written, fired = _next_word(cursor, random, temperature)
        if words:
            words[-1] = cursor.revise(words[-1], word)
        words.append(written)
        trace += [attrs.evolve(firing, position=position) for firing in fired]
        cursor.advance([read_word(cursor.analyser, written.word)])
    return Continuation(tuple(words), tuple(trace))


def _next_word(
    cursor: Cursor, random: np.random.Generator, temperature: float
) -> tuple[Word, NextWord, list[Firing]]:
    fired: list[Firing] = []
    particles, roots, has_root = cursor.bases(fired)
    bases = np.concatenate([particles, has_root * roots])
    for _ in range(_ATTEMPTS):
        number = _draw(bases, random, temperature)
        word, chance, on_parts = cursor.base(number), bases[number], list[Firing]()
        for head in (WAZN, PREFIX, SUFFIX):
            [chances] = cursor.chances(head, [word], on_parts)
            number = _draw(chances, random, temperature)
            word, chance = word.choose(head, cursor.choices[head][number]), chance * chances[number]
        if written := cursor.write(word, float(chance), on_parts):
            return word, written, fired + on_parts
        fired.append(on_parts[-1])  # the refusal
        temperature = max(temperature, 1.0)  # at 0 it would draw the refused word again
    raise ModelError("the model knows no word that may come here. Train it on more text.")


def _draw(chances: Array, random: np.random.Generator, temperature: float) -> int:
    if not temperature:
        return int(chances.argmax())
    weights = (chances / chances.max()) ** (1 / temperature)
    return int(random.choice(len(weights), p=weights / weights.sum()))
