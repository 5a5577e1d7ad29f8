"""Write phonemes in Arabic script, with their vowel marks."""

import re

from unmorph.backends.root_pattern.grammar.script import (
    DAMMA,
    DAMMATAN,
    FATHA,
    FATHATAN,
    KASRA,
    KASRATAN,
    PHONEMES,
    RADICALS,
    SHADDA,
    SUKUN,
)

_LETTERS = dict(zip(PHONEMES, RADICALS, strict=True)) | {"p": "ة", "@": "ا", "|": "ا"}
#: Each vowel's mark, and the letter that follows it.
_VOWELS = {
    "": (SUKUN, ""),
    "e": ("", ""),
    "a": (FATHA, ""),
    "i": (KASRA, ""),
    "u": (DAMMA, ""),
    "A": (FATHA, "ا"),
    "Y": (FATHA, "ى"),
    "I": (KASRA, "ي"),
    "U": (DAMMA, "و"),
    "aN": (FATHATAN, "ا"),
    "YN": (FATHATAN, "ى"),
    "iN": (KASRATAN, ""),
    "uN": (DAMMATAN, ""),
}
_SYLLABLE = re.compile(r"([^aiueAIUYN=])(\1?)([aiueAIUY]?N?)")
_SEATS = {"i": "ئ", "u": "ؤ", "a": "أ"}
_NEVER_JOIN_LEFT = "d*rzw"


def spell(phonemes: str) -> str:
    """Return the written word. Digits pass through, standing for any sound consonant."""
    syllables = _SYLLABLE.findall(phonemes)
    written = []
    for position, (consonant, doubled, vowel) in enumerate(syllables):
        letter = _LETTERS.get(consonant, consonant)
        mark, tail = _VOWELS[vowel]
        if consonant == "'":
            before = syllables[position - 1] if position else None
            letter = _hamza_seat(before, vowel, position == len(syllables) - 1)
            if letter == "أ" and vowel == "A" and not doubled:
                letter, mark, tail = "آ", "", ""
            elif vowel == "aN" and (letter == "أ" or (before and before[2] == "A")):
                tail = ""
        elif consonant == "p":
            tail = ""
        elif consonant == "|":
            mark = ""
        elif consonant == "y" and tail == "ى":
            tail = "ا"
        written.append(letter + mark + SHADDA + tail if doubled else letter + mark + tail)
    return "".join(written)


def _hamza_seat(before: tuple[str, str, str] | None, vowel: str, is_last: bool) -> str:
    """Choose the letter that carries a hamza: i outranks u, which outranks a."""
    own = vowel[:1].replace("Y", "a").replace("e", "").lower()
    if before is None:
        return "إ" if own == "i" else "أ"
    consonant, _, previous = before
    if not previous:
        previous = {"w": "U", "y": "I"}.get(consonant, "")
    if is_last and vowel not in ("A", "I", "U", "Y", "YN"):
        joins = previous == "I" or (not previous and consonant not in _NEVER_JOIN_LEFT)
        return "ئ" if vowel == "aN" and joins else _SEATS.get(previous, "ء")
    if own == "i" or previous in ("i", "I"):
        return "ئ"
    if previous in ("U", "A") and own != "u":
        return "ء"
    return "ؤ" if "u" in (own, previous) else "أ"
