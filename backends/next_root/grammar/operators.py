"""Which operator (ʿāmil) governs a word."""

import functools
import re

from unmorph.backends.next_root.grammar.rules import Place
from unmorph.backends.next_root.words import Suffix, Word

#: The states of a noun, and of an imperfect verb.
JARR, INNA, KANA = "jarr", "inna", "kana"
JAZM, NASB, FUTURE = "jazm", "nasb", "future"
#: A reading that governs nothing.
FREE = ""

KANA_ROOTS = ("كون", "صير", "ليس")
# The "five verbs", whose final n shows the indicative.
_PERSONS_WITH_N = ("3md", "3fd", "3mp", "2fs", "2d", "2mp")
_PREPOSITIONS = ("في", "على", "إلى", "عن", "مع", "لدى")
# Without vowel marks one spelling is often several words, so each has all of its readings.
_READINGS: dict[str, tuple[str, ...]] = {
    **dict.fromkeys(_PREPOSITIONS, (JARR,)),
    **dict.fromkeys(("لن", "لئلا"), (NASB,)),
    **dict.fromkeys(("كي", "كيلا", "حتى"), (NASB, FREE)),
    **dict.fromkeys(("ليت", "لعل"), (INNA,)),
    **dict.fromkeys(("لكن", "كأن"), (INNA, FREE)),
    "من": (JARR, FREE),
    "أن": (NASB, INNA, FREE),
    "إن": (JAZM, INNA, FREE),
    "لم": (JAZM,),
    "سوف": (FUTURE,),
}
# What the typed marks settle.
_MARKED = {"مِن": (JARR,), "مَن": (FREE,), "لَم": (JAZM,), "لِم": (FREE,)}
_DOUBLED_N = re.compile("ن\u064e?\u0651")
_SAYING_ROOTS = ("قول", "سءل", "جوب")
# A grammarian names a particle after these, and it then governs nothing.
_NAMING_PARTICLES = (*_PREPOSITIONS, "أما", "و", "ب")
_NAMING_ROOTS = ("حرف", "لفظ", "كلم", "نحو", "بعد")


def keeps_n(suffix: Suffix) -> bool:
    """Tell whether a verb's letters show the indicative."""
    return suffix.person in _PERSONS_WITH_N and suffix.mood in ("", "indicative")


def is_named(earlier: Word) -> bool:
    """Tell whether a verb's particle that follows this word may be spoken of, and not used."""
    return earlier.bare_particle in _NAMING_PARTICLES or earlier.root in _NAMING_ROOTS


def _may_lead_to_question(word: Word) -> bool:
    """Tell words of saying, the one who is spoken to, and the "but" of an objection."""
    is_addressee = word.particle.stem == "لَ"
    return word.root in _SAYING_ROOTS or is_addressee or word.text.endswith("لكن")


@functools.lru_cache(maxsize=1000)
def _readings(earlier: Word, previous: Word) -> tuple[str, ...]:
    if previous.is_verb and previous.root in KANA_ROOTS and not previous.suffix.text:
        return (KANA,)
    stem, text = previous.bare_particle, previous.text
    if stem == "إن" and "إ" not in text:
        stem = "أن"  # typed without its hamza, it is far more often this
    found = _READINGS.get(stem, (FREE,))
    if stem in ("من", "لم") and (marked := [v for k, v in _MARKED.items() if k in text]):
        return marked[0]
    if stem == "لم" and (previous.prefix or _may_lead_to_question(earlier)):
        return JAZM, FREE  # it may be lima, "why"
    if found in ((JAZM,), (NASB,), (FUTURE,)) and is_named(earlier):
        return *found, FREE
    if stem in ("لن", "سوف") and earlier.bare_particle in ("أن", "إن", "أو"):
        return *found, FREE
    if INNA in found and _DOUBLED_N.search(text):
        return (INNA,)
    if INNA in found and text.endswith("نْ"):
        return tuple(state for state in found if state != INNA)
    return found


def demanded(place: Place) -> str:
    """Return the state that the word before imposes, however that word is read."""
    first, *others = _readings(place.earlier, place.previous)
    return FREE if others else first


def governing(place: Place) -> str:
    """Return the state of a word whose class and prefix are known."""
    kind, clitics = place.word.wazn.kind, set(place.word.clitics)
    before = () if clitics - {"ال"} else _readings(place.earlier, place.previous)
    if kind == "imperfect":
        if "س" in clitics:
            return FUTURE
        if "ل" in clitics:
            return JAZM if clitics & {"و", "ف"} else NASB
        suffix = place.word.suffix
        if place.previous.bare_particle == "إن" and JAZM in before:
            # A verb that keeps its n follows the negative "in", which governs nothing.
            return JAZM if suffix.person and not keeps_n(suffix) else FREE
        return next((state for state in before if state in (JAZM, NASB, FUTURE)), FREE)
    if kind != "noun":
        return FREE
    if clitics & {"ب", "ك", "ل"}:
        return JARR
    return next((state for state in before if state in (JARR, INNA, KANA)), FREE)
