"""The notation of the SIGMORPHON 2022 segmentation task: `un @@kind @@ly`."""

from collections.abc import Iterable

MARK = "@@"

_BOUNDARY = f" {MARK}"


def format_sigmorphon(morphemes: Iterable[str]) -> str:
    """Join morphemes."""
    return _BOUNDARY.join(morphemes)


def parse_sigmorphon(text: str) -> tuple[str, ...]:
    """Part morphemes. The task's files write one that has no letters as a bare boundary."""
    return tuple(text.split(_BOUNDARY))
