"""Joint word segmentation and tagging, for scripts that put no spaces between words."""

from unmorph.core.plugin import Backend, LoadRequest, TrainingJob, hookimpl
from unmorph.core.tagging import Tagger

NAME = "lattice"


def _load(request: LoadRequest) -> Tagger:
    from unmorph.backends.lattice.loading import load

    return load(request)


def _train(job: TrainingJob) -> None:
    from unmorph.backends.lattice.training import train

    train(job)


@hookimpl
def unmorph_backends() -> list[Backend]:
    """Offer the backend."""
    summary = "finds and tags the words of Burmese, Thai, Chinese and other unspaced text"
    return [Backend(NAME, summary, _load, _train, offers=("tag",))]
