"""Arabic words as a root woven through a pattern, between clitics and endings."""

from pathlib import Path
from typing import TYPE_CHECKING

from unmorph.core.model_choice import find_model
from unmorph.core.plugin import Backend, LoadRequest, TrainingJob, hookimpl

if TYPE_CHECKING:  # every start-up imports this module
    from unmorph.core.realization import PatternAnalyser

NAME = "root_pattern"
BUNDLED_MODEL = Path(__file__).parent / "models" / "ar"


def _load(request: LoadRequest) -> "PatternAnalyser":
    from unmorph.backends.root_pattern.decomposer import load

    named = request.model or (BUNDLED_MODEL if request.options.get("bundled") else None)
    return load(named or find_model(NAME, request), request)


def _train(job: TrainingJob) -> None:
    from unmorph.backends.root_pattern.training import train

    train(job)


@hookimpl
def unmorph_backends() -> list[Backend]:
    """Describe this backend."""
    summary = "Arabic words into clitics, root, pattern and endings, and back"
    models = BUNDLED_MODEL.parent
    return [Backend(NAME, summary, _load, _train, ("decompose", "realize"), models, lang="ar")]
