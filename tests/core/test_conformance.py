import attrs
import pytest

from unmorph import Analysis, WordDecomposer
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
