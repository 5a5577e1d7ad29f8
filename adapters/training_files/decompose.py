"""Read a user's own words and their morphemes, and hold some out."""

import hashlib
from pathlib import Path

import attrs

from unmorph.adapters.cli.flags import report
from unmorph.core.formats.analyses import no_analyses, read_analyses
from unmorph.core.formats.analysis_rows import resembles
from unmorph.core.tree import Label
from unmorph.core.types import Example

_DEV_SHARE = 10
_MAX_DEV = 10_000


def read_splits(path: Path) -> dict[str, list[Example]]:
    """Return "train" and "dev". Dev is a tenth of the words, chosen by hash and not by order."""
    examples = read_examples(path)
    words = sorted({example.word for example in examples}, key=_hash)
    held_out = set(words[: min(len(words) // _DEV_SHARE, _MAX_DEV)])
    return {
        "train": [example for example in examples if example.word not in held_out],
        "dev": [example for example in examples if example.word in held_out],
    }


def _hash(word: str) -> bytes:
    return hashlib.sha256(word.encode(errors="replace")).digest()


def read_examples(path: Path) -> list[Example]:
    """Read the distinct examples of a file, or refuse it and name its bad lines."""
    examples = [example for _, example in read_analyses(path, report)]
    split = [example for example in examples if len(example.morphemes) > 1]
    if not split or 2 * sum(resembles(e.word, "".join(e.morphemes)) for e in split) < len(split):
        raise no_analyses(path)
    if 2 * sum(example.labels is not None for example in split) > len(split):
        # Where boundaries are labelled, a plain one joins two roots.
        root: tuple[Label, ...] = ("root",)
        examples = [attrs.evolve(e, labels=e.labels or root * len(e.morphemes)) for e in examples]
    return list(dict.fromkeys(examples))
