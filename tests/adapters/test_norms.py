import csv
import io
import json
import pickle
from statistics import correlation

import pandas as pd
import pytest

from unmorph.adapters.governor import Governor
from unmorph.adapters.norms import Norms, NormsLookup, read_norms
from unmorph.adapters.tables.word_table import read_table
from unmorph.core.errors import InputError

FORMS = "teacher teach goose take write kind corn wit"


def lookup(forms, **settings):
    norms = Norms(["n"], [(form, [i]) for i, form in enumerate(forms.split())])
    return NormsLookup(norms, Governor.from_config(), **settings)


def test_the_default_backend_finds_true_roots_and_no_false_ones():
    words = ["Teachers", "geese", "took", "rewriting", "unkindly", "corner", "witness"]
    found = [match and match.form for match in lookup(FORMS).match_many(words)]
    assert found == ["teacher", "goose", "take", "write", None, None, None]


@pytest.mark.parametrize(
    ("word", "forms", "expected"),
    [
        (" “Kind,” ", "kind", ("kind", "exact", False)),
        ("teachers", "teach teacher teachers", ("teachers", "exact", False)),
        ("teachers", "teach teacher", ("teacher", "lemma", False)),
        ("teachers", "teach", ("teach", "root", False)),
        ("decisions", "decide decision", ("decision", "lemma", False)),
        ("rewriting", "write rewrite", ("rewrite", "lemma", False)),
        ("hoping", "hop", None),
        ("unkindly", "kind kindly unkind", ("unkind", "stem", False)),
        ("unkindly", "kind kindly", ("kindly", "stem", True)),
        ("unhappily", "happy", ("happy", "root", True)),
        ("hopeless", "hope", ("hope", "root", True)),
        ("don’t", "do", ("do", "root", True)),
        ("reformer", "former form", ("form", "root", False)),
        ("corner", "corn", None),
        ("hotdogs", "hot dog hotdog", ("hotdog", "lemma", False)),
        ("hotdogs", "hot dog", None),
        ("updated", "date", None),
        ("", "kind", None),
    ],
)
def test_backing_off(word, forms, expected, toys):
    match = lookup(forms, across_negation=True).match(word)
    assert (match and (match.form, match.kind, match.negated)) == expected


def test_an_unsure_analysis_reaches_the_lemma_only(toys):
    found = lookup("teacher kind", min_confidence=0.95).match_many(["teachers", "kindly"])
    assert [match and match.form for match in found] == ["teacher", None]


def test_a_compound_takes_its_head_only_on_request(toys):
    found = lookup("hot dog date", heads=True).match_many(["hotdogs", "updated"])
    assert [(match.form, match.kind) for match in found] == [("dog", "head"), ("date", "head")]


def test_the_rule_for_several_rows(save):
    path = save(
        "norms.csv",
        "Words,M,M,pos\nbank (river),1,NA,N\nbank (tilt),2,4,V\nWords,M,M,pos\nTRUE,7,7,A\n"
        "Apple (brand),1,1,N\napple,2,2,N\napple (fruit),3,3,N\nPolish,1,1,A\npolish,2,2,V\n",
    )
    norms = read_norms(path)
    assert norms.names == ["M", "M.2", "pos"]
    assert norms.get("bank") == ("bank (river) | bank (tilt)", (1.5, 4, "N | V"), 2)
    assert read_norms(path, several="first").get("bank") == ("bank (river)", (1, "NA", "N"), 1)
    asked = ["Bank (tilt)", "true", "Apple", "Polish", "POLISH"]
    found = [norms.get(word).form for word in asked]
    assert found == ["bank (tilt)", "TRUE", "apple", "Polish", "polish"]
    assert norms.get("words") is None


def test_a_lookup_can_be_sent_to_another_process(save, toys):
    norms = read_norms(save("n.csv", "word,n\ntake,1\ntake,2\n"))
    copy = pickle.loads(pickle.dumps(NormsLookup(norms, Governor.from_config())))
    assert copy.match("took").norms == {"n": 1.5}


def test_a_header_of_two_rows_is_joined(save):
    norms = read_norms(save("n.csv", "Words,Length,VAL,,AOA,\n,,M,SD,M,SD\ncat,3,1,2,3,4\n"))
    assert norms.names == ["Length", "VAL.M", "VAL.SD", "AOA.M", "AOA.SD"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("cat\ndog\n", "must have a header"),
        ("word,n\n", "no norms"),
        ("a,b\nc,1", "--norms-column"),
    ],
)
def test_a_table_without_norms_is_refused(text, message, save):
    with pytest.raises(InputError, match=message):
        read_norms(save("n.csv", text))


def test_the_command_keeps_every_row_and_column(toys, cli, save):
    words = save("w.csv", 'id,word,n\n007,Geese,"a,b"\n2,,-1\n3,null,\n4,unkind,x\n007,Geese,y\n')
    asked = ("norms", words, "--norms", save("n.tsv", "word\tn\ngoose\t1.5\nkind\t8\nnull\t3\n"))
    code, out, coverage = cli(*asked)
    assert code == 0
    assert list(csv.reader(io.StringIO(out))) == [
        ["id", "word", "n", "matched_form", "match", "negated", "norms_rows", "norms.n"],
        ["007", "Geese", "a,b", "goose", "lemma", "FALSE", "1", "1.5"],
        ["2", "", "-1", "", "none", "", "0", ""],
        ["3", "null", "", "null", "exact", "FALSE", "1", "3"],
        ["4", "unkind", "x", "", "none", "", "0", ""],
        ["007", "Geese", "y", "goose", "lemma", "FALSE", "1", "1.5"],
    ]
    assert "exact match: 1 of 4 (25.0%)\ncoverage with roots: 3 of 4 (75.0%)" in coverage
    records = map(json.loads, cli(*asked, "--format", "jsonl")[1].splitlines())
    assert [record["norms.n"] for record in records] == [1.5, None, 3, None, 1.5]
    assert "overwrite an input" in cli(*asked, "--output", "n.tsv")[2]


def test_running_text_gets_a_row_for_each_word(toys, cli, save):
    asked = ("norms", save("a.txt", "The geese flew."), "--norms", save("n.csv", "word,n\ngoose,1"))
    assert cli(*asked, "--text")[1].splitlines()[2] == "1,4,9,geese,goose,lemma,FALSE,1,1"
    assert "add --text" in cli(*asked)[2]


@pytest.mark.parametrize(
    ("text", "kinds"),
    [
        ("Took it. Took Ann Took? Took left.", "lemma lemma none none"),
        ('They met Dr. Took.\nShe took it and saw\nTook and "Took".', "none lemma none none"),
        ("She saw (Took), or Prof.\nTook", "none none"),
        ('A title\r\n\r\nTook it, he said. "Took it all!" Took 3.5', "lemma lemma lemma"),
        ("id,text\n1,We saw\n2,Took it\n3,Mr. Took\n", "lemma none"),
    ],
)
def test_a_name_in_running_text_takes_no_root(text, kinds, toys, cli, save):
    out = cli("norms", save("a", text), "--text", "--norms", save("n", "word,n\ntake,1"))[1]
    rows = csv.DictReader(io.StringIO(out))
    assert [row["match"] for row in rows if row["word"].lower() == "took"] == kinds.split()


def test_nothing_is_borrowed_across_negation_unless_asked(toys, cli, save):
    words = save("w", "unkind\nhopeless\nunkindly\nrewriting\nunhappily\n")
    norms = save("n", "word,n\nkind,1\nhope,2\nkindly,3\nwrite,4\nunhappy,5\nhappy,6\n")

    def values(*flags):
        out = cli("norms", words, "--norms", norms, *flags)[1]
        return [row["n"] for row in csv.DictReader(io.StringIO(out))]

    assert values() == ["", "", "", "4", "5"]
    assert values("--negating", "Re-") == ["", "", "", "", "5"]
    assert values("--across-negation") == ["1", "2", "3", "4", "5"]


def test_what_negates_is_the_languages_own(cli, save):
    words, norms = save("w", "pána\nnemilý\n"), save("n", "word,n\npán,1\nmilý,2\n")
    asked = ("norms", words, "--norms", norms, "--lang", "cs", "--min-confidence", 0)
    rows = csv.DictReader(io.StringIO(cli(*asked, "--across-negation")[1]))
    assert [(row["n"], row["negated"]) for row in rows] == [("1", "FALSE"), ("2", "TRUE")]


def test_every_table_of_norms_is_joined(toys, cli, save):
    first, second = save("a.csv", "word,n\ngoose,1\n"), save("aoa.csv", "cue,n,age\ntook,2,3\n")
    asked = ("norms", save("w", "geese\ntook\n"), "--norms", first, "--norms", second)
    code, out, said = cli(*asked, "--norms-column", "word", "--norms-column", "cue")
    assert (code, said.count("coverage with roots: 1 of 2")) == (0, 2)
    assert out.splitlines() == [
        "word,matched_form,match,negated,norms_rows,n,"
        "aoa.matched_form,aoa.match,aoa.negated,aoa.norms_rows,aoa.n,age",
        "geese,goose,lemma,FALSE,1,1,,none,,0,,",
        "took,,none,,0,,took,exact,FALSE,1,2,3",
    ]
    assert "once for each table" in cli(*asked, *["--norms-column", "1"] * 3)[2]


def test_an_error_names_the_flag_of_its_own_file(toys, cli, save):
    good, bad = save("a", "word,n\ncat,1\n"), save("b", "word,n\ncafé,1\n".encode("cp1252"))
    assert "with --norms-encoding" in cli("norms", good, "--norms", bad)[2]
    assert "with --encoding" in cli("norms", bad, "--norms", good)[2]
    assert "--norms-sheet" in cli("norms", good, "--norms", good, "--norms-sheet", "x")[2]


@pytest.mark.parametrize(
    "words",
    ["cats", ["cats", None], ["cats", float("nan")], [["cats"]], pd.DataFrame({"w": ["a"]})],
)
def test_match_many_takes_only_several_words(words, toys):
    with pytest.raises(InputError, match="word"):
        lookup("cat").match_many(words)


def test_the_glasgow_norms_are_read_as_they_are(real_data):
    norms = read_norms(next((real_data / "norms").glob("*.csv.gz")))
    assert len(norms.names) == 28
    assert [norms.get(word).form for word in ("true", "Apple")] == ["TRUE", "apple"]


def test_published_valence_is_borrowed_better_without_negation(real_data):
    table = read_table(next((real_data / "norms").glob("*.csv.gz")))
    at = table.names.index("Valence.M")
    valence = {table.word(row): float(row[1][at]) for row in table.rows}
    governor = Governor.from_config()
    # Words with affixes are held out, and borrow from those without.
    results = [answer.result for answer in governor.analyse_many(list(valence))]
    simple = {result.word for result in results if len(result.morphemes) == 1}
    held_out = [word for word in valence if word not in simple and word.isalpha()]
    norms = Norms(["v"], [(word, [valence[word]]) for word in simple])

    def agreement(**settings):
        matches = NormsLookup(norms, governor, **settings).match_many(held_out)
        pairs = [(valence[w], m.norms["v"]) for w, m in zip(held_out, matches, strict=True) if m]
        return correlation(*zip(*pairs, strict=True))

    assert agreement() > agreement(across_negation=True)
