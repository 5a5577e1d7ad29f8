"""Put a word's capitals back on its morphemes, for formats that keep them."""

from unmorph.core.types import Decomposition


def cased_morphemes(result: Decomposition) -> tuple[str, ...]:
    """Return the morphemes with each letter in the case in which the word has it."""
    if result.word.islower():
        return result.morphemes
    cased = []
    for morpheme, (start, end) in zip(result.morphemes, result.spans, strict=True):
        typed = result.word[start:end]
        letters = [
            typed[i] if typed[i : i + 1].lower() == letter else letter
            for i, letter in enumerate(morpheme)
        ]
        cased.append("".join(letters))
    return tuple(cased)
