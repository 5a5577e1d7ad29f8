"""Which model folder answers for a language."""

from pathlib import Path

from unmorph.core.errors import ModelError
from unmorph.core.manifest import MANIFEST_FILE
from unmorph.core.places import trained_model_folder
from unmorph.core.plugin import LoadRequest
from unmorph.core.registry import registry


def find_model(backend: str, request: LoadRequest) -> Path:
    """Return the folder that a request names, or else the backend's model for its language."""
    if request.model is not None:
        return request.model
    lang = request.lang or registry().default_language(registry().get(backend).offers[0]).code
    if folder := installed_model(backend, lang):
        return folder
    dataset = registry().language(lang).recommended.get(backend)
    source = f"--dataset {dataset}" if dataset else f"--data FILE --lang {lang}"
    raise ModelError(
        f"there is no {backend} model for {lang!r}. "
        f"Train one with: unmorph train --backend {backend} {source}"
    )


def installed_model(backend: str, lang: str) -> Path | None:
    """Return the bundled model, else the user's own, which comes first if it is recommended."""
    bundled, own = bundled_model(backend, lang), trained_model_folder(backend, lang)
    if bundled and backend not in registry().language(lang).recommended:
        return bundled
    return own if _is_model(own) else bundled


def bundled_model(backend: str, lang: str) -> Path | None:
    """Return the model that came with the language or with the backend."""
    places = (registry().language(lang).models, backend), (registry().get(backend).models, lang)
    return next(filter(_is_model, (parent / name for parent, name in places if parent)), None)


def _is_model(folder: Path) -> bool:
    return (folder / MANIFEST_FILE).is_file()
