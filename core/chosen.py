"""The record of which of the user's models does each job in each language."""

import json
from pathlib import Path
from typing import NamedTuple

from unmorph.core.errors import ModelError
from unmorph.core.languages import Job
from unmorph.core.manifest import is_model
from unmorph.core.places import home_folder


class Choice(NamedTuple):
    """A model, and the backend that opens it."""

    backend: str
    model: Path


def _record(lang: str, job: Job) -> Path:
    return home_folder() / "chosen" / lang / f"{job}.json"


def is_recorded(lang: str, job: Job) -> bool:
    """Tell whether a choice was ever made, be it that of the bundled model."""
    return _record(lang, job).is_file()


def read_choice(lang: str, job: Job) -> Choice | None:
    """Return the user's choice. Deleting a model from unmorph's own folder withdraws it."""
    if not is_recorded(lang, job):
        return None
    ways_out = f"Run `unmorph languages --reset {lang}`, or choose again with --use DIR."
    try:
        if (stored := json.loads(_record(lang, job).read_bytes())) is None:
            return None
        backend, folder = str(stored["backend"]), Path(stored["model"])
    except (KeyError, TypeError, ValueError) as error:
        raise ModelError(f"{_record(lang, job)} is damaged. {ways_out}") from error
    if is_model(home_folder() / folder):
        return Choice(backend, home_folder() / folder)
    if folder.is_absolute():
        raise ModelError(f"the model chosen for {lang!r} is no longer in {folder}. {ways_out}")
    return None


def write_choice(lang: str, job: Job, choice: Choice | None) -> None:
    """Record a choice. None chooses the language's own backend and its bundled model."""
    from unmorph.core.atomic import replacing  # every start-up reads, and few write

    stored = None
    if choice:
        home, folder = home_folder().resolve(), choice.model.resolve()
        # Relative, so that the home folder can be moved or copied to another machine.
        folder = folder.relative_to(home) if folder.is_relative_to(home) else folder
        stored = {"backend": choice.backend, "model": folder.as_posix()}
    with replacing(_record(lang, job)) as scratch:
        scratch.write_bytes(json.dumps(stored).encode())
