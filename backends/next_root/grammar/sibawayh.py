"""Sībawayh: an operator settles the class, the prefix and the ending of the word it governs."""

from collections.abc import Callable, Iterator
from typing import Any

from unmorph.backends.next_root.grammar.operators import (
    FUTURE,
    INNA,
    JARR,
    JAZM,
    KANA,
    NASB,
    demanded,
    governing,
    keeps_n,
)
from unmorph.backends.next_root.grammar.rules import Rule, Usage
from unmorph.backends.next_root.words import (
    PARTICLE,
    PREFIX,
    ROOT,
    SUFFIX,
    TENSES,
    WAZN,
    Particle,
    Suffix,
)


def _after(state: str, head: int, forbids: Callable[[Any, Any], object]) -> Rule:
    """Make a rule for the word after an operator that can be read in only one way."""
    return Rule(state, head, lambda place: demanded(place) == state and place.usage, forbids)


def _ending(state: str, forbids: Callable[[Suffix], bool]) -> Rule:
    """Make a rule for the ending, which is chosen once the word's class has settled the reading."""
    return Rule(state, SUFFIX, lambda place: governing(place) == state, lambda _, it: forbids(it))


def _makes_only_nouns(usage: Usage, root: str) -> bool:
    return {wazn.kind for wazn in usage.of(root)} == {"noun"}


def _makes_only_verbs(usage: Usage, root: str) -> bool:
    return bool(usage.of(root)) and all(wazn.kind in TENSES for wazn in usage.of(root))


def _is_nominative(suffix: Suffix) -> bool:
    return bool(suffix.number) and not {"ان", "ون"}.isdisjoint(suffix.text.split("+"))


def _has_any(*clitics: str) -> Callable[[object, str], bool]:
    return lambda _, prefix: not set(clitics).isdisjoint(prefix.split("+"))


def _on_nouns() -> Iterator[Rule]:
    for state in (JARR, INNA):
        yield _after(state, ROOT, _makes_only_verbs)
        yield _after(state, WAZN, lambda _, wazn: wazn.kind in TENSES)
        yield _ending(state, _is_nominative)
    yield _after(JARR, PREFIX, _has_any("و", "ف", "ب", "ل", "لَ", "س"))
    yield _after(INNA, PREFIX, _has_any("و", "ف", "س"))
    yield _ending(JARR, lambda suffix: suffix.case == "accusative")
    # Kana's subject may be unspoken, so either case may follow, and so may a verb.
    yield _after(KANA, WAZN, lambda _, wazn: wazn.kind == "imperative")
    yield _after(KANA, PREFIX, _has_any("أ"))


def _on_verbs() -> Iterator[Rule]:
    for state in (JAZM, NASB, FUTURE):
        yield _after(state, PARTICLE, lambda _, particle: particle != Particle())
        yield _after(state, ROOT, _makes_only_nouns)
        yield _after(state, WAZN, lambda _, wazn: wazn.kind != "imperfect")
        yield _after(state, PREFIX, lambda _, prefix: prefix)
    yield _ending(JAZM, keeps_n)
    yield _ending(NASB, keeps_n)
    yield _ending(FUTURE, lambda suffix: suffix.mood in ("subjunctive", "jussive"))


RULES = (*_on_nouns(), *_on_verbs())
