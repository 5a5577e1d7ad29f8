import gzip
import io
import lzma

import pytest

from unmorph.core.errors import ConfigError, InputError
from unmorph.core.formats import text as text_input
from unmorph.core.formats.text import read_lines

TEXT = "cafés\n\nnull\n"


@pytest.fixture
def saved(tmp_path):
    def save(content):
        (tmp_path / "words").write_bytes(content)
        return tmp_path / "words"

    return save


@pytest.mark.parametrize(
    "content",
    [
        TEXT.encode(),
        TEXT.encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        TEXT.encode("utf-16-le"),
        TEXT.replace("\n", "\r\n").encode(),
        TEXT.replace("\n", "\r").encode(),
        TEXT.rstrip().encode(),
        gzip.compress(TEXT.encode(), mtime=0),
        lzma.compress(TEXT.encode("utf-8-sig")),
    ],
)
def test_ways_of_saving_give_the_same_lines(content, saved, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(content)))
    assert list(read_lines(saved(content))) == list(read_lines("-")) == ["cafés", "", "null"]


def test_a_byte_order_mark_is_no_text_when_the_encoding_is_named(saved):
    assert next(read_lines(saved(TEXT.encode("utf-8-sig")), "utf-8")) == "cafés"
    assert next(read_lines(saved(TEXT.encode("utf-16")), "utf-16-le")) == "cafés"


def test_kept_endings_add_up_to_the_text(saved):
    assert list(read_lines(saved(b"a\r\nb\rc"), keep_ends=True)) == ["a\r\n", "b\r", "c"]


def test_another_encoding_is_refused_by_line_until_it_is_named(saved):
    path = saved(b"word\n" * 5000 + "café\n".encode("cp1252"))
    with pytest.raises(InputError, match="line 5001: this is not UTF-8"):
        list(read_lines(path))
    assert list(read_lines(path, "cp1252"))[-1] == "café"
    with pytest.raises(ConfigError, match="not a text encoding"):
        list(read_lines(path, "klingon"))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (gzip.compress(TEXT.encode(), mtime=0)[:-9], "damaged"),
        (b"word\n\0\0", "not a text file"),
        (b"a\n" + b"b" * 50, "line 2: the limit"),
    ],
)
def test_bad_files_name_the_cause(content, cause, saved, monkeypatch):
    monkeypatch.setattr(text_input, "MAX_LINE_LENGTH", 20)
    with pytest.raises(InputError, match=cause):
        list(read_lines(saved(content)))
