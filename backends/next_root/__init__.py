"""Predict the next Arabic word as a root, a pattern and affixes, under the rules of grammar."""

from typing import TYPE_CHECKING

from unmorph.core.errors import needs_extra
from unmorph.core.model_choice import find_model
from unmorph.core.plugin import Backend, LoadRequest, TrainingJob, hookimpl

if TYPE_CHECKING:  # every start-up imports this module
    from unmorph.core.prediction import Predictor

NAME = "next_root"


def _load(request: LoadRequest) -> "Predictor":
    from unmorph.backends.next_root.predictor import NextRootPredictor

    return NextRootPredictor(find_model(NAME, request), request.options)


def _train(job: TrainingJob) -> None:
    with needs_extra("train"):
        from unmorph.backends.next_root.training import train

    train(job)


@hookimpl
def unmorph_backends() -> list[Backend]:
    """Describe this backend."""
    summary = "The next Arabic word as a root, a pattern and affixes, governed by grammar"
    return [Backend(NAME, summary, _load, _train, offers=("predict",), lang="ar")]
