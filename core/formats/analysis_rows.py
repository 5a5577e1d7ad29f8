"""Find the rows, the header and the columns in a file of words and their analyses."""

import re
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import NamedTuple, TypeAlias

from rapidfuzz.distance import Indel

from unmorph.core.errors import InputError
from unmorph.core.formats.cells import HEAD, WORD_HEADINGS, Row, cell_text, heading_key
from unmorph.core.formats.delimited import find_delimiter, refuse_fence, split_lines

TextRow: TypeAlias = tuple[int, list[str]]

_WORD_HEADINGS = (*WORD_HEADINGS, "form", "surface", "item", "entry")
_ANALYSIS_HEADING = re.compile(
    r"(?:\w+[ _])?(?:analys|morph|segment|split|decompos|accepted|override|parts|gold)[\w ]*"
)
#: Columns of our own output, which spell a part of the word without being its analysis.
_PART_HEADINGS = ("roots", "lemma", "stem", "tree")
# A hash before a tab, as in "#tag<TAB>#+tag", starts a word.
_COMMENT = re.compile(r'\s*"?#(?!\S+\t)')
_WORD_SUM = re.compile(r"(?P<analysis>[^→>]+)(?:→|->|=>)(?P<word>[^→>]+)")
_WORD_FIRST = re.compile(
    r"(?P<word>[^\s,;=]+?)(?:\s*[,;=]\s*|:?\s+)(?P<analysis>[^\s,;].*?)(?:[,;].*)?"
)
_PHRASE_FIRST = re.compile(r"(?P<word>[^,;=+]+)[,;=](?P<analysis>[^,;]+)(?:[,;].*)?")
_BOUNDARY = re.compile(r"\s*(?:\+[psi](?=\s)|@@|[-+|·/=])\s*")


class Columns(NamedTuple):
    """Where a row has what. Without a column of words, each analysis spells its own."""

    word: int | None
    analysis: int
    labels: int | None = None
    #: The columns that are accounted for. Any other should hold only notes.
    known: Sequence[int] = (0, 1)
    header_line: int = 0


def resembles(word: str, other: str, least: float = 0.5) -> bool:
    """Tell whether two spellings share most of their letters."""
    return Indel.normalized_similarity(word.lower(), other.lower()) >= least


def is_cut(text: str) -> bool:
    """Tell whether a text has anything that may be a boundary between morphemes."""
    return " " in text or bool(_BOUNDARY.search(text))


def is_analysis(text: str, word: str) -> bool:
    """Tell a word's morphemes, with boundaries between them, from a note about it."""
    letters, boundaries = _BOUNDARY.subn("", text)
    has_more = boundaries > len(_BOUNDARY.findall(word)) and letters.count(" ") <= word.count(" ")
    return has_more and resembles(word, letters, 0.7)


def sheet_rows(workbook: bytes, name: str) -> list[TextRow]:
    """Return the rows of the only sheet that has analyses."""
    from unmorph.core.formats.workbooks import read_sheets

    sheets = read_sheets(workbook, name)
    if len(sheets) > 1:
        sheets = [sheet for sheet in sheets if _has_analyses(sheet.rows())] or sheets
    if len(sheets) > 1:
        names = ", ".join(sheet.name for sheet in sheets)
        raise InputError(f"{name} has several sheets: {names}. Save the one to read by itself.")
    rows = []
    for sheet in sheets:
        sheet.require_values(name)
        rows = [row for row in _as_text(sheet.rows()) if not _COMMENT.match(row[1][0])]
    return rows


def _has_analyses(rows: Iterable[Row]) -> bool:
    head = _as_text(islice(rows, HEAD))
    return any(is_analysis(text, word) for _, row in head for word in row for text in row)


def _as_text(rows: Iterable[Row]) -> list[TextRow]:
    texts = ((number, [cell_text(cell).strip() for cell in cells]) for number, cells in rows)
    return [(number, cells) for number, cells in texts if any(cells)]


def text_rows(lines: list[str], name: str) -> list[TextRow]:
    """Cut lines into cells: at a table's delimiter, or as they were typed."""
    refuse_fence(lines[:HEAD], name)
    lines = ["\n" if _COMMENT.match(line) else line for line in lines]
    head = list(islice(filter(str.strip, lines), HEAD))
    delimiter = find_delimiter(head, _WORD_HEADINGS)
    # Morfessor's annotations, "unkind un kind, unkind", list their alternatives after a comma.
    is_typed = delimiter == "," and all(re.match(r"\S+ [^,]+(, |$)", line) for line in head)
    if delimiter is None or delimiter == "|" or is_typed:
        delimiter = "\t"
    rows = _as_text(split_lines(lines, delimiter, name))
    pairs = [_typed_pair(cells[0]) if len(cells) == 1 else cells for _, cells in rows]
    if not any(len(cells) > 1 for _, cells in rows) and _stand_alone(rows, pairs):
        return rows
    return [(number, pair) for (number, _), pair in zip(rows, pairs, strict=True)]


def _typed_pair(line: str) -> list[str]:
    """Read a word sum, or a line like `unkind un+kind` or `unkind = un + kind`."""
    for pattern in (_WORD_SUM, _PHRASE_FIRST, _WORD_FIRST):
        if match := pattern.fullmatch(line):
            word, analysis = match["word"].strip(), match["analysis"].strip()
            is_marked = pattern is _WORD_SUM or "+" in analysis.lstrip("+")
            is_header = word.lower() in _WORD_HEADINGS and _names_analyses(analysis)
            is_alternative = pattern is _PHRASE_FIRST and word.count(" ") > analysis.count("+")
            if analysis.startswith("+") or (is_alternative and word != analysis):
                continue
            if is_marked or is_header or resembles(word, analysis) or " " not in line:
                return [word, analysis]
    return [line]


def _stand_alone(rows: Sequence[TextRow], pairs: Sequence[list[str]]) -> bool:
    """Tell whether lines are analyses by themselves, such as `un + kind`, without their words."""
    parted = [pair for pair in pairs if len(pair) > 1]
    alike = sum(resembles(word, analysis) for word, analysis in parted)
    return 2 * alike < len(rows) and not any("+" in analysis for _, analysis in parted)


def find_columns(rows: Sequence[TextRow], name: str) -> Columns:
    """Read the columns off the header. Without one, the word comes before its analysis."""
    top = next((at for at, (_, cells) in enumerate(rows) if sum(map(bool, cells)) > 1), None)
    if top is None:
        line, cells = rows[0] if rows else (0, [""])
        at = cells.index(max(cells))
        return Columns(None, at, None, [at], line if _names_analyses(cells[at]) else 0)
    line, cells = rows[top]
    below = [row for _, row in rows[top + 1 : top + HEAD]]
    keys = list(map(heading_key, cells))
    filled = [at for at, key in enumerate(keys) if key]
    word = next((keys.index(key) for key in _WORD_HEADINGS if key in keys), filled[0])
    named = [at for at in filled if _names_analyses(keys[at]) and at != word]
    analysis = named[0] if named else word + 1
    first, second = [*cells, ""][word], [*cells, ""][analysis]
    if not _is_header(first, second, below, name):
        return Columns(filled[0], filled[0] + 1, None, filled[:2])
    labels = keys.index("labels") if "labels" in keys else None
    parts = [at for at, key in enumerate(keys) if key in (*_PART_HEADINGS, "labels")]
    return Columns(word, analysis, labels, [word, analysis, *parts], line)


def _names_analyses(heading: str) -> bool:
    return bool(_ANALYSIS_HEADING.fullmatch(heading_key(heading)))


def _is_header(first: str, second: str, below: Sequence[list[str]], name: str) -> bool:
    """Judge a first row by its word and its analysis: Wort and Zerlegung, or went and go."""
    if heading_key(first) in _WORD_HEADINGS:
        # The word "words" can open a file too, but then what follows it is its analysis.
        return not heading_key(second).startswith(heading_key(first)[:4])
    if resembles(first, second, 0.4) or _BOUNDARY.search(second):
        return False
    if _names_analyses(second):
        return True
    pairs = [row for row in below if len(row) > 1]
    if not pairs or not all(resembles(row[0], row[1]) or "+" in row[1] for row in pairs):
        return False
    if second[:1].isupper() and any(row[1][:1].islower() for row in pairs):
        return True
    raise InputError(
        f"{name}: {first!r:.40} and {second!r:.40} may be a header, or a word and its analysis. "
        "Make the header word and morphemes, or add that header above them."
    )
