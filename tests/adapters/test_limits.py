"""Input past a stated limit is refused by a process that has little memory and little time."""

import gzip
import re
import resource
import subprocess
import sys

import pytest
import xlsxwriter

MEGABYTE = 10**6


def capped():
    resource.setrlimit(resource.RLIMIT_DATA, (400 * MEGABYTE,) * 2)
    resource.setrlimit(resource.RLIMIT_CPU, (30, 30))


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("huge")
    (folder / "word.txt").write_text("cats\n" + "a" * 1001)
    # Each is a gigabyte once unpacked.
    (folder / "line.txt.gz").write_bytes(gzip.compress(b"a" * MEGABYTE) * 1000)
    (folder / "rows.tsv.gz").write_bytes(gzip.compress(b"word\tcats\n" * (MEGABYTE // 10)) * 1000)
    with xlsxwriter.Workbook(folder / "corners.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write("A1", "word")
        sheet.write("XFD1048576", "cats")
    return folder


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("split --input word.txt", "line 2.* limit for a word is 1,000"),
        ("split --input line.txt.gz", "limit is 10,000,000 characters a line"),
        ("text line.txt.gz", "limit is 10,000,000 characters a line"),
        ("split --input corners.xlsx", "corners.xlsx.*cells"),
        ("norms word.txt --norms rows.tsv.gz", "over 500 MB"),
        ("split cats --overrides rows.tsv.gz", "over 500 MB"),
        ("split cats --config rows.tsv.gz", "over 500 MB"),
        ("train --backend lexical --data rows.tsv.gz --out model", "over 500 MB"),
    ],
)
def test_it_is_refused_with_its_limit(arguments, message, files, monkeypatch):
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "1")  # each thread reserves memory
    command = [sys.executable, "-m", "unmorph", *arguments.split()]
    done = subprocess.run(command, cwd=files, capture_output=True, text=True, preexec_fn=capped)
    assert done.returncode == 2 and re.search(message, done.stderr), done.stderr
