"""The bundled English model."""

import pickle
import subprocess
import sys

import pytest
from english_cases import cases, split
from hypothesis import given
from strategies import typed_words

import unmorph
from unmorph.bench import harness
from unmorph.bench.datasets import get_dataset
from unmorph.core.conformance import DecomposerConformance, check_result
from unmorph.core.errors import ConfigError
from unmorph.core.registry import load_backend


class TestConformance(DecomposerConformance):
    words = (*DecomposerConformance.words, "wugs", "unblickable", "moonboots")

    def load(self):
        return unmorph.load("lexical")


def test_everyday_words(english):
    for word, kind, accepted in cases("everyday-english.tsv"):
        found = english.decompose(word).roots[0] if kind == "irregular" else split(english, word)
        assert found in accepted.split("|"), word


def test_words_as_people_type_them(english):
    for word, accepted in cases("typed-words.tsv"):
        assert split(english, word) in accepted.split("|"), word


@pytest.mark.parametrize(
    ("word", "expected"),
    [
        ("wugs", "wug+s"),
        ("wugged", "wug+ed"),
        ("blicking", "blick+ing"),
        ("ungoogleable", "un+google+able"),
        ("doomscrolling", "doom+scroll+ing"),
        ("moonboots", "moon+boot+s"),
        ("coverletter", "cover+letter"),
        ("wug's", "wug+'s"),
        ("don't", "do+n't"),
        ("'s", "'s"),
        ("founder", "found+er"),
        ("21st", "21st"),
        ("Nakamura", "nakamura"),
        ("слова", "слова"),
    ],
)
def test_coinages_and_other_odd_words(english, word, expected):
    assert split(english, word) == expected


def test_labels_mark_roots(english):
    assert english.decompose("dishwashers").labels == ("root", "root", "suffix", "inflection")
    assert english.decompose("anti-war").roots == ("war",)
    assert english.decompose("mother-in-law").roots == ("mother", "in", "law")


@pytest.mark.parametrize(
    ("word", "history"),
    [
        ("department", "de+part+ment"),
        ("business", "busy+ness"),
        ("remember", "re+member"),
        ("butterfly", "butter+fly"),
    ],
)
def test_history_shows_only_at_full_depth(english, full, word, history):
    assert split(english, word) == word
    assert split(full, word) == history


def test_depth_holds_inside_a_new_word(english, full):
    assert split(english, "ultradepartment") == "ultra+department"
    assert split(full, "ultradepartment") == "ultra+de+part+ment"


def test_an_ambiguous_word_has_both_readings(english):
    ranked = english.n_best("leaves", 3)
    assert {("leaf", "s"), ("leave", "s")} <= {result.morphemes for result in ranked}
    assert ranked[0] == english.decompose("leaves")


@given(typed_words)
def test_n_best_is_a_ranked_distribution(english, word):
    ranked = english.n_best(word, 4)
    confidences = [result.confidence for result in ranked]
    assert confidences == sorted(confidences, reverse=True) and sum(confidences) <= 1.001
    assert len({result.tree for result in ranked}) == len(ranked) <= 4
    for result in ranked:
        check_result(word, result)


def test_a_lone_surrogate_is_left_whole(english):
    assert english.decompose("ab\udc80s").morphemes == ("ab\udc80s",)


def test_family_is_commonest_first_at_the_current_depth(english, full):
    family = english.family("Teach")
    assert {"teach", "teacher", "taught", "schoolteacher"} <= dict(family).keys()
    assert "teacher's" not in dict(family)
    assert [zipf for _, zipf in family] == sorted(dict(family).values(), reverse=True)
    assert "department" in dict(full.family("part")).keys() - dict(english.family("part"))
    assert english.family("zzqx") == []


def test_frequency_and_parts_of_speech(english):
    assert (
        english.frequency("The") > 7 > english.frequency("otter") > english.frequency("zzqx") == 0
    )
    assert english.parts_of_speech("run") == {"NOUN", "VERB"}
    assert english.parts_of_speech("went") == {"VERB"}
    assert english.parts_of_speech("zzqx") == frozenset()


def test_a_copy_in_another_process_keeps_its_options(full):
    assert split(pickle.loads(pickle.dumps(full)), "department") == "de+part+ment"


@pytest.mark.parametrize("options", [{"depth": "deep"}, {"overrides": 3}, {"beam": 2}])
def test_a_bad_option_is_named(options):
    with pytest.raises(ConfigError, match=next(iter(options))):
        unmorph.load(**options)


def test_a_known_word_needs_no_heavy_import():
    script = (
        "import sys, unmorph; heavy = {'numpy', 'onnxruntime', 'torch'};"
        "unmorph.decompose('unhappily'); assert not heavy & set(sys.modules);"
        "unmorph.decompose('wugged'); assert 'torch' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


def test_the_scored_model_lists_no_dev_or_test_word():
    dataset = get_dataset("morphynet-en")
    lexicon = load_backend("lexical", scored_on=dataset.name)._lexicon
    listed = {
        split: sum(lexicon.is_listed(lexicon.find(example.word)) for example in dataset.load(split))
        for split in dataset.splits
    }
    assert listed["train"] > 300_000 and listed["dev"] == listed["test"] == 0

    run = harness.run(harness.System("lexical"), dataset, "dev", limit=2000)
    assert "held-out:yes|analyses:train-only" in run.signature
    assert run.scores.metrics["decomposition_accuracy"] > 0.95
