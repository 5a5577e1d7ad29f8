"""Weigh the ranker's readings with those of a character model that learnt from the same words."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from unmorph.backends.lexical.recipes import Reading
from unmorph.core.errors import UnmorphError
from unmorph.core.manifest import MANIFEST_FILE
from unmorph.core.model_folder import folder_of
from unmorph.core.plugin import TrainingJob
from unmorph.core.protocols import ScoringDecomposer
from unmorph.core.registry import load_backend

#: The partner's copy lies in this folder of the model, which therefore stands alone.
PARTNER_FOLDER = "partner"
WEIGHTS = tuple(tenths / 10 for tenths in range(7))
_SHORTLIST = 6
# Neither model may rule a reading out alone.
_LEAST_CHANCE = 1e-4

Ranked = list[tuple[Reading, float]]
#: A reading, with its probability under the ranker and under the partner.
Opinion = tuple[Reading, float, float]


def find_partner(partner: str, job: TrainingJob) -> Any:
    """Return a folder's model, or a backend's for the job's language, if its gold is the job's."""
    try:
        if (Path(partner) / MANIFEST_FILE).is_file():
            model = load_backend(model=Path(partner), offering="decompose")
        else:
            model = load_backend(partner, lang=job.lang, offering="decompose")
    except UnmorphError:
        return None
    folder = folder_of(model)
    saw_the_same = folder is not None and folder.manifest.training_data == job.data
    return model if saw_the_same and isinstance(model, ScoringDecomposer) else None


def consult(partner: Any, words: Sequence[str], ranked: Sequence[Ranked]) -> list[list[Opinion]]:
    """Have the partner add its own best reading to each shortlist, and score them all."""
    shortlists = []
    for own, result in zip(ranked, partner.decompose_many(words), strict=True):
        shortlist = own[:_SHORTLIST]
        if all(reading.morphemes != result.morphemes for reading, _ in shortlist):
            shortlist.append((Reading(result.morphemes, result.labels), 0.0))
        shortlists.append(shortlist)
    asked = [
        (word, reading.morphemes)
        for word, shortlist in zip(words, shortlists, strict=True)
        for reading, _ in shortlist
    ]
    chances = iter(partner.probabilities([word for word, _ in asked], [m for _, m in asked]))
    return [[(*own, next(chances)) for own in shortlist] for shortlist in shortlists]


def blend(opinions: Sequence[Opinion], weight: float) -> Ranked:
    """Rank readings by the weighted geometric mean of their two probabilities."""
    means = [
        (reading, (own + _LEAST_CHANCE) ** (1 - weight) * (other + _LEAST_CHANCE) ** weight)
        for reading, own, other in opinions
    ]
    total = sum(mean for _, mean in means)
    return sorted(((reading, mean / total) for reading, mean in means), key=lambda item: -item[1])
