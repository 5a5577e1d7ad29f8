"""What Windows does otherwise, played here by stand-ins for its calls."""

import concurrent.futures
import errno
import os
import subprocess
import sys
from pathlib import Path

from unmorph.adapters.parallel import map_batches


def test_a_pool_has_no_more_workers_than_windows_takes(monkeypatch):
    sizes = []

    def pool(workers, *_):
        sizes.append(workers)
        return concurrent.futures.ThreadPoolExecutor(1)

    monkeypatch.setattr(concurrent.futures, "ProcessPoolExecutor", pool)
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        assert list(map_batches(len, ["ab"], jobs=64)) == [2]
    assert sizes == [61]


def test_a_locked_output_is_named_as_the_user_named_it(toys, cli, save, monkeypatch):
    def locked(source, target):
        raise PermissionError(errno.EACCES, "Access is denied", str(source), None, str(target))

    output = save("parts.csv", "old")
    monkeypatch.setattr(Path, "replace", locked)
    code, _, said = cli("split", "cats", "--output", "parts.csv")
    assert (code, "another program" in said) == (2, True)
    assert said.startswith("unmorph: error: parts.csv: Access is denied")
    assert (os.listdir(), output.read_text()) == (["parts.csv"], "old")  # noqa: PTH208


def test_the_command_runs_without_sighup():
    script = "import signal; vars(signal).pop('SIGHUP', None)\n"
    script += "from unmorph.adapters.cli.main import main; main()"
    done = subprocess.run([sys.executable, "-c", script, "split", "cats"], capture_output=True)
    assert done.stdout.split() == [b"cats", b"cat+s"], done.stderr
