"""Beam search over the network's outputs. A beam of one is greedy decoding.

The bookkeeping is plain Python. Most rows of a step have one likely token, and for a single word
numpy's overhead would cost more than the network does.
"""

import functools
from collections.abc import Mapping, Sequence
from operator import itemgetter
from typing import TypeAlias

import numpy as np

from unmorph.backends.pointer_gen.constraints import Constraint, Floats
from unmorph.backends.shared.neural.alphabet import BOUNDARIES, END, PAD, UNKNOWN, Alphabet
from unmorph.backends.shared.neural.runtime import RunGraph

#: The probability of each label, for each morpheme.
LabelChances: TypeAlias = tuple[list[float], ...]
#: A finished output: its probability, its morphemes, and their labels.
Hypothesis: TypeAlias = tuple[float, tuple[str, ...], LabelChances]
#: An unfinished one. It also has the letters of the morpheme in hand, the unknown characters that
#: are yet to be copied, its last token, the row that gave that token, and its word's number.
_Path: TypeAlias = tuple[float, tuple[str, ...], LabelChances, str, str, int, int, int]
#: A way to go on: its probability, the row of its path, and the next token.
_Choice: TypeAlias = tuple[float, int, int]

# No letter is impossible, or a word could be left with no way to go on.
_FLOOR = 1e-12
_FIRST_LETTER = BOUNDARIES.stop
_probability = itemgetter(0)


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
    beams = _Beams(alphabet, words, beam, wanted, least)
    in_rows = list(range(len(words)))
    for step in range(3 * len(words[0]) + 12):
        if not beams.paths:
            break
        previous, parents, owners, kinds = [], [], [], []
        for _, _, _, letters, unknown, token, row, word in beams.paths:
            previous.append(token)
            parents.append(row)
            owners.append(word)
            kinds.append((2 if unknown else 0) + (1 if letters else 0))
        if owners != in_rows:
            in_rows = owners
            inputs = {name: array.take(owners, 0) for name, array in encoded.items()}
        probabilities, labels, state = graphs["step"](
            {"previous": np.array(previous), "state": state.take(parents, 0), **inputs}
        )
        probabilities += well_formed.take(kinds, 0)
        for constraint in constraints:
            constraint(probabilities, owners, step)
        beams.extend(probabilities, labels)
    return beams.finished


@functools.cache
def _well_formed(tokens: int) -> Floats:
    """Return what to add to a row's probabilities, to make those of ill-formed outputs negative.

    No morpheme is empty, and each unknown character is copied once. The row is 2 if such a
    character is left, plus 1 if the morpheme in hand has a letter.
    """
    added = np.full((4, tokens), _FLOOR, np.float32)
    added[:, PAD] = added[:2, UNKNOWN] = added[::2, BOUNDARIES] = added[[0, 2, 3], END] = -2
    return added


class _Beams:
    """The live paths of some words, each word's together, and the outputs that are finished."""

    def __init__(
        self, alphabet: Alphabet, words: Sequence[str], beam: int, wanted: int, least: float
    ) -> None:
        self._letters, self._beam, self._wanted, self._least = alphabet.letters, beam, wanted, least
        self.paths: list[_Path] = [
            (1.0, (), (), "", "".join(alphabet.unknown_in(word)), PAD, number, number)
            for number, word in enumerate(words)
        ]
        self.finished: list[list[Hypothesis]] = [[] for _ in words]
        # A probability only falls, so a path at or below its word's mark can never pass it.
        self._to_beat = [0.0] * len(words)

    def extend(self, probabilities: Floats, labels: Floats) -> None:
        """Replace each word's paths with the best of their continuations."""
        paths, beam, least = self.paths, self._beam, self._least
        choices: list[_Choice] = []
        self.paths = []
        for row, token in enumerate(probabilities.argmax(1).tolist()):
            path = paths[row]
            so_far, word = path[0], path[-1]
            chance = so_far * probabilities.item(row, token)
            choices.append((chance, row, token))
            if beam > 1 and so_far - chance >= least:
                for other in (-probabilities[row]).argsort(kind="stable")[1:beam].tolist():
                    if (chance := so_far * probabilities.item(row, other)) < least:
                        break
                    choices.append((chance, row, other))
                if len(choices) > 2 * beam:  # a wide beam would else weigh every token of every row
                    _keep_best(choices, beam)
                    least = max(least, choices[-1][0])
            if row + 1 == len(paths) or paths[row + 1][-1] != word:
                self._follow(word, choices, paths, labels)
                choices, least = [], self._least

    def _follow(
        self, word: int, choices: list[_Choice], paths: list[_Path], labels: Floats
    ) -> None:
        """Take the best of a word's choices."""
        if len(choices) > 1:
            _keep_best(choices, self._beam)
        done = self.finished[word]
        least = self._least if done else 0.0
        for chance, row, token in choices:
            if chance < least or chance <= self._to_beat[word]:
                return
            least = self._least
            _, morphemes, labelled, letters, unknown, _, _, _ = paths[row]
            if token >= _FIRST_LETTER:
                letters += self._letters[token - _FIRST_LETTER]
            elif token == UNKNOWN:
                letters, unknown = letters + unknown[0], unknown[1:]
            else:
                morphemes, letters = (*morphemes, letters), ""
                labelled = (*labelled, labels[row].tolist())
            if token != END:
                self.paths.append((chance, morphemes, labelled, letters, unknown, token, row, word))
                continue
            done.append((chance, morphemes, labelled))
            done.sort(key=_probability, reverse=True)
            if len(done) >= self._wanted:
                self._to_beat[word] = done[self._wanted - 1][0]


def _keep_best(choices: list[_Choice], count: int) -> None:
    choices.sort(key=_probability, reverse=True)
    del choices[count:]
