"""Download a data set's files and check them against their hashes."""

import gzip
import hashlib
import http.client
import lzma
import ssl
import urllib.request
from collections.abc import Callable
from http import HTTPStatus
from urllib.error import HTTPError, URLError

import tenacity

from unmorph.bench.dataset import Dataset, SourceFile, download_folder
from unmorph.core.atomic import replacing
from unmorph.core.errors import DataError

_TIMEOUT_SECONDS = 60
_MAX_BYTES = 1 << 29
_ATTEMPTS = 5
_LONGEST_WAIT_SECONDS = 60
_BACKOFF = tenacity.wait_exponential_jitter(max=_LONGEST_WAIT_SECONDS)
_BUSY = (HTTPStatus.REQUEST_TIMEOUT, HTTPStatus.TOO_MANY_REQUESTS)


def checksum(content: bytes, scheme: str) -> str:
    """Hash a download in the way that `SourceFile.checksum` names."""
    if scheme == "git-blob":
        header = b"blob %d\0" % len(content)
        return f"git-blob:{hashlib.sha1(header + content, usedforsecurity=False).hexdigest()}"
    return f"sha256:{hashlib.sha256(content).hexdigest()}"


def fetch(dataset: Dataset, report: Callable[[str], None]) -> None:
    """Download those of a data set's files that are not on this machine."""
    for file in dataset.files:
        if not file.url:
            file.require(dataset.name)
        elif not file.find():
            report(f"fetching {file.url}")
            _download(file, report)


def _download(file: SourceFile, report: Callable[[str], None]) -> None:
    def announce(state: tenacity.RetryCallState) -> None:
        report(f"{_failure(state)}; trying again in {state.upcoming_sleep:.0f} s")

    retrying = tenacity.Retrying(
        retry=tenacity.retry_if_exception(_may_pass),
        stop=tenacity.stop_after_attempt(_ATTEMPTS),
        wait=_wait,
        before_sleep=announce,
        reraise=True,
    )
    try:
        content = retrying(_read, file.url)
    except (OSError, http.client.HTTPException) as error:
        raise DataError(
            f"could not download {file.url}: {error}. "
            "Try again, or download it by hand into a folder and set UNMORPH_DATA to that folder."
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


def _read(url: str) -> bytes:
    with urllib.request.urlopen(url, timeout=_TIMEOUT_SECONDS) as response:
        try:
            content: bytes = response.read(_MAX_BYTES)
        except http.client.IncompleteRead as error:  # a response in chunks has no known length
            raise ConnectionError("the download was cut short") from error
        if response.length and len(content) < _MAX_BYTES:
            whole = len(content) + response.length
            raise ConnectionError(
                f"the download was cut short at {len(content):,} of {whole:,} bytes"
            )
    return content


def _may_pass(error: BaseException) -> bool:
    """Tell a busy server or a broken connection from a missing file or being offline."""
    if isinstance(error, HTTPError):
        return error.code in _BUSY or error.code >= HTTPStatus.INTERNAL_SERVER_ERROR
    cause = error.reason if isinstance(error, URLError) else error
    return isinstance(cause, ConnectionError | TimeoutError | ssl.SSLEOFError)


def _wait(state: tenacity.RetryCallState) -> float:
    """Wait longer each time, and as long as the server asks."""
    error = _failure(state)
    asked = error.headers.get("Retry-After", "") if isinstance(error, HTTPError) else ""
    return min(max(_BACKOFF(state), int(asked) if asked.isdecimal() else 0), _LONGEST_WAIT_SECONDS)


def _failure(state: tenacity.RetryCallState) -> BaseException | None:
    return state.outcome.exception() if state.outcome else None
