import functools
import gzip
import hashlib
import http.server
import io
import multiprocessing
import random
import shutil
import signal
import sys
import tempfile
import threading
import time
from pathlib import Path
from types import SimpleNamespace

import attrs
import pytest

from unmorph.adapters.cli.main import main
from unmorph.bench.dataset import SPLITS, download_folder
from unmorph.bench.datasets import get_dataset, morphynet, sigmorphon
from unmorph.bench.datasets.morphynet import store
from unmorph.bench.fetch import checksum, fetch
from unmorph.core.types import Example

ROWS = {
    "eng.derivational.v1.tsv": b"kind\tkindness\tJ\tN\tness\tsuffix\n",
    "eng.inflectional.v1.tsv": b"cat\tcats\tN|PL\tcat|s\n",
}


class Upstream(http.server.SimpleHTTPRequestHandler):
    """Has the server's next mishap, or else serves the file."""

    def do_GET(self):
        mishap = self.server.mishaps.pop(0) if self.server.mishaps else None
        if mishap is None:
            super().do_GET()
        elif mishap == "short":
            self.wfile.write(b"HTTP/1.1 200 OK\r\nContent-Length: 30\r\n\r\nkind")
        elif mishap == "short chunk":
            self.wfile.write(b"HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n1e\r\nkind")
        elif mishap == "429":
            self.wfile.write(b"HTTP/1.1 429 Too Many Requests\r\nRetry-After: 30\r\n\r\n")
        elif mishap != "dropped":
            self.send_error(int(mishap))

    def log_message(self, *arguments):
        pass


@pytest.fixture
def mishaps():
    return []


@pytest.fixture
def waits(monkeypatch):
    waits = []
    monkeypatch.setattr(time, "sleep", waits.append)
    return waits


@pytest.fixture
def upstream(tmp_path, monkeypatch, mishaps):
    """A local server that stands in for MorphyNet's repository. Yields its folder."""
    served = tmp_path / "served"
    served.mkdir()
    handler = functools.partial(Upstream, directory=served)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        server.mishaps = mishaps
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        files = []
        for file, (name, content) in zip(morphynet.FILES, ROWS.items(), strict=True):
            (served / name).write_bytes(content)
            url = f"http://127.0.0.1:{server.server_port}/{name}"
            files.append(attrs.evolve(file, url=url, checksum=checksum(content, "git-blob")))
        local = attrs.evolve(get_dataset("morphynet-en"), files=tuple(files))
        monkeypatch.setattr(morphynet, "DATASETS", (local,))
        monkeypatch.setenv("UNMORPH_CACHE", str(tmp_path / "cache"))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield served
        server.shutdown()


def state(cli):
    return next(line for line in cli("data", "list")[1].splitlines() if "morphynet-en " in line)


def test_fetches_builds_and_reports(upstream, cli):
    assert "bundled" in state(cli)
    code, report, _ = cli("data", "fetch", "morphynet-en")
    assert code == 0 and "words by kind" in report and "rare_homographs" in report
    assert "present" in state(cli)
    stored = [gzip.decompress(file.find().read_bytes()) for file in morphynet.FILES]
    assert stored == list(ROWS.values())
    assert "fetching" not in cli("data", "fetch", "morphynet-en")[2]


def test_a_file_with_the_wrong_hash_is_not_kept(upstream, cli):
    (upstream / "eng.derivational.v1.tsv").write_bytes(b"altered")
    code, _, error = cli("data", "fetch", "morphynet-en")
    assert code == 2 and "eng.derivational.v1.tsv has the hash" in error
    assert not download_folder().exists()


def test_a_failed_download_says_what_to_do(upstream, cli, waits):
    (upstream / "eng.inflectional.v1.tsv").unlink()
    code, _, error = cli("data", "fetch", "morphynet-en")
    assert code == 2 and "404" in error and "UNMORPH_DATA" in error
    assert not waits


def local_dataset():
    return get_dataset("morphynet-en")


@pytest.mark.parametrize("mishap", ["429", "503", "dropped", "short", "short chunk"])
def test_a_passing_failure_is_tried_again(mishap, upstream, mishaps, waits):
    mishaps += [mishap] * 2
    said = []
    fetch(local_dataset(), said.append)
    assert all(file.find() for file in local_dataset().files)
    assert len(waits) == sum("trying again" in line for line in said) == 2
    assert waits == [30, 30] if mishap == "429" else 1 <= waits[0] <= waits[1] <= 3


def test_a_download_that_stays_short_is_called_short(upstream, mishaps, waits, cli):
    mishaps += ["short"] * 5
    code, _, error = cli("data", "fetch", "morphynet-en")
    assert code == 2 and "cut short at 4 of 30 bytes" in error and "hash" not in error
    assert len(waits) == 4 and not download_folder().exists()


@pytest.mark.parametrize("folder", ["", "morphynet"])
def test_files_downloaded_by_hand_are_taken_as_they_came(
    folder, upstream, cli, tmp_path, monkeypatch
):
    monkeypatch.setenv("UNMORPH_DATA", str(tmp_path / "data"))
    shutil.copytree(upstream, tmp_path / "data" / folder)
    code, _, said = cli("data", "fetch", "morphynet-en")
    assert code == 0 and "fetching" not in said and "present" in state(cli)
    words = {e.word: e.morphemes for split in SPLITS for e in local_dataset().load(split)}
    assert words["kindness"] == ("kind", "ness") and "unhappily" not in words


@pytest.mark.parametrize("name", ["sigmorphon-mon", "ud-thai"])
def test_real_files_give_the_same_items_unpacked(name, real_data, tmp_path, monkeypatch):
    dataset = get_dataset(name)
    packed = dataset.load("dev")
    for file in dataset.files:
        content = gzip.decompress(file.require(name).read_bytes())
        (tmp_path / file.url.rpartition("/")[2]).write_bytes(content)
    monkeypatch.setenv("UNMORPH_DATA", str(tmp_path))
    assert dataset.load("dev") == packed


def test_a_git_blob_id_is_gits_own():
    assert checksum(b"hello\n", "git-blob") == "git-blob:ce013625030ba8dba906f756967f9e9ca394464a"


def test_missing_data_names_the_command(cli):
    code, _, error = cli("bench", "run", "--backend", "pointer_gen", "--dataset", "sigmorphon-ces")
    assert code == 2 and "unmorph data fetch sigmorphon-ces" in error


def test_the_pinned_hashes_are_those_of_the_real_files(real_data):
    for dataset in sigmorphon.DATASETS:
        for file in dataset.files:
            content = gzip.decompress(file.require(dataset.name).read_bytes())
            assert file.checksum == f"sha256:{hashlib.sha256(content).hexdigest()}"


def kill_at_byte(size):
    """Past this size the system kills the process, in the middle of its write."""
    import resource

    signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


def kill_at_step(last, steps):
    """Count the lines run by the code that downloads and stores, and die at one of them."""

    def trace(frame, event, _):
        if frame.f_code.co_name not in ("fetch", "_download", "replacing", "write_built"):
            return None
        steps.value += event == "line"
        if steps.value == last:
            signal.raise_signal(signal.SIGKILL)
        return trace

    sys.settrace(trace)


@pytest.mark.skipif(sys.platform == "win32", reason="it forks, and limits the size of files")
def test_a_fetch_killed_at_random_points_leaves_only_whole_files_and_can_be_repeated(
    upstream, cli, tmp_path, monkeypatch
):
    command = ["data", "fetch", "morphynet-en"]
    fork = multiprocessing.get_context("fork")
    # The real build takes seconds, and writes nothing itself.
    built = SimpleNamespace(examples=[Example("cat", ("cat",), ("root",))], repairs={"none": 0})
    monkeypatch.setattr(store, "load_evidence", lambda: None)
    monkeypatch.setattr(store, "build", lambda rows, evidence: built)

    def fetch_apart(arm):
        def work():
            sys.stdout = sys.stderr = io.StringIO()  # a captured file would meet the limit first
            arm()
            sys.exit(main(command))

        cache = Path(tempfile.mkdtemp(dir=tmp_path))
        monkeypatch.setenv("UNMORPH_CACHE", str(cache))
        process = fork.Process(target=work)
        process.start()
        process.join()
        return process.exitcode, cache

    def kept(cache):
        files = (path for path in cache.rglob("[!.]*") if path.is_file())
        return {path.relative_to(cache): path.read_bytes() for path in files}

    report, whole = cli(*command)[1], kept(tmp_path / "cache")
    steps = fork.RawValue("i")
    assert fetch_apart(functools.partial(kill_at_step, None, steps))[0] == 0
    rng = random.Random(0)
    arms = [
        functools.partial(kill_at_step, step, fork.RawValue("i"))
        for step in rng.sample(range(1, steps.value), 24)
    ]
    arms += [
        functools.partial(kill_at_byte, rng.randrange(1, len(c))) for c in sorted(whole.values())
    ]
    counts = set()
    for arm in arms:
        code, cache = fetch_apart(arm)
        assert code in (-signal.SIGKILL, -signal.SIGXFSZ)
        left = kept(cache)
        assert left.items() <= whole.items()
        assert ("present" in state(cli)) == (len(left) >= len(ROWS))
        assert cli(*command)[:2] == (0, report) and kept(cache) == whole
        counts.add(len(left))
    assert counts >= {0, 1, 2}, "the kills must reach both downloads and the build"
