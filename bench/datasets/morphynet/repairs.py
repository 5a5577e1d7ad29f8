"""Named rules that mend MorphyNet's rows. None of them looks at a model's prediction.

Each takes the steps so far and returns the mended steps.
"""

from collections import Counter
from collections.abc import Callable

from unmorph.bench.datasets.morphynet.evidence import Evidence
from unmorph.bench.datasets.morphynet.rows import Rows, Step, is_word
from unmorph.bench.datasets.morphynet.spelling import regular_forms, respelling

Repair = Callable[[set[Step], Rows, Evidence], set[Step]]

_HEADINGS = {"countable", "uncountable", "comparable", "attributively", "plural", "singular"}
_ENDINGS = {
    "plural": "s",
    "third": "s",
    "past": "ed",
    "participle": "ed",
    "gerund": "ing",
    "comparative": "er",
    "superlative": "est",
}
# A respelling counts as a pattern of the language once this many rows show it with one affix.
_MIN_ATTESTED = 5
# Endings so common that many simple words end in them by accident.
_ACCIDENTAL_SUFFIXES = {"er", "ing", "ed", "est", "eth", "en", "et", "le", "ie"}
# The longest stem that an everyday word is likely to hold by accident.
_SHORT_STEM = 4
_INFLECTION_LIKE = {"ing", "ed", "s", "n", "en"}
_EVERYDAY_ZIPF = 3.5
_MUCH_COMMONER = 0.7


def listed_inflections(evidence: Evidence) -> set[Step]:
    """Return LemmInflect's forms as steps from their lemmas, each with the regular ending."""

    def ending(form: str, slot: str) -> str:
        return "en" if slot == "participle" and form.endswith(("n", "ne")) else _ENDINGS[slot]

    return {
        Step(lemma, form, ending(form, slot), "inflection")
        for (lemma, form), slots in evidence.inflections.items()
        for slot in slots
        if (slot != "participle" or "past" not in slots) and "-" not in lemma
    }


def _is_regular(step: Step) -> bool:
    return bool(step.affix) and step.target in regular_forms(step.source, step.affix)


def table_headings(steps: set[Step], rows: Rows, evidence: Evidence) -> set[Step]:
    """Drop headings of Wiktionary's tables that are stored as forms, such as `countable`."""
    return {step for step in steps if step.label != "inflection" or step.target not in _HEADINGS}


def missing_inflections(steps: set[Step], rows: Rows, evidence: Evidence) -> set[Step]:
    """Add the regular forms in use that the inflection file lacks, such as boys and months."""
    listed = {
        step
        for step in listed_inflections(evidence)
        if _is_regular(step) and (step.target in evidence.dictionary or evidence.zipf(step.target))
    }
    # LemmInflect has no rare nouns, so CMUdict's plurals of those are found by their spelling.
    settled = {step.target for step in listed} | rows.lemmas | evidence.headwords
    plurals = {
        Step(noun, form, "s", "inflection")
        for noun in rows.nouns
        if len(noun) >= 4
        for form in [_plural(noun)]
        if form in evidence.dictionary and form not in settled
    }
    return steps | listed | plurals


def _plural(noun: str) -> str:
    if noun.endswith(("s", "x", "z", "ch", "sh")):
        return noun + "es"
    return noun[:-1] + "ies" if noun[-1] == "y" and noun[-2] not in "aeiou" else noun + "s"


def irregular_forms(steps: set[Step], rows: Rows, evidence: Evidence) -> set[Step]:
    """Give irregular forms their lemma and the regular ending: went is go+ed.

    A row with no segmentation is dropped, whether or not LemmInflect has one to replace it.
    """
    listed = {
        step
        for step in listed_inflections(evidence)
        if not _is_regular(step) and step.target in evidence.dictionary
    }
    return {step for step in steps if step.affix} | listed


def rare_homographs(steps: set[Step], rows: Rows, evidence: Evidence) -> set[Step]:
    """Drop a rare reading of an everyday word, such as hi+s, numb+er and butt+er."""
    return {step for step in steps if not _is_rare_reading(step, evidence)}


def _is_rare_reading(step: Step, evidence: Evidence) -> bool:
    word, stem = step.target, step.source
    if evidence.zipf(word) < _EVERYDAY_ZIPF:
        return False
    lead = evidence.zipf(word) - evidence.zipf(stem)
    is_short = len(stem) <= _SHORT_STEM
    stem_forms = {stem}.union(*(regular_forms(stem, ending) for ending in ("s", "ed", "ing")))
    is_unrelated = stem_forms.isdisjoint(evidence.commonest_sense.get(word, ()))
    is_own_word = word in evidence.headwords and is_unrelated
    if step.label != "inflection":
        is_accidental = len(step.affix) == 1 or step.affix in _ACCIDENTAL_SUFFIXES
        return is_short and is_accidental and is_unrelated and lead > -_MUCH_COMMONER
    if evidence.inflects(stem, word):
        could_be_chance = len(stem) < _SHORT_STEM or step.affix == "er" or not _is_regular(step)
        return could_be_chance and is_own_word and lead > _MUCH_COMMONER
    if is_short:
        return is_own_word or lead > _MUCH_COMMONER or len(stem) <= 2
    return step.affix == "s" and stem not in evidence.dictionary and lead > 2 * _MUCH_COMMONER


def unspelt_sources(steps: set[Step], rows: Rows, evidence: Evidence) -> set[Step]:
    """Drop rows whose source does not spell the target, such as regarding from respect."""
    derivations = {step: respelling(step) for step in steps if step.label != "inflection"}
    attested = Counter((step.affix, *change[1:]) for step, change in derivations.items())

    def spells(step: Step) -> bool:
        if step.label == "inflection":
            is_listed = evidence.inflects(step.source, step.target)
            return is_listed or step.affix == "en" or _is_regular(step)
        kept, removed, added = derivations[step]
        is_pattern = attested[step.affix, removed, added] >= _MIN_ATTESTED
        if step.label == "prefix":
            return len(removed) + len(added) <= 1 or (is_pattern and len(removed) <= 2)
        if (removed, added) in (("", ""), ("", kept[-1:]), ("e", "")):
            return True
        if is_pattern:
            return len(kept) >= 2 and len(kept) >= len(removed)
        return len(kept) >= 4 and len(removed) <= 3 and len(added) <= 3

    return set(filter(spells, steps))


def rare_lemmas(steps: set[Step], rows: Rows, evidence: Evidence) -> set[Step]:
    """Keep a form's commonest lemma, trusting LemmInflect first: doing is not from doe or doer."""

    def rank(step: Step) -> tuple[bool, float]:
        return evidence.inflects(step.source, step.target), evidence.zipf(step.source)

    best: dict[str, tuple[bool, float]] = {}
    for step in steps:
        if step.label == "inflection":
            best[step.target] = max(rank(step), best.get(step.target, rank(step)))

    def is_outranked(step: Step) -> bool:
        if step.label == "inflection":
            return rank(step) < best[step.target]
        is_listed_form = step.target in best and best[step.target][0]
        return is_listed_form and step.label == "suffix" and step.affix in _INFLECTION_LIKE

    return {step for step in steps if not is_outranked(step)}


def possessives(steps: set[Step], rows: Rows, evidence: Evidence) -> set[Step]:
    """Analyse CMUdict's possessives, which would otherwise be taken for simple words."""
    return steps | {
        Step(word[: word.rindex("'")], word, "'s", "inflection")
        for word in evidence.dictionary
        if word.endswith(("'s", "s'")) and is_word(word)
    }


#: In the order in which they apply.
REPAIRS: tuple[Repair, ...] = (
    table_headings,
    missing_inflections,
    irregular_forms,
    rare_homographs,
    unspelt_sources,
    rare_lemmas,
    possessives,
)
