"""Write a proposed analysis out, and hold it against the word as it was typed."""

from collections.abc import Iterator
from typing import NamedTuple

from unmorph.backends.root_pattern.grammar.affixes import ARTICLE, CASES, PREFIXES, Inflection
from unmorph.backends.root_pattern.grammar.fixed_words import FixedWord
from unmorph.backends.root_pattern.grammar.script import (
    Typed,
    disagreement,
    plain,
    respelling_cost,
)
from unmorph.backends.root_pattern.grammar.words import Word, write
from unmorph.backends.root_pattern.slots import ENCLITIC_SLOTS, Cell, Stem

# A change of case or mood can mend no more disagreement than this.
_MENDABLE = 1.7


class Checked(NamedTuple):
    """An analysis that does write the word, and how many typed marks it contradicts."""

    word: Word
    written: str
    conflicts: float


def build(base: FixedWord, stem: Stem, cell: Cell, prefix: int, enclitic: int) -> Word:
    """Put numbered choices together."""
    clitics = PREFIXES[prefix], ENCLITIC_SLOTS[enclitic].pronouns
    return Word(base.stem or base.root, stem.pattern, cell.inflection, stem.variant, *clitics)


def check(word: Word, typed: Typed) -> Checked | None:
    """Return None if the letters differ. Typed marks may settle the word's case or mood."""
    written = write(word)
    letters = plain(written)
    if respelling_cost(typed.letters, letters) is None:
        return None
    if not typed.marks:
        return Checked(word, written, 0.0)
    best = Checked(word, written, disagreement(typed.marks, written))
    if 0 < best.conflicts < _MENDABLE:
        for inflection in _look_alikes(word):
            other = word._replace(inflection=inflection)
            if plain(written := write(other)) != letters:
                continue
            if (conflicts := disagreement(typed.marks, written)) < best.conflicts:
                best = Checked(other, written, conflicts)
                if not conflicts:
                    break
    return best


def _look_alikes(word: Word) -> Iterator[Inflection]:
    """Yield the inflections that may differ from a word's own only in vowel marks."""
    inflection = word.inflection
    if word.pattern is None:
        return
    if word.pattern.kind == "imperfect" and inflection.mood != "energetic":
        yield from (inflection._replace(mood=mood) for mood in ("subjunctive", "jussive"))
    elif word.pattern.kind == "noun" and (not inflection.number or word.ending.endswith("e")):
        is_settled = ARTICLE in word.prefixes or word.pronouns
        for state in ("",) if is_settled else ("indefinite", "construct"):
            # The feminine plural has one ending for the accusative and the genitive.
            for case in ("nominative", "oblique") if inflection.number else CASES[:3]:
                yield inflection._replace(case=case, state=state)
