"""A lexicon of flat analyses. Training starts from one, and format version 1 stores one."""

import functools
from typing import Self

import marisa_trie

from unmorph.backends.lexical import lexicon
from unmorph.backends.lexical.lexicon import Lexicon, Tables, confidence_of, mapped_trie
from unmorph.backends.lexical.recipes import DEEPER, NOTHING, Reading, follow_recipe
from unmorph.core.model_folder import ModelFolder
from unmorph.core.types import Analysis


class FlatLexicon(Lexicon):
    """An entry's shape is its recipe."""

    def __init__(self, words: marisa_trie.Trie, tables: Tables, recipes: marisa_trie.Trie) -> None:
        super().__init__(words, tables)
        restore = recipes.restore_key
        self._recipe = functools.lru_cache(lexicon.CACHED_SHAPES)(
            lambda shape: restore(shape).partition(DEEPER)
        )

    @classmethod
    def open(cls, folder: ModelFolder) -> Self:
        """Map a saved lexicon."""
        words, recipes = mapped_trie(folder, "words.marisa"), mapped_trie(folder, "recipes.marisa")
        return cls(words, Tables.open(folder), recipes)

    def analysis(self, text: str, entry: int, full: bool = False) -> Analysis:
        """Return an analysed entry's one reading."""
        shape, standing = divmod(self._readings[entry], 256)
        deeper = self._recipe(shape)[2]
        confidence = confidence_of(ord(deeper[0]) if full and deeper else standing)
        return Analysis(*self.reading(text, entry, full), confidence)

    def reading(self, text: str, entry: int, full: bool = False) -> Reading:
        """Return the morphemes of an analysed entry."""
        shape, standing = divmod(self._readings[entry], 256)
        recipe, _, deeper = self._recipe(shape)
        reading = follow_recipe(text, deeper[1:] if full and deeper else recipe)
        return reading if standing >= lexicon.IMPLIED else self._deepened(reading)

    def _deepened(self, reading: Reading) -> Reading:
        """Take a background word's roots apart as the other words do."""
        deepened = NOTHING
        for at, (morpheme, label) in enumerate(zip(*reading, strict=True)):
            entry = self.find(morpheme) if label == "root" else -1
            is_known = self.standing(entry) >= lexicon.IMPLIED
            part = self.reading(morpheme, entry) if is_known else reading.part(at, at + 1)
            deepened = deepened.then(part)
        return deepened
