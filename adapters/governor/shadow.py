"""Run a candidate backend beside the one that answers, and record where they differ."""

import json
import threading
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from unmorph.core.protocols import Decomposer
from unmorph.core.types import Decomposition

_REMEMBERED = 100_000


class Shadow:
    """Appends one JSON line to `log` for each word on which its backend disagrees."""

    def __init__(self, backend: str, decomposer: Decomposer, log: Path) -> None:
        self._backend, self._decomposer, self._log = backend, decomposer, log
        self._seen: set[str] = set()
        self._lock = threading.Lock()
        log.parent.mkdir(parents=True, exist_ok=True)
        log.touch()

    def compare(self, answers: Iterable[tuple[Decomposition, str]]) -> None:
        """Check the answers for words that have not been checked lately."""
        with self._lock:
            if len(self._seen) > _REMEMBERED:
                self._seen.clear()
            new = {answer[0].word: answer for answer in answers if answer[0].word not in self._seen}
            self._seen.update(new)
        lines = []
        for (word, answer), shadow in zip(new.items(), self._run(list(new)), strict=True):
            given = _describe(*answer)
            if any(given[key] != shadow.get(key) for key in ("morphemes", "roots")):
                lines.append(json.dumps({"word": word, "answer": given, "shadow": shadow}) + "\n")
        if lines:
            # One unbuffered append, so that the lines of several processes do not mingle.
            with self._log.open("ab", buffering=0) as file:
                file.write("".join(lines).encode())

    def _run(self, words: list[str]) -> list[dict[str, Any]]:
        try:
            results = self._decomposer.decompose_many(words)
        except Exception as error:  # a backend on trial must never cost the user an answer
            if len(words) > 1:
                return [outcome for word in words for outcome in self._run([word])]
            return [{"backend": self._backend, "error": repr(error)} for _ in words]
        return [_describe(result, self._backend) for result in results]


def _describe(result: Decomposition, backend: str) -> dict[str, Any]:
    keys = ("morphemes", "roots", "confidence")
    return {"backend": backend} | {key: getattr(result, key) for key in keys}
