"""The Basran realizer: write a word in the mood or the case that its operator demands."""

from contextlib import suppress
from unicodedata import normalize

from unmorph.backends.next_root.grammar.operators import FUTURE, INNA, JARR, JAZM, NASB, governing
from unmorph.backends.next_root.grammar.rules import Place
from unmorph.backends.next_root.words import UNLISTED, Suffix, Word
from unmorph.core.errors import InputError
from unmorph.core.realization import Realizer

INFLECTION = "mood and case"
UNWRITABLE = "parts that make no word"
PLACEHOLDER = "<unknown>"

_MOODS = {JAZM: "jussive", NASB: "subjunctive", FUTURE: "indicative"}
_CASES = {JARR: "genitive", INNA: "accusative"}
_BEFORE_VERBS = {
    normalize("NFC", heavy): light
    for heavy, light in (("أَنَّ", "أَنْ"), ("إِنَّ", "إِنْ"), ("لَكِنَّ", "لَكِنْ"), ("مِنْ", "مَنْ"))
}


def inflection(place: Place) -> dict[str, str]:
    """Return the feature that a word's operator demands of it, if there is one."""
    state, word = governing(place), place.word
    if state in _MOODS:
        return {} if word.suffix.mood == "energetic" else {"mood": _MOODS[state]}
    # A noun without the article may yet be annexed, which settles whether it takes tanwin.
    if state in _CASES and "ال" in word.clitics:
        return {"case": _CASES[state]}
    return {}


def before(particle: str, word: Word) -> str:
    """Vowel a particle anew once the next word is known, since anna and min precede no verb."""
    if word.is_verb or word.bare_particle in ("لا", "لم", "لن", "قد", "لو"):
        for heavy, light in _BEFORE_VERBS.items():
            if particle.endswith(heavy):
                return particle.removesuffix(heavy) + light
    return particle


def realize(realizer: Realizer, word: Word, demands: dict[str, str]) -> str | None:
    """Return a word with its vowel marks, or None if its parts do not go together."""
    wazn = word.wazn
    if word.root and (not wazn.name or wazn.only_root not in ("", word.root)):
        return None
    stem = word.particle.stem or (wazn.name if wazn.only_root else "")
    features = {name: value for name, value in word.suffix._asdict().items() if value} | demands
    suffix = features.pop("text", "")
    if word.is_verb and not stem:
        features["tense"] = wazn.kind
    with suppress(InputError):
        parts = (stem, "") if stem else (word.root, wazn.name)
        return realizer.realize(*parts, prefix=word.prefix, suffix=suffix, features=features)
    return None


def join(realizer: Realizer, word: Word) -> str:
    """Write whatever was chosen, as it comes out with no grammar to refuse it."""
    if any(mine == unlisted for mine, unlisted in zip(word[:-1], UNLISTED, strict=False)):
        return PLACEHOLDER
    if whole := realize(realizer, word, {}):
        return whole
    stem = realize(realizer, word._replace(prefix="", suffix=Suffix(person=word.suffix.person)), {})
    pieces = word.prefix, stem or word.root or word.particle.stem, word.suffix.text
    return "".join(pieces).replace("+", "")
