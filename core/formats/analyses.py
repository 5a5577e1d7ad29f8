"""Read a user's words with their morphemes: a training file, or overrides."""

import json
import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any, get_args

from rapidfuzz.distance import Indel

from unmorph.core.errors import InputError
from unmorph.core.formats.analysis_rows import (
    Columns,
    find_columns,
    is_analysis,
    is_cut,
    resembles,
    sheet_rows,
    text_rows,
)
from unmorph.core.formats.cells import is_number
from unmorph.core.formats.segmentations import parse_segmentation
from unmorph.core.formats.text import check_size, read_content
from unmorph.core.tree import Label
from unmorph.core.types import Example
from unmorph.core.words import check_word, normalise

#: Each line's number, with a function that reads the line or says what is wrong with it.
_Readers = Iterator[tuple[int, Callable[[], Example]]]

_NAMED_LINES = 10


def read_analyses(
    path: Path, report: Callable[[str], object] = lambda note: None
) -> list[tuple[int, Example]]:
    """Return each entry after its line's number, or refuse the file and name its bad lines.

    `report` is told of a row that was taken for the header.
    """
    entries, problems = [], []
    for number, read in _readers(path, report):
        try:
            entries.append((number, read()))
        except InputError as error:
            problems.append(f"  line {number}: {error}")
    if len(problems) > _NAMED_LINES:
        problems[_NAMED_LINES:] = [f"  and {len(problems) - _NAMED_LINES:,} more"]
    if problems:
        raise InputError("\n".join([f"{path} has lines that cannot be read:", *problems]))
    return entries


def no_analyses(path: Path) -> InputError:
    """Word the refusal of a file that holds something else, such as a list of words."""
    return InputError(
        f"{path} has no words with their morphemes. Each line should have a word, a tab and "
        "its analysis, such as: unkind<TAB>un+kind"
    )


def _readers(path: Path, report: Callable[[str], object]) -> _Readers:
    check_size(path)
    content = read_content(path)
    if isinstance(content, bytes):
        rows = sheet_rows(content, str(path))
    else:
        lines = list(content)
        if re.match(r'\s*\{\s*"', next(filter(str.strip, lines), "")):
            for number, line in enumerate(lines, 1):
                if line.strip():
                    yield number, partial(_from_json, line)
            return
        rows = text_rows(lines, str(path))
    columns = find_columns(rows, str(path))
    is_word_list = columns.word is None and not any(is_cut("".join(cells)) for _, cells in rows)
    if rows and is_word_list and rows[-1][0] > columns.header_line:
        raise no_analyses(path)
    if columns.header_line:
        report(f"{path}: line {columns.header_line} is the header")
    for number, cells in rows:
        if number > columns.header_line:
            yield number, partial(_from_cells, cells, columns)


def _from_json(line: str) -> Example:
    try:
        record = json.loads(line)
    except (ValueError, RecursionError) as error:
        raise InputError(f"not JSON: {error}") from error
    match record:
        case {"word": str(word), "morphemes": str(analysis)}:
            return _example(word, analysis)
        case {"word": str(word), "morphemes": [*parts]} if all(isinstance(p, str) for p in parts):
            return _checked(word, parts, record.get("labels"))
    raise InputError('expected {"word": "unkind", "morphemes": ["un", "kind"]}')


def _from_cells(cells: list[str], columns: Columns) -> Example:
    def cell(at: int | None) -> str:
        return cells[at] if at is not None and at < len(cells) else ""

    word = None if columns.word is None else cell(columns.word)
    example = _example(word, cell(columns.analysis), cell(columns.labels))
    others = {at: text for at, text in enumerate(cells) if text and at not in columns.known}
    # Morphemes in columns of their own would otherwise be read as a root and some notes.
    if others and len(example.morphemes) == 1:
        root, rest = example.morphemes[0], "".join(others.values()).lower()
        if Indel.distance(example.word, root + rest) < Indel.distance(example.word, root):
            raise InputError("join morphemes with +, in one cell, as in teach+er")
    for at, text in others.items():
        if text != cell(columns.analysis) and is_analysis(text, example.word):
            place = "the third column" if at == 2 else f"column {at + 1}"
            raise InputError(
                f"{place} has another analysis, {text!r:.80}. Keep only the column that you mean."
            )
    return example


def _example(word: str | None, analysis: str, labels: str = "") -> Example:
    if not analysis:
        raise InputError(
            f"expected a word and its analysis, such as teacher<TAB>teach+er, but {word!r:.80} "
            "has no analysis. A word without parts is its own."
        )
    if is_number(analysis) and analysis != word:
        raise InputError(f"expected the morphemes of {word!r:.80}, not the number {analysis}")
    morphemes, marked = parse_segmentation(normalise(analysis), normalise(word or ""))
    if word and word.count("+") > analysis.count("+") and resembles(word, analysis):
        raise InputError(f"the word must come before its analysis, not {word!r:.80}")
    spelt = "".join(morphemes) if word is None else word
    return _checked(spelt, morphemes, labels.split("+") if labels else marked)


def _checked(word: str, morphemes: Sequence[str], labels: Any) -> Example:
    for text in (word, "".join(morphemes)):
        check_word(text)
    word, *parts = (normalise(text).strip() for text in (word, *morphemes))
    if not (word and parts and all(parts)):
        raise InputError("the word or one of its morphemes is empty")
    if labels is None:
        return Example(word, tuple(parts))
    known = get_args(Label)
    is_list = isinstance(labels, list | tuple) and len(labels) == len(parts)
    if not (is_list and all(label in known for label in labels) and "root" in labels):
        raise InputError(
            f"{word!r:.80} needs a root, and a label for each morpheme: {', '.join(known)}"
        )
    return Example(word, tuple(parts), tuple(labels))
