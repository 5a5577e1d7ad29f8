import functools
import itertools
import math
import pickle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from strategies import plain_words, typed_words

import unmorph
from unmorph.bench.dataset import items_sha256
from unmorph.bench.datasets import get_dataset
from unmorph.core.conformance import DecomposerConformance, check_result
from unmorph.core.errors import ConfigError

loaded = functools.cache(unmorph.load)
both = pytest.mark.parametrize("backend", ["pointer_gen", "split_point"])


class TestPointerGen(DecomposerConformance):
    def load(self):
        return unmorph.load("pointer_gen")


class TestPointerGenWithABeam(DecomposerConformance):
    def load(self):
        return unmorph.load("pointer_gen", beam=4)


class TestSplitPoint(DecomposerConformance):
    def load(self):
        return unmorph.load("split_point")


@both
def test_takes_words_apart(backend):
    result = loaded(backend).decompose("unhappily")
    assert result.morphemes == ("un", "happy", "ly")
    assert result.labels == ("prefix", "root", "suffix")
    assert result.spans == ((0, 2), (2, 7), (7, 9))
    assert loaded(backend).decompose("kindness").morphemes == ("kind", "ness")
    assert loaded(backend).decompose("1990s").morphemes == ("1990", "s")
    assert loaded(backend).decompose("Re-entered").labels[0] == "prefix"


@pytest.mark.parametrize(
    ("lang", "word", "morphemes"),
    [("ces", "nepočítali", ("ne", "po", "čít", "a", "l", "i")), ("mon", "номын", ("ном", "ын"))],
)
def test_other_languages(lang, word, morphemes):
    assert unmorph.load(lang=lang).decompose(word).morphemes == morphemes


@both
def test_learnt_from_the_train_split_alone(backend):
    data = loaded(backend).folder.manifest.training_data
    assert data.sha256 == items_sha256(get_dataset("morphynet-en").load("train"))


@both
@settings(max_examples=40)
@given(plain_words, st.text("жλ漢ğ7", min_size=1, max_size=4), plain_words)
def test_unseen_characters_are_copied(backend, before, unseen, after):
    morphemes = loaded(backend).decompose(before + unseen + after).morphemes
    assert "".join(letter for letter in "".join(morphemes) if letter in unseen) == unseen


@both
@settings(max_examples=20)
@given(st.lists(typed_words, max_size=8))
def test_a_batch_equals_single_calls(backend, words):
    batched, single = loaded(backend), loaded(backend, depth="full")
    for word, result in zip(words, batched.decompose_many(words), strict=True):
        check_result(word, result)
        alone = single.decompose(word)
        assert (result.morphemes, result.spans) == (alone.morphemes, alone.spans)


@both
def test_a_word_too_long_for_the_network_is_whole_and_unsure(backend):
    result = loaded(backend).decompose("un" * 100)
    assert (result.morphemes, result.confidence) == (("un" * 100,), 0)


@both
def test_can_be_sent_to_another_process(backend):
    copy = pickle.loads(pickle.dumps(loaded(backend, threshold=0.9)))
    assert copy.decompose("corner") == loaded(backend, threshold=0.9).decompose("corner")


def test_n_best_is_distinct_and_ranked():
    ranked = loaded("pointer_gen").n_best("hopping", 4)
    confidences = [result.confidence for result in ranked]
    assert len({result.morphemes for result in ranked}) == len(ranked) > 1
    assert confidences == sorted(confidences, reverse=True) and sum(confidences) <= 1.001


def test_scores_given_analyses():
    right, wrong = loaded("pointer_gen").probabilities(
        ["kindness"] * 2, [("kind", "ness"), ("ki", "ndness")]
    )
    assert right > 0.5 > 0.001 > wrong


def test_an_unknown_option_is_named():
    with pytest.raises(ConfigError, match="Did you mean 'beam'"):
        unmorph.load("pointer_gen", beams=2)


def test_the_n_best_of_a_hyphenated_word_are_the_likeliest_joins_of_its_parts():
    model, parts = loaded("pointer_gen"), ("hopping", "axes", "rosing")
    choices = itertools.product(*(model.n_best(part, 6) for part in parts))
    joins = sorted(choices, key=lambda join: -math.prod(each.confidence for each in join))
    expected = [sum((each.morphemes for each in join), ()) for join in joins[:6]]
    assert [each.morphemes for each in model.n_best("-".join(parts), 6)] == expected
