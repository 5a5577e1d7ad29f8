"""Read tagged sentences from CoNLL-U, or from lines of word/tag tokens."""

import itertools
import re
from collections.abc import Iterable, Iterator
from typing import TypeAlias

from unmorph.core.errors import InputError
from unmorph.core.tagging import TaggedText

#: A word, its tag, and whether a space follows it.
_Token: TypeAlias = tuple[str, str, bool]
_NumberedLines: TypeAlias = Iterable[tuple[int, str]]

_CONLLU_COLUMNS = 10
_CONLLU_ROW = re.compile(r"\d+([-.]\d+)?\t")
# A bar joins the tagged parts of a compound, as in a/n|b/n. Elsewhere it is part of a word.
_COMPOUND_PART = re.compile(r"(.+?/[^/|]+)(?:\||$)|(.+)")


def parse_sentences(lines: Iterable[str], name: str) -> list[TaggedText]:
    """Read either format, as the first line of data shows. `name` is for messages."""
    numbered = [(number, line.strip()) for number, line in enumerate(lines, 1)]
    first = next((line for _, line in numbered if line and not line.startswith("#")), "")
    read = _conllu if _CONLLU_ROW.match(first) else _word_tag_lines
    sentences = [_sentence(tokens) for tokens in read(numbered, name) if tokens]
    if not sentences:
        raise InputError(f"{name} has no tagged sentences")
    return sentences


def _sentence(tokens: list[_Token]) -> TaggedText:
    words, tags, _ = zip(*tokens, strict=True)
    pieces = [word + " " * spaced for word, _, spaced in tokens]
    starts = itertools.accumulate(map(len, pieces), initial=0)
    spans = tuple((start, start + len(word)) for word, start in zip(words, starts, strict=False))
    return TaggedText("".join(pieces).rstrip(" "), words, tags, spans)


def _word_tag_lines(lines: _NumberedLines, name: str) -> Iterator[list[_Token]]:
    for number, line in lines:
        if line.startswith("# "):
            continue
        tokens = []
        for compound in line.split():
            for part in _COMPOUND_PART.finditer(compound):
                word, _, tag = (part[1] or part[2]).rpartition("/")
                if not word or not tag:
                    raise InputError(
                        f"{name}, line {number}: {compound[:40]!r} is not word/tag. "
                        "Give one sentence a line as word/tag tokens, or give CoNLL-U."
                    )
                tokens.append((word, tag, False))
        yield tokens


def _conllu(lines: _NumberedLines, name: str) -> Iterator[list[_Token]]:
    tokens: list[_Token] = []
    ranges: list[list[str]] = []
    for number, line in lines:
        if not line:
            yield _respaced(tokens, ranges)
            tokens, ranges = [], []
        elif not line.startswith("#"):
            cells = [cell.strip() for cell in line.split("\t")]
            if len(cells) != _CONLLU_COLUMNS or not _CONLLU_ROW.match(line) or not all(cells):
                raise InputError(
                    f"{name}, line {number}: a CoNLL-U row has {_CONLLU_COLUMNS} columns with "
                    "tabs between them, a number in the first, and _ in any that is empty"
                )
            if "-" in cells[0]:
                ranges.append(cells)
            if not cells[0].isdecimal():
                continue  # a range or an empty node
            tag = cells[3] if cells[3] != "_" else cells[4]
            if tag == "_":
                raise InputError(f"{name}, line {number}: {cells[1]!r} has no UPOS or XPOS tag")
            tokens.append((cells[1], tag, _is_spaced(cells)))
    yield _respaced(tokens, ranges)


def _is_spaced(cells: list[str]) -> bool:
    return "SpaceAfter=No" not in cells[9].split("|")


def _respaced(tokens: list[_Token], ranges: list[list[str]]) -> list[_Token]:
    """Space each multiword token by its own row, and join its words if they spell it."""
    for cells in ranges:
        first, last = map(int, cells[0].split("-"))
        covered = tokens[first - 1 : last]
        is_spelt = "".join(word for word, _, _ in covered) == cells[1]
        tokens[first - 1 : last] = [
            (word, tag, _is_spaced(cells) if number == last else not is_spelt)
            for number, (word, tag, _) in enumerate(covered, first)
        ]
    return tokens
