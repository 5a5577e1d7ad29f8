"""Tell which words of running text may be names: Bill Gates has nothing to do with a gate."""

import re
from collections import deque
from collections.abc import Iterator

from unmorph.adapters.running_text import Token
from unmorph.adapters.tables.text_source import TextSource

_SENTENCE_END = re.compile(r"[!?…]|\.(?!\w)|\n\s*\n")
#: A full stop after a capitalised word of up to this length may be a title's: Dr., Prof.
_LONGEST_TITLE = 4


def words_and_names(source: TextSource) -> Iterator[tuple[Token, bool]]:
    """Yield each word, and whether it has a capital that no start of a sentence explains.

    A sentence runs on over a line break, but not from one cell into the next. A word that was
    met as a name is still one where it starts a sentence.
    """
    unread: deque[tuple[int, str]] = deque()

    def noted() -> Iterator[tuple[int, str]]:
        for numbered in source.texts:
            unread.append(numbered)
            yield numbered

    names: set[str] = set()
    text, offset, previous, gap_start = "", 0, "", 0
    for token in source._replace(texts=noted()).words():
        gap = ""
        while unread:
            if source.is_document:
                gap += text[gap_start:]
                offset += len(text)
            else:
                previous = ""
            (_, text), gap_start = unread.popleft(), 0
        word = token.word
        is_capitalised = word[0].isupper() and not word.isupper()
        if is_capitalised and not _starts_sentence(
            previous, gap + text[gap_start : token.start - offset]
        ):
            names.add(word)
        yield token, word in names
        previous, gap_start = word, token.end - offset


def _starts_sentence(previous: str, gap: str) -> bool:
    if previous.istitle() and len(previous) <= _LONGEST_TITLE:
        gap = gap.removeprefix(".")
    return not previous or bool(_SENTENCE_END.search(gap))
