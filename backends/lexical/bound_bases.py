"""Read a learned word that nobody has judged as a run of Greek bases, as science coins them."""

import functools
from collections.abc import Iterator
from typing import NamedTuple

from unmorph.backends.shared.inventory import Inventory
from unmorph.core.derivation import join
from unmorph.core.tree import Label, Mono, MorphTree

#: The share of such readings whose bases were right, among rare labelled words.
CONFIDENCE = 0.85
_GREEK = "Greek"
_LINK = "o"
_VOWELS = tuple("aeiouy")
_MAX_PIECE = 11
_MAX_LENGTH = 48
_MAX_SUFFIXES = 3
# Short pieces turn up by chance in any word, so only a piece's further letters are evidence.
_CHANCE_LETTERS = 2
_MIN_EVIDENCE = 4


class _Piece(NamedTuple):
    mono: Mono
    start: int
    end: int
    evidence: float


class BoundBaseParser:
    """A word is bases, each perhaps with a prefix and a linking vowel, and then suffixes."""

    def __init__(self, inventory: Inventory) -> None:
        self._inventory = inventory

    def parse(self, word: str) -> MorphTree | None:
        """Return the word's tree, if its pieces are too long to be a chance likeness."""

        @functools.cache
        def best(start: int, previous: Label | None, suffixes: int) -> tuple[_Piece, ...] | None:
            """Return the best reading of the rest of the word."""
            if start == len(word):
                return None if previous == "prefix" else ()
            ways = []
            for label in _may_follow(previous, suffixes):
                for piece in self._pieces(word, start, label):
                    rest = best(piece.end, label, suffixes + (label == "suffix"))
                    if rest is not None:
                        ways.append((piece, *rest))
            return max(ways, key=_evidence, default=None)

        pieces = best(0, None, 0) if len(word) <= _MAX_LENGTH else None
        is_sure = pieces and len(pieces) > 1 and _evidence(pieces) >= _MIN_EVIDENCE
        return self._tree(word, pieces) if pieces and is_sure else None

    def _pieces(self, word: str, start: int, label: Label) -> Iterator[_Piece]:
        for end in range(min(start + _MAX_PIECE, len(word)), start, -1):
            text, rest = word[start:end], word[end:]
            if not _is_plausible(word, start, end, label):
                continue
            # A final e drops before a vowel.
            for form in (text, text + "e") if rest.startswith(_VOWELS) else (text,):
                for entry in self._inventory.homonyms(form, label):
                    mono, size = Mono(form, label, entry), len(text) - _CHANCE_LETTERS
                    if _GREEK in entry.origin:
                        yield _Piece(mono, start, end, size)
                    elif label == "suffix":
                        yield _Piece(mono, start, end, min(size, 0))
                    # A Latin base counts only where it is linked as a Greek one is: radiculopathy.
                    if label == "root" and rest.startswith(_LINK) and len(rest) > 3:
                        yield _Piece(mono, start, end + 1, size + (_GREEK in entry.origin) - 0.5)

    def _tree(self, word: str, pieces: tuple[_Piece, ...]) -> MorphTree:
        """Join each prefix to its base, and the rest from left to right."""
        tree: MorphTree | None = None
        prefix = None
        for piece in pieces:
            mono, start, end, _ = piece
            if mono.label == "prefix":
                prefix = piece
                continue
            form = word if end == len(word) else word[:start] + mono.form
            part: MorphTree = mono
            if prefix:
                start, own = prefix.start, form[prefix.start :]
                part, prefix = self._joined(prefix.mono, mono, own, piece.start - start), None
            tree = self._joined(tree, part, form, start) if tree else part
        assert tree is not None
        return tree

    def _joined(self, left: MorphTree, right: MorphTree, form: str, cut: int) -> MorphTree:
        change = self._inventory.name_change(left.form, right.form, form)
        return join(left, right, form, cut, change)


def _is_plausible(word: str, start: int, end: int, label: Label) -> bool:
    size = end - start
    if label != "root":
        return size > 1 or word[start] in "ay"
    # The my of nephrectomy is no muscle, and two bases never meet without a vowel.
    is_voiced = end == len(word) or not set(word[end - 1 : end + 1]).isdisjoint(_VOWELS)
    return is_voiced and (size > _CHANCE_LETTERS or (size > 1 and end < len(word)))


def _may_follow(previous: Label | None, suffixes: int) -> tuple[Label, ...]:
    if previous == "suffix":
        return ("suffix",) if suffixes < _MAX_SUFFIXES else ()
    if previous == "root":
        return "root", "suffix", "prefix"
    return ("root",) if previous else ("root", "prefix")


def _evidence(pieces: tuple[_Piece, ...]) -> float:
    return sum(piece.evidence for piece in pieces)
