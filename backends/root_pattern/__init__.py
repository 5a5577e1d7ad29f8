"""Arabic words as a root woven through a pattern, between clitics and endings."""

from pathlib import Path
from typing import Any

from unmorph.core.manifest import MANIFEST_FILE
from unmorph.core.places import trained_model_folder
from unmorph.core.plugin import Backend, LoadRequest, TrainingJob, hookimpl

NAME = "root_pattern"
BUNDLED_MODEL = Path(__file__).parent / "models" / "ar"


def _load(request: LoadRequest) -> Any:
    from unmorph.backends.root_pattern.decomposer import load

    # The user's model wins over the bundled one, which had no labelled text to learn from.
    trained = trained_model_folder(NAME, "ar")
    has_own = (trained / MANIFEST_FILE).is_file() and not request.options.get("bundled")
    default = trained if has_own else BUNDLED_MODEL
    return load(request.model or default, request)


def _train(job: TrainingJob) -> None:
    from unmorph.backends.root_pattern.training import train

    train(job)


@hookimpl
def unmorph_backends() -> list[Backend]:
    """Describe this backend."""
    summary = "Arabic words into clitics, root, pattern and endings, and back"
    return [Backend(NAME, summary, _load, _train, offers=("decompose", "realize"))]
