"""The file format and the official score of the SIGMORPHON 2022 segmentation task."""

from collections.abc import Sequence
from pathlib import Path

from rapidfuzz.distance import LCSseq, Levenshtein

from unmorph.core.errors import InputError
from unmorph.core.formats.sigmorphon import parse_sigmorphon
from unmorph.core.formats.text import read_whole
from unmorph.core.metrics import Morphemes
from unmorph.core.types import Example

_ASPECTS = ("inflected", "derived", "compound")


def _kind(category: str) -> str:
    """Spell out the task's three digits."""
    aspects = [aspect for aspect, digit in zip(_ASPECTS, category, strict=False) if digit == "1"]
    return "+".join(aspects) or ("root-only" if category else "")


def read_examples(path: Path) -> list[Example]:
    """Read a file of gold or predicted segmentations, which may be gzipped."""
    examples = []
    for number, line in enumerate(read_whole(path), 1):
        if line.strip():
            word, *rest = line.split("\t")
            if not rest:
                raise InputError(f"{path}, line {number}: expected a word, a tab and morphemes")
            kind = _kind(rest[1].strip()) if len(rest) > 1 else ""
            examples.append(Example(word, parse_sigmorphon(rest[0]), kind=kind))
    return examples


def official_units(morphemes: Morphemes) -> list[str]:
    """Return what the official scorer counts: it takes a space for a boundary too."""
    return "|".join(morphemes).replace(" ", "|").split("|")


def overlap(gold: Example, predicted: Morphemes) -> tuple[int, int, int]:
    """Count one word's shared, gold and predicted morphemes."""
    expected, found = official_units(gold.morphemes), official_units(predicted)
    return LCSseq.similarity(expected, found), len(expected), len(found)


def official_score(gold: Sequence[Example], predicted: Sequence[Morphemes]) -> dict[str, float]:
    """Return precision, recall, F1 and exact match as fractions, and the mean edit distance."""
    pairs = list(zip(gold, predicted, strict=True))
    shared, expected, found = map(sum, zip(*(overlap(*pair) for pair in pairs), strict=True))
    distances = [
        Levenshtein.distance("|".join(official_units(a.morphemes)), "|".join(official_units(b)))
        for a, b in pairs
    ]
    return {
        "precision": shared / found,
        "recall": shared / expected,
        "f1": 2 * shared / (expected + found),
        "exact_match": distances.count(0) / len(pairs),
        "distance": sum(distances) / len(pairs),
    }
