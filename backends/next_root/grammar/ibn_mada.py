"""Ibn Maḍāʾ: nothing counts as a word unless it can be said. This removes phantom tokens."""

from unmorph.backends.next_root.grammar.rules import Place, Rule, always
from unmorph.backends.next_root.words import (
    BOUNDARY,
    HEADS,
    PARTICLE,
    ROOT,
    SUFFIX,
    UNLISTED,
    WAZN,
    Wazn,
    letters,
)

PHANTOM = "phantom token"


def _is_clitic(place: Place) -> bool:
    particle = place.word.particle
    return particle.word_class == "particle" and len(letters(particle.stem)) == 1


RULES = (
    *(Rule(PHANTOM, head, always, lambda _, choice: choice in UNLISTED[:-1]) for head in HEADS),
    Rule(PHANTOM, PARTICLE, always, lambda _, particle: particle == BOUNDARY.particle),
    Rule(PHANTOM, ROOT, always, lambda _, root: not root),
    Rule(PHANTOM, WAZN, always, lambda _, wazn: wazn == Wazn()),
    Rule(PHANTOM, SUFFIX, _is_clitic, lambda _, suffix: not suffix.text),
)
