"""Find the words of running text, and count their roots and affixes."""

import functools
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from unmorph.core.errors import InputError
from unmorph.core.tree import Label, leaves
from unmorph.core.types import Decomposition
from unmorph.core.words import INVISIBLE, JOINERS, check_word, has_letters

_WORDS = r"""
    (?: (?: https?:// | www\. ) \S+ | [\w.+-]{1,64}+ @ [\w-]+ \. [\w.-]+ ) (*SKIP) (*FAIL)
  | (?: \p{L} \. ){2,12} (?! \p{L} )                              # U.S., e.g.
  | (?<= \w\ ) ['’] (?i: s | re | ve | ll | d | m ) \b (?! ['’] )   # cut off by a tokenizer
  | [\p{L}\p{N}] [\p{L}\p{N}\p{M}]*+
    (?: (?: [-'’‐‑] | [UNSEEN]++ ) [\p{L}\p{N}\p{M}]++ )*+
"""
# A zero-width space parts words, but no other invisible character does.
_UNSEEN = (INVISIBLE + JOINERS).replace("\u200b", "")


class Token(NamedTuple):
    """A word, with its line and its offsets in characters."""

    line: int
    start: int
    end: int
    word: str


@functools.cache
def _pattern() -> Any:
    import regex

    return regex.compile(_WORDS.replace("UNSEEN", _UNSEEN), regex.VERBOSE)


def find_words(text: str, line: int = 1, offset: int = 0) -> Iterator[Token]:
    """Yield the words of a text. Contractions and hyphenated words are kept whole.

    Numbers, punctuation and web and mail addresses are not words.
    """
    for match in _pattern().finditer(text):
        if has_letters(word := match[0]):
            start, end = match.span()
            yield Token(line, offset + start, offset + end, word)


def document_words(lines: Iterable[str], name: str) -> Iterator[Token]:
    """Yield the words of lines that have their endings, with offsets into the whole document."""
    offset = 0
    for number, line in enumerate(lines, 1):
        yield from _checked(find_words(line, number, offset), name)
        offset += len(line)


def cell_words(cells: Iterable[tuple[int, str]], name: str) -> Iterator[Token]:
    """Yield the words of numbered cells, with offsets into each cell."""
    for number, text in cells:
        yield from _checked(find_words(text, number), name)


def _checked(tokens: Iterable[Token], name: str) -> Iterator[Token]:
    for token in tokens:
        try:
            check_word(token.word)
        except InputError as error:
            raise InputError(f"{name}, line {token.line}: {error}") from None
        yield token


class Counted(NamedTuple):
    """A morpheme as it is counted. The variants of an entry count as its first."""

    label: Label
    morpheme: str
    #: The entry's name, which tells homonyms apart. A free root has none.
    entry: str


def count_morphemes(results: Sequence[Decomposition]) -> Counter[Counted]:
    """Count the morphemes of some results."""
    # Backends return the same object for a word that repeats.
    distinct = {id(result): result for result in results}
    counts: Counter[Counted] = Counter()
    for key, count in Counter(map(id, results)).items():
        for mono in leaves(distinct[key].tree):
            entry = mono.entry
            names = (entry.variants[0], entry.name) if entry else (mono.morpheme, "")
            counts[Counted(mono.label, *names)] += count
    return counts
