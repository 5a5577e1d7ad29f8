import unmorph
from unmorph.core.conformance import DecomposerConformance


class TestSuffixes(DecomposerConformance):
    def load(self):
        return unmorph.load("suffixes")
