"""The untagged word lists that ship with the backend."""

import lzma
from pathlib import Path

FOLDER = Path(__file__).with_name("lists")


def word_list(lang: str) -> list[str]:
    """Return a language's words, or none if it has no list."""
    path = FOLDER / f"{lang}.txt.xz"
    return lzma.decompress(path.read_bytes()).decode().split() if path.is_file() else []
