"""A chain of backends behind one object."""

import functools
import os
import pickle
from collections.abc import Iterable
from typing import Any, NamedTuple, Self

from unmorph.adapters.governor.config import BackendChoice, GovernorConfig, load_config
from unmorph.adapters.governor.shadow import Shadow
from unmorph.core.errors import BackendError
from unmorph.core.languages import UNDETERMINED, Language
from unmorph.core.protocols import Decomposer, Stored
from unmorph.core.registry import load_backend, registry
from unmorph.core.tree import MorphTree
from unmorph.core.types import Decomposition


class Answer(NamedTuple):
    """An analysis, and the backend that gave it."""

    result: Decomposition
    backend: str


class _Link(NamedTuple):
    name: str
    decomposer: Any
    min_confidence: float


def _load(choice: BackendChoice) -> _Link:
    decomposer = load_backend(
        choice.backend or None,
        choice.model or None,
        lang=choice.lang or None,
        offering="decompose",
        options=choice.options,
    )
    return _Link(choice.name, decomposer, choice.min_confidence)


def _language_of(choice: BackendChoice, decomposer: Decomposer) -> Language:
    stored = decomposer.folder.manifest.lang if isinstance(decomposer, Stored) else UNDETERMINED
    code = choice.lang or stored
    return registry().default_language() if code == UNDETERMINED else registry().language(code)


class Governor:
    """Asks each backend of a chain until one is sure enough; failing that, the surest answers."""

    def __init__(self, config: GovernorConfig) -> None:
        self.config = config
        self._chain = [_load(choice) for choice in config.chain]
        #: The profile of the language that it answers in.
        self.language = _language_of(config.chain[0], self._chain[0].decomposer)
        self._shadow = None
        if config.shadow and config.shadow_log:
            name, decomposer, _ = _load(config.shadow)
            self._shadow = Shadow(name, decomposer, config.shadow_log)
        self._identity = os.urandom(8)

    @classmethod
    def from_config(cls, path: str | os.PathLike[str] | None = None, **changes: Any) -> Self:
        """Load what a config file names. The arguments are those of `load_config`."""
        return cls(load_config(path, **changes))

    def __reduce__(self) -> tuple[Any, ...]:
        return _in_this_process, (self._identity, pickle.dumps(self.config))

    def decompose(self, word: str) -> MorphTree:
        """Return a word's tree."""
        return self.analyse(word).result.tree

    def roots(self, word: str) -> tuple[str, ...]:
        """Return a word's root, or the roots of a compound."""
        return self.analyse(word).result.roots

    def analyse(self, word: str) -> Answer:
        """Return a word's whole analysis."""
        return self._settle([self._chain[0].decomposer.decompose(word)])[0]

    def analyse_many(self, words: Iterable[str]) -> list[Answer]:
        """Return one answer for each word, in order."""
        return self._settle(self._chain[0].decomposer.decompose_many(words))

    def analyse_passages(self, passages: Iterable[list[str]]) -> list[Answer]:
        """Answer for the words of running text, in context where the first backend can use it."""
        if in_context := getattr(self._chain[0].decomposer, "decompose_in_context", None):
            return self._settle([result for words in passages for result in in_context(words)])
        return self.analyse_many([word for words in passages for word in words])

    def runners_up(self, answer: Answer, n: int) -> list[Answer]:
        """Return up to `n` analyses, the answer first, from the backend that gave it."""
        asked = [link.decomposer for link in self._chain if link.name == answer.backend]
        for decomposer in asked:
            if len(asked) == 1 or decomposer.decompose(answer.result.word) == answer.result:
                break
        if not hasattr(decomposer, "n_best"):
            return [answer]
        return [Answer(each, answer.backend) for each in decomposer.n_best(answer.result.word, n)]

    def ability(self, method: str) -> Any:
        """Return a method beyond `Decomposer`, such as `family`, from the first that has it."""
        for link in self._chain:
            if hasattr(link.decomposer, method):
                return getattr(link.decomposer, method)
        names = ", ".join(link.name for link in self._chain)
        raise BackendError(f"{names} offers no {method}. Try --backend lexical.")

    def _settle(self, results: list[Decomposition]) -> list[Answer]:
        """Pass the first backend's doubtful results down the chain."""
        asked, *others = self._chain
        answers = [Answer(result, asked.name) for result in results]
        latest: Iterable[tuple[int, Decomposition]] = enumerate(results)
        for link in others:
            doubtful = [i for i, result in latest if result.confidence < asked.min_confidence]
            found = link.decomposer.decompose_many([results[i].word for i in doubtful])
            for i, result in zip(doubtful, found, strict=True):
                confidence = result.confidence
                if confidence >= link.min_confidence or confidence > answers[i].result.confidence:
                    answers[i] = Answer(result, link.name)
            asked, latest = link, zip(doubtful, found, strict=True)
        if self._shadow:
            self._shadow.compare(answers)
        return answers


@functools.lru_cache(maxsize=4)
def _in_this_process(identity: bytes, config: bytes) -> Governor:
    """Load a governor once in a worker, however many tasks bring it."""
    return Governor(pickle.loads(config))
