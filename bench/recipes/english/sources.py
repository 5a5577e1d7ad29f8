"""What is known of English words before any of them is judged."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import NamedTuple, Self

from attrs import frozen

from unmorph.backends.lexical.recipes import Reading
from unmorph.bench.dataset import SPLITS
from unmorph.bench.datasets import get_dataset
from unmorph.bench.datasets.morphynet.evidence import load_evidence
from unmorph.bench.datasets.morphynet.repairs import listed_inflections
from unmorph.bench.datasets.morphynet.spelling import regular_forms
from unmorph.bench.english import english_resources
from unmorph.bench.recipes.english.wordnet import Sense, WordNet

#: WordNet's lists of lemmas.
PARTS_OF_SPEECH = ("NOUN", "VERB", "ADJ", "ADV")
# A word that no list or dictionary has is judged if it is this common. Rarer ones are mostly
# slips of the keys, and are left to the ranker.
_MIN_UNLISTED_ZIPF = 2.0
_MIN_CONTRACTION_ZIPF = 2.5
_SLOT_PARTS = {"plural": "NOUN", "comparative": "ADJ", "superlative": "ADJ"}


class Inflection(NamedTuple):
    """A form's lemma, and the regular ending for which it stands."""

    lemma: str
    ending: str


@frozen
class English:
    """Word lists, tables of inflections, Wiktionary's analyses and WordNet's senses."""

    frequencies: Mapping[str, float]
    #: Those of `unmorph.bench.english`.
    lists: Mapping[str, Collection[str]]
    #: The readings that the tables give each inflected form.
    inflections: Mapping[str, list[Inflection]]
    #: The inflected forms of each part of speech.
    inflected: Mapping[str, Collection[str]]
    #: MorphyNet's analyses.
    wiktionary: Mapping[str, Reading]
    senses: Mapping[str, list[Sense]]
    #: The frequencies of words with an apostrophe.
    contractions: Mapping[str, float]
    #: What dictionaries write in capitals.
    acronyms: Collection[str]

    @classmethod
    def gather(cls, wordnet_folder: Path, scowl: Path) -> Self:
        """Read every source."""
        import wordfreq

        resources, evidence, wordnet = english_resources(), load_evidence(), WordNet(wordnet_folder)
        inflections = defaultdict(list)
        for lemma, form, ending, _ in sorted(listed_inflections(evidence)):
            inflections[form].append(Inflection(lemma, ending))
        for form, lemma in wordnet.irregular_plurals:
            if form.isalpha() and lemma.isalpha() and form != lemma and form not in inflections:
                inflections[form].append(Inflection(lemma, "s"))
        inflected = defaultdict(set)
        for (_, form), slots in evidence.inflections.items():
            for slot in slots:
                inflected[_SLOT_PARTS.get(slot, "VERB")].add(form)
        morphynet = get_dataset("morphynet-en")
        wiktionary = {
            example.word: Reading(example.morphemes, example.labels or ())
            for split in SPLITS
            for example in morphynet.load(split)
            if example.word.isalpha()
        }
        contractions = {
            word: zipf
            for word in wordfreq.get_frequency_dict("en")
            if "'" in word
            and (zipf := wordfreq.zipf_frequency(word, "en")) >= _MIN_CONTRACTION_ZIPF
        }
        spellings = (scowl / "american-english-huge").read_text(encoding="utf-8").split()
        acronyms = {word for word in (*spellings, *wordnet.spellings()) if word.isupper()}
        return cls(
            resources.frequencies,
            resources.word_lists,
            dict(inflections),
            dict(inflected),
            wiktionary,
            wordnet.senses(),
            contractions,
            acronyms,
        )

    def zipf(self, word: str) -> float:
        """Return a word's frequency, or 0."""
        return self.frequencies.get(word, 0.0)

    def vocabulary(self) -> set[str]:
        """Return the words that the lexicon is to list."""
        used = (word for word, zipf in self.frequencies.items() if zipf >= _MIN_UNLISTED_ZIPF)
        return set(used).union(self.wiktionary, *self.lists.values())

    def has_form(self, word: str, ending: str) -> bool:
        """Tell whether Wiktionary has the word with an inflection."""
        return any(form in self.wiktionary for form in regular_forms(word, ending))

    def is_lemma(self, word: str) -> bool:
        """Tell whether WordNet has an entry for the word."""
        return any(word in self.lists[part] for part in PARTS_OF_SPEECH)

    def may_be_name(self, word: str) -> bool:
        """Tell whether a dictionary gives the word a capital, or only CMUdict has it."""
        is_ordinary = word in self.lists["rare"] or self.is_lemma(word)
        return word in self.lists["name"] or (word in self.lists["pronounced"] and not is_ordinary)
