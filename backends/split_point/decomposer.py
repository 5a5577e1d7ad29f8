"""Inference with an exported split-point model."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from unmorph.backends.shared.neural.decomposer import LABELS, NeuralDecomposer, readable_batches
from unmorph.backends.shared.neural.settings import Options
from unmorph.backends.split_point import NAME
from unmorph.backends.split_point.cuts import Edit
from unmorph.core.formats.settings import structure
from unmorph.core.tree import Label
from unmorph.core.types import Analysis

_BATCH_SIZE = 128
# An edit can lengthen a stem, so cutting might otherwise never end.
_MOST_ROUNDS = 16


class _Piece(NamedTuple):
    text: str
    label: Label
    #: Whether the network has yet to be asked about it.
    is_open: bool = False


class SplitPointDecomposer(NeuralDecomposer):
    """Cuts a word in two, restores the left side's spelling, and does the same to the stem."""

    backend = NAME
    graph_names = ("cut",)

    def __init__(self, path: Path, options: Mapping[str, Any]) -> None:
        self._threshold = structure(Options, options, f"{NAME} option").threshold or 0.5
        super().__init__(path, options)
        with self.folder.reading() as manifest:
            self._edits = [Edit(*edit) for edit in manifest.vocabulary["edits"]]

    def read(self, words: Sequence[str], n: int) -> list[list[Analysis]]:
        """Return the one reading that the model has for each word."""
        pieces = [[_Piece(word, "root", is_open=True)] for word in words]
        probabilities = [1.0] * len(words)
        outcomes: dict[str, tuple[list[_Piece], float]] = {}
        unfinished = list(range(len(words)))
        for _ in range(_MOST_ROUNDS):
            texts = {piece.text for at in unfinished for piece in pieces[at] if piece.is_open}
            outcomes |= self._cut(sorted(texts - outcomes.keys()))
            for at in unfinished:
                divided = []
                for piece in pieces[at]:
                    parts, probability = outcomes[piece.text] if piece.is_open else ([piece], 1.0)
                    divided += parts
                    probabilities[at] *= probability
                pieces[at] = divided
            unfinished = [at for at in unfinished if any(piece.is_open for piece in pieces[at])]
            if not unfinished:
                break
        return [
            [Analysis(tuple(p.text for p in each), tuple(p.label for p in each), probability)]
            for each, probability in zip(pieces, probabilities, strict=True)
        ]

    def _cut(self, texts: list[str]) -> dict[str, tuple[list[_Piece], float]]:
        """Return what each text becomes, and the probability of that."""
        outcomes = {text: ([_Piece(text, "root")], float(len(text) == 1)) for text in texts}
        texts = [text for text in texts if len(text) > 1]
        for positions in readable_batches(texts, _BATCH_SIZE):
            batch = [texts[position] for position in positions]
            gate, gaps, labels, edits = self.graphs["cut"](
                {"source": self.alphabet.encode_batch(batch)}
            )
            complex_chances = gate[:, 1].tolist()
            cut_chances = (gaps.max(1) * edits.max(1)).tolist()
            cuts = np.column_stack([gaps.argmax(1), labels.argmax(1), edits.argmax(1)]).tolist()
            for row, text in enumerate(batch):
                if complex_chances[row] > self._threshold:
                    gap, label, edit = cuts[row]
                    parts = self._divide(text, gap + 1, LABELS[label], self._edits[edit])
                    outcomes[text] = parts, complex_chances[row] * cut_chances[row]
                else:
                    outcomes[text] = [_Piece(text, "root")], 1 - complex_chances[row]
        return outcomes

    def _divide(self, text: str, position: int, label: Label, edit: Edit) -> list[_Piece]:
        left, right = edit.apply(text[:position]), text[position:]
        if len(self.alphabet.unknown_in(left + right)) != len(self.alphabet.unknown_in(text)):
            left = text[:position]  # an unknown character is never edited away
        if label == "prefix":
            return [_Piece(left, "prefix"), _Piece(right, "root", is_open=True)]
        return [_Piece(left, "root", is_open=True), _Piece(right, label, is_open=label == "root")]
