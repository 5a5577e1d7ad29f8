import attrs
import pytest

from unmorph import Analysis, WordDecomposer
from unmorph.core import conformance
from unmorph.core.conformance import DecomposerConformance


class Whole(WordDecomposer):
    def analyse(self, words, n):
        return [[Analysis((word,), ("root",), 0.5)] for word in words]


class DropsRepeats(Whole):
    def decompose_many(self, words):
        return super().decompose_many(dict.fromkeys(words))


class OverrunsTheWord(Whole):
    def decompose(self, word):
        result = super().decompose(word)
        return attrs.evolve(result, spans=tuple((a, b + 1) for a, b in result.spans))


class DependsOnItsBatch(Whole):
    def analyse(self, words, n):
        return [[Analysis((word,), ("root",), 1 / len(words))] for word in words]


class TestTheSimplestBackend(DecomposerConformance):
    load = Whole


@pytest.mark.parametrize(
    ("faulty", "check"),
    [
        (DropsRepeats, "test_gives_one_result_for_each_input_in_order"),
        (OverrunsTheWord, "test_results_are_well_formed"),
        (DependsOnItsBatch, "test_batch_equals_single"),
    ],
)
def test_the_suite_catches_a_faulty_backend(faulty, check):
    suite = type("Suite", (DecomposerConformance,), {"load": faulty})()
    with pytest.raises(AssertionError):
        getattr(suite, check)()


class ClaimsTooMuch(Whole):
    def n_best(self, word, n):
        return [self.decompose(word)] * n

    def decompose_in_context(self, words):
        return self.decompose_many(filter(str.strip, words))

    def probabilities(self, words, candidates):
        return [0.5] * len(words)

    def family(self, root):
        return [(root + "s", 1.0), (root, 2.0)]

    def frequency(self, word):
        return 1000.0

    def parts_of_speech(self, word):
        return frozenset({"noun"})


@pytest.mark.parametrize("model", [ClaimsTooMuch, Whole])
@pytest.mark.parametrize(
    ("part", "check"),
    [
        (conformance.ContextConformance, "test_context_gives_one_result_for_each_token"),
        (conformance.ScoringConformance, "test_its_own_analysis_is_likelier_than_nonsense"),
        (conformance.FamilyConformance, "test_a_family_lists_each_word_once_commonest_first"),
        (conformance.FrequencyConformance, "test_frequencies_are_on_the_zipf_scale"),
        (conformance.PartOfSpeechConformance, "test_parts_of_speech_are_universal_tags"),
    ],
)
def test_each_part_catches_a_faulty_or_missing_capability(model, part, check):
    with pytest.raises(AssertionError):
        getattr(type("Suite", (part,), {"load": model})(), check)()


def test_a_repeated_runner_up_is_caught():
    suite = type("Suite", (conformance.RankingConformance,), {"load": ClaimsTooMuch})()
    with pytest.raises(AssertionError, match="repeat"):
        suite.test_n_best_gives_at_most_n_distinct_results()
