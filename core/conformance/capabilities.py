"""Checks for what a decomposer offers beyond `Decomposer`."""

from unmorph.core.conformance.decomposing import ODD_INPUTS, WordChecks, check_result, check_same
from unmorph.core.protocols import (
    ContextDecomposer,
    FamilyLookup,
    FrequencyLookup,
    PartOfSpeechLookup,
    PassageDecomposer,
    RankingDecomposer,
    ScoringDecomposer,
)
from unmorph.core.realization import PatternAnalyser

_NON_WORD = "qzxqzxqzx"
_UNIVERSAL_TAGS = frozenset(
    {"ADJ", "ADP", "ADV", "AUX", "CCONJ", "DET", "INTJ", "NOUN", "NUM", "PART", "PRON", "PROPN"}
    | {"PUNCT", "SCONJ", "SYM", "VERB", "X"}
)


class RankingConformance(WordChecks):
    """For `RankingDecomposer`."""

    def test_n_best_begins_with_the_answer(self) -> None:
        model = self.load_as(RankingDecomposer)
        for word in self.words:
            check_same(model.n_best(word, 1), [model.decompose(word)])
            assert model.n_best(word, 3)[0].morphemes == model.decompose(word).morphemes, word

    def test_n_best_gives_at_most_n_distinct_results(self) -> None:
        model = self.load_as(RankingDecomposer)
        for word in (*self.words, *ODD_INPUTS):
            results = model.n_best(word, 3)
            assert 1 <= len(results) <= 3, f"{word!r} has {len(results)} results"
            assert all(results.count(result) == 1 for result in results), f"{word!r} has a repeat"
            for result in results:
                check_result(word, result)


class ContextConformance(WordChecks):
    """For `ContextDecomposer`."""

    def test_context_gives_one_result_for_each_token(self) -> None:
        model = self.load_as(ContextDecomposer)
        tokens = [*self.words, *ODD_INPUTS, *self.words]
        results = model.decompose_in_context(iter(tokens))
        assert len(results) == len(tokens), f"{len(results)} results for {len(tokens)} tokens"
        for token, result in zip(tokens, results, strict=True):
            check_result(token, result)
        assert not model.decompose_in_context([])

    def test_context_leaves_later_answers_alone(self) -> None:
        model = self.load_as(ContextDecomposer)
        model.decompose_in_context(self.words)
        check_same(model.decompose_many(self.words), self.load().decompose_many(self.words))


class PassageConformance(ContextConformance):
    """For `PassageDecomposer`."""

    def test_passages_are_read_as_each_is_alone(self) -> None:
        model = self.load_as(PassageDecomposer)
        passages = [list(self.words), [], list(reversed(self.words))]
        alone = [result for words in passages for result in model.decompose_in_context(words)]
        check_same(model.decompose_passages(map(iter, passages)), alone)


class ScoringConformance(WordChecks):
    """For `ScoringDecomposer`."""

    def test_its_own_analysis_is_likelier_than_nonsense(self) -> None:
        model = self.load_as(ScoringDecomposer)
        answers = [result.morphemes for result in model.decompose_many(self.words)]
        own = model.probabilities(self.words, answers)
        nonsense = model.probabilities(self.words, [[_NON_WORD]] * len(self.words))
        for word, likely, unlikely in zip(self.words, own, nonsense, strict=True):
            assert 0 <= unlikely < likely <= 1, f"{word!r}: {likely} against {unlikely}"


class FamilyConformance(WordChecks):
    """For `FamilyLookup`."""

    def test_a_family_lists_each_word_once_commonest_first(self) -> None:
        model = self.load_as(FamilyLookup)
        roots = {root for result in self.load().decompose_many(self.words) for root in result.roots}
        families = {root: model.family(root) for root in roots}
        assert any(families.values()), "no root of the words has a family"
        for root, members in families.items():
            frequencies = [zipf for _, zipf in members]
            assert frequencies == sorted(frequencies, reverse=True), f"{root!r} is out of order"
            assert len(dict(members)) == len(members), f"{root!r} has a repeat"

    def test_the_families_of_a_word_hold_the_words_of_its_family(self) -> None:
        model = self.load_as(FamilyLookup)
        for word in self.words:
            members = {each.word for own in model.families(word) for each, _ in own.members}
            assert members == dict(model.family(word)).keys(), word

    def test_a_non_word_has_no_relatives(self) -> None:
        assert dict(self.load_as(FamilyLookup).family(_NON_WORD)).keys() <= {_NON_WORD}


class FrequencyConformance(WordChecks):
    """For `FrequencyLookup`."""

    def test_frequencies_are_on_the_zipf_scale(self) -> None:
        model = self.load_as(FrequencyLookup)
        assert any(map(model.frequency, self.words)), "none of the words has a frequency"
        for word in (*self.words, *ODD_INPUTS):
            assert 0 <= model.frequency(word) <= 9, word
        assert model.frequency(_NON_WORD) == 0


class PartOfSpeechConformance(WordChecks):
    """For `PartOfSpeechLookup`."""

    def test_parts_of_speech_are_universal_tags(self) -> None:
        model = self.load_as(PartOfSpeechLookup)
        assert any(map(model.parts_of_speech, self.words)), "none of the words has one"
        for word in (*self.words, *ODD_INPUTS):
            assert model.parts_of_speech(word) <= _UNIVERSAL_TAGS, word
        assert not model.parts_of_speech(_NON_WORD)


class RealizerConformance(WordChecks):
    """For `PatternAnalyser`, which is a `Realizer`. Give `words` without vowel marks."""

    def test_a_word_is_written_back_from_its_parts(self) -> None:
        model = self.load_as(PatternAnalyser)
        for parts in model.decompose_many(self.words):
            written = model.realize(
                parts.base,
                parts.wazn,
                prefix=parts.prefix,
                suffix=parts.suffix,
                features=parts.features,
                vocalised=False,
            )
            assert written == parts.word, f"{parts.word!r} came back as {written!r}"
