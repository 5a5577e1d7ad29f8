"""Count breaches of grammar in written Arabic. It sees the text alone, and not how it was made."""

import re
from collections import Counter
from collections.abc import Sequence

from unmorph.core.realization import PatternAnalyser

KINDS = ("bare_root", "article_on_verb", "particle_chain", "unreadable", "loop")

_ARTICLE = re.compile("[وف]?(?:[بك]?ال|لل)(.+)")
_CLITICS = re.compile("[وف]?[بكل]?(?:ال)?")
_PREPOSITIONS = "في|على|إلى|عن|مع|لدى"
# Each particle that needs a noun or a verb, with the particles that good Arabic has after it.
_CHAINS = {
    re.compile(f"[وف]?(?:{_PREPOSITIONS})"): re.compile("[أإا]ن.*|ألا|من|لا|كذا|(?:ها?)?هناك?"),
    re.compile("و?ل?قد|[وف]?لم"): re.compile("لا|لم"),
    re.compile("[وف]?(?:لن|سوف|ل?كي|لئلا)"): re.compile(""),
}
_LONGEST_LOOP = 4


def count_violations(
    analyser: PatternAnalyser, before: Sequence[str], words: Sequence[str]
) -> Counter[str]:
    """Count the words of a continuation that breach each rule."""
    text, counts = [*before, *words], Counter[str]()
    roots = set(analyser.root_inventory)
    for place, word in enumerate(words, len(before)):
        word_class = analyser.decompose(word).word_class
        if word_class == "unknown":
            counts["unreadable"] += 1
            counts["bare_root"] += _holds_bare_root(word, roots)
            counts["article_on_verb"] += _has_article_on_verb(analyser, word)
        elif word_class == "particle" and place:
            counts["particle_chain"] += _is_chain(analyser, text[place - 1], word)
        counts["loop"] += _closes_loop(text[: place + 1])
    return counts


def _holds_bare_root(word: str, roots: set[str]) -> bool:
    """Radicals that are no word as they stand, such as those of a weak root."""
    return any(_CLITICS.fullmatch(word[:cut]) and word[cut:] in roots for cut in range(5))


def _has_article_on_verb(analyser: PatternAnalyser, word: str) -> bool:
    match = _ARTICLE.fullmatch(word)
    return match is not None and analyser.decompose(match[1]).word_class == "verb"


def _is_chain(analyser: PatternAnalyser, previous: str, word: str) -> bool:
    """A spelling that is also a noun or a verb, as ʿalī is, makes no chain."""
    return any(
        first.fullmatch(previous) and not allowed.fullmatch(word)
        for first, allowed in _CHAINS.items()
    ) and all(
        each.word_class == "particle" for each in analyser.n_best(word, 3) if each.confidence > 0.01
    )


def _closes_loop(text: Sequence[str]) -> bool:
    """Tell whether the last one to four words repeat those just before them."""
    sizes = range(1, min(_LONGEST_LOOP, len(text) // 2) + 1)
    return any(text[-size:] == text[-2 * size : -size] for size in sizes)
