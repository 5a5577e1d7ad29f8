"""Download a data set's files and check them against their hashes."""

import gzip
import hashlib
import http.client
import lzma
import urllib.request
from collections.abc import Callable

from unmorph.bench.dataset import Dataset, SourceFile, download_folder
from unmorph.core.atomic import replacing
from unmorph.core.errors import DataError

_TIMEOUT_SECONDS = 60
_MAX_BYTES = 1 << 29


def checksum(content: bytes, scheme: str) -> str:
    """Hash a download in the way that `SourceFile.checksum` names."""
    if scheme == "git-blob":
        header = b"blob %d\0" % len(content)
        return f"git-blob:{hashlib.sha1(header + content, usedforsecurity=False).hexdigest()}"
    return f"sha256:{hashlib.sha256(content).hexdigest()}"


def fetch(dataset: Dataset, report: Callable[[str], None]) -> None:
    """Download those of a data set's files that are not on this machine."""
    for file in dataset.files:
        if not file.find():
            report(f"fetching {file.url}")
            _download(file)


def _download(file: SourceFile) -> None:
    try:
        with urllib.request.urlopen(file.url, timeout=_TIMEOUT_SECONDS) as response:
            content = response.read(_MAX_BYTES)
    except (OSError, http.client.HTTPException) as error:
        raise DataError(
            f"could not download {file.url}: {error}. "
            f"Try again, or set UNMORPH_DATA to a folder that holds {file.path}."
        ) from error
    found = checksum(content, file.checksum.partition(":")[0])
    if found != file.checksum:
        raise DataError(f"{file.url} has the hash {found}, not {file.checksum}. It was not kept.")
    path = download_folder() / file.path
    if path.suffix == ".gz":
        content = gzip.compress(content, mtime=0)
    elif path.suffix == ".xz":
        content = lzma.compress(content)
    with replacing(path) as scratch:
        scratch.write_bytes(content)
