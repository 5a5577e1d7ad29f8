"""Where `train` saves a model, and whether `--lang` answers with it afterwards.

A new model takes over only from none, from the user's own earlier one, or as the result of the run
that its language recommends. A run on part of the data replaces nothing.
"""

import shlex
from pathlib import Path

from attrs import frozen

from unmorph.core.errors import ModelError
from unmorph.core.languages import UNDETERMINED
from unmorph.core.manifest import read_manifest
from unmorph.core.model_choice import (
    answering_model,
    bundled_model,
    choose_model,
    installed_model,
    is_answered,
)
from unmorph.core.places import spare_model_folder, trained_model_folder
from unmorph.core.plugin import Backend


@frozen
class Destination:
    """The folder for a new model, and what is to become of the model."""

    backend: Backend
    lang: str
    folder: Path
    takes_over: bool = False

    def settle(self, before: Path | None) -> str:
        """Put the saved model to use if it is due. Say what changed since `before` answered."""
        if self.takes_over:
            choose_model(self.folder, self.lang)
        folder, flag = shlex.quote(str(self.folder)), f"--lang {self.lang}"
        if self.lang == UNDETERMINED:
            return f"To use it, pass --model {folder}"
        now = self.answering()
        if now is None or now.resolve() != self.folder.resolve():
            return (
                f"{flag} answers as it did. To use the new model, pass --model {folder}\n"
                f"To have {flag} answer with it: unmorph languages --use {folder}"
            )
        if before is None:
            return f"{flag} now answers with it"
        if before == now:
            return f"{flag} now answers with it, in place of the model that was there"
        if before == bundled_model(read_manifest(before).backend, self.lang):
            replaced, undoing = "the bundled model", f"--reset {self.lang}"
        else:
            replaced, undoing = str(before), f"--use {shlex.quote(str(before))}"
        return (
            f"{flag} now answers with it, in place of {replaced}\n"
            f"To go back: unmorph languages {undoing}"
        )

    def answering(self) -> Path | None:
        """Return the model that does the backend's main job in the language."""
        try:
            return answering_model(self.lang, self.backend.offers[0])
        except ModelError:  # the chosen model is gone, and this run may be what restores it
            return None


def default_destination(
    backend: Backend, lang: str, *, is_trial: bool, is_recommended: bool
) -> Destination:
    """Place a model for which no folder was named."""
    own, present = trained_model_folder(backend.name, lang), installed_model(backend.name, lang)
    if present is None or (not is_trial and (is_recommended or present == own)):
        is_due = is_recommended or not is_answered(lang, backend.offers[0])
        return Destination(backend, lang, own, is_due)
    spare = spare_model_folder(backend.name, lang)
    if is_trial and present == spare:
        raise ModelError(f"--lang {lang} answers with {spare}. Give this trial run an --out DIR.")
    return Destination(backend, lang, spare)
