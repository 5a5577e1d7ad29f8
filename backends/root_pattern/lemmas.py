"""The dictionary form of an analysed word."""

import functools

from unmorph.backends.root_pattern.grammar.affixes import NISBA
from unmorph.backends.root_pattern.grammar.patterns import PATTERNS
from unmorph.backends.root_pattern.grammar.script import plain
from unmorph.backends.root_pattern.realizer import realize
from unmorph.core.realization import PatternDecomposition

_PERFECT_WITH_A, _PERFECT_WITH_I = "فَعَلَ", "فَعِلَ"
_WITH_A_AFTER_THE_PERFECT = {each.name for each in PATTERNS if each.template in ("a12a3", "12a3")}
_GUTTURALS = "ءهعحغخ"


@functools.lru_cache(maxsize=20_000)
def _realize(base: str, wazn: str, suffix: str, variant: str) -> str:
    features = {"variant": variant} if variant else {}
    return realize(base, wazn, suffix=suffix, features=features, vocalised=False)


def lemma_of(result: PatternDecomposition) -> str:
    """Write a word without its vowel marks, clitics and inflection."""
    variant = result.features.get("variant", "")
    if result.word_class == "verb" and result.wazn:
        # Dropping a letter, or keeping doubled ones apart, belongs to a tense and not to the verb.
        if variant == "short" or result.base[1] == result.base[2]:
            variant = ""
        return _realize(result.base, _perfect(result), "", variant)
    if not result.wazn and not _derivational_endings(result):
        return plain(result.base)
    return _realize(result.base, result.wazn, _derivational_endings(result), variant)


def _perfect(verb: PatternDecomposition) -> str:
    """Name a verb's perfect. In form I, only a weak last radical shows which vowel that has."""
    if verb.verb_form != "I":
        return verb.verb_form
    if (verb.features["tense"], verb.features["voice"]) == ("perfect", "active"):
        return verb.wazn
    # yansa is from nasiya, but the a of yas'a is there for its guttural.
    has_i = verb.wazn in _WITH_A_AFTER_THE_PERFECT and verb.base[1] not in _GUTTURALS
    return _PERFECT_WITH_I if has_i else _PERFECT_WITH_A


def _derivational_endings(noun: PatternDecomposition) -> str:
    """Keep the nisba and ة. Verbal nouns and loans take the plural ات without having ة."""
    endings = noun.suffix.split("+")
    kept = NISBA if NISBA in endings else ""
    lacks_ending = not kept and (noun.role == "verbal noun" or noun.word_class == "loan")
    is_feminine = "ة" in endings or ("ات" in endings and not lacks_ending)
    return f"{kept}ة" if is_feminine else kept
