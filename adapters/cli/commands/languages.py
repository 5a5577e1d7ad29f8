"""List the languages, what each can do, and which model answers.

Examples:
  unmorph languages
  unmorph languages --use my-model
  unmorph languages --reset en
"""

import argparse
from collections.abc import Iterator
from typing import get_args

from unmorph.adapters.cli.flags import report
from unmorph.bench.tables import text_table
from unmorph.core.chosen import write_choice
from unmorph.core.errors import ConfigError, ModelError, unknown_name
from unmorph.core.languages import UNDETERMINED, Job, Language
from unmorph.core.manifest import read_manifest
from unmorph.core.model_choice import answering_model, bundled_model, choose_model, how_to_train
from unmorph.core.model_folder import open_model
from unmorph.core.places import user_languages, user_path
from unmorph.core.registry import default_backend, language_code, registry


def configure(parser: argparse.ArgumentParser) -> None:
    """Add the command's flags."""
    change = parser.add_mutually_exclusive_group()
    change.add_argument("--use", metavar="DIR", help="have this model answer for its language")
    change.add_argument("--reset", metavar="LANG", help="go back to the bundled model")
    parser.add_argument("--lang", help="only this language; also that of a model that names none")


def run(args: argparse.Namespace) -> None:
    """Make any change, then print a row for each job of each language."""
    lang = language_code(args.lang) if args.lang else None
    if args.use:
        lang = _use(args.use, lang)
    elif args.reset:
        lang = _reset(args.reset)
    codes = [lang] if lang else sorted(_known_codes())
    rows = [row for code in codes for row in _rows(registry().language(code))]
    print(text_table([("code", "language", "job", "backend", "model"), *rows]))
    for name, problem in registry().broken.items():
        report(f"the plugin {name!r} is broken: {problem}")


def _known_codes() -> set[str]:
    return {*registry().languages, *user_languages()}


def _use(given: str, lang: str | None) -> str:
    folder = user_path(given)
    manifest = read_manifest(folder)
    open_model(folder, manifest.backend)  # a damaged model must not displace a sound one
    own = language_code(manifest.lang)
    if own == UNDETERMINED and lang is None:
        raise ConfigError(f"{folder} was trained without a language. Name it with --lang.")
    if own != UNDETERMINED and lang not in (None, own):
        raise ConfigError(f"{folder} is for {own}, not {lang}")
    choose_model(folder, lang or own)
    return lang or own


def _reset(name: str) -> str:
    if (lang := language_code(name)) not in _known_codes():
        raise ConfigError(unknown_name("language", name, _known_codes()))
    for job in get_args(Job):
        write_choice(lang, job, None)
    return lang


def _rows(language: Language) -> Iterator[tuple[str, ...]]:
    for job in get_args(Job):
        try:
            if job in language.backends or answering_model(language.code, job):
                backend = default_backend(lang=language.code, job=job)
                yield (
                    language.code,
                    language.name,
                    job,
                    backend,
                    _model(language.code, job, backend),
                )
        except ModelError as error:
            yield language.code, language.name, job, "", str(error)


def _model(lang: str, job: Job, backend: str) -> str:
    if backend not in registry().backends:
        return "the backend is not installed"
    if folder := answering_model(lang, job):
        return "bundled" if folder == bundled_model(backend, lang) else str(folder)
    if registry().get(backend).train is None:
        return "built into the backend"
    return f"none yet: {how_to_train(backend, lang)}"
