"""Read a user's own words and their morphemes, and hold some out."""

import hashlib
import json
import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any, get_args

import attrs
from rapidfuzz.distance import Indel

from unmorph.adapters.tables.rows import DELIMITERS, SPREADSHEETS, read_rows
from unmorph.adapters.tables.word_table import WORD_HEADINGS
from unmorph.adapters.training_files.segmentations import parse_segmentation
from unmorph.core.errors import InputError
from unmorph.core.formats.cells import cell_text, file_kind, is_number
from unmorph.core.formats.text import read_lines
from unmorph.core.tree import Label
from unmorph.core.types import Example
from unmorph.core.words import check_word, normalise

#: Each line's number, with a function that reads the line or says what is wrong with it.
_Readers = Iterator[tuple[int, Callable[[], Example]]]

_DEV_SHARE = 10
_MAX_DEV = 10_000
_NAMED_LINES = 10
_HEADINGS = ("morphemes", "segmentation", "segments", "analysis", "morphs", "parts")
_WORD_SUM = re.compile(r"(?P<analysis>[^→>]+)(?:→|->|=>)(?P<word>[^→>]+)")
_WORD_FIRST = re.compile(r"(?P<word>[^\s,;]+?)(?:[,;]\s*|:?\s+(?:= )?)(?P<analysis>\S.*)")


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
    examples, problems = [], []
    for number, read in _json_lines(path) if file_kind(path) == "jsonl" else _table_lines(path):
        try:
            examples.append(read())
        except InputError as error:
            problems.append(f"  line {number}: {error}")
    if problems:
        more = len(problems) - _NAMED_LINES
        named = problems[:_NAMED_LINES] + [f"  and {more:,} more"] * (more > 0)
        raise InputError("\n".join([f"{path} has lines that cannot be learnt from:", *named]))
    split = [example for example in examples if len(example.morphemes) > 1]
    if not split or 2 * sum(_resembles(e.word, "".join(e.morphemes)) for e in split) < len(split):
        raise InputError(
            f"{path} has no words with their morphemes. Each line should have a word, a tab and "
            "its analysis, such as: unkind<TAB>un+kind"
        )
    if 2 * sum(example.labels is not None for example in split) > len(split):
        # Where boundaries are labelled, a plain one joins two roots.
        root: tuple[Label, ...] = ("root",)
        examples = [attrs.evolve(e, labels=e.labels or root * len(e.morphemes)) for e in examples]
    return list(dict.fromkeys(examples))


def _resembles(word: str, other: str) -> bool:
    return Indel.normalized_similarity(word.lower(), other.lower()) >= 0.5


def _table_lines(path: Path) -> _Readers:
    if file_kind(path) in (*DELIMITERS, *SPREADSHEETS):
        found = ((n, list(map(cell_text, cells))) for n, cells in read_rows(path, WORD_HEADINGS))
    else:
        found = ((n, line.split("\t")) for n, line in enumerate(read_lines(path), 1))
    rows = [(n, [cell.strip() for cell in cells]) for n, cells in found if "".join(cells).strip()]
    rows = [(n, cells) for n, cells in rows if not re.match(r"#(\s|$)", cells[0])]
    top = next((i for i, (_, cells) in enumerate(rows) if sum(map(bool, cells)) > 1), None)
    if top is None:
        yield from _untabbed([(n, "".join(cells)) for n, cells in rows])
        return
    columns = _headed_columns([cell.casefold() for cell in rows[top][1]])
    for number, cells in rows[top + 1 :] if columns else rows:
        picked = [cells[at] if at < len(cells) else "" for at in columns or (0, 1)]
        yield number, partial(_example, *picked)


def _headed_columns(headings: list[str]) -> list[int]:
    """Find the word, its analysis and any labels in a header. Return none if it is not one."""
    word, analysis, labels = (
        [headings.index(name) for name in names if name in headings][:1]
        for names in (WORD_HEADINGS, _HEADINGS, ["labels"])
    )
    # The word "words" can open a file too, but then what follows it is its analysis.
    if not word or "".join(headings[word[0] + 1 :]).startswith(headings[word[0]][:4]):
        return []
    return word + (analysis or [word[0] + 1]) + labels


def _untabbed(lines: list[tuple[int, str]]) -> _Readers:
    """Read word sums, lines like `unkind un+kind`, or analyses that spell their own words."""
    for pattern in (_WORD_SUM, _WORD_FIRST):
        matches = [pattern.fullmatch(line) for _, line in lines]
        if 2 * sum(bool(m and _resembles(m["word"], m["analysis"])) for m in matches) > len(lines):
            for (number, line), match in zip(lines, matches, strict=True):
                word, analysis = match.group("word", "analysis") if match else (line, "")
                if word.casefold() in WORD_HEADINGS and analysis.casefold() in _HEADINGS:
                    continue
                # Morfessor's annotations list the alternatives after a comma.
                yield number, partial(_example, word.strip(), analysis.split(", ")[0].strip())
            return
    has_heading = bool(lines) and lines[0][1].casefold() in _HEADINGS
    for number, line in lines[has_heading:]:
        yield number, partial(_example, None, line)


def _json_lines(path: Path) -> _Readers:
    lines = enumerate(read_lines(path), 1)
    return ((number, partial(_from_json, line)) for number, line in lines if line.strip())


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


def _example(word: str | None, analysis: str, labels: str = "") -> Example:
    if not analysis:
        raise InputError(f"{word!r:.80} has no analysis; a word without parts is its own")
    if is_number(analysis) and analysis != word:
        raise InputError(f"expected the morphemes of {word!r:.80}, not the number {analysis}")
    morphemes, marked = parse_segmentation(normalise(analysis), normalise(word or ""))
    if word and word.count("+") > analysis.count("+") and _resembles(word, analysis):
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
