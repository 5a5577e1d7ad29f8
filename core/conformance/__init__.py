"""A set of checks for each protocol. A backend's own tests inherit those that apply:

class TestMine(DecomposerConformance, RankingConformance):
    def load(self):
        return unmorph.load("mine")
"""

from unmorph.core.conformance.capabilities import (
    ContextConformance,
    FamilyConformance,
    FrequencyConformance,
    PartOfSpeechConformance,
    PassageConformance,
    RankingConformance,
    RealizerConformance,
    ScoringConformance,
)
from unmorph.core.conformance.decomposing import ODD_INPUTS, DecomposerConformance, check_result
from unmorph.core.conformance.texts import PredictorConformance, TaggerConformance

__all__ = [
    "ODD_INPUTS",
    "ContextConformance",
    "DecomposerConformance",
    "FamilyConformance",
    "FrequencyConformance",
    "PartOfSpeechConformance",
    "PassageConformance",
    "PredictorConformance",
    "RankingConformance",
    "RealizerConformance",
    "ScoringConformance",
    "TaggerConformance",
    "check_result",
]
