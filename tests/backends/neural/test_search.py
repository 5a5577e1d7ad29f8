"""The search, on a made-up network whose probabilities depend only on the last token."""

import itertools

import numpy as np
import pytest

from unmorph.backends.neural.alphabet import BOUNDARY, END, PAD, UNKNOWN
from unmorph.backends.pointer_gen.search import boundary_threshold, forced, search

A, B = 7, 8


def network(table):
    def encode(inputs):
        source = inputs["source"]
        return source, source, source

    def step(inputs):
        rows = [[table[last].get(token, 0) for token in range(9)] for last in inputs["previous"]]
        return np.array(rows, np.float32), np.ones((len(rows), 4), np.float32), inputs["state"]

    return {"encode": encode, "step": step}


TABLE = {
    PAD: {A: 0.6, B: 0.4},
    A: {A: 0.1, B: 0.2, BOUNDARY: 0.33, END: 0.37},
    B: {A: 0.07, END: 0.93},
    BOUNDARY: {B: 1.0},
}
WORD = np.array([[A, B]])


def test_a_beam_finds_what_greedy_decoding_misses():
    assert search(network(TABLE), WORD, beam=1)[0][0].tokens == [A, END]
    assert search(network(TABLE), WORD, beam=2)[0][0].tokens == [B, END]


def test_a_wide_beam_equals_brute_force():
    outputs = [
        [*body, END]
        for size in range(1, 6)
        for body in itertools.product((A, B, BOUNDARY), repeat=size)
    ]

    def probability(tokens):
        return np.prod([TABLE[a].get(b, 0) for a, b in itertools.pairwise([PAD, *tokens])])

    expected = sorted(outputs, key=probability, reverse=True)[:5]
    for found in search(network(TABLE), WORD.repeat(3, axis=0), beam=30, wanted=5):
        assert [each.tokens for each in found[:5]] == expected
        assert [each.probability for each in found[:5]] == pytest.approx(
            list(map(probability, expected))
        )


@pytest.mark.parametrize(("threshold", "tokens"), [(0.3, [A, BOUNDARY, B, END]), (0.4, [A, END])])
def test_the_threshold_alone_decides_a_boundary(threshold, tokens):
    found = search(network(TABLE), WORD, 1, constraint=boundary_threshold(threshold))
    assert found[0][0].tokens == tokens


def test_forcing_gives_an_outputs_probability():
    found = search(network(TABLE), WORD, 1, constraint=forced(np.array([[A, BOUNDARY, B, END]])))
    assert found[0][0].probability == pytest.approx(0.6 * 0.33 * 0.93)


def test_it_cannot_end_before_copying_each_unknown_character():
    eager = {last: {END: 0.9, UNKNOWN: 0.1} for last in (PAD, UNKNOWN)}
    found = search(network(eager), np.array([[UNKNOWN, A, UNKNOWN]]), 1)
    assert found[0][0].tokens == [UNKNOWN, UNKNOWN, END]


def test_it_stops_when_the_network_never_would():
    assert search(network({PAD: {A: 1}, A: {A: 1}}), WORD, 1) == [[]]


def test_unlikely_outputs_are_dropped_but_never_a_words_best():
    def found(least):
        return [each.tokens for each in search(network(TABLE), WORD, 5, 5, least=least)[0]]

    assert found(0.2) == [[B, END], [A, END]]
    assert found(0.9) == [[A, END]]
