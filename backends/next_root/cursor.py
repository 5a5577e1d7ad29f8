"""The end of a text, where the next word is chosen."""

from collections.abc import Sequence
from typing import Any

import attrs
import numpy as np

from unmorph.backends.next_root.cache import DocumentCache
from unmorph.backends.next_root.contexts import Query
from unmorph.backends.next_root.grammar import BASRAN, IBN_MADA, Grammar, basran, ibn_mada
from unmorph.backends.next_root.grammar.rules import Place, Usage
from unmorph.backends.next_root.model import MIXTURE, Model
from unmorph.backends.next_root.vocabulary import EMPTY, Array
from unmorph.backends.next_root.words import (
    BOUNDARY,
    HEAD_NAMES,
    HEADS,
    PARTICLE,
    ROOT,
    WAZN,
    Suffix,
    Word,
    letters,
)
from unmorph.core.prediction import Firing, NextWord

#: A rule that takes away less probability than this is left out of the trace.
_NOTICEABLE = 0.01


class Cursor:
    """Gives the governed probabilities of the next word's choices. It serves one call."""

    def __init__(
        self, model: Model, analyser: Any, usage: Usage, grammar: Grammar, words: Sequence[Word]
    ) -> None:
        self.analyser = analyser
        self._model, self._usage, self._grammar = model, usage, grammar
        self.choices = model.vocabulary.choices
        self._events = np.zeros((0, len(HEADS)), np.int64)
        self._carry: Array | None = None
        self._last_two = [BOUNDARY, BOUNDARY]
        self.advance(words)
        # Generated words stay out of the cache, which would make the model repeat them.
        self._caches = [DocumentCache(self._events, head) for head in HEADS]

    def advance(self, words: Sequence[Word]) -> None:
        """Add words to the text."""
        events = self._model.vocabulary.encode(words)
        states, self._carry = self._model.sources.read(events, self._carry)
        self._state = states[-1:]
        self._last_two = [*self._last_two, *words[-2:]][-2:]
        self._events = np.concatenate([self._events, events])

    def bases(self, trace: list[Firing] | None = None) -> tuple[Array, Array, float]:
        """Return the probabilities of each particle, of each root, and that there is a root.

        Those of the roots are given that there is one.
        """
        [particles], [roots] = (self.chances(head, [Word()], trace) for head in (PARTICLE, ROOT))
        has_root = float(particles[EMPTY])
        particles[EMPTY] = 0
        return particles, roots, has_root

    def base(self, number: int) -> Word:
        """Start a word from a place among the particles followed by the roots."""
        particles = self.choices[PARTICLE]
        if number < len(particles):
            return Word(particles[number])
        return Word(root=self.choices[ROOT][number - len(particles)])

    def chances(self, head: int, words: Sequence[Word], trace: list[Firing] | None = None) -> Array:
        """Return a head's probabilities for each of some unfinished words."""
        model, count = self._model, len(words)
        gate = model.gates[head][MIXTURE]
        query = Query(
            self._events, np.full(count, len(self._events)), model.vocabulary.encode(words)
        )
        states = self._state.repeat(count, axis=0)
        opinions = model.sources.ask(gate.sources, head, query, states, self._caches[head])
        rows = gate.mix(opinions, len(self.choices[head])).astype(np.float64)
        for word, row in zip(words, rows, strict=True):
            if head == WAZN and word.particle.stem:
                row[:] = np.arange(len(row)) == EMPTY
            else:
                self._govern(head, word, row, trace)
        return rows

    def write(self, word: Word, probability: float, trace: list[Firing]) -> NextWord | None:
        """Write a finished word, or refuse it."""
        engines = self._grammar.engines
        if BASRAN in engines:
            demands = basran.inflection(self._place(word))
            written = basran.realize(self.analyser, word, demands)
            if written is None:
                refused = basran.join(self.analyser, word)
                trace.append(Firing(0, BASRAN, basran.UNWRITABLE, "word", 0.0, refused))
                return None
            trace += [Firing(0, BASRAN, value, "word", 0.0, written) for value in demands.values()]
        else:
            written = basran.join(self.analyser, word)
        plain = letters(written)
        if IBN_MADA in engines and self.analyser.decompose(plain).word_class == "unknown":
            trace.append(Firing(0, IBN_MADA, ibn_mada.PHANTOM, "word", 0.0, written))
            return None
        wazn = "" if word.wazn.only_root else word.wazn.name
        return NextWord(plain, probability, written, word.prefix, word.root, wazn, word.suffix.text)

    def revise(self, last: NextWord, word: Word) -> NextWord:
        """Correct the vowels of the last word written, now that the next one is known."""
        if BASRAN not in self._grammar.engines or last.root:
            return last
        return attrs.evolve(last, vocalised=basran.before(last.vocalised, word))

    def _place(self, word: Word) -> Place:
        earlier, previous = self._last_two
        return Place(earlier, previous, word, self._usage)

    def _govern(self, head: int, word: Word, row: Array, trace: list[Firing] | None) -> None:
        row /= row.sum()
        for engine, rule, forbidden in self._grammar.masks(head, self._place(word)):
            lost, kept = row * forbidden, row * ~forbidden
            if not kept.any():
                continue  # a model of very little text may know no word that obeys
            row[:] = kept / kept.sum()
            if trace is not None and (removed := float(lost.sum())) >= _NOTICEABLE:
                likeliest = _label(self.choices[head][int(lost.argmax())])
                trace.append(Firing(0, engine, rule, HEAD_NAMES[head], removed, likeliest))


def _label(choice: str | tuple[str, ...]) -> str:
    if isinstance(choice, Suffix):
        return " ".join(filter(None, choice)) or "none"
    return (choice if isinstance(choice, str) else choice[0]) or "none"
