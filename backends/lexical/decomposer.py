"""Load a lexical model and take words apart with it."""

from __future__ import annotations

import functools
import os
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from attrs import field, frozen

from unmorph.backends.lexical import NAME
from unmorph.backends.lexical.lexicon import Lexicon
from unmorph.core.errors import ConfigError, ModelError, unknown_name
from unmorph.core.formats.settings import structure
from unmorph.core.manifest import MANIFEST_FILE
from unmorph.core.model_choice import find_model
from unmorph.core.model_folder import open_model
from unmorph.core.places import user_path
from unmorph.core.plugin import LoadRequest
from unmorph.core.types import Analysis, Span
from unmorph.core.word_decomposer import WordDecomposer
from unmorph.core.words import check_word, normalise

if TYPE_CHECKING:
    from unmorph.backends.lexical.guessing import Guesser

BUNDLED = Path(__file__).with_name("models")
#: A model that knows every word keeps, in this folder, one that can be scored.
HELD_OUT = "held-out"
DEPTHS = ("transparent", "full")
_PARTS_OF_SPEECH = frozenset({"NOUN", "VERB", "ADJ", "ADV"})


@frozen
class Options:
    """How a loaded model behaves."""

    depth: str = field(default="transparent")
    overrides: str | os.PathLike[str] | None = field(default=None)

    @depth.validator
    def _check_depth(self, _: object, depth: str) -> None:
        if depth not in DEPTHS:
            raise ValueError(unknown_name("depth", depth, DEPTHS))

    @overrides.validator
    def _check_overrides(self, _: object, overrides: object) -> None:
        if not isinstance(overrides, str | os.PathLike | None):
            raise ValueError(f"overrides must be the path of a file, not {overrides!r:.40}")


def load(request: LoadRequest) -> LexicalDecomposer:
    """Open the model that a request asks for."""
    options = structure(Options, request.options, "option")
    path = find_model(NAME, request)
    if request.scored_on:
        if "depth" in request.options and options.depth != "full":
            raise ConfigError("a model is always scored at its full depth")
        options = Options("full", options.overrides)
        if (path / HELD_OUT / MANIFEST_FILE).is_file():
            path /= HELD_OUT
    decomposer = LexicalDecomposer(path, options)
    if request.scored_on and decomposer.folder.manifest.training_data.split != "train":
        raise ModelError(f"{path} knows the dev and test words, so it cannot be scored")
    return decomposer


class LexicalDecomposer(WordDecomposer):
    """Answers from the overrides, else from the lexicon, else from the ranker."""

    def __init__(self, path: Path, options: Options) -> None:
        super().__init__()
        self.folder = open_model(path.resolve(), NAME)
        self._full = options.depth == "full"
        self._options = Options(
            options.depth, options.overrides and user_path(options.overrides).absolute()
        )
        with self.folder.reading() as manifest:
            self._lexicon = Lexicon.open(self.folder)
            self.prefixes = frozenset(manifest.vocabulary["prefixes"])
            self.reads_case = bool(manifest.vocabulary["reads_case"])
            self._list_names = list(manifest.vocabulary["word_lists"])
            self.signature = {
                "analyses": f"{manifest.training_data.split}-only",
                "word-lists": str(manifest.vocabulary["sources"]),
                "depth": options.depth,
            }
        self._overrides = None
        if self._options.overrides:
            from unmorph.backends.lexical.overrides import Overrides
            from unmorph.backends.lexical.rules import RULES_FILE, Rules

            affixes = Rules.from_json(self.folder.file(RULES_FILE).read_bytes()).affixes
            self._overrides = Overrides(Path(self._options.overrides), affixes, self._from_model)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.folder.path, self._options)

    @functools.cached_property
    def _guesser(self) -> Guesser:
        # numpy and onnxruntime are slow to import, and most words are known.
        from unmorph.backends.lexical.guessing import Guesser

        return Guesser(self.folder, self._lexicon, self._full)

    def find_parts(self, text: str) -> list[Span]:
        """Keep a word in one piece if its own analysis was given, hyphens and all."""
        parts = super().find_parts(text)
        if len(parts) > 1:
            joined = text[parts[0][0] : parts[-1][1]]
            if self._lexicon.is_listed(self._lexicon.find(joined)) or joined in (
                self._overrides or ()
            ):
                return [(parts[0][0], parts[-1][1])]
        return parts

    def analyse(self, words: Sequence[str], n: int) -> list[list[Analysis]]:
        """Return up to `n` analyses of each word, best first."""
        ranked = self._from_model(words, n)
        if self._overrides:
            return list(map(self._overrides.apply, words, ranked))
        return ranked

    def _from_model(self, words: Sequence[str], n: int) -> list[list[Analysis]]:
        lexicon, unknown = self._lexicon, []
        ranked: list[list[Analysis]] = []
        for text in map(str.lower, words):
            if lexicon.is_listed(entry := lexicon.find(text)):
                (morphemes, labels), confidence = lexicon.reading(text, entry, self._full)
                ranked.append([Analysis(morphemes, labels, confidence)])
            else:
                unknown.append(len(ranked))
                ranked.append([])
        if unknown:
            guesses = self._guesser.best([words[index] for index in unknown])
            for index, guess in zip(unknown, guesses, strict=True):
                ranked[index] = [guess]
        if n > 1:
            for word, analyses in zip(words, ranked, strict=True):
                analyses += self._guesser.runners_up(word, analyses[0])[: n - 1]
        return ranked

    def _entry(self, word: str) -> int:
        check_word(word)
        return self._lexicon.find(normalise(word).strip())

    def frequency(self, word: str) -> float:
        """Return a word's Zipf frequency, or 0 if it has none."""
        return self._lexicon.zipf(self._entry(word))

    def parts_of_speech(self, word: str) -> frozenset[str]:
        """Return those of NOUN, VERB, ADJ and ADV that a word can be."""
        bits = self._lexicon.list_bits(self._entry(word))
        return _PARTS_OF_SPEECH & {
            name for bit, name in enumerate(self._list_names) if bits >> bit & 1
        }

    def family(self, root: str) -> list[tuple[str, float]]:
        """Return the known words that have a root, with their Zipf frequencies, commonest first."""
        check_word(root)
        root = normalise(root).strip()
        if not self._overrides:
            return self._lexicon.family(root, self._full)
        words = set(self._overrides)
        for related in self._overrides.related_roots(root):
            words.update(word for word, _ in self._lexicon.family(related, self._full))
        members = [
            result.word for result in self.decompose_many(sorted(words)) if root in result.roots
        ]
        return sorted(((word, self.frequency(word)) for word in members), key=lambda m: -m[1])
