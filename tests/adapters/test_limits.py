"""Input past a stated limit is refused by a process that has little memory and little time."""

import gzip
import re
import subprocess
import sys

import pytest
import xlsxwriter

resource = pytest.importorskip("resource")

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
        sheet.write_column("A1", ["word", "cats"])
        sheet.write("XFD1048576", "stray")
    (folder / "norms.csv").write_text("word,n\ncat,1\n")
    return folder


@pytest.fixture
def run(files, monkeypatch):
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "1")  # each thread reserves memory

    def run_capped(arguments):
        command = [sys.executable, "-m", "unmorph", *arguments.split()]
        return subprocess.run(command, cwd=files, capture_output=True, text=True, preexec_fn=capped)

    return run_capped


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("split --input word.txt", "line 2.* limit for a word is 1,000"),
        ("split --input line.txt.gz", "limit is 10,000,000 characters a line"),
        ("text line.txt.gz", "limit is 10,000,000 characters a line"),
        ("norms word.txt --norms rows.tsv.gz", "over 500 MB"),
        ("split cats --overrides rows.tsv.gz", "over 500 MB"),
        ("split cats --config rows.tsv.gz", "over 500 MB"),
        ("train --backend lexical --data rows.tsv.gz --out model", "over 500 MB"),
    ],
)
def test_it_is_refused_with_its_limit(arguments, message, run):
    done = run(arguments)
    assert done.returncode == 2 and re.search(message, done.stderr), done.stderr


def test_a_stray_cell_far_down_a_workbook_costs_nothing(run):
    assert run("norms corners.xlsx --norms norms.csv --output joined.xlsx").returncode == 0
    done = run("split --input joined.xlsx")
    assert done.stdout == "cats\tcat+s\n" and "row 1,048,576" in done.stderr
