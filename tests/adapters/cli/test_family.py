import json

import pytest

pytestmark = pytest.mark.usefixtures("toys")


def test_each_word_is_under_its_stem_commonest_first(cli):
    assert cli("family", "Unkindly")[1].splitlines() == [
        "kind",
        "├── kindness  kind+ness",
        "├── kindly  kind+ly",
        "└── unkind  un+kind",
        "    └── unkindly  un+kind+ly",
    ]


def test_a_limit_keeps_the_commonest_and_says_so(cli):
    _, out, said = cli("family", "kind", "--limit", 1, "--format", "jsonl")
    found = [json.loads(line) for line in out.splitlines()]
    assert [(each["word"], each["parent"]) for each in found] == [
        ("kind", None),
        ("kindness", "kind"),
    ]
    assert "3 more" in said


def test_a_compound_has_a_tree_for_each_root(cli):
    assert cli("family", "hotdogs")[1] == "hot\ndog\n"


def test_a_backend_without_a_lexicon_is_named(cli):
    assert "plural offers no family" in cli("family", "cats", "--backend", "plural")[2]
