"""Where writers put spaces between words, for tagged data that does not say."""

import itertools
import unicodedata
from collections.abc import Iterable, Sequence

import regex

from unmorph.core.tagging import TaggedText

#: Matches a letter of a script that puts no spaces between words.
UNSPACED = r"[\p{Line_Break=SA}\p{Han}\p{Hiragana}\p{Katakana}\p{Tibetan}ー]"

_UNSPACED = regex.compile(UNSPACED)
# Real text has a few headlines and lists with a space after every word: 1% in UD's Thai.
_HEADLINE_SHARE = 0.03
_CLOSING_MARKS = ".,;:!?%…،؛؟।"


def joined(words: Sequence[str], tags: Sequence[str], spaces: Iterable[bool]) -> TaggedText:
    """Write words out as a text. `spaces` tells for each word whether a space follows it."""
    pieces, spans, start = [], [], 0
    for word, is_spaced in zip(words, spaces, strict=True):
        pieces.append(f"{word} " if is_spaced else word)
        spans.append((start, start + len(word)))
        start += len(pieces[-1])
    return TaggedText("".join(pieces).rstrip(" "), tuple(words), tuple(tags), tuple(spans))


def as_people_write(sentences: Sequence[TaggedText]) -> list[TaggedText]:
    """Space anew the sentences whose spaces come from their file's format, not from a writer.

    Spaces between all the words of Chinese would give a tagger the answer, in training and in
    its held-out score, and real text would have none.
    """
    unspaced = {each for each in sentences if _UNSPACED.search(each.text)}
    untrue = {each for each in unspaced if not _runs_together(each)}
    if len(untrue) < _HEADLINE_SHARE * len(unspaced):
        untrue = set()
    if len({gap for each in sentences for gap in _gaps(each)}) == 1:
        untrue |= set(sentences) - unspaced
    return [_respaced(each, each in unspaced) if each in untrue else each for each in sentences]


def _gaps(sentence: TaggedText) -> list[bool]:
    """Tell for each pair of neighbouring words whether a space parts them."""
    return [end < start for (_, end), (start, _) in itertools.pairwise(sentence.spans)]


def _runs_together(sentence: TaggedText) -> bool:
    """Tell whether any two words of an unspaced script touch."""
    return any(
        not is_spaced and _UNSPACED.match(left[-1]) and _UNSPACED.match(right[0])
        for (left, right), is_spaced in zip(
            itertools.pairwise(sentence.words), _gaps(sentence), strict=True
        )
    )


def _respaced(sentence: TaggedText, is_unspaced: bool) -> TaggedText:
    needs_space = _would_merge if is_unspaced else _stand_apart
    spaces = [needs_space(left[-1], right[0]) for left, right in itertools.pairwise(sentence.words)]
    return joined(sentence.words, sentence.tags, [*spaces, False])


def _would_merge(left: str, right: str) -> bool:
    """Even in Chinese, a space parts two Latin words or numbers."""
    return all(each.isalnum() and not _UNSPACED.match(each) for each in (left, right))


def _stand_apart(left: str, right: str) -> bool:
    """In a spaced script, only punctuation clings to a word."""
    opens = unicodedata.category(left) in ("Ps", "Pi")
    closes = unicodedata.category(right) in ("Pe", "Pf") or right in _CLOSING_MARKS
    return not opens and not closes
