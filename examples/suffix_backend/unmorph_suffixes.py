"""A backend that takes one common suffix off a word."""

from collections.abc import Sequence

import unmorph

SUFFIXES = ("ness", "less", "ing", "ed", "ly", "s")


class Suffixes(unmorph.WordDecomposer):
    def analyse(self, words: Sequence[str], n: int) -> list[list[unmorph.Analysis]]:
        return [[self.strip(word)] for word in words]

    def strip(self, word: str) -> unmorph.Analysis:
        for suffix in SUFFIXES:
            if word[3:].endswith(suffix):
                return unmorph.Analysis(
                    (word.removesuffix(suffix), suffix), ("root", "suffix"), 0.5
                )
        return unmorph.Analysis((word,), ("root",), 0.5)


@unmorph.hookimpl
def unmorph_backends() -> list[unmorph.Backend]:
    return [unmorph.Backend("suffixes", "Takes off one suffix", load=lambda request: Suffixes())]
