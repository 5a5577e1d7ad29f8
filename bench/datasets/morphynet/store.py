"""Keep a built `morphynet-en` in a file, so that it is built once for each set of sources."""

import hashlib
import json
import lzma
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from unmorph.bench.datasets.morphynet.build import build
from unmorph.bench.datasets.morphynet.evidence import SNAPSHOT, load_evidence
from unmorph.bench.datasets.morphynet.rows import read_rows
from unmorph.core.atomic import replacing
from unmorph.core.errors import DataError
from unmorph.core.model_folder import file_sha256
from unmorph.core.places import cache_folder
from unmorph.core.tree import Label
from unmorph.core.types import Example

BUNDLED = Path(__file__).with_name("morphynet-en.tsv.xz")

_CREDIT = "Built from MorphyNet (Batsuren, Bella and Giunchiglia, 2021). CC BY-SA 3.0."
_LABELS: Mapping[str, Label] = {"p": "prefix", "r": "root", "s": "suffix", "i": "inflection"}


def built_file(derivational: Path, inflectional: Path) -> Path:
    """Return the file that these sources build to, building it if it is new."""
    sources = [file_sha256(derivational), file_sha256(inflectional)]
    if sources == read_header(BUNDLED)["sources"]:
        return BUNDLED
    recipe = [file_sha256(path) for path in (SNAPSHOT, *sorted(SNAPSHOT.parent.glob("*.py")))]
    key = hashlib.sha256("".join(sources + recipe).encode()).hexdigest()[:16]
    path = cache_folder() / "built" / f"morphynet-en-{key}.tsv.xz"
    if not path.exists():
        write_built(path, derivational, inflectional)
    return path


def write_built(path: Path, derivational: Path, inflectional: Path) -> None:
    """Build the data set into a file: a line of JSON, then a line for each word."""
    built = build(read_rows(derivational, inflectional), load_evidence())
    sources = [file_sha256(derivational), file_sha256(inflectional)]
    with replacing(path) as scratch, lzma.open(scratch, "wt", encoding="utf-8") as file:
        print(
            json.dumps({"credit": _CREDIT, "sources": sources, "repairs": built.repairs}), file=file
        )
        for example in built.examples:
            initials = "".join(label[0] for label in example.labels or ())
            print(
                example.word,
                " ".join(example.morphemes),
                initials,
                example.kind,
                sep="\t",
                file=file,
            )


def _lines(path: Path) -> Iterator[str]:
    try:
        with lzma.open(path, "rt", encoding="utf-8") as file:
            yield from file
    except (EOFError, lzma.LZMAError) as error:
        raise DataError(f"{path} is damaged. Delete it, and it will be built again.") from error


def read_header(path: Path) -> dict[str, Any]:
    """Return the hashes of a built file's sources, and what each repair changed."""
    header: dict[str, Any] = json.loads(next(_lines(path)))
    return header


def read_examples(path: Path) -> Iterator[Example]:
    """Yield a built file's examples."""
    lines = _lines(path)
    next(lines)
    labels: dict[str, tuple[Label, ...]] = {}
    for line in lines:
        word, morphemes, initials, kind = line[:-1].split("\t")
        if initials not in labels:
            labels[initials] = tuple(_LABELS[initial] for initial in initials)
        yield Example(word, tuple(morphemes.split(" ")), labels[initials], kind)
