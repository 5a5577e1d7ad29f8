"""Beam search over the network's outputs. A beam of one is greedy decoding.

The bookkeeping is plain Python. Most rows of a step have one likely token, and for a single word
numpy's overhead would cost more than the network does.
"""

import functools
from collections.abc import Mapping, Sequence
from operator import itemgetter
from typing import NamedTuple, TypeAlias

import numpy as np
from attrs import define

from unmorph.backends.pointer_gen.constraints import Constraint, Floats
from unmorph.backends.shared.neural.alphabet import BOUNDARIES, END, PAD, UNKNOWN, Alphabet
from unmorph.backends.shared.neural.runtime import RunGraph

#: The probability of each label, for each morpheme.
LabelChances: TypeAlias = tuple[list[float], ...]
#: A finished output: its probability, its morphemes, and their labels.
Hypothesis: TypeAlias = tuple[float, tuple[str, ...], LabelChances]
#: A way to go on: its probability, the row of the path that it extends, and the next token.
_Choice: TypeAlias = tuple[float, int, int]

# No letter is impossible, or a word could be left with no way to go on.
_FLOOR = 1e-12
# Added to a probability, it leaves a number below any other.
_FORBIDDEN = -2.0
_FIRST_LETTER = BOUNDARIES.stop
# The bits of a path's situation, which settles the tokens that may come next.
_IN_MORPHEME, _MUST_COPY = 1, 2
_probability = itemgetter(0)


@define
class _Path:
    """An unfinished output."""

    probability: float
    morphemes: tuple[str, ...]
    labels: LabelChances
    #: The letters of the morpheme in hand.
    letters: str
    #: The word's unknown characters that are yet to be copied.
    to_copy: str
    token: int
    #: The row of the last step that gave `token`, and holds the decoder's state.
    row: int


class _Step(NamedTuple):
    """What the network says of each live path, a row for each."""

    paths: list[_Path]
    probabilities: Floats
    likeliest: list[int]
    labels: Floats


def search(
    graphs: Mapping[str, RunGraph],
    alphabet: Alphabet,
    words: Sequence[str],
    beam: int,
    wanted: int = 1,
    constraints: Sequence[Constraint] = (),
    least: float = 0.0,
) -> list[list[Hypothesis]]:
    """Decode words of one length, until each has its `wanted` best outputs or the steps run out.

    A path whose probability falls below `least` is dropped, unless its word would have no output.
    """
    source = alphabet.encode_batch(words)
    memory, keys, state = graphs["encode"]({"source": source})
    # Only some models' steps read the source.
    inputs = encoded = {"source": source, "memory": memory, "keys": keys}
    well_formed = _well_formed(len(alphabet))
    beams = [_Beam(alphabet, word, row, beam, wanted, least) for row, word in enumerate(words)]
    live, words_in_inputs = beams, list(range(len(words)))
    for number in range(3 * len(words[0]) + 12):
        paths, owners, previous, parents, situations = [], [], [], [], []
        for each in live:
            for path in each.paths:
                paths.append(path)
                owners.append(each.word)
                previous.append(path.token)
                parents.append(path.row)
                situations.append(
                    (_IN_MORPHEME if path.letters else 0) | (_MUST_COPY if path.to_copy else 0)
                )
        if not paths:
            break
        if owners != words_in_inputs:
            words_in_inputs = owners
            inputs = {name: array.take(owners, 0) for name, array in encoded.items()}
        probabilities, labels, state = graphs["step"](
            {"previous": np.array(previous), "state": state.take(parents, 0), **inputs}
        )
        probabilities += well_formed.take(situations, 0)
        for constraint in constraints:
            constraint(probabilities, owners, number)
        step = _Step(paths, probabilities, probabilities.argmax(1).tolist(), labels)
        first_row, extended = 0, []
        for each in live:
            first_row = each.extend(step, first_row)
            if each.paths:
                extended.append(each)
        live = extended
    return [each.finished for each in beams]


@functools.cache
def _well_formed(tokens: int) -> Floats:
    """Return, for each situation, what to add to the probabilities to rule out ill-formed outputs.

    No morpheme is empty, and each unknown character is copied once.
    """
    added = np.full(((_IN_MORPHEME | _MUST_COPY) + 1, tokens), _FLOOR, np.float32)
    for situation, row in enumerate(added):
        row[PAD] = _FORBIDDEN
        row[END if situation & _MUST_COPY else UNKNOWN] = _FORBIDDEN
        if not situation & _IN_MORPHEME:
            row[BOUNDARIES] = _FORBIDDEN
            row[END] = _FORBIDDEN
    return added


class _Beam:
    """One word's live paths, and its finished outputs, best first."""

    def __init__(
        self, alphabet: Alphabet, text: str, word: int, width: int, wanted: int, least: float
    ) -> None:
        self.word = word
        self.paths = [_Path(1.0, (), (), "", "".join(alphabet.unknown_in(text)), PAD, word)]
        self.finished: list[Hypothesis] = []
        self._letters = alphabet.letters
        self._width, self._wanted, self._least = width, wanted, least
        # A probability only falls, so a path at or below this can never make the list.
        self._to_beat = 0.0

    def extend(self, step: _Step, first_row: int) -> int:
        """Replace the paths with their best continuations, and return the next word's first row."""
        end_row = first_row + len(self.paths)
        choices = self._best_choices(step, first_row)
        self.paths = []
        # The best choice is followed however unlikely it is, until the word has an output.
        least = self._least if self.finished else 0.0
        for chance, row, token in choices:
            if chance < least or chance <= self._to_beat:
                break
            least = self._least
            path = step.paths[row]
            morphemes, labels = path.morphemes, path.labels
            letters, to_copy = path.letters, path.to_copy
            if token >= _FIRST_LETTER:
                letters += self._letters[token - _FIRST_LETTER]
            elif token == UNKNOWN:
                letters, to_copy = letters + to_copy[0], to_copy[1:]
            else:
                morphemes, letters = (*morphemes, letters), ""
                labels = (*labels, step.labels[row].tolist())
            if token == END:
                self._finish((chance, morphemes, labels))
            else:
                self.paths.append(_Path(chance, morphemes, labels, letters, to_copy, token, row))
        return end_row

    def _best_choices(self, step: _Step, row: int) -> list[_Choice]:
        probabilities, width, least = step.probabilities, self._width, self._least
        choices: list[_Choice] = []
        for path in self.paths:
            so_far, token = path.probability, step.likeliest[row]
            chance = so_far * probabilities.item(row, token)
            choices.append((chance, row, token))
            if width > 1 and so_far - chance >= least:
                for other in (-probabilities[row]).argsort(kind="stable")[1:width].tolist():
                    if (chance := so_far * probabilities.item(row, other)) < least:
                        break
                    choices.append((chance, row, other))
                # Raising the bar early spares a wide beam from weighing every token of every row.
                if len(choices) > 2 * width:
                    _keep_best(choices, width)
                    least = max(least, _probability(choices[-1]))
            row += 1
        if len(choices) > 1:
            _keep_best(choices, width)
        return choices

    def _finish(self, output: Hypothesis) -> None:
        self.finished.append(output)
        self.finished.sort(key=_probability, reverse=True)
        if len(self.finished) >= self._wanted:
            self._to_beat = _probability(self.finished[self._wanted - 1])


def _keep_best(choices: list[_Choice], count: int) -> None:
    choices.sort(key=_probability, reverse=True)
    del choices[count:]
