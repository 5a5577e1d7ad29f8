"""Backends with fixed answers, so that the adapters' tests do not depend on any model."""

import attrs

from unmorph import Analysis, Backend, Decomposition, Family, Mono, WordDecomposer, hookimpl
from unmorph.core.notation import parse_notation

READINGS = {
    "unhappily": ["un +p happy +s ly"],
    "unkindly": ["un +p kind +s ly"],
    "unkind": ["un +p kind"],
    "kindly": ["kind +s ly"],
    "kindness": ["kind +s ness"],
    "teachers": ["teach +s er +i s"],
    "teacher": ["teach +s er"],
    "teacher's": ["teach +s er +i 's"],
    "geese": ["goose +i s"],
    "took": ["take +i ed"],
    "hoping": ["hope +i ing"],
    "hopeless": ["hope +s less"],
    "rewriting": ["re +p write +i ing"],
    "reformer": ["re +p form +s er"],
    "decisions": ["decide +s ion +i s"],
    "hotdogs": ["hot + dog +i s"],
    "updated": ["up +p date +i ed"],
    "cafés": ["café +i s"],
    "don't": ["do +s n't"],
    "leaves": ["leave +i s", "leaf +i s"],
    "saw": ["see +i ed", "saw"],
    "building": ["build +i ing", "build +s ing"],
}
UNSURE = {"corner": ("corn +s er", 0.3), "wugs": ("wugs", 0.2)}


class Toy(WordDecomposer):
    def analyse(self, words, n):
        return [list(self._readings(word))[:n] for word in words]

    def _readings(self, word):
        ranked = zip(READINGS.get(word, [word]), (0.9, 0.1), strict=False)
        for text, confidence in [UNSURE[word]] if word in UNSURE else ranked:
            is_known = word in READINGS or word in UNSURE
            morphemes, labels = parse_notation(text) if is_known else ((word,), None)
            yield Analysis(morphemes, labels or ("root",), confidence)

    def family(self, word, min_zipf=None):
        return [(each.word, zipf) for own in self.families(word) for each, zipf in own.members]

    def families(self, word, min_zipf=None):
        zipfs = {"kind": 5.5, "kindness": 4.2, "kindly": 4.0, "unkind": 3.0, "unkindly": 2.0}
        kind = tuple(zip(self.decompose_many(zipfs), zipfs.values(), strict=True))
        roots = self.decompose(word).roots
        return [Family(Mono(root), kind if root == "kind" else ()) for root in roots]


class Plural(WordDecomposer):
    """Takes any final s for an inflection."""

    def __init__(self, confidence=0.8, fails_on=None):
        super().__init__()
        self.confidence, self.fails_on = confidence, fails_on

    def analyse(self, words, n):
        if self.fails_on in words:
            raise RuntimeError("cannot do this one")
        return [
            [Analysis((word[:-1], "s"), ("root", "inflection"), self.confidence)]
            if word[1:].endswith("s")
            else [Analysis((word,), ("root",), self.confidence)]
            for word in words
        ]


@attrs.frozen
class Placed(Decomposition):
    after: str = ""


class Contextual(Toy):
    """Adds a field that tells which word came before."""

    def decompose_in_context(self, words):
        pairs = zip(self.decompose_many(words), ["", *words], strict=False)
        return [
            Placed(**attrs.asdict(result, recurse=False), after=after) for result, after in pairs
        ]


@hookimpl
def unmorph_backends():
    return [
        Backend("toy", "a table of answers", lambda request: Toy()),
        Backend("plural", "one rule", lambda request: Plural(**request.options)),
        Backend("contextual", "looks at the word before", lambda request: Contextual()),
    ]
