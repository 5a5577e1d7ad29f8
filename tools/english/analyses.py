"""Chain outer steps into each word's analysis at the two depths."""

import functools
from collections.abc import Iterator

import wordfreq
from judging import LABEL_CONFIDENCE, Verdict, Verdicts
from steps import English, Step

from unmorph.backends.lexical.training.rule_mining import step as spelling_of
from unmorph.bench.datasets.morphynet.spelling import regular_forms
from unmorph.core.types import Analysis, Example

DICTIONARY_CONFIDENCE = 0.95
CLITICS = ("n't", "'ll", "'re", "'ve", "'d", "'m", "'s")
IRREGULAR_HOSTS = {"ca": "can", "wo": "will", "sha": "shall"}
MIN_CONTRACTION_ZIPF = 3.0
# A stem must be this common to make a rare word pass for a compound, or to give a second reading.
COMMON_PART_ZIPF = 3.0


class Analyser:
    """Common words follow their verdicts. Rare words are as plain as the dictionary makes them."""

    def __init__(self, english: English, verdicts: Verdicts) -> None:
        self._english, self._verdicts = english, verdicts
        self._contractions = dict(_contractions())
        self._open: set[tuple[str, bool]] = set()
        self.analyse = functools.cache(self._analyse)

    def words(self) -> Iterator[str]:
        """Yield the words that the model should list.

        The dictionary has no compounds and misses many derivations. So a rare word is left to the
        ranker if its root could be one of them.
        """
        judged = self._verdicts.transparent
        yield from judged
        yield from self._contractions
        is_doubtful = functools.cache(lambda root: root not in judged and self._looks_complex(root))
        for word in sorted(self._english.listed.keys() - judged.keys() - self._contractions.keys()):
            analysis = self.analyse(word, False)
            pairs = zip(analysis.morphemes, analysis.labels, strict=True)
            if not any(label == "root" and is_doubtful(morpheme) for morpheme, label in pairs):
                yield word

    def second_readings(self) -> Iterator[Example]:
        """Yield the other analyses of forms that two lemmas share, as leaf and leave do."""
        for word, steps in self._english.inflections.items():
            best = self._verdicts.transparent.get(word, Verdict(None, 0)).step
            for step in steps if best in steps else ():
                if step.left != best.left and self._english.zipf[step.left] >= COMMON_PART_ZIPF:
                    stem = self._stem(word, step, step.left, False)
                    if "inflection" not in stem.labels:
                        yield Example(
                            word, (*stem.morphemes, step.right), (*stem.labels, step.kind)
                        )

    def _looks_complex(self, root: str) -> bool:
        zipf = self._english.zipf
        return any(
            min(map(len, step.stems)) >= (3 if step.kind == "root" else 4)
            and (step.kind != "root" or min(zipf[stem] for stem in step.stems) >= COMMON_PART_ZIPF)
            for step in self._english.steps(root)
        )

    def _verdict(self, word: str, full: bool) -> Verdict:
        if word in self._contractions:
            return Verdict(self._contractions[word], LABEL_CONFIDENCE)
        verdict = self._verdicts.transparent.get(word)
        if verdict and (verdict.step or not full):
            return verdict
        if word in self._verdicts.compounds:
            return self._verdicts.compounds[word]
        for step in self._english.dictionary_steps(word):
            # An inflection that a speaker does not see is another word, not this one's history.
            if not verdict or step.kind != "inflection":
                return Verdict(step, DICTIONARY_CONFIDENCE)
        return verdict or Verdict(None, DICTIONARY_CONFIDENCE)

    def _analyse(self, word: str, full: bool) -> Analysis:
        step, confidence = self._verdict(word, full)
        self._open.add((word, full))
        try:
            # A step back to a word that is being analysed would be a cycle.
            if step is None or any((stem, full) in self._open for stem in step.stems):
                return Analysis((word,), ("root",), confidence)
            left, right = (
                self._stem(word, step, part, full)
                if is_stem
                else Analysis((part,), (step.kind,), 1.0)
                for part, is_stem in (
                    (step.left, step.kind != "prefix"),
                    (step.right, step.kind in ("prefix", "root")),
                )
            )
        finally:
            self._open.remove((word, full))
        confidence = min(confidence, left.confidence, right.confidence)
        if step.affix == "y" and left.labels[-1] == "suffix" and left.morphemes[-1] in ("er", "or"):
            # A bakery is no more made of baker than a factory is of factor.
            return Analysis(
                (*left.morphemes[:-1], left.morphemes[-1] + "y"), left.labels, confidence
            )
        return Analysis(left.morphemes + right.morphemes, left.labels + right.labels, confidence)

    def _stem(self, word: str, step: Step, stem: str, full: bool) -> Analysis:
        analysis = self.analyse(stem, full)
        last, label = analysis.morphemes[-1], analysis.labels[-1]
        if label == "inflection" and step.kind != "prefix" and self._is_homograph(stem, full):
            return Analysis((stem,), ("root",), analysis.confidence)
        if step.kind == "suffix" and label == "suffix" and len(last) > 1:
            # A suffix that takes another's place leaves nothing of it: difference from different.
            removed = spelling_of(word, stem, step.affix, "suffix")[1][1]
            if removed.endswith(last) and step.affix != "ly":
                return Analysis(analysis.morphemes[:-1], analysis.labels[:-1], analysis.confidence)
        return analysis

    def _is_homograph(self, word: str, full: bool) -> bool:
        """Tell whether an irregular form is also a lemma, as in founder, shotgun and thoughts."""
        step, english = self._verdict(word, full).step, self._english
        if (
            step is None
            or step.kind != "inflection"
            or word in regular_forms(step.left, step.right)
        ):
            return False
        has_forms = word in english.forms or english.zipf[word + "s"] > english.zipf[word] - 2
        return has_forms and any(word in english.lists[part] for part in ("NOUN", "VERB"))


def _contractions() -> Iterator[tuple[str, Step]]:
    for word in wordfreq.get_frequency_dict("en"):
        for clitic in CLITICS:
            host = word.removesuffix(clitic)
            is_common = host != word and wordfreq.zipf_frequency(word, "en") >= MIN_CONTRACTION_ZIPF
            if is_common and host.isalpha() and word != "ain't":
                host = IRREGULAR_HOSTS.get(host, host) if clitic == "n't" else host
                yield word, Step(host, clitic, "inflection" if clitic == "'s" else "suffix")
