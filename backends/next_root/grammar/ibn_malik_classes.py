"""Ibn Mālik's Alfiyya: noun, verb and particle, what marks each, and what may follow what."""

from unmorph.backends.next_root.grammar.operators import (
    FUTURE,
    JARR,
    JAZM,
    KANA_ROOTS,
    NASB,
    demanded,
    is_named,
)
from unmorph.backends.next_root.grammar.rules import Place, Rule
from unmorph.backends.next_root.words import (
    PARTICLE,
    PREFIX,
    SUFFIX,
    WAZN,
    Particle,
    Suffix,
    letters,
)

# The particles that may follow one that awaits a noun make a noun of the clause after them, stand
# for a noun, or are spelt like a pronoun. Only negation comes between qad or lima and the verb.
_MAY_FOLLOW = {
    "noun": ("أن", "إن", "أنا", "ألا", "أنما", "من", "لا", "كذا", "هنا", "هناك", "هاهنا", "ههنا"),
    "verb": ("لا", "لم"),
    "imperfect": (),
}
# A predicate, a quotation or the rest of a sentence that a blessing broke into may be a verb.
_TAKE_A_VERB = (*KANA_ROOTS, "قول", "شيء", "علو", "سلم")
_NOUN_ENDINGS = ("", "يّ", "ة", "ات", "ان", "ون", "ين")
_NOUN_MARKS = frozenset({"ال", "ب", "ك"})


def _awaited(place: Place) -> str:
    """Name the class of word that the particle before cannot do without."""
    state, stem = demanded(place), place.previous.bare_particle
    if state in (JAZM, NASB, FUTURE):
        return "imperfect"
    is_also_noun = place.previous.prefix + stem in ("فقد", "ألم")
    if stem in ("قد", "لم") and not is_also_noun and not is_named(place.earlier):
        return "verb"
    return "noun" if state == JARR else ""


def _breaks_the_chain(awaited: str, particle: Particle) -> bool:
    return particle.word_class == "particle" and letters(particle.stem) not in _MAY_FOLLOW[awaited]


def _after_plain_verb(place: Place) -> str:
    """Return the kind of a word that follows a verb which has yet to get its subject."""
    previous = place.previous
    is_open = previous.suffix.person in ("3ms", "3fs") and not previous.suffix.text
    return place.word.wazn.kind if is_open and previous.root not in _TAKE_A_VERB else ""


def _has_pronoun(_: object, suffix: Suffix) -> bool:
    return suffix.text.rpartition("+")[2] not in _NOUN_ENDINGS


RULES = (
    Rule("particle after particle", PARTICLE, _awaited, _breaks_the_chain),
    Rule(
        "noun after a verb's particle",
        WAZN,
        lambda place: _awaited(place) in ("verb", "imperfect"),
        lambda _, wazn: wazn.kind not in ("perfect", "imperfect"),
    ),
    # An imperfect may describe the first verb's subject, as in jāʾa yasʿā.
    Rule(
        "verb after verb",
        PREFIX,
        _after_plain_verb,
        lambda kind, prefix: kind in ("perfect", "imperative") and not prefix,
    ),
    Rule(
        "article or preposition on a verb",
        PREFIX,
        lambda place: place.word.is_verb,
        lambda _, prefix: _NOUN_MARKS.intersection(prefix.split("+")),
    ),
    Rule(
        "future prefix without an imperfect",
        PREFIX,
        lambda place: place.word.wazn.kind != "imperfect",
        lambda _, prefix: "س" in prefix,
    ),
    Rule("article with a pronoun", SUFFIX, lambda place: "ال" in place.word.clitics, _has_pronoun),
)
