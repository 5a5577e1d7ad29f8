"""Facts about English, from outside MorphyNet, by which its rows are judged."""

import json
import lzma
from collections.abc import Mapping
from pathlib import Path

from attrs import frozen

#: Written by `bench build morphynet-evidence`.
SNAPSHOT = Path(__file__).with_name("evidence.json.xz")


@frozen
class Evidence:
    """Word lists, frequencies and inflection tables."""

    #: CMUdict's words.
    dictionary: frozenset[str]
    #: LemmInflect's slots for each lemma and form: ("go", "went") has "past".
    inflections: Mapping[tuple[str, str], list[str]]
    #: The words that LemmInflect lists as their own lemma.
    headwords: frozenset[str]
    #: wordfreq's log10 of occurrences in a billion words.
    frequencies: Mapping[str, float]
    #: For common words, the similar words that WordNet ties to their commonest sense.
    commonest_sense: Mapping[str, list[str]]

    def inflects(self, lemma: str, form: str) -> bool:
        """Tell whether LemmInflect lists the form under the lemma."""
        return (lemma, form) in self.inflections

    def zipf(self, word: str) -> float:
        """Return a word's frequency, which is 0 for a word too rare to be listed."""
        return self.frequencies.get(word, 0.0)


def load_evidence() -> Evidence:
    """Read the snapshot that ships in the package."""
    snapshot = json.loads(lzma.decompress(SNAPSHOT.read_bytes()))
    inflections: dict[tuple[str, str], list[str]] = {}
    for lemma, form, slot in snapshot["inflections"]:
        inflections.setdefault((lemma, form), []).append(slot)
    return Evidence(
        frozenset(snapshot["dictionary"]),
        inflections,
        frozenset(snapshot["headwords"]),
        snapshot["zipf"],
        snapshot["commonest_sense"],
    )
