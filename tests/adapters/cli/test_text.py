import json

import pytest

pytestmark = pytest.mark.usefixtures("toys")

STORY = "“Teachers don’t,” she said—see www.a.org/b.\r\n\r\n"
STORY += "The U.S. teacher's 3.5 'cafe\u0301s' re-open."


def test_offsets_index_the_document(cli, save):
    code, out, summary = cli("text", save("story.txt", STORY), "--format", "jsonl")
    found = [json.loads(line) for line in out.splitlines()]
    assert [STORY[each["start"] : each["end"]] for each in found] == [e["word"] for e in found]
    assert " ".join(each["word"] for each in found) == (
        "Teachers don’t she said see The U.S. teacher's cafe\u0301s re-open"
    )
    assert (code, found[1]["morphemes"], found[-1]["line"]) == (0, ["do", "n't"], 3)
    assert summary.startswith("10 words\nroot: teach 2, ")


def test_the_summary_counts_roots_and_affixes(cli, save):
    out = cli("text", save("a.txt", "Unkindly, unkind geese."), "--summary", "--format", "csv")[1]
    assert out.split() == [
        "label,morpheme,count",
        *("root,kind,2", "root,goose,1", "prefix,un,2", "suffix,ly,1", "inflection,s,1"),
    ]


def test_a_column_of_text_has_offsets_into_its_cells(cli, save):
    out = cli("text", save("a.csv", 'id,essay\n1,"Oh, geese"\n'), "--column", "essay")[1]
    assert out.splitlines()[1:] == ["2\t0\t2\tOh\toh", "2\t4\t9\tgeese\tgoose+s"]


def test_a_backend_that_reads_in_context_is_given_each_line(cli, save):
    out = cli("text", save("a.txt", "a b\nc"), "--backend", "contextual", "--format", "jsonl")[1]
    assert [json.loads(line)["after"] for line in out.splitlines()] == ["", "a", ""]


def test_an_over_long_word_is_named_by_its_line(cli, save):
    assert "line 2" in cli("text", save("a.txt", "a\n" + "ab-" * 50_000))[2]
