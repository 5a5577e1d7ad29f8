"""Write a file whole or not at all."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


def sibling(path: Path, purpose: str) -> Path:
    """Name a hidden neighbour of `path`, on the same file system so that a rename is atomic."""
    return path.with_name(f".{path.name}.{os.urandom(4).hex()}.{purpose}")


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a scratch path that takes the place of `path` if the block succeeds."""
    if path.exists() and not path.is_file():
        yield path  # a device or a pipe must be written to, never replaced
        return
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    scratch = sibling(path, "partial")
    try:
        scratch.touch()
        if path.exists():
            shutil.copymode(path, scratch)
        yield scratch
        scratch.replace(path)
    finally:
        scratch.unlink(missing_ok=True)
