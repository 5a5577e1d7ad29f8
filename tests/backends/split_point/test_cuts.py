import pytest

from unmorph.backends.split_point.cuts import NO_EDIT, Cut, Edit, cuts_of
from unmorph.core.notation import parse_notation


def cuts(word, analysis):
    morphemes, labels = parse_notation(analysis)
    return list(cuts_of(word, morphemes, labels or ("root",) * len(morphemes)))


def test_suffixes_come_off_before_prefixes():
    assert cuts("unhappily", "un +p happy +s ly") == [
        ("unhappily", Cut(7, "suffix", Edit(1, "y"))),
        ("unhappy", Cut(2, "prefix", NO_EDIT)),
        ("happy", None),
    ]


def test_both_halves_of_a_compound_are_stems():
    expected = [("website", Cut(3, "root", NO_EDIT)), ("web", None), ("site", None)]
    assert cuts("website", "web+site") == expected


@pytest.mark.parametrize(
    ("word", "analysis"),
    [("running", "run +i ing"), ("hoped", "hope +i ed"), ("cities", "city +i s")],
)
def test_an_edit_restores_the_stem(word, analysis):
    _, cut = cuts(word, analysis)[0]
    divided = cut.edit.apply(word[: cut.position]), word[cut.position :]
    assert divided == parse_notation(analysis)[0]


def test_an_irregular_form_has_no_edit():
    assert cuts("went", "go +i ed")[0][1].edit is None
