"""What a data set knows of its language beside the gold."""

from collections.abc import Collection, Mapping, Sequence

from attrs import field, frozen

from unmorph.core.passages import GoldWord
from unmorph.core.types import Example


@frozen(kw_only=True)
class TrainingResources:
    """Knowledge that a backend may train with. It takes what it has a use for."""

    #: Each word's Zipf frequency: log10 of its uses in a billion words.
    frequencies: Mapping[str, float] = field(factory=dict)
    #: Plain lists by name. NOUN, VERB, ADJ and ADV give parts of speech.
    word_lists: Mapping[str, Collection[str]] = field(factory=dict)
    #: Where the frequencies and lists came from, for a score's signature.
    sources: str = "none"
    #: Training words from a second source, which the lexicon does not answer for.
    background: Collection[str] = frozenset()
    #: Whether a capital in the data marks a name.
    capitals_mark_names: bool = False
    #: Dictionary words with their roots.
    dictionary: Sequence[GoldWord] = ()
    #: Examples for a network beside the gold: a teacher's answers, made-up words, or repeats.
    extra_examples: Sequence[Example] = ()
