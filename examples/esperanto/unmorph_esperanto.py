"""A toy Esperanto: a profile, and a backend that knows one prefix and the noun's endings."""

from collections.abc import Sequence

import unmorph

ESPERANTO = unmorph.Language(
    "eo",
    "Esperanto",
    aliases=("epo",),
    backends={"decompose": "esperanto"},
    negating=frozenset({"mal"}),
)


class Esperanto(unmorph.WordDecomposer):
    def analyse(self, words: Sequence[str], n: int) -> list[list[unmorph.Analysis]]:
        return [[unmorph.Analysis.from_tree(self.tree(word), 0.9)] for word in words]

    def tree(self, word: str) -> unmorph.MorphTree:
        if word.endswith(("oj", "aj", "on", "an", "jn")):
            return unmorph.Split(self.tree(word[:-1]), unmorph.Mono(word[-1], "inflection"))
        if word.startswith("mal") and len(word) > 5:
            return unmorph.Split(unmorph.Mono("mal", "prefix"), unmorph.Mono(word[3:]))
        return unmorph.Mono(word)


@unmorph.hookimpl
def unmorph_languages() -> list[unmorph.Language]:
    return [ESPERANTO]


@unmorph.hookimpl
def unmorph_backends() -> list[unmorph.Backend]:
    return [unmorph.Backend("esperanto", "A few rules", lambda request: Esperanto(), lang="eo")]
