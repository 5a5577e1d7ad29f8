"""Other tools that do comparable work. None is a dependency; those that are installed are timed."""

import sys
from collections.abc import Iterator
from contextlib import redirect_stdout
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from unmorph.bench.speed.contestants import BATCH, SINGLE, Contestant, calling
from unmorph.bench.speed.workloads import ENGLISH_TEXT, UNKNOWN_WORDS, Workload
from unmorph.core.errors import BackendError


def peers(workload: Workload, morphseg_model: Path | None) -> Iterator[Contestant]:
    """Yield the installed peers for a kind of input."""
    candidates: list[Contestant] = []
    if workload.name == ENGLISH_TEXT:
        candidates = _simplemma()
    elif workload.name == UNKNOWN_WORDS:
        candidates = _morphseg(morphseg_model)
    elif workload.lang == "ar":
        candidates = _arabic()
    return (peer for peer in candidates if find_spec(peer.tool))


def _simplemma() -> list[Contestant]:
    def lemmatize(lemmatizer: Any, workload: Workload) -> object:
        return [lemmatizer.lemmatize(word, "en") for word in workload.words]

    start = calling(lambda: import_module("simplemma").Lemmatizer(), lemmatize)
    return [Contestant("simplemma", SINGLE, start)]


def _morphseg(model: Path | None) -> list[Contestant]:
    def load() -> Any:
        import_module("torch").set_num_threads(1)  # idle threads would add to its CPU time
        try:
            with redirect_stdout(sys.stderr):
                segmenter = import_module("morphseg").MorphemeSegmenter
                return segmenter("en", model_filepath=model and str(model))
        except Exception as error:  # its download can fail in many ways
            raise BackendError(f"it has no model ({type(error).__name__})") from error

    def batch(segmenter: Any, workload: Workload) -> object:
        return segmenter.segment(" ".join(workload.words), show_progress=False)

    def single(segmenter: Any, workload: Workload) -> object:
        return [segmenter.segment(word, show_progress=False) for word in workload.words]

    return [
        Contestant("morphseg", BATCH, calling(load, batch)),
        Contestant("morphseg", SINGLE, calling(load, single)),
    ]


def _arabic() -> list[Contestant]:
    farahidi = calling(
        lambda: import_module("farahidi").Analyzer(),
        lambda analyser, workload: list(map(analyser.analyze, workload.words)),
    )
    qalsadi = calling(
        lambda: import_module("qalsadi.lemmatizer").Lemmatizer(),
        lambda lemmatizer, workload: list(map(lemmatizer.lemmatize_text, workload.lines)),
    )
    return [Contestant("farahidi", SINGLE, farahidi), Contestant("qalsadi", "in context", qalsadi)]
