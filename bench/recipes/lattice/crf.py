"""A python-crfsuite baseline for `lattice`: one label for each cluster, joining place and tag."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import pycrfsuite

from unmorph.backends.lattice.clusters import cut
from unmorph.core.tagging import TaggedText

_SETTINGS = {"c1": 0.05, "c2": 0.01, "max_iterations": 100}
#: Stretches of a window of five clusters: each one, each pair, and the middle three.
_RUNS = (*((at, at + 1) for at in range(5)), *((at, at + 2) for at in range(4)), (1, 4))


def _clusters(text: str) -> tuple[list[str], list[int]]:
    clusters, starts, offset = [], [], 0
    for piece in cut(text):
        if not piece.isspace():
            clusters.append(piece)
            starts.append(offset)
        offset += len(piece)
    return clusters, starts


def _features(text: str, clusters: list[str], starts: list[int]) -> list[list[str]]:
    padded = ["<", "<", *clusters, ">", ">"]
    features = []
    for place, (cluster, start) in enumerate(zip(clusters, starts, strict=True)):
        window = padded[place : place + 5]
        runs = [f"{first}-{last} {' '.join(window[first:last])}" for first, last in _RUNS]
        shape = cluster[0].isdigit(), cluster.isascii(), cluster[0].isalpha()
        features.append([*runs, f"{shape} {text[start - 1] == ' '}"])
    return features


def train(sentences: Sequence[TaggedText], path: Path) -> None:
    """Fit the model with L-BFGS, on labels that mark a word's beginning and its inside."""
    trainer = pycrfsuite.Trainer(params=_SETTINGS, verbose=False)
    for sentence in sentences:
        clusters, starts = _clusters(sentence.text)
        labels = {
            offset: ("B" if offset == start else "I") + tag
            for (start, end), tag in zip(sentence.spans, sentence.tags, strict=True)
            for offset in range(start, end)
        }
        features = _features(sentence.text, clusters, starts)
        trainer.append(features, [labels[start] for start in starts])
    trainer.train(str(path))


class CrfTagger:
    """Follows the `Tagger` protocol, so that the harness can score it."""

    def __init__(self, path: Path) -> None:
        self._tagger = pycrfsuite.Tagger()
        self._tagger.open(str(path))

    def tag(self, text: str) -> TaggedText:
        """Label the clusters, and join them into words."""
        clusters, starts = _clusters(text)
        labels = self._tagger.tag(_features(text, clusters, starts))
        spans: list[tuple[int, int]] = []
        tags = []
        for cluster, start, label in zip(clusters, starts, labels, strict=True):
            if label[0] == "I" and spans and spans[-1][1] == start:
                spans[-1] = spans[-1][0], start + len(cluster)
            else:
                spans.append((start, start + len(cluster)))
                tags.append(label[1:])
        return TaggedText(text, tuple(text[a:b] for a, b in spans), tuple(tags), tuple(spans))

    def tag_many(self, texts: Iterable[str]) -> list[TaggedText]:
        """Tag each text in turn."""
        return [self.tag(text) for text in texts]
