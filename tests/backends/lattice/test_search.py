"""The search and the gradient, against every path written out."""

import itertools

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import unmorph
from unmorph.backends.lattice import search
from unmorph.backends.lattice.key_table import KeyTable
from unmorph.backends.lattice.search import Lattice, Scorer, best_paths
from unmorph.backends.lattice.training.gradient import expectations
from unmorph.backends.lattice.units import read_units

NO_PRUNING = 10_000


class RandomScorer(Scorer):
    tags = ("a", "b", "c")
    max_size = 3

    def __init__(self, seed, length, trigrams, linked):
        chance = np.random.default_rng(seed)
        self.transitions = chance.normal(size=(4 if trigrams else 1, 4, 4)).astype(np.float32)
        spans = [(end, size) for end in range(2, length + 2) for size in range(1, min(4, end))]
        ends, sizes = np.array(spans, np.int32).T.copy()
        scores = chance.normal(size=(len(ends), 3)).astype(np.float32)
        links = chance.normal(size=(len(ends), 4 if linked else 1)).astype(np.float32)
        self.whole = Lattice(ends, sizes, scores, links)

    def lattice(self, units, first, last):
        wanted = (self.whole.ends > first) & (self.whole.ends <= last)
        return Lattice(*(array[wanted] for array in self.whole))


def every_path(scorer, units):
    """Map each path, a tuple of (end, size, tag), to its score."""
    ends, sizes, scores, links = scorer.lattice(units, 0, len(units.table))
    edge, steps = len(scorer.tags), scorer.transitions
    paths = {}

    def extend(path, total, position, size_before, earlier, before):
        history = earlier if len(steps) > 1 else 0
        if position == len(units.table) - 1:
            paths[path] = total + float(steps[history, before, edge])
        for word in np.flatnonzero(ends - sizes == position):
            end, size = int(ends[word]), int(sizes[word])
            link = links[word, size_before if links.shape[1] > 1 else 0]
            for tag in np.flatnonzero(scores[word] > -np.inf).tolist():
                gain = float(link) + float(scores[word, tag]) + float(steps[history, before, tag])
                extend((*path, (end, size, tag)), total + gain, end, size, before, tag)

    extend((), 0.0, 1, 0, edge, edge)
    return paths


def assert_finds_the_best(scorer, units):
    paths = every_path(scorer, units)
    found = tuple(zip(*(a.tolist() for a in best_paths(scorer, units, NO_PRUNING)), strict=True))
    assert paths[found] == pytest.approx(max(paths.values()), abs=1e-4)


@given(st.integers(0, 10**6), st.integers(1, 5), st.booleans(), st.booleans(), st.integers(1, 8))
def test_with_no_pruning_the_search_equals_brute_force(seed, length, trigrams, linked, block):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(search, "_BLOCK", block)
        scorer = RandomScorer(seed, length, trigrams, linked)
        assert_finds_the_best(scorer, read_units(["字" * length]))


def test_it_does_so_for_both_real_scorers(toy_model, scorer):
    options = {"beam_margin": float("inf")} if scorer == "discriminative" else {}
    tagger = unmorph.load("lattice", toy_model, scorer=scorer, **options)
    for clusters in itertools.product(["စာ", "အုပ်", "ကို", "ခဲ"], repeat=3):
        assert_finds_the_best(tagger, read_units(["".join(clusters)]))


def test_a_narrow_beam_prunes():
    units = read_units(["字" * 5])
    scorers = [RandomScorer(seed, 5, True, True) for seed in range(10)]
    assert any(
        not np.array_equal(best_paths(each, units, 1), best_paths(each, units, NO_PRUNING))
        for each in scorers
    )


@pytest.mark.parametrize("seed", range(5))
def test_expectations_equal_sums_over_every_path(seed):
    scorer, units = RandomScorer(seed, 4, False, False), read_units(["字" * 4])
    ends, sizes, scores, links = scorer.whole
    links[:] = 0
    paths = every_path(scorer, units)
    odds = np.exp(list(paths.values()))
    words, steps = np.zeros(scores.shape), np.zeros((4, 4))
    for path, share in zip(paths, odds / odds.sum(), strict=True):
        for end, size, tag in path:
            words[(ends == end) & (sizes == size), tag] += share
        for pair in itertools.pairwise([3, *(tag for *_, tag in path), 3]):
            steps[pair] += share
    found = expectations(ends, sizes, scores, scorer.transitions[0], len(units.table) + 1)
    assert found[0] == pytest.approx(words, abs=1e-5)
    assert found[1] == pytest.approx(steps, abs=1e-5)


@pytest.mark.parametrize("count", [0, 1, 5000])
def test_a_key_table_finds_its_keys_and_no_others(count):
    keys = np.random.default_rng(0).integers(-(2**63), 2**63 - 1, count + 5000)
    rows = KeyTable(keys[:count].copy()).rows(np.append(keys, 0))
    assert rows.tolist() == [*range(count), *[-1] * 5001]
