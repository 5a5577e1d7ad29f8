"""English MorphyNet, split by word and by root."""

import functools
from collections import Counter
from collections.abc import Callable, Mapping
from pathlib import Path

from unmorph.bench.dataset import SPLITS, Dataset, SourceFile
from unmorph.bench.datasets.morphynet import store
from unmorph.bench.splits import split_by_root, split_by_word
from unmorph.core.resources import TrainingResources
from unmorph.core.types import Example

_UPSTREAM = (
    "https://raw.githubusercontent.com/kbatsuren/MorphyNet/378144f64df58c78db5245af19d16a511ccecf3a"
)
FILES = tuple(
    SourceFile(f"morphynet/{name}.gz", f"{_UPSTREAM}/eng/{name}", f"git-blob:{blob}")
    for name, blob in (
        ("eng.derivational.v1.tsv", "fb0955d1a7b02f03e3e289555137d692ad972127"),
        ("eng.inflectional.v1.tsv", "e6554a86035c5a68935236e650dabf97c3611054"),
    )
)


def _built_file() -> Path:
    derivational, inflectional = (file.find() for file in FILES)
    if derivational and inflectional:
        return store.built_file(derivational, inflectional)
    return store.BUNDLED


@functools.lru_cache(maxsize=1)
def _examples(path: Path) -> tuple[Example, ...]:
    return tuple(store.read_examples(path))


def _resources() -> TrainingResources:
    from unmorph.bench.english import english_resources

    return english_resources()


def _dataset(name: str, summary: str, split_of: Callable[[Example], str | None]) -> Dataset:
    def load(split: str) -> list[Example]:
        return [example for example in _examples(_built_file()) if split_of(example) == split]

    def build_report() -> dict[str, Mapping[str, int]]:
        path = _built_file()
        splits = Counter(map(split_of, _examples(path)))
        kinds = Counter(example.kind for example in _examples(path))
        return {
            "words by kind": dict(kinds.most_common()) | {"all": kinds.total()},
            "words by split": {split: splits[split] for split in SPLITS},
            "rows changed by each repair": store.read_header(path)["repairs"],
        }

    return Dataset(
        name,
        summary,
        lang="en",
        licence="CC BY-SA 3.0",
        files=FILES,
        load=load,
        bundled=True,
        resources=_resources,
        build_report=build_report,
    )


DATASETS = (
    _dataset("morphynet-en", "English derivation and inflection, from Wiktionary", split_by_word),
    _dataset("morphynet-en-by-root", "The same, with each word family in one split", split_by_root),
)
