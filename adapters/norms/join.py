"""The columns that one table of norms adds to a user's words."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain
from typing import TypeAlias

from unmorph.adapters.norms.coverage import Coverage
from unmorph.adapters.norms.lookup import NormsLookup
from unmorph.core.formats.cells import Cell

#: A word, and whether it may be a name.
Word: TypeAlias = tuple[str, bool]

_MATCH_COLUMNS = ("matched_form", "match", "negated", "norms_rows")


class Join:
    """Gives each word the cells that say how it matched and its norms, and counts the matches."""

    def __init__(self, lookup: NormsLookup) -> None:
        self._lookup = lookup
        self.names = [*_MATCH_COLUMNS, *lookup.norms.names]
        self.coverage = Coverage()

    def cells(self, counts: Counter[Word]) -> list[list[Cell]]:
        """Return the cells for each distinct word, given how often it occurs."""
        matches = self._lookup.match_many([word for word, _ in counts])
        unmatched: list[Cell] = [None, "none", None, 0, *[None] * len(self._lookup.norms.names)]
        rows = []
        for ((word, may_be_name), count), found in zip(counts.items(), matches, strict=True):
            match = None if found and may_be_name and found.kind != "exact" else found
            if word.strip():
                self.coverage.add(word, match, count)
            if match:
                rows.append(
                    [match.form, match.kind, match.negated, match.rows, *match.norms.values()]
                )
            else:
                rows.append(unmatched)
        return rows


def added_cells(joins: Sequence[Join], words: Sequence[Word]) -> list[list[Cell]]:
    """Return, for each word, the cells of every table side by side."""
    counts = Counter(words)
    by_table = zip(*(join.cells(counts) for join in joins), strict=True)
    cells = {word: list(chain(*parts)) for word, parts in zip(counts, by_table, strict=True)}
    return [cells[word] for word in words]
