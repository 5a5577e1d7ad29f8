"""Build a written word from its parts."""

import re
from typing import NamedTuple

from unmorph.backends.root_pattern.grammar.affixes import (
    ARTICLE,
    EMPHATIC,
    PERSONS,
    PROCLITICS,
    PRONOUNS,
    Inflection,
    noun_ending,
    verb_ending,
)
from unmorph.backends.root_pattern.grammar.irregular import STEMS
from unmorph.backends.root_pattern.grammar.patterns import Pattern
from unmorph.backends.root_pattern.grammar.rules import attach, derive
from unmorph.backends.root_pattern.grammar.script import (
    DAMMA,
    FATHA,
    KASRA,
    MARKS,
    SHADDA,
    SUKUN,
    TO_PHONEMES,
    plain,
)
from unmorph.backends.root_pattern.grammar.spelling import spell

_SUN_LETTERS = "تثدذرزسشصضطظلن"
_FIRST_LETTER = re.compile(f"(.)([{MARKS}]*)")
_LAST_SYLLABLE = re.compile(f"(.*?)([^{MARKS}])([{MARKS}]*)([اىوي]?)")
_SHORT_VOWELS = {FATHA: "a", KASRA: "i", DAMMA: "u"}
_LONG_VOWELS = {"ا": "A", "ى": "Y", "و": "U", "ي": "I"}
_WRITTEN_PROCLITICS = {clitic: spell(sounds) for clitic, sounds in PROCLITICS.items()}
#: Prepositions whose alif maqsura becomes ay before a pronoun.
_AY_PREPOSITIONS = ("على", "إلى", "لدى")


class Word(NamedTuple):
    """A word's parts. Without a pattern, `base` is a stem as it is written, and not a root."""

    base: str
    pattern: Pattern | None
    inflection: Inflection = Inflection()
    variant: str = "regular"
    prefixes: tuple[str, ...] = ()
    pronouns: tuple[str, ...] = ()

    @property
    def state(self) -> str:
        """Whether a noun is definite, construct or indefinite."""
        if ARTICLE in self.prefixes:
            return "definite"
        return "construct" if self.pronouns else self.inflection.state or "indefinite"

    @property
    def ending(self) -> str:
        """The ending in phonemes, before any sound change."""
        if self.pattern and self.pattern.is_verb:
            return verb_ending(self.pattern.kind, self.inflection)
        return noun_ending(self.inflection, self.state, bool(self.pattern and self.pattern.diptote))


def write(word: Word) -> str:
    """Return the word with its vowel marks."""
    pronouns = "".join([f"={PRONOUNS[pronoun]}" for pronoun in word.pronouns])
    if word.pattern is None:
        written = _write_fixed(word.base, word.ending, pronouns)
    else:
        sounds = _inflect(word, word.pattern, pronouns)
        written = spell(attach(sounds, pronouns) if pronouns else sounds)
    for clitic in reversed(word.prefixes):
        written = _with_article(written) if clitic == ARTICLE else _with_proclitic(clitic, written)
    if word.inflection.mood == "jussive" and word.prefixes[-2:] in (("و", "ل"), ("ف", "ل")):
        return written.replace("ل" + KASRA, "ل" + SUKUN, 1)
    return written


def _inflect(word: Word, pattern: Pattern, pronouns: str) -> str:
    root, stem = word.base.translate(TO_PHONEMES), pattern.template
    if pattern.is_verb:
        person = PERSONS[word.inflection.person].prefix if pattern.kind == "imperfect" else ""
        return derive(root, pattern, f"{person}{stem}-{word.ending}", word.variant)
    if word.variant == "irregular":
        stem = STEMS.get((root, stem), stem)
        # An irregular stem has had its changes, but a final ay still meets the ending.
        root = "12y" if stem.endswith("ay") else root if "1" in stem else "123"
    # "My" hides the case, even that of abu.
    state = "" if pronouns == "=I" else word.state
    return derive(root, pattern, f"{stem}-{word.ending}", word.variant, state, word.inflection.case)


def _write_fixed(stem: str, ending: str, pronouns: str) -> str:
    """Add to a stem that has no pattern, by writing its last syllable anew."""
    parts = _LAST_SYLLABLE.fullmatch(stem)
    if parts is None or (ending == "e" and not pronouns):
        return stem
    head, letter, marks, long_vowel = parts.groups()
    vowel = _LONG_VOWELS.get(long_vowel) or _SHORT_VOWELS.get(marks.replace(SHADDA, ""), "")
    if ending != "e":
        # A name that ends in a long vowel shows no case.
        if long_vowel and len(ending.rstrip("N")) == 1:
            ending = ""
        glide = {"و": "uww", "ي": "iyy"}.get(long_vowel, "")
        vowel = (("" if ending.startswith("iyy") else glide) + ending) if ending else vowel
    elif plain(stem) in _AY_PREPOSITIONS:
        vowel = "ay"
    elif not vowel and SUKUN not in marks:
        vowel = "e"
    consonant = "n" if letter == "ن" else "1"
    sounds = attach(consonant * (2 if SHADDA in marks else 1) + vowel, pronouns)
    return head + ("ت" if letter == "ة" else letter) + spell(sounds)[1:]


def _silence_alif(written: str) -> str:
    """The alif that only carries a vowel loses it once something comes before."""
    return "ا" + written[1:].lstrip(FATHA + KASRA + DAMMA) if written[0] == "ا" else written


def _with_article(written: str) -> str:
    if written[0] == "ا":
        return ARTICLE + KASRA + _silence_alif(written)
    if written[0] in _SUN_LETTERS:
        return ARTICLE + _FIRST_LETTER.sub(rf"\1\2{SHADDA}", written, 1)
    return ARTICLE + SUKUN + written


def _with_proclitic(clitic: str, written: str) -> str:
    written = _silence_alif(written)
    if clitic in ("ل", EMPHATIC) and _has_article(written):
        # The article loses its alif after l, and three lams are written as two.
        written = written[2:] if plain(written)[2:3] == "ل" else written[1:]
        written = written.lstrip(MARKS)
    return _WRITTEN_PROCLITICS[clitic] + written


def _has_article(written: str) -> bool:
    """Tell the article from the first letters of a word such as iltiqa'."""
    return written.startswith(ARTICLE) and not written.startswith(ARTICLE + SUKUN + "ت")
