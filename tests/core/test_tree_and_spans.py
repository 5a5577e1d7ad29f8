import attrs
import pytest
from hypothesis import given
from strategies import analyses, plain_words, typed_words

from unmorph import Decomposition, Mono, Split
from unmorph.core.alignment import align
from unmorph.core.conformance import check_result
from unmorph.core.notation import parse_notation
from unmorph.core.tree import build_tree, flatten_tree


def test_a_tree_becomes_a_flat_result_and_back():
    tree = Split(Split(Mono("un", "prefix"), Mono("happy")), Mono("ly", "suffix"))
    result = Decomposition.from_tree("Unhappily", tree)
    assert result.morphemes == ("un", "happy", "ly")
    assert result.roots == ("happy",)
    assert result.spans == ((0, 2), (2, 7), (7, 9))
    assert result.tree == tree


def test_results_are_frozen_and_consistent():
    result = Decomposition.from_tree("cat", Mono("cat"))
    with pytest.raises(attrs.exceptions.FrozenInstanceError):
        result.word = "dog"
    with pytest.raises(ValueError, match="one label and one span"):
        attrs.evolve(result, labels=())


@given(analyses())
def test_flat_survives_the_tree(analysis):
    assert flatten_tree(build_tree(*analysis)) == analysis


@pytest.mark.parametrize(
    ("analysis", "pieces"),
    [
        ("hope +i ed", "hop|ed"),
        ("run +i ing", "runn|ing"),
        ("box +i s", "box|es"),
        ("city +i s", "citi|es"),
        ("decide +s ion", "decis|ion"),
        ("in +p regular", "ir|regular"),
        ("go +i ed", "went|"),
        ("beauty +s ful +s ly", "beauti|ful|ly"),
    ],
)
def test_aligns_respelt_morphemes(analysis, pieces):
    word = pieces.replace("|", "")
    assert "|".join(word[a:b] for a, b in align(word, *parse_notation(analysis))) == pieces


@given(typed_words, analyses(plain_words))
def test_spans_are_in_order_and_inside_any_word(word, analysis):
    check_result(word, Decomposition.from_tree(word, build_tree(*analysis)))
