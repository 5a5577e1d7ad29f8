"""Write a file whole or not at all."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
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
    target = path.resolve()
    target.parent.mkdir(parents=True, exist_ok=True)
    scratch = sibling(target, "partial")
    try:
        scratch.touch()
        if target.exists():
            shutil.copymode(target, scratch)
        yield scratch
        scratch.replace(target)
    except OSError as error:
        if str(error.filename) != str(scratch):
            raise
        # The user knows nothing of the scratch file. Windows locks a file that Excel has open.
        is_locked = isinstance(error, PermissionError) and error.filename2 is not None
        hint = ". If another program has it open, close it there." if is_locked else ""
        raise OSError(error.errno, f"{error.strerror}{hint}", str(path)) from error
    finally:
        with suppress(OSError):  # or it would hide the error that left the file unfinished
            scratch.unlink()
