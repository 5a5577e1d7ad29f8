"""Plain-text tables for the terminal."""

from collections.abc import Sequence


def fraction(value: float | None) -> str:
    """Write a metric, which is None where nothing counted towards it."""
    return "n/a" if value is None else f"{value:.4f}"


def text_table(rows: Sequence[Sequence[str]]) -> str:
    """Line up the columns of rows that may differ in length."""
    widths = [
        max(len(row[column]) for row in rows if len(row) > column)
        for column in range(max(map(len, rows), default=0))
    ]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
