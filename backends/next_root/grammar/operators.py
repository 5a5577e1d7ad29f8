"""Which operator (ʿāmil) governs a word."""

import functools
import re

from unmorph.backends.next_root.grammar.rules import Place
from unmorph.backends.next_root.words import Word

JARR, JAZM, NASB, INNA, KANA, FUTURE = "jarr", "jazm", "nasb", "inna", "kana", "future"
#: A reading that governs nothing.
FREE = ""

KANA_ROOTS = ("كون", "صير", "ليس")
# Without vowel marks one spelling is often several words, so each has all of its readings.
_READINGS: dict[str, tuple[str, ...]] = {
    **dict.fromkeys(("في", "على", "إلى", "عن", "مع", "لدى"), (JARR,)),
    **dict.fromkeys(("لن", "كي", "كيلا", "لئلا"), (NASB,)),
    **dict.fromkeys(("ليت", "لعل"), (INNA,)),
    **dict.fromkeys(("لكن", "كأن"), (INNA, FREE)),
    "من": (JARR, FREE),
    "حتى": (NASB, FREE),
    "أن": (NASB, INNA, FREE),
    "إن": (JAZM, INNA, FREE),
    "لم": (JAZM,),
    "سوف": (FUTURE,),
}
# What the typed marks settle.
_MARKED = {"مِن": (JARR,), "مَن": (FREE,), "لَم": (JAZM,), "لِم": (FREE,)}
_DOUBLED_N = re.compile("ن\u064e?\u0651")
_SAYING_ROOTS = ("قول", "سءل")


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
    if stem == "لم" and (previous.prefix in ("و", "ف") or earlier.root in _SAYING_ROOTS):
        return JAZM, FREE  # where a question can open, it may be lima, "why"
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
        return next((state for state in before if state in (JAZM, NASB, FUTURE)), FREE)
    if kind != "noun":
        return FREE
    if clitics & {"ب", "ك", "ل"}:
        return JARR
    return next((state for state in before if state in (JARR, INNA, KANA)), FREE)
