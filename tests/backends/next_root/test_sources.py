import numpy as np
import pytest

from unmorph.backends.next_root.cache import DocumentCache
from unmorph.backends.next_root.contexts import Query
from unmorph.backends.next_root.counts import CountTable
from unmorph.backends.next_root.opinions import Dense
from unmorph.backends.next_root.training.mixtures import fit_gate
from unmorph.backends.next_root.vocabulary import EMPTY, NEW_PARAGRAPH
from unmorph.backends.next_root.words import ROOT

SIZE = 6


def document(*roots):
    return np.array([[NEW_PARAGRAPH, *[EMPTY] * 4], *([EMPTY, r, 2, EMPTY, EMPTY] for r in roots)])


def at(events, *positions):
    return Query(events, np.array(positions), np.zeros((len(positions), 5), np.int64))


def spread(opinion):
    total = np.zeros((len(opinion.features), SIZE), np.float32)
    opinion.add_to(total, np.ones(len(total), np.float32))
    return total


def test_a_count_model_gives_what_followed_the_context():
    table = CountTable.of([document(2, 3, 2, 3), document(2, 3, 2, 4)], ROOT, "base any", True)
    opinion = table.opinion("base any", at(document(2, 5), 2, 3))
    after_two, after_five = spread(opinion)
    assert after_two[3] > after_two[4] > 0 and after_two[[3, 4]].sum() == pytest.approx(1)
    assert not after_five.any() and opinion.speaks.tolist() == [True, False]
    assert opinion.of(np.array([4, 4])).tolist() == [after_two[4], 0]


def test_contexts_seen_once_can_be_left_out():
    table = CountTable.of([document(2, 3, 2, 4, 5)], ROOT, "base any", singles=False)
    assert table.choices.tolist() == [3, 4]


def test_the_cache_knows_only_the_past_and_prefers_the_recent():
    events = document(2, 3, 2, 4, 2, 5)
    cache = DocumentCache(events, ROOT)
    first, second, third = spread(cache.opinion("base any", at(events, 2, 4, 6)))
    assert not first.any() and second[3] == 1
    assert third[4] > third[3] > third[5] == 0
    positions = np.array([1, 4, 7])
    assert cache.counts(positions, SIZE)[:, 2].tolist() == [0, 2, 3]
    assert cache.counts(positions, SIZE, reach=2)[:, 2].tolist() == [0, 1, 1]


def test_a_gate_learns_when_to_trust_a_source():
    signs = np.random.default_rng(0).choice([-1, 1], (2000, 1)).astype(np.float32)
    chances = np.where(signs > 0, [0.9, 0.1], [0.1, 0.9]).astype(np.float32)
    speaks = np.ones((len(signs), 2), bool)
    gate = fit_gate(["a", "b"], np.hstack([speaks, signs]).astype(np.float32), speaks, chances)
    cues = np.array([[1], [-1]], np.float32)
    opinions = {"a": Dense(np.eye(2)[[0, 0]], cues), "b": Dense(np.eye(2)[[1, 1]], cues[:, :0])}
    np.testing.assert_allclose(gate.mix(opinions, 2), np.eye(2), atol=0.05)
