"""A character-level network that copies or writes each letter of the morphemes."""

from pathlib import Path

from unmorph.core.errors import needs_extra
from unmorph.core.model_choice import find_model
from unmorph.core.plugin import Backend, LoadRequest, TrainingJob, hookimpl
from unmorph.core.protocols import RankingDecomposer

NAME = "pointer_gen"


def _load(request: LoadRequest) -> RankingDecomposer:
    from unmorph.backends.pointer_gen.decomposer import PointerGenDecomposer

    return PointerGenDecomposer(find_model(NAME, request), request.options)


def _train(job: TrainingJob) -> None:
    with needs_extra("train"):
        from unmorph.backends.pointer_gen.training import PointerGenTrainer

    PointerGenTrainer(job).run()


@hookimpl
def unmorph_backends() -> list[Backend]:
    """Describe this backend."""
    summary = "A character-level network that copies or writes each letter of the morphemes"
    return [Backend(NAME, summary, _load, _train, models=Path(__file__).with_name("models"))]
