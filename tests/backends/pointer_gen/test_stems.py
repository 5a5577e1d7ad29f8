from pathlib import Path

import pytest

import unmorph
from unmorph import Analysis, Example
from unmorph.backends.pointer_gen.stems import StemScorer
from unmorph.backends.pointer_gen.training.stem_weights import fit_stem_weights, known_parts

LABELS = ("root", "inflection")
KNOWN = known_parts([Example("treating", ("treat", "ing"), LABELS)], names=["rogers"])
READINGS = [Analysis(("treate", "ing"), LABELS, 0.5), Analysis(("treat", "ing"), LABELS, 0.3)]


def test_a_fitted_scorer_prefers_a_known_stem_and_keeps_the_total():
    assert StemScorer(KNOWN).rerank(READINGS)[0].morphemes == ("treate", "ing")
    weights = fit_stem_weights(KNOWN, [READINGS] * 50, [Example("treating", ("treat", "ing"))] * 50)
    ranked = StemScorer(KNOWN, weights).rerank(READINGS)
    assert ranked[0].morphemes == ("treat", "ing")
    assert sum(each.confidence for each in ranked) == pytest.approx(0.8)


def test_among_known_morphemes_a_known_run_wins():
    words = [Example("", morphemes, LABELS) for morphemes in [("hope", "s"), ("hop", "ing")]]
    known = known_parts(words, names=())

    def readings(unseen, seen, ending):
        return [Analysis((unseen, ending), LABELS, 0.6), Analysis((seen, ending), LABELS, 0.3)]

    weights = fit_stem_weights(known, [readings("hope", "hop", "ing")] * 50, [words[1]] * 50)
    ranked = StemScorer(known, weights).rerank(readings("hop", "hope", "s"))
    assert ranked[0].morphemes == ("hope", "s")


def test_a_listed_name_is_evidence_that_a_word_is_whole():
    def evidence(word):
        return set(StemScorer(KNOWN).evidence(Analysis((word,), ("root",), 0.5)))

    assert evidence("rogers") - evidence("codgers") == {"whole and a name"}


def test_a_lone_surrogate_keeps_the_networks_order():
    readings = [Analysis((stem, "s"), LABELS, 0.4) for stem in ("a\ud800", "a\ud800e")]
    assert StemScorer(KNOWN).rerank(readings) == readings


def test_a_model_of_format_1_keeps_its_answers_and_confidences():
    model = unmorph.load(model=Path(__file__).parents[2] / "stored_models/format-1/pointer_gen")
    ranked = [(each.morphemes, round(each.confidence, 3)) for each in model.n_best("unbe", 2)]
    assert ranked == [(("un", "bee"), 0.421), (("un", "bebe"), 0.336)]
    assert model.signature == {"word-lists": "train-morphemes"}


def test_the_signature_says_whether_the_list_is_used():
    assert unmorph.load("pointer_gen").signature == {
        "word-lists": "train-morphemes,CMUdict-words,SCOWL"
    }
    assert unmorph.load("pointer_gen", known_stems=False).signature == {"word-lists": "none"}
