"""The untagged word lists that ship with the backend."""

import lzma
from pathlib import Path


def list_file(lang: str) -> Path:
    """Return where a language's list is, if it has one."""
    return Path(__file__).with_name("lists") / f"{lang}.txt.xz"


def word_list(lang: str) -> list[str]:
    """Return a language's words, or none if it has no list."""
    path = list_file(lang)
    return lzma.decompress(path.read_bytes()).decode().split() if path.is_file() else []
