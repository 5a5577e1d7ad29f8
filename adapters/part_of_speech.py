"""Choose among a word's analyses by the part of speech that a tagger gave it."""

from collections.abc import Callable, Collection, Sequence

from unmorph.adapters.stems import stems_of
from unmorph.core.types import Decomposition
from unmorph.core.words import normalise

#: The parts of speech that take each English inflection.
_TAKEN_BY = {
    "s": {"NOUN", "VERB"},
    "ed": {"VERB"},
    "en": {"VERB"},
    "ing": {"VERB"},
    "er": {"ADJ", "ADV"},
    "est": {"ADJ", "ADV"},
}
_OPEN_CLASSES = {"NOUN": "NOUN", "VERB": "VERB", "AUX": "VERB", "ADJ": "ADJ", "ADV": "ADV"}
_INFLECTED = {"Tense=Past", "VerbForm=Part", "VerbForm=Ger", "Degree=Cmp", "Degree=Sup"}
_BARE = {"VerbForm=Inf", "Mood=Imp", "Degree=Pos"}


def best_fit(
    ranked: Sequence[Decomposition],
    pos: str,
    features: Collection[str] = (),
    parts_of_speech: Callable[[str], Collection[str]] = lambda word: (),
) -> Decomposition:
    """Return the first of the analyses that clash least with a Universal Dependencies tag."""
    if (kind := _OPEN_CLASSES.get(pos)) is None:
        return ranked[0]
    is_inflected = _is_inflected(kind, set(features))

    def clashes(result: Decomposition) -> tuple[bool, ...]:
        ending = result.morphemes[-1] if result.labels[-1:] == ("inflection",) else None
        lemmas = [stem.form for stem in stems_of(result) if stem.kind in ("exact", "lemma")]
        known = parts_of_speech(lemmas[-1]) if lemmas else ()
        # Only nouns turn f into v, so the noun leaves is leaf+s and the verb is leave+s.
        word = normalise(result.word)
        has_turned = ending == "s" and word.endswith("ves") and word[:-1] not in lemmas
        return (
            kind not in _TAKEN_BY.get(ending or "", {kind}),
            is_inflected is not None and is_inflected != (ending is not None),
            bool(known) and kind not in known,
            word.endswith("ves") and has_turned != (kind == "NOUN"),
        )

    return min(ranked, key=clashes)


def _is_inflected(kind: str, features: set[str]) -> bool | None:
    """Say whether the features call for an inflection, or None if they do not tell."""
    if kind == "NOUN":
        return True if "Number=Plur" in features else False if "Number=Sing" in features else None
    if features & _INFLECTED or {"Tense=Pres", "Person=3", "Number=Sing"} <= features:
        return True
    return False if features & _BARE or "Tense=Pres" in features else None
