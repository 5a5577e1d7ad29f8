import pytest

import unmorph
from unmorph import Analysis, Example
from unmorph.backends.pointer_gen.stems import StemScorer
from unmorph.backends.pointer_gen.training.stem_weights import fit_stem_weights, morpheme_list

LABELS = ("root", "inflection")
KNOWN = morpheme_list([Example("treating", ("treat", "ing"), LABELS)])
READINGS = [Analysis(("treate", "ing"), LABELS, 0.5), Analysis(("treat", "ing"), LABELS, 0.3)]


def test_a_fitted_scorer_prefers_a_known_stem_and_keeps_the_total():
    assert StemScorer(KNOWN).rerank(READINGS)[0].morphemes == ("treate", "ing")
    weights = fit_stem_weights(KNOWN, [READINGS] * 50, [Example("treating", ("treat", "ing"))] * 50)
    ranked = StemScorer(KNOWN, weights).rerank(READINGS)
    assert ranked[0].morphemes == ("treat", "ing")
    assert sum(each.confidence for each in ranked) == pytest.approx(0.8)


def test_the_signature_says_whether_the_list_is_used():
    assert unmorph.load("pointer_gen").signature == {"word-lists": "train-morphemes"}
    assert unmorph.load("pointer_gen", known_stems=False).signature == {"word-lists": "none"}
