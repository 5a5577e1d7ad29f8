"""The search, on a made-up network whose probabilities depend only on the last token."""

import itertools

import numpy as np
import pytest

from unmorph.backends.pointer_gen.constraints import boundary_threshold, forced, one_boundary
from unmorph.backends.pointer_gen.search import search
from unmorph.backends.shared.neural.alphabet import BOUNDARY, END, PAD, UNKNOWN, Alphabet

A, B = 7, 8


def network(table):
    def encode(inputs):
        source = inputs["source"]
        return source, source, source

    def step(inputs):
        following = [table.get(last, {}) for last in inputs["previous"]]
        rows = [[chances.get(token, 0) for token in range(9)] for chances in following]
        return np.array(rows, np.float32), np.ones((len(rows), 4), np.float32), inputs["state"]

    return {"encode": encode, "step": step}


TABLE = {
    PAD: {A: 0.6, B: 0.4},
    A: {A: 0.1, B: 0.2, BOUNDARY: 0.33, END: 0.37},
    B: {A: 0.07, END: 0.93},
    BOUNDARY: {B: 1.0},
}


def found(table, beam, word="ab", **options):
    """Return a word's outputs, in order, with their probabilities."""
    first, *others = search(network(table), Alphabet("ab"), [word] * 3, beam, **options)
    assert others == [first] * 2
    return {"+".join(morphemes): probability for probability, morphemes, _ in first}


def test_a_beam_finds_what_greedy_decoding_misses():
    assert next(iter(found(TABLE, beam=1))) == "a"
    assert next(iter(found(TABLE, beam=2))) == "b"


def test_a_wide_beam_equals_brute_force():
    outputs = [
        "".join(body) for size in range(1, 6) for body in itertools.product("ab+", repeat=size)
    ]

    def probability(output):
        tokens = [PAD, *({"a": A, "b": B, "+": BOUNDARY}[letter] for letter in output), END]
        return np.prod([TABLE[a].get(b, 0) for a, b in itertools.pairwise(tokens)])

    expected = sorted(outputs, key=probability, reverse=True)[:5]
    best = found(TABLE, beam=30, wanted=5)
    assert list(best)[:5] == expected
    assert list(best.values())[:5] == pytest.approx(list(map(probability, expected)))


@pytest.mark.parametrize(("threshold", "output"), [(0.3, "a+b"), (0.4, "a")])
def test_the_threshold_alone_decides_a_boundary(threshold, output):
    assert list(found(TABLE, 1, constraints=[boundary_threshold(threshold)])) == [output]


def test_forcing_gives_an_outputs_probability():
    only = forced(np.array([[A, BOUNDARY, B, END]] * 3))
    assert found(TABLE, 1, constraints=[only]) == {"a+b": pytest.approx(0.6 * 0.33 * 0.93)}


def test_labelled_boundaries_are_one_choice():
    table = TABLE | {A: {BOUNDARY: 0.25, BOUNDARY + 1: 0.35, END: 0.4}, BOUNDARY + 1: {B: 1.0}}
    assert found(table, 1, constraints=[one_boundary]) == {"a+b": pytest.approx(0.6 * 0.6 * 0.93)}


def test_it_cannot_end_before_copying_each_unknown_character():
    eager = {last: {END: 0.9, UNKNOWN: 0.1} for last in (PAD, UNKNOWN)}
    assert list(found(eager, 1, "жaλ")) == ["жλ"]


def test_it_stops_when_the_network_never_would():
    assert found({PAD: {A: 1}, A: {A: 1}}, 1) == {}


def test_unlikely_outputs_are_dropped_but_never_a_words_best():
    assert list(found(TABLE, 5, wanted=5, least=0.2)) == ["b", "a"]
    assert list(found(TABLE, 5, wanted=5, least=0.9)) == ["a"]
