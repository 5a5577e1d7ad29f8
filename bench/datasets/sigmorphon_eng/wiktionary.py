"""Wiktionary's analyses from the morphemepiece lookup, brought to the SIGMORPHON task's depth.

The task's gold follows MorphyNet wherever that has a step. The lookup adds what MorphyNet lacks,
chiefly compounds and combining forms. Each rule was chosen by agreement with the training gold.
"""

from collections.abc import Collection, Iterable, Mapping
from itertools import takewhile
from pathlib import Path
from typing import TypeAlias

from unmorph.bench.dataset import SourceFile
from unmorph.core.formats.text import read_whole
from unmorph.core.tree import Label
from unmorph.core.types import Example
from unmorph.core.words import normalise

#: Upstream is an R object, so nothing fetches this table. docs/bench.md says how to write it.
LOOKUP = SourceFile("wiktionary/morphemepiece-lookup.tsv.gz", url="", checksum="")
_ENDINGS = ("s", "ed", "ing", "est")

_Pieces: TypeAlias = list[tuple[str, Label]]


def read_lookup(path: Path, without: Collection[str]) -> dict[str, _Pieces]:
    """Read the complex words. `un##` is a prefix, `##ly` a suffix, and `##` joins two roots."""
    lookup = {}
    for line in read_whole(path):
        word, _, analysis = normalise(line).partition("\t")
        pieces = [_piece(text) for text in analysis.split() if text != "##"]
        if word not in without and len(pieces) > 1:
            if pieces[-1][1] == "suffix" and pieces[-1][0] in _ENDINGS:
                pieces[-1] = pieces[-1][0], "inflection"
            lookup[word] = _with_root(pieces)
    return lookup


def extended(morphynet: Iterable[Example], lookup: Mapping[str, _Pieces]) -> list[Example]:
    """Return MorphyNet's words with the lookup's further cuts, then the lookup's other words."""
    chains = {e.word: list(zip(e.morphemes, e.labels or (), strict=True)) for e in morphynet}

    def derived(pieces: _Pieces) -> _Pieces:
        deeper = []
        for morpheme, label in pieces:
            chain = chains.get(morpheme) if label == "root" else None
            deeper += chain if chain and chain[-1][1] != "inflection" else [(morpheme, label)]
        return deeper

    def merged(word: str) -> _Pieces:
        if word not in chains:
            return derived(lookup[word])
        chain, other = chains[word], lookup.get(word, [])
        start = _shared(chain, other)
        end = _shared(chain[start:][::-1], other[start:][::-1])
        before, after = chain[:start], chain[len(chain) - end :]
        own, parts = chain[start : len(chain) - end], other[start : len(other) - end]
        is_one_root = [label for _, label in own] == ["root"]
        if is_one_root and len(parts) > 1 and _task_splits(parts, before + after):
            return before + _with_root(derived(parts)) + after
        return chain

    return [
        Example(word, *zip(*merged(word), strict=True))  # type: ignore[arg-type]
        for word in {**chains, **lookup}
    ]


def _task_splits(parts: _Pieces, affixes: _Pieces) -> bool:
    """Tell whether the task's gold usually cuts a root of MorphyNet into these parts."""
    is_derived = any(label != "inflection" for _, label in affixes)
    if sum(label == "root" for _, label in parts) > 1:
        return not is_derived  # sign+board+s, but signboard+ing
    if parts[-1][0] in _ENDINGS:
        return is_derived or not affixes  # drift+ing+ly, but signaling+s
    return parts[0][1] == "prefix" or not affixes


def _piece(text: str) -> tuple[str, Label]:
    label: Label = "prefix" if text.endswith("#") else "suffix" if text[0] == "#" else "root"
    return text.strip("#"), label


def _with_root(pieces: _Pieces) -> _Pieces:
    """Where a word is all affixes, as thermo+meter is, call the one after the prefixes its root."""
    labels = [label for _, label in pieces]
    if "root" in labels:
        return pieces
    at = min(labels.count("prefix"), len(labels) - 1 - (labels[-1] == "inflection"))
    return [*pieces[:at], (pieces[at][0], "root"), *pieces[at + 1 :]]


def _shared(first: _Pieces, second: _Pieces) -> int:
    """Count the morphemes that both begin with."""
    pairs = zip(first, second, strict=False)
    return len(list(takewhile(lambda pair: pair[0][0] == pair[1][0], pairs)))
