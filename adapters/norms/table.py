"""A table of norms, as its authors published it."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain, islice
from statistics import fmean
from typing import Any, NamedTuple

from unmorph.adapters.tables.word_table import read_table
from unmorph.core.errors import ConfigError, InputError, unknown_name
from unmorph.core.formats.cells import Cell, as_number, cell_text, distinct_names, is_number
from unmorph.core.formats.text import Source, check_size
from unmorph.core.words import normalise

RULES = ("mean", "first")

_SENSE_TAG = re.compile(r"(?<=\S) ?\([^()]+\)\Z")
_WITH_COMMA = re.compile(r"-?[0-9]+,[0-9]+")
_THOUSANDS = re.compile(r"-?[1-9][0-9]{0,2},[0-9]{3}")
_MISSING = frozenset(["", "na", "n/a", "#n/a", "nan", "null", "#null!", "none", "-", "."])


class Entry(NamedTuple):
    """The norms of one form, and how many of the table's rows they come from."""

    form: str
    values: tuple[Cell, ...]
    rows: int


class _Row(NamedTuple):
    heading: str
    values: Sequence[Cell]


class Norms:
    """Finds a form's norms whatever its case or its typography.

    Rows without a sense tag win over those with one, then rows in the case that was asked for,
    then rows in lower case. If several are left, `several` takes their mean or the first.
    """

    def __init__(
        self,
        names: Sequence[str],
        rows: Iterable[tuple[str, Sequence[Cell]]],
        several: str = "mean",
    ) -> None:
        if several not in RULES:
            raise ConfigError(unknown_name("rule", several, RULES))
        self.names, self._several = list(names), several
        self._rows: dict[str, list[_Row]] = {}
        senses = defaultdict(list)
        for word, values in rows:
            row = _Row(" ".join(word.split()), values)
            self._rows.setdefault(_key(word), []).append(row)
            if (bare := _SENSE_TAG.sub("", row.heading)) != row.heading:
                senses[_key(bare)].append(row)
        self._rows = senses | self._rows

    def get(self, form: str) -> Entry | None:
        """Return the norms of exactly this form."""
        key = _key(form)
        if (rows := self._rows.get(key)) is None:
            return None
        for spelling in (form.strip(), key):
            rows = [row for row in rows if row.heading == spelling] or rows
        if len(rows) == 1 or self._several == "first":
            return Entry(rows[0].heading, tuple(map(as_number, rows[0].values)), 1)
        columns = zip(*(row.values for row in rows), strict=True)
        headings = " | ".join(dict.fromkeys(row.heading for row in rows))
        return Entry(headings, tuple(map(_mean, columns)), len(rows))


def _key(form: str) -> str:
    return " ".join(normalise(form).split())


def _mean(cells: Sequence[Cell]) -> Cell:
    """Average the numbers that are there. Text that differs is listed."""
    given: list[Any] = [as_number(c) for c in cells if cell_text(c).strip().lower() not in _MISSING]
    if len(set(given)) < 2:
        return given[0] if given else cells[0]
    if all(map(is_number, given)):
        return float(f"{fmean(given):.6g}")
    return " | ".join(dict.fromkeys(map(cell_text, given)))


def read_norms(
    source: Source,
    column: str | None = None,
    *,
    several: str = "mean",
    sheet: str | None = None,
    encoding: str | None = None,
) -> Norms:
    """Read a CSV, TSV or workbook with a header. `column` holds the words, if not 'word'."""
    check_size(source)
    table = read_table(
        source,
        column,
        header=True if column else None,
        sheet=sheet,
        encoding=encoding,
        flag="--norms-column",
    )
    if not table.header_line or len(table.names) < 2:
        raise InputError(f"{table.name} must have a header, a column of words and some norms")
    names, at = table.names, table.column
    first = list(islice(table.rows, 1))
    headers = [names]
    has_groups = not all(names) or len(set(names)) < len(names)
    if has_groups and first and not table.word(first[0]) and not any(map(is_number, first[0][1])):
        headers.append([cell_text(cell).strip() for cell in first[0][1]])
        names = _under_groups(*headers)
    rows = [
        (word, row[1][:at] + row[1][at + 1 :])
        for row in chain(first, table.rows)
        if (word := table.word(row).strip())
        and not (word == table.names[at] and [cell_text(c).strip() for c in row[1]] in headers)
    ]
    if not rows:
        raise InputError(f"{table.name} has a header but no norms")
    _read_decimal_commas([values for _, values in rows])
    return Norms(distinct_names(names[:at] + names[at + 1 :]), rows, several)


def _read_decimal_commas(rows: Sequence[list[Cell]]) -> None:
    """Respell 4,25 as 4.25, if some such cell cannot be thousands and none has a point."""
    cells = [
        (row, i, cell)
        for row in rows
        for i, cell in enumerate(row)
        if isinstance(cell, str) and "," in cell and _WITH_COMMA.fullmatch(cell)
    ]
    if all(_THOUSANDS.fullmatch(cell) for _, _, cell in cells):
        return
    if not any(isinstance(c, str) and "." in c and is_number(c) for row in rows for c in row):
        for row, i, cell in cells:
            row[i] = cell.replace(",", ".")


def _under_groups(groups: Sequence[str], parts: Sequence[str]) -> list[str]:
    """Join a header of two rows, where a group's name stands over its first column only."""
    names, group = [], ""
    for heading, part in zip(groups, parts, strict=True):
        group = heading or group
        names.append(f"{group}.{part}" if part else heading)
    return names
