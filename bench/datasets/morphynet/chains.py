"""Chain single steps into a word's whole analysis."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from unmorph.bench.datasets.morphynet.evidence import Evidence
from unmorph.bench.datasets.morphynet.rows import Step
from unmorph.bench.datasets.morphynet.spelling import respelling
from unmorph.core.tree import Label


class Chain(NamedTuple):
    """A word's morphemes and their labels."""

    morphemes: tuple[str, ...]
    labels: tuple[Label, ...]


class Chainer:
    """Finds each word's deepest analysis, with the two repairs that need a whole chain."""

    def __init__(self, steps: Iterable[Step], evidence: Evidence) -> None:
        self._evidence = evidence
        self._steps: dict[str, list[Step]] = defaultdict(list)
        for step in sorted(steps):
            self._steps[step.target].append(step)
        self._prefixes = {
            step.affix for group in self._steps.values() for step in group if step.label == "prefix"
        }
        self._chains: dict[str, Chain] = {}
        self._open: set[str] = set()
        #: How many rows each of the two repairs changed.
        self.changed = Counter({"swallowed_suffixes": 0, "hyphens": 0})

    def chain(self, word: str) -> Chain:
        """Return the deepest analysis. Ties go to an inflection, then to the commoner source."""
        if word not in self._chains:
            self._open.add(word)
            # A step back to a word that is being analysed would be a cycle.
            steps = [step for step in self._steps.get(word, ()) if step.source not in self._open]
            ranked = [(self._extend(step), step) for step in steps]
            best = max(ranked, key=self._preference)[0] if ranked else Chain((word,), ("root",))
            self._chains[word] = self._split_at_hyphens(word) if "-" in word else best
            self._open.remove(word)
        return self._chains[word]

    def _preference(self, candidate: tuple[Chain, Step]) -> tuple[int, bool, float]:
        chain, step = candidate
        return len(chain.morphemes), step.label == "inflection", self._evidence.zipf(step.source)

    def _extend(self, step: Step) -> Chain:
        morphemes, labels = self.chain(step.source)
        if step.label == "prefix":
            return Chain((step.affix, *morphemes), ("prefix", *labels))
        if labels[-1] != "root" and _swallows(step, morphemes[-1]):
            self.changed["swallowed_suffixes"] += 1
            morphemes, labels = morphemes[:-1], labels[:-1]
        return Chain((*morphemes, step.affix), (*labels, step.label))

    def _split_at_hyphens(self, word: str) -> Chain:
        """Analyse each side of a hyphen: well-meaning is well+mean+ing."""
        self.changed["hyphens"] += 1
        *first, last = word.split("-")
        chains = [
            Chain((part,), ("prefix",)) if part in self._prefixes else self.chain(part)
            for part in first
        ] + [self.chain(last)]
        return Chain(
            tuple(morpheme for chain in chains for morpheme in chain.morphemes),
            tuple(label for chain in chains for label in chain.labels),
        )


def _swallows(step: Step, suffix: str) -> bool:
    """Tell whether the step leaves nothing of its source's suffix, as running does of runner's."""
    if step.label == "inflection":
        return False
    _, removed, added = respelling(step)
    return removed.endswith(suffix) and not (removed == "y" and added.startswith(("i", "e")))
