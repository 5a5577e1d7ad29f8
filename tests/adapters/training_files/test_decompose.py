import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from unmorph import Example
from unmorph.adapters.training_files.decompose import read_examples, read_splits
from unmorph.core.errors import InputError
from unmorph.core.formats.overrides import read_overrides

EXPECTED = [
    Example("unkind", ("un", "kind")),
    Example("cat", ("cat",)),
    Example("dogs", ("dog", "s")),
]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.tsv", "unkind\tun+kind\ncat\tcat\ndogs\tdog+s\ndogs\tdog+s"),
        ("a.tsv", "Unkind\tUn @@kind\t010\r\n\r\ncat\tcat\t000\r\ndogs\tdog @@ @@s\t100\r\n"),
        ("a.tsv", "# notes\nunkind\tun- kind\ncat\tcat\ndogs\tdog=s"),
        ("a.tsv", "unkind un+kind\ncat cat\ndogs dog+s"),
        ("a.txt", "unkind\tun kind\ncat\tcat\ndogs\tdog|s"),
        ("a.csv", "id;Segmentation;Word\n1;un/kind;unkind\n2;cat;cat\n3;dog·s;dogs"),
        ("a.csv", "Title,\nword,morphemes\nunkind,un + kind\ncat,cat\ndogs,dog + s"),
        ("a.txt", "word,morphemes\nunkind,un+kind\ncat,cat\ndogs,dog+s"),
        ("a.txt", "unkind un kind, unkind\ncat cat\ndogs dog s"),
        ("a.txt", "unkind = un + kind\ncat = cat\ndogs: dog + s"),
        ("a.txt", "un + kind → unkind\ncat → cat\ndog + s -> dogs"),
        ("a.txt", "un + kind\ncat\ndog + s"),
        ("a.csv", "Form,Split\nunkind,un+kind\ncat,cat\ndogs,dog+s"),
        ("a.csv", "Wort;Zerlegung\nunkind;un+kind\ncat;cat\ndogs;dog+s"),
        (
            "a.csv",
            "word,n,My analysis,note\nunkind,1,un+kind,was un+kin+d\ncat,2,cat,\ndogs,3,dog+s,",
        ),
        ("a.txt", "unkind=un+kind\ncat;cat\ndogs\tdog+s"),
        ("a.csv", "Morphemes\nun-kind\ncat\ndog-s"),
        (
            "a.jsonl",
            '{"word": "unkind", "morphemes": ["un", "kind"]}\n{"word": "cat", "morphemes": "cat"}\n'
            '{"word": "dogs", "morphemes": "dog+s"}',
        ),
    ],
)
def test_the_usual_notations_serve_training_and_overrides_under_any_name(name, text, save):
    assert read_examples(save(name, text)) == read_examples(save("b", text)) == EXPECTED
    assert read_overrides(save(name, text)) == {e.word: (e.morphemes, None) for e in EXPECTED}


def test_a_header_is_named_and_a_doubtful_one_is_refused(save, capsys):
    assert len(read_examples(save("a.csv", "Form,Split\ntalot,talo+t\n"))) == 1
    assert "line 1 is the header" in capsys.readouterr().err
    with pytest.raises(InputError, match="'sana' and 'jako' may be a header"):
        read_examples(save("a.csv", "sana,jako\ntalot,talo+t\n"))
    for first in ("went\tgo+ed", "went\tgo @@ed", "mice\tmouse", "forms\tform+s"):
        assert len(read_examples(save("a.tsv", f"{first}\ncats\tcat+s\n"))) == 2


def test_a_separator_that_the_word_has_too_is_part_of_a_morpheme(save):
    text = "words\tword+s\nyo-yo\tyo-yo\nC++\tC++\nice ages\tice age @@s\nwent\tgo+ed\n"
    assert [example.morphemes for example in read_examples(save("a.tsv", text))] == [
        *[("word", "s"), ("yo-yo",), ("c++",), ("ice age", "s"), ("go", "ed")]
    ]


def test_labels_are_kept(save, toys, cli):
    text = "unkind\tun +p kind\ngeese\tgoose +i s\nhotdogs\thot + dog +i s\nwebsite\tweb+site"
    examples = read_examples(save("a.tsv", text))
    assert [e.labels for e in examples[::3]] == [("prefix", "root"), ("root", "root")]
    for name in ("out.csv", "out.jsonl", "out.xlsx"):
        cli("split", "unkind", "geese", "hotdogs", "--output", path := save(name, ""))
        assert read_examples(path) == examples[:3]


def test_every_bad_line_is_named(save):
    good = "dogs\tdog+s\n" * 5
    bad = f"cats\nrats\trat++s\nbats\t12\nhat+s\thats\n{'a' * 2000}\ta+a\n"
    with pytest.raises(InputError) as refusal:
        read_examples(save("a.tsv", good + bad))
    causes = ["no analysis", "empty morpheme", "the number 12", "must come before", "the limit"]
    lines = str(refusal.value).splitlines()[1:]
    for number, (line, cause) in enumerate(zip(lines, causes, strict=True), 6):
        assert f"line {number}:" in line
        assert cause in line


@pytest.mark.parametrize("text", ["", "cats\ndogs\n", "cats\tNOUN\n", "cats\tN|PL\ndogs\tN|PL"])
def test_a_file_without_analyses_is_refused(text, save):
    with pytest.raises(InputError, match="no words with their morphemes"):
        read_examples(save("a.tsv", text))


def test_a_tenth_of_the_words_is_held_out_whatever_their_order(save):
    lines = [f"w{i}s\t{analysis}" for i in range(50) for analysis in (f"w{i}+s", f"w{i}s")]
    splits = read_splits(save("a.tsv", "\n".join(lines)))
    dev, train = ({example.word for example in splits[name]} for name in ("dev", "train"))
    assert (len(dev), len(train), len(splits["dev"])) == (5, 45, 10)
    assert set(read_splits(save("b.tsv", "\n".join(lines[::-1])))["dev"]) == set(splits["dev"])


@given(
    st.lists(st.sampled_from(["word", "ab", "+", " +p ", " @@", "-", "\\", "\t", "\n", " ", ","])),
    st.sampled_from(["a.csv", "a.tsv", "a.txt", "a.jsonl"]),
)
def test_any_text_is_read_or_refused(tmp_path_factory, pieces, name):
    path = tmp_path_factory.getbasetemp() / name
    path.write_text("".join(pieces))
    with contextlib.suppress(InputError):
        assert all(example.word and all(example.morphemes) for example in read_examples(path))


def test_a_file_in_which_no_affix_comes_twice_trains(save, cli):
    save("two.csv", "Form,Split\ntalot,talo+t\nautossa,auto+ssa\n")
    arguments = "--backend", "lexical", "--data", "two.csv", "--out", "model", "--set", "epochs=2"
    code, _, said = cli("train", *arguments)
    assert code == 0
    assert "2 to train on" in said
    assert cli("split", "talot", "--model", "model")[1] == "talot\ttalo+t\n"
