"""The ways in which an English word could be made of two parts."""

from collections import defaultdict
from typing import NamedTuple

from unmorph.backends.lexical.peeling import Peeler
from unmorph.backends.lexical.recipes import Reading
from unmorph.backends.lexical.rules import FIRST_AFFIX, Side
from unmorph.backends.lexical.training.rule_mining import mine_rules
from unmorph.bench.dataset import SPLITS
from unmorph.bench.datasets import get_dataset
from unmorph.bench.datasets.morphynet.evidence import load_evidence
from unmorph.bench.datasets.morphynet.repairs import listed_inflections
from unmorph.bench.datasets.morphynet.spelling import regular_forms
from unmorph.bench.english import english_resources


def _set_of(words: str) -> set[str]:
    return set(words.split())


# The affixes that are tried on every word. Any other is tried only where the dictionary has it.
# MorphyNet also calls many free words affixes, such as man and down; here those are roots.
PREFIXES = _set_of(
    """
    a aero agro ante anti arch astro auto be bi bio co counter crypto cyber de demi di dis eco
    electro em en euro ex extra fore geo hemi hetero homo hydro hyper hypo il im in infra inter
    intra ir iso kilo macro mal mega meta micro mid milli mini mis mono multi nano neo neuro non
    omni out over pan para photo poly post pre pro proto pseudo psycho quasi radio re retro semi
    socio stereo sub super techno tele thermo trans tri ultra un under uni up
    """
)
SUFFIXES = _set_of(
    """
    able ability acy age al ally an ance ancy ant ar arian ary ate ation ative ator atory cy dom
    ed ee eer en ence ency ent er ern ery ese esque ess est eth etic ette fold ful fy hood i ial
    ian ible ic ical ice ics ie ier erly ify ification ine ing ion ior ious isation ise ish ism
    ist istic ite ition itive ity ium ive ization ize less let like ling ly ment most n ness oid
    ology or ory ous ry s ship some ster teen th tion ty ual uous ure ward wards wise y
    """
)
INFLECTIONS = {"s", "ed", "ing", "en", "er", "est", "'s"}
# MorphyNet's suffix, the endings of the stem and the word, and the suffix that a speaker sees.
RESPELLINGS = (
    ("y", "le", "ly", "ly"),
    ("full", "", "ful", "ful"),
    ("ification", "ify", "", "ation"),
    ("ication", "y", "", "ation"),
    ("tion", "", "ation", "ation"),
    ("tion", "t", "", "ion"),
    ("sion", "", "", "ion"),
    ("ce", "ant", "", "ance"),
    ("ce", "ent", "", "ence"),
    ("fy", "", "ify", "ify"),
    ("tic", "t", "", "ic"),
)
# A free word this common is a root wherever it stands, unless it is among the affixes above.
FREE_ZIPF = 3.5
MIN_STEM_ZIPF = 1.8
MIN_UNLISTED_STEM_ZIPF = 2.5


class Step(NamedTuple):
    """Two parts. `kind` labels the affix, and is "root" for a compound."""

    left: str
    right: str
    kind: str

    @property
    def stems(self) -> tuple[str, ...]:
        """The parts that are words."""
        return (
            self[:2]
            if self.kind == "root"
            else (self.right if self.kind == "prefix" else self.left,)
        )

    @property
    def affix(self) -> str:
        return "" if self.kind == "root" else self.left if self.kind == "prefix" else self.right

    def __str__(self) -> str:
        return f"{self.left}+{self.right}"


class English:
    """The dictionary, the word lists and the inflection tables."""

    def __init__(self) -> None:
        resources = english_resources()
        self.zipf = defaultdict(float, resources.frequencies)
        self.lists = resources.word_lists
        self.evidence = load_evidence()
        self.inflections = defaultdict(list)
        self.forms = defaultdict(set)
        for lemma, form, ending, _ in sorted(listed_inflections(self.evidence)):
            self.inflections[form].append(Step(lemma, ending, "inflection"))
            self.forms[lemma].add(form)

        morphynet = get_dataset("morphynet-en")
        self.listed = {
            example.word: Reading(example.morphemes, example.labels)
            for split in SPLITS
            for example in morphynet.load(split)
            if "-" not in example.word
        }
        self._peeler = Peeler(self.listed.items())
        stems = {stem: None for word in self.listed.items() for stem in self._peeler.stems(*word)}
        self.dictionary = dict(reversed(stems)) | self.listed
        self._rules = mine_rules(stems, self._peeler)
        self._suffixes = Side(self._rules, prefixes=False)

    def is_stem(self, text: str) -> bool:
        """Tell whether a speaker might know the text as a word."""
        if len(text) <= 3:
            return len(text) > 1 and text in self.lists["common"] and self.zipf[text] >= 3
        is_listed = text in self.lists["rare"] or text in self.lists["name"]
        return text in self.lists["common"] or self.zipf[text] >= (
            MIN_STEM_ZIPF if is_listed else MIN_UNLISTED_STEM_ZIPF
        )

    def dictionary_steps(self, word: str) -> list[Step]:
        """Return the outer steps of MorphyNet's analysis, the one with the commoner stem first."""
        morphemes, labels = reading = self.dictionary.get(word, Reading((word,), ("root",)))
        steps = []
        if labels[-1] != "root":
            steps.append(Step(self._peeler.without_last(word, reading), morphemes[-1], labels[-1]))
        if labels[0] == "prefix":
            steps.append(Step(morphemes[0], self._peeler.without_first(word, reading), "prefix"))
        steps.sort(key=lambda step: (-self.zipf[step.stems[0]], step.stems[0] not in self.listed))
        return [self.standard(word, step) for step in steps if word not in step.stems]

    def standard(self, word: str, step: Step) -> Step:
        """Give a step the one form that it has here, whichever MorphyNet gave it."""
        for right, left_ending, word_ending, standard in RESPELLINGS:
            if (
                step.right == right
                and step.left.endswith(left_ending)
                and word.endswith(word_ending)
            ):
                return Step(step.left, standard, "suffix")
        is_bound = step.affix in (PREFIXES if step.kind == "prefix" else SUFFIXES | INFLECTIONS)
        is_free = self.zipf[step.affix] >= FREE_ZIPF and step.affix in self.lists["common"]
        if not is_bound and is_free and len(step.affix) > 2 and step.left + step.right == word:
            return Step(step.left, step.right, "root")
        if step.kind == "suffix" and step.right in ("s", "ed", "ing"):
            return step._replace(kind="inflection")
        return step

    def steps(self, word: str) -> list[Step]:
        """Return every step worth judging."""
        found = [*self.inflections.get(word, ()), *self.dictionary_steps(word)]
        for stem, affix, edit, _, is_open in self._suffixes.stems(word):
            morpheme = self._rules.affixes[affix - FIRST_AFFIX].morpheme
            if morpheme in SUFFIXES and len(stem) > 1 and stem != word and self.is_stem(stem):
                if morpheme in ("s", "ed", "ing", "est"):
                    if word in regular_forms(stem, morpheme):
                        found.append(Step(stem, morpheme, "inflection"))
                elif len(stem) > 2 and (is_open or not edit or stem[:4] == word[:4]):
                    found.append(self.standard(word, Step(stem, morpheme, "suffix")))
        for cut in range(1, len(word) - 1):
            left, right = word[:cut], word[cut:]
            if left in PREFIXES:
                if self.is_stem(right) or self._is_plainly_derived(right):
                    found.append(Step(left, right, "prefix"))
            elif right not in SUFFIXES and self._may_compound(left, right):
                found.append(Step(left, right, "root"))
        distinct = {}
        for step in found:
            distinct.setdefault(step[:2], step)
        return list(distinct.values())

    def _is_plainly_derived(self, text: str) -> bool:
        """Tell whether a word that is rare without a prefix, like thinkable, has a known stem."""
        return text in self.lists["rare"] and any(
            len(step.stems[0]) > 3 and self.is_stem(step.stems[0])
            for step in self.dictionary_steps(text)
        )

    def _may_compound(self, *parts: str) -> bool:
        # Only the commonest two-letter words, such as in and by, make compounds.
        return all(
            self.is_stem(part) and (len(part) > 2 or self.zipf[part] >= 6 or part == "ox")
            for part in parts
        )

    def parse(self, word: str, label: str) -> Step | None:
        """Read a label such as teach+er."""
        if label == word:
            return None
        left, right = label.replace("~", "+").split("+")
        is_prefixed = left in PREFIXES or not self.is_stem(left)
        if right in INFLECTIONS - {"er", "en"}:
            kind = "inflection"
        else:
            kind = (
                "prefix"
                if is_prefixed and self.is_stem(right) and right not in SUFFIXES
                else "suffix"
            )
        given = self.standard(word, Step(left, right, kind))
        return next((step for step in self.steps(word) if step[:2] == given[:2]), given)
