"""A network that cuts one affix at a time; the baseline for pointer_gen."""

from pathlib import Path

from unmorph.core.errors import needs_extra
from unmorph.core.model_choice import find_model
from unmorph.core.plugin import Backend, LoadRequest, TrainingJob, hookimpl
from unmorph.core.protocols import RankingDecomposer

NAME = "split_point"


def _load(request: LoadRequest) -> RankingDecomposer:
    from unmorph.backends.split_point.decomposer import SplitPointDecomposer

    return SplitPointDecomposer(find_model(NAME, request), request.options)


def _train(job: TrainingJob) -> None:
    with needs_extra("train"):
        from unmorph.backends.split_point.training import SplitPointTrainer

    SplitPointTrainer(job).run()


@hookimpl
def unmorph_backends() -> list[Backend]:
    """Describe this backend."""
    summary = "A network that cuts one affix at a time; the baseline for pointer_gen"
    return [Backend(NAME, summary, _load, _train, models=Path(__file__).with_name("models"))]
