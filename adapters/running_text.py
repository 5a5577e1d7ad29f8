"""Find the words of running text, and count their roots and affixes."""

import functools
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from unmorph.core.errors import InputError
from unmorph.core.types import Decomposition
from unmorph.core.words import check_word, has_letters

_WORDS = r"""
    (?: (?: https?:// | www\. ) \S+ | [\w.+-]{1,64}+ @ [\w-]+ \. [\w.-]+ ) (*SKIP) (*FAIL)
  | (?: \p{L} \. ){2,12} (?! \p{L} )                              # U.S., e.g.
  | (?<= \w\ ) ['’] (?i: s | re | ve | ll | d | m ) \b (?! ['’] )   # cut off by a tokenizer
  | [\p{L}\p{N}] [\p{L}\p{N}\p{M}]*+
    (?: [-'’‐‑\u00ad\u200c\u200d] [\p{L}\p{N}\p{M}]++ )*+
"""


class Token(NamedTuple):
    """A word, with its line and its offsets in characters."""

    line: int
    start: int
    end: int
    word: str
    #: Whether it has a capital that the start of a sentence does not explain.
    may_be_name: bool


@functools.cache
def _pattern() -> Any:
    import regex

    return regex.compile(_WORDS, regex.VERBOSE)


def find_words(text: str, line: int = 1, offset: int = 0) -> Iterator[Token]:
    """Yield the words of a text. Contractions and hyphenated words are kept whole.

    Numbers, punctuation and web and mail addresses are not words.
    """
    for match in _pattern().finditer(text):
        if has_letters(word := match[0]):
            start, end = match.span()
            before = text[max(start - 4, 0) : start].rstrip()[-1:] if word.istitle() else ""
            yield Token(line, offset + start, offset + end, word, before.isalnum() or before == ",")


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


def count_morphemes(results: Iterable[Decomposition]) -> Counter[tuple[str, str]]:
    """Count each pair of a label and a morpheme."""
    return Counter(
        pair for result in results for pair in zip(result.labels, result.morphemes, strict=True)
    )
