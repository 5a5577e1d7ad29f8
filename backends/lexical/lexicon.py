"""The words and stems that a model knows, memory-mapped. Looking one up needs no numpy."""

from __future__ import annotations

import functools
import mmap
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

import marisa_trie
from attrs import frozen

from unmorph.backends.lexical.recipes import DEEPER, NOTHING, Reading, follow_recipe
from unmorph.core.model_folder import ModelFolder

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

#: An entry's standing is the low byte of its place in `readings`; its recipe's id is the rest.
#: A stem seen only inside other words is IMPLIED. From LISTED up, the byte is a confidence.
#: Where some training words follow another convention, they are BACKGROUND and their stems HINTED.
UNANALYSED, HINTED, BACKGROUND, IMPLIED, LISTED = range(5)
#: An entry's facts are a byte each: frequency, word lists, common affixes seen on it, counts.
FACTS = 4
ZIPF_STEPS = 25
#: A recipe's traits are a byte each: its length, its first affix and its last.
TRAITS = 3
TRIES = ("words", "recipes")
TABLES = ("readings", "facts", "traits", "families")
_UNLISTED_CONFIDENCE = 0.9
_CACHED_RECIPES = 8192
_BLOCK = 16_384


def family_bits(root: str) -> int:
    """Return the bits that every word with this root has set in `families`: a Bloom filter."""
    code = zlib.crc32(root.encode(errors="replace"))
    return 1 << (code & 15) | 1 << (code >> 4 & 15) | 1 << (code >> 8 & 15)


@frozen
class Lexicon:
    """Each table has a row for each word of the trie, and a last, empty one for any other."""

    words: marisa_trie.Trie
    recipes: marisa_trie.Trie
    readings: memoryview
    facts: memoryview
    traits: memoryview
    families: memoryview

    @classmethod
    def open(cls, folder: ModelFolder) -> Lexicon:
        """Map a saved lexicon."""
        tries = [marisa_trie.Trie().mmap(str(folder.file(f"{name}.marisa"))) for name in TRIES]
        readings, facts, traits, families = (_map(folder.file(f"{name}.bin")) for name in TABLES)
        return cls(tries[0], tries[1], readings.cast("I"), facts, traits, families.cast("H"))

    def files(self) -> dict[str, bytes]:
        """Return the lexicon as it is saved."""
        return {f"{name}.marisa": getattr(self, name).tobytes() for name in TRIES} | {
            f"{name}.bin": getattr(self, name).tobytes() for name in TABLES
        }

    def find(self, text: str) -> int:
        """Return a word's row, which is -1 for a word that is not here."""
        # The trie takes UTF-8, which a lone surrogate does not have.
        return self.words.get(text, -1) if text.isprintable() else -1

    def is_listed(self, entry: int) -> bool:
        """Tell whether the model was given this very word's analysis."""
        standing = self.readings[entry] & 255
        return standing >= LISTED or standing == BACKGROUND

    def reading(self, text: str, entry: int, full: bool = False) -> tuple[Reading, float]:
        """Return an analysed entry's reading and confidence."""
        recipe_id, standing = divmod(self.readings[entry], 256)
        recipe, _, deeper = self._recipe(recipe_id)
        if full and deeper:
            return follow_recipe(text, deeper[1:]), ord(deeper[0]) / 256
        reading = follow_recipe(text, recipe)
        if standing >= LISTED:
            return reading, standing / 256
        return reading if standing == IMPLIED else self._deepened(reading), _UNLISTED_CONFIDENCE

    @functools.cached_property
    def _recipe(self) -> Callable[[int], tuple[str, str, str]]:
        # A few recipes serve most words.
        restore = self.recipes.restore_key
        return functools.lru_cache(_CACHED_RECIPES)(lambda key: restore(key).partition(DEEPER))

    def _deepened(self, reading: Reading) -> Reading:
        """Take a background word's roots apart as the other words do."""
        deepened = NOTHING
        for at, (morpheme, label) in enumerate(zip(*reading, strict=True)):
            entry = self.find(morpheme) if label == "root" else -1
            is_known = self.readings[entry] & 255 >= IMPLIED
            part = self.reading(morpheme, entry)[0] if is_known else reading.part(at, at + 1)
            deepened = deepened.then(part)
        return deepened

    @functools.cached_property
    def descriptions(self) -> NDArray[np.uint8]:
        """What the ranker is told of each entry: its facts, standing and recipe's traits."""
        import numpy as np

        readings, facts = np.asarray(self.readings), np.asarray(self.facts).view("<u4")
        # Four bytes at a time, in blocks that stay in the processor's cache, for a quick start.
        traits = np.insert(np.asarray(self.traits).reshape(-1, TRAITS), 0, 0, axis=1).view("<u4")
        table = np.empty((len(readings), 2), "<u4")
        for start in range(0, len(table), _BLOCK):
            rows = slice(start, start + _BLOCK)
            standing = np.minimum(readings[rows] & 255, LISTED)
            table[rows, 0] = facts[rows]
            table[rows, 1] = traits.take(readings[rows] >> 8) * (standing > 0) | standing
        return table.view(np.uint8)

    def zipf(self, entry: int) -> float:
        """Return the log10 of an entry's occurrences in a billion words, or 0."""
        return self.facts[entry * FACTS] / ZIPF_STEPS

    def list_bits(self, entry: int) -> int:
        """Return a bit for each word list that has the entry."""
        return self.facts[entry * FACTS + 1]

    def family(self, root: str, full: bool) -> list[tuple[str, float]]:
        """Return the listed words that have a root, with their frequencies, commonest first."""
        import numpy as np

        bits = family_bits(root)
        members = []
        for entry in np.flatnonzero(np.asarray(self.families) & bits == bits).tolist():
            word = self.words.restore_key(entry)
            # A possessive or a contraction is no new member.
            if "'" not in word[len(root) :] and (root, "root") in zip(
                *self.reading(word, entry, full)[0], strict=True
            ):
                members.append((word, self.zipf(entry)))
        return sorted(members, key=lambda member: (-member[1], member[0]))


def _map(path: Path) -> memoryview:
    with path.open("rb") as file:
        return memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))
