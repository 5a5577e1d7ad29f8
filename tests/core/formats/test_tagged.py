import pytest

from unmorph.core.dictionary import parse_dictionary
from unmorph.core.errors import InputError
from unmorph.core.formats.tagged import parse_sentences
from unmorph.core.tagging import TaggedText


def row(number, word, upos, misc="_", xpos="_"):
    return "\t".join([number, word, "_", upos, xpos, *"____", misc])


def test_tokens_part_at_their_last_slash_and_compounds_come_apart():
    (sentence,) = parse_sentences(["", "1/2/num a/n|b/v  |/sb //sb\r"], "file")
    assert sentence.words == ("1/2", "a", "b", "|", "/")
    assert sentence.tags == ("num", "n", "v", "sb", "sb")
    assert sentence.text == "1/2ab|/"


def test_conllu_keeps_its_spaces_and_passes_over_ranges_and_empty_nodes():
    lines = [
        "# text = ab c",
        row("1-2", "ab", "_"),
        row("1", "a", "NOUN", "Gloss=x|SpaceAfter=No"),
        row("2", "b", "_", xpos="vb"),
        row("2.1", "ghost", "VERB"),
        row("3", "c", "X"),
        "",
        row("1", "d", "X"),
    ]
    assert parse_sentences(lines, "file") == [
        TaggedText("ab c", ("a", "b", "c"), ("NOUN", "vb", "X"), ((0, 1), (1, 2), (3, 4))),
        TaggedText("d", ("d",), ("X",), ((0, 1),)),
    ]


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (["a/n", "a/n b"], "line 2: 'b' is not word/tag"),
        (["a/"], "line 1"),
        ([row("1", "a", "X"), "2\tb\tX"], "line 2: a CoNLL-U row has 10 columns"),
        ([row("1", "a", "_")], "no UPOS or XPOS"),
        (["", "# nothing"], "no tagged sentences"),
    ],
)
def test_mistakes_are_named(lines, message):
    with pytest.raises(InputError, match=message):
        parse_sentences(lines, "file")


def test_an_entry_with_a_space_is_not_cut_short():
    entries = parse_dictionary(["New York\tn", "iPhone 15\t", '"a b",v'])
    assert entries == {"New York": ("n",), "iPhone 15": (), "a b": ("v",)}


def test_dictionaries_in_their_usual_shapes():
    lines = ["# note", "a", "b\tn|v", '"c","n"', "d 120 n", "", "1,000;num", "b adj"]
    assert parse_dictionary(lines) == {
        "a": (),
        "b": ("n", "v", "adj"),
        "c": ("n",),
        "d": ("n",),
        "1,000": ("num",),
    }


def test_a_multiword_token_is_spaced_as_one_token():
    lines = [
        row("1-2", "cannot", "_"),
        row("1", "can", "AUX"),
        row("2", "not", "PART"),
        row("3-4", "al", "_", "SpaceAfter=No"),
        row("3", "a", "ADP"),
        row("4", "el", "DET"),
        row("5", ".", "PUNCT"),
    ]
    first, second = parse_sentences([*lines, "", row("1", "a", "X"), row("2", "b", "X")], "file")
    assert (first.text, second.text) == ("cannot a el.", "a b")


def test_the_text_line_gives_the_spaces_when_no_row_does():
    rows = [row("1", "我", "PRON"), row("2", "用", "VERB"), row("3", "Linux", "X")]
    for text, expected in [("我用 Linux", "我用 Linux"), ("something else", "我 用 Linux")]:
        assert parse_sentences([f"# text = {text}", *rows], "file")[0].text == expected


def test_only_the_columns_that_are_read_must_be_sound():
    sloppy = "\t".join(["1", "a", "_", "X", "_", "odd", "root?", "_", "?", "_"])
    assert parse_sentences([sloppy], "file")[0].words == ("a",)
    with pytest.raises(InputError, match="sentence at line 3"):
        parse_sentences([sloppy, "", row("3-1", "a", "X")], "file")
