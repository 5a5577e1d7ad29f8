"""List the languages, what each can do, and which model answers.

Example:
  unmorph languages
"""

import argparse
from collections.abc import Iterator

from unmorph.adapters.cli.flags import report
from unmorph.bench.tables import text_table
from unmorph.core.languages import Language
from unmorph.core.model_choice import bundled_model, installed_model
from unmorph.core.places import trained_languages
from unmorph.core.registry import default_backend, registry


def configure(parser: argparse.ArgumentParser) -> None:
    """This command has no flags."""


def run(args: argparse.Namespace) -> None:
    """Print a row for each job of each language, and report each broken plugin."""
    codes = sorted({*registry().languages, *trained_languages()})
    rows = [row for code in codes for row in _rows(registry().language(code))]
    print(text_table([("code", "language", "job", "backend", "model"), *rows]))
    for name, problem in registry().broken.items():
        report(f"the plugin {name!r} is broken: {problem}")


def _rows(language: Language) -> Iterator[tuple[str, ...]]:
    backends = registry().backends
    for job in dict.fromkeys(job for backend in backends.values() for job in backend.offers):
        name = default_backend(lang=language.code, job=job)
        if name not in backends:
            yield language.code, language.name, job, name, "the backend is not installed"
        elif job in language.backends or installed_model(name, language.code):
            yield language.code, language.name, job, name, _describe_model(name, language)


def _describe_model(backend: str, language: Language) -> str:
    folder = installed_model(backend, language.code)
    if folder:
        return "bundled" if folder == bundled_model(backend, language.code) else str(folder)
    if dataset := language.recommended.get(backend):
        return f"none yet: unmorph train --backend {backend} --dataset {dataset}"
    if registry().get(backend).train:
        return f"none yet: unmorph train --backend {backend} --data FILE --lang {language.code}"
    return "built into the backend"
