"""Words that are a root woven through a pattern, and the way back from parts to word."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Protocol, runtime_checkable

from attrs import field, frozen

from unmorph.core.protocols import ContextDecomposer, RankingDecomposer
from unmorph.core.types import Decomposition


@frozen
class PatternDecomposition(Decomposition):
    """A decomposition that also holds the five things from which a `Realizer` writes the word."""

    #: Clitics, joined by "+".
    prefix: str = ""
    #: The root's letters. Where `wazn` is empty, the stem as it is written.
    base: str = ""
    wazn: str = ""
    #: A noun's endings and any attached pronouns, joined by "+". A verb's person is a feature.
    suffix: str = ""
    features: Mapping[str, str] = field(factory=dict, hash=False)
    #: noun, verb, particle, pronoun, name, loan, or "unknown" for a word without an analysis.
    word_class: str = "unknown"
    #: The number of a verb's form, also on its participles and verbal noun.
    verb_form: str = ""
    #: What the pattern makes, where it settles that: "broken plural", "verbal noun"...
    role: str = ""
    vocalised: str = ""
    #: The chance that the root is right, whatever the rest may be.
    root_confidence: float = 0.0


@runtime_checkable
class Realizer(Protocol):
    """Writes a word from its parts."""

    def realize(
        self,
        root: str,
        wazn: str,
        *,
        prefix: str = "",
        suffix: str = "",
        features: Mapping[str, str] | None = None,
        vocalised: bool = True,
    ) -> str:
        """Return the word. With an empty `wazn`, `root` is the stem of a word without a pattern."""


@runtime_checkable
class PatternAnalyser(RankingDecomposer, ContextDecomposer, Realizer, Protocol):
    """Takes words apart into a root, a pattern and affixes, and writes them back."""

    @property
    def root_inventory(self) -> Sequence[str]:
        """Every root that an analysis with a pattern can have."""

    def decompose(self, word: str) -> PatternDecomposition:
        """Return the best analysis of one word."""

    def decompose_many(self, words: Iterable[str]) -> list[PatternDecomposition]:
        """Return one result for each input, in order."""

    def decompose_in_context(self, words: Iterable[str]) -> list[PatternDecomposition]:
        """Return one result for each token of a sentence, in order."""

    def n_best(self, word: str, n: int) -> list[PatternDecomposition]:
        """Return up to `n` distinct analyses, best first."""

    def patterns(self) -> list[dict[str, str]]:
        """Describe each wazn that `realize` takes."""
