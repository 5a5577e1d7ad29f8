"""The engines of classical grammar. Each is a module, and can be switched off alone."""

from collections.abc import Collection, Hashable, Iterator
from typing import Any, NamedTuple

import numpy as np

from unmorph.backends.next_root.grammar import (
    basran,
    ibn_mada,
    ibn_malik_classes,
    ibn_malik_verbs,
    khalil,
    sibawayh,
)
from unmorph.backends.next_root.grammar.rules import Place, Rule
from unmorph.backends.next_root.vocabulary import Array, Vocabulary
from unmorph.backends.next_root.words import HEADS, ROOT, WAZN, letters
from unmorph.core.realization import Realizer

IBN_MADA, BASRAN = "ibn_mada", "basran"
#: In the order in which they are applied. The Basran realizer masks no head.
ENGINES: dict[str, tuple[Rule, ...]] = {
    IBN_MADA: ibn_mada.RULES,
    "khalil": khalil.RULES,
    "sibawayh": sibawayh.RULES,
    "ibn_malik_classes": ibn_malik_classes.RULES,
    "ibn_malik_verbs": ibn_malik_verbs.RULES,
    BASRAN: (),
}


class Mask(NamedTuple):
    """The choices that a rule forbids at one place."""

    engine: str
    rule: str
    forbidden: Array


class Grammar:
    """Some of the engines, applied to a model's choices."""

    def __init__(self, vocabulary: Vocabulary, engines: Collection[str]) -> None:
        self.engines = engines
        self._choices = vocabulary.choices
        rules = [(name, rule) for name, own in ENGINES.items() if name in engines for rule in own]
        self._rules = [[pair for pair in rules if pair[1].head == head] for head in HEADS]
        # Threads may fill it at once, but only with equal values.
        self._masks: dict[tuple[Rule, Hashable], Array] = {}

    def masks(self, head: int, place: Place) -> Iterator[Mask]:
        """Yield a mask for each rule that applies to a head here."""
        for engine, rule, subject in self._judges(head, place):
            if (mask := self._masks.get((rule, subject))) is None:
                verdicts = [rule.forbids(subject, choice) for choice in self._choices[head]]
                mask = np.array(list(map(bool, verdicts)))
                self._masks[rule, subject] = mask
            yield Mask(engine, rule.name, mask)

    def verdicts(self, place: Place, realizer: Realizer) -> dict[str, bool]:
        """Name the rules that judge a whole word, and tell whether each forbids it."""
        word, found = place.word, dict[str, bool]()
        for head in HEADS:
            if word.root or head not in (ROOT, WAZN):
                for engine, rule, subject in self._judges(head, place):
                    if rule.concerns and not rule.concerns(word[head]):
                        continue
                    name = f"{engine}: {rule.name}"
                    found[name] = found.get(name, False) or bool(rule.forbids(subject, word[head]))
        if BASRAN in self.engines and (demands := basran.inflection(place)):
            own, governed = (basran.realize(realizer, word, each) or "" for each in ({}, demands))
            found[f"{BASRAN}: {basran.INFLECTION}"] = letters(own) != letters(governed)
        return found

    def _judges(self, head: int, place: Place) -> Iterator[tuple[str, Rule, Any]]:
        for engine, rule in self._rules[head]:
            if subject := rule.when(place):
                yield engine, rule, subject
