"""The predictor that users hold."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from numbers import Integral
from pathlib import Path
from typing import Any

from attrs import field, frozen

from unmorph.backends.next_root import NAME
from unmorph.backends.next_root.analyser import own_analyser
from unmorph.backends.next_root.assessment import assess
from unmorph.backends.next_root.cursor import Cursor
from unmorph.backends.next_root.grammar import ENGINES, Grammar
from unmorph.backends.next_root.grammar.rules import Usage
from unmorph.backends.next_root.judging import judge
from unmorph.backends.next_root.model import read_model
from unmorph.backends.next_root.reading import read_document
from unmorph.backends.next_root.sampling import continuation
from unmorph.backends.next_root.search import likeliest
from unmorph.backends.next_root.words import ROOT, WAZN, Wazn
from unmorph.core.errors import ConfigError, InputError, unknown_name
from unmorph.core.formats.settings import structure
from unmorph.core.model_folder import open_model
from unmorph.core.prediction import (
    MAX_NEW_WORDS,
    MAX_TEXT_LENGTH,
    MAX_TOP,
    Assessment,
    Continuation,
    Prediction,
    Verdict,
    typed_words,
)


def _engine_names(names: Any) -> tuple[str, ...]:
    listed = (names,) if isinstance(names, str) else tuple(names)
    for name in listed:
        if name not in ENGINES:
            raise ValueError(unknown_name("engine", str(name), ENGINES))
    return listed


@frozen
class Options:
    """How to predict."""

    #: The engines of grammar to switch off.
    without: tuple[str, ...] = field(default=(), converter=_engine_names)


class NextRootPredictor:
    """Predicts and generates Arabic words. Threads may share it."""

    def __init__(self, path: Path, options: Mapping[str, Any]) -> None:
        without = structure(Options, options, "option").without
        self._arguments = path.resolve(), {"without": without}
        self.folder = open_model(path, NAME)
        self._model = read_model(self.folder)
        with self.folder.reading():
            self.analyser = own_analyser(self.folder)
        vocabulary = self._model.vocabulary
        patterns: dict[str, set[Wazn]] = defaultdict(set)
        for root, wazn in self._model.usage.tolist():
            patterns[vocabulary.choices[ROOT][root]].add(vocabulary.choices[WAZN][wazn])
        self._usage = Usage(patterns)
        self._grammar = Grammar(vocabulary, ENGINES.keys() - without)
        self._no_grammar = Grammar(vocabulary, ())

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), self._arguments

    def predict(self, text: str, top: int = 5, *, grammar: bool = True) -> Prediction:
        """Return the `top` likeliest next roots and words."""
        _check_count("top", top, MAX_TOP)
        return likeliest(self._cursor(text, grammar), top)

    def generate(
        self,
        text: str,
        words: int = 20,
        *,
        seed: int = 0,
        temperature: float = 0.8,
        grammar: bool = True,
    ) -> Continuation:
        """Continue a text. The same arguments give the same words."""
        _check_count("words", words, MAX_NEW_WORDS)
        if not isinstance(seed, Integral) or seed < 0:
            raise ConfigError(f"seed must be a whole number of at least 0, not {seed!r}")
        if not isinstance(temperature, int | float) or not 0 <= temperature < math.inf:
            raise ConfigError(f"temperature must be a number of at least 0, not {temperature!r}")
        return continuation(self._cursor(text, grammar), words, seed, temperature)

    def assess(self, paragraphs: Sequence[Sequence[str]], *, in_full: bool = True) -> Assessment:
        """Foresee each word of a document. Without `in_full`, give only the mixture's roots."""
        return assess(self._model, list(read_document(self.analyser, paragraphs, {})), in_full)

    def judge(self, words: Sequence[str]) -> list[dict[str, Verdict]]:
        """For each word of real text, give the verdict of every rule that judges it."""
        return list(judge(self._grammar, self.analyser, self._usage, words))

    def _cursor(self, text: str, grammar: bool) -> Cursor:
        if not isinstance(text, str):
            raise InputError(f"the text must be a string, not {type(text).__name__}")
        if len(text) > MAX_TEXT_LENGTH:
            raise InputError(
                f"the text has {len(text):,} characters, and the limit is {MAX_TEXT_LENGTH:,}. "
                "Give its last part."
            )
        paragraphs = list(filter(None, map(typed_words, text.splitlines())))
        words = list(read_document(self.analyser, paragraphs or [[]], {}))
        engines = self._grammar if grammar else self._no_grammar
        return Cursor(self._model, self.analyser, self._usage, engines, words)


def _check_count(name: str, value: int, most: int) -> None:
    if not isinstance(value, Integral) or not 1 <= value <= most:
        raise ConfigError(f"{name} must be a whole number from 1 to {most:,}, not {value!r}")
