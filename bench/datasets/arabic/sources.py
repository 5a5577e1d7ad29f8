"""The files of `arabic-classical`, as files.tsv lists them."""

from pathlib import Path

from unmorph.bench.dataset import SourceFile
from unmorph.core.formats.text import read_lines

NAME = "arabic-classical"


def _listed() -> dict[str, SourceFile]:
    rows = (Path(__file__).parent / "files.tsv").read_text(encoding="utf-8").splitlines()
    return {
        path.removeprefix("arabic/"): SourceFile(
            path, f"https://raw.githubusercontent.com/{upstream}", f"sha256:{sha256}"
        )
        for path, upstream, sha256 in (row.split("\t") for row in rows)
    }


FILES = _listed()


def read(name: str) -> str:
    """Return the text of one file, by its path under the Arabic folder."""
    return "".join(read_lines(FILES[name].require(NAME), keep_ends=True))
