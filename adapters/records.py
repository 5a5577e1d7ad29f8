"""An answer as a JSON record, and as the cells of a table's row."""

from typing import Any

import attrs

from unmorph.adapters.governor import Answer
from unmorph.core.formats.cells import Cell
from unmorph.core.notation import format_notation
from unmorph.core.types import Decomposition

COLUMNS = ("word", "morphemes", "labels", "roots", "spans", "confidence", "backend")


def answer_record(answer: Answer) -> dict[str, Any]:
    """Return the keys in `COLUMNS`, then any fields that the backend's own result type adds."""
    result = answer.result
    record = {key: getattr(result, key) for key in COLUMNS[:-1]} | {"backend": answer.backend}
    return record if type(result) is Decomposition else record | attrs.asdict(result)


def answer_cells(answer: Answer) -> list[Cell]:
    """Return a cell for each of `COLUMNS`."""
    result = answer.result
    # In brackets, because a spreadsheet reads 1-3 as a date and 0:6 as a time.
    spans = " ".join([f"[{start}:{end}]" for start, end in result.spans])
    return [
        result.word,
        format_notation(result.morphemes),
        "+".join(result.labels),
        format_notation(result.roots),
        spans,
        result.confidence,
        answer.backend,
    ]
