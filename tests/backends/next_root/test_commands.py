import json

import pytest

from unmorph.bench.violations import count_violations


def test_predict_in_each_format(cli, stored):
    command = "predict", "شرب", "الولد الماء", "--model", stored, "--top=2"
    rows = [line.split("\t") for line in cli(*command)[1].splitlines()]
    assert [row[0] for row in rows] == ["root", "root", "word", "word"]
    assert (rows[0][2], rows[2][2]) == ("برد", "البارد")
    record = json.loads(cli(*command, "--format=jsonl")[1])
    assert f"{record['roots'][0]['probability']:.3f}" == rows[0][1]
    table = cli(*command, "--format=tsv")[1].splitlines()
    assert table[0] == "kind\tnext\tprobability\troot\twazn" and len(table) == 5


def test_the_text_may_be_in_a_file(cli, stored, tmp_path):
    (tmp_path / "text.txt").write_text("شرب الولد الماء\r\n", encoding="cp1256")
    command = "predict", "--model", stored, "--input", tmp_path / "text.txt"
    assert cli(*command, "--encoding=cp1256") == cli(*command[:3], "شرب الولد الماء")
    assert "name its encoding" in cli(*command)[2]


def test_generate_traces_its_rules(cli, stored):
    command = "generate", "الولد لم", "--model", stored, "--words=3", "--seed=4"
    text, *trace = cli(*command, "--trace")[1].splitlines()
    first = text.split()[0]
    assert cli(*command)[1] == f"{text}\n" and len(text.split()) == 3
    assert any(line.startswith(f"1\t{first}\tsibawayh, jazm: wazn head") for line in trace)
    record = json.loads(cli(*command, "--format=jsonl")[1])
    assert record["text"] == text and len(record["trace"]) == len(trace)
    assert cli(*command, "--vocalised")[1].split() == [w["vocalised"] for w in record["words"]]
    assert "basran, jussive" in cli(*command, "--format=tsv")[1].splitlines()[1]
    assert "sibawayh" not in cli(*command, "--trace", "--without=sibawayh")[1]
    assert len(cli(*command, "--trace", "--no-grammar")[1].splitlines()) == 1


def test_a_text_in_another_script_gets_a_warning(cli, stored):
    code, out, said = cli("predict", "hello", "--model", stored)
    assert code == 0 and out and "no Arabic letters" in said


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("predict",), "give some text"),
        (("predict", "قال"), "unmorph train --backend next_root --dataset arabic-classical"),
        (("predict", "قال", "--backend=root_pattern"), "Backends that can: next_root"),
        (("predict", "قال", "--lang=en"), "is for Arabic"),
        (("generate", "قال", "MODEL", "--without=sibawaih"), "Did you mean 'sibawayh'"),
        (("generate", "قال", "MODEL", "--temperature=-1"), "at least 0"),
    ],
)
def test_a_mistake_says_what_to_do(arguments, message, cli, stored):
    code, _, error = cli(*(f"--model={stored}" if a == "MODEL" else a for a in arguments))
    assert code == 2 and message in error


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("قال واليستخرجون", "article_on_verb"),
        ("قال والءحح", "bare_root"),
        ("ذهب في على البيت", "particle_chain"),
        ("لم قد يكتب", "particle_chain"),
        ("قال قال", "loop"),
        ("في البيت في البيت", "loop"),
        ("يدل على أن زيدا قد لا يكتب إن لم يقرأ", None),
    ],
)
def test_violations_are_counted_from_the_text(text, kind, analyser):
    counts = count_violations(analyser, [], text.split())
    assert {name for name, count in counts.items() if count} - {"unreadable"} == {kind} - {None}
