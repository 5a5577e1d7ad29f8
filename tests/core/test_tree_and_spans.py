import attrs
import pytest
from hypothesis import given
from strategies import analyses, plain_words, typed_words

from unmorph import Decomposition, Mono, Split
from unmorph.core.alignment import align
from unmorph.core.conformance import check_result
from unmorph.core.formats.trees import format_tree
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


def flat(word, analysis):
    return Decomposition.from_tree(word, build_tree(*parse_notation(analysis)))


@pytest.mark.parametrize(
    ("word", "analysis", "lemma", "stem"),
    [
        ("Applications", "apply +s ation +i s", "application", "apply"),
        ("puppies", "pup +s y +i s", "puppy", "pup"),
        ("organized", "organ +s ize +i ed", "organize", "organ"),
        ("unhappily", "un +p happy +s ly", "unhappily", "unhappy"),
        ("underwent", "under +p go +i ed", "undergo", "undergo"),
        ("dishwashers", "dish + wash +s er +i s", "dishwasher", "dishwash"),
    ],
)
def test_a_flat_analysis_has_a_lemma_and_a_stem(word, analysis, lemma, stem):
    result = flat(word, analysis)
    assert (result.lemma, result.stem) == (lemma, stem)


def test_a_suppletive_form_and_a_bare_apostrophe_get_sensible_spans():
    assert flat("is", "be +i s").spans == ((0, 2), (2, 2))
    assert flat("boys'", "boy +i s +i 's").spans == ((0, 3), (3, 4), (4, 5))


def test_a_derivation_is_kept_until_the_morphemes_change():
    tree = Split(Mono("un", "prefix"), Split(Mono("luck"), Mono("y", "suffix")))
    result = Decomposition.from_tree("unlucky", tree)
    assert result.tree == tree and result.tree.right.form == "lucky"
    assert format_tree(result.tree) == "un+[luck+y]"
    changed = attrs.evolve(result, morphemes=("un", "lock", "y"))
    assert format_tree(changed.tree) == "[un+lock]+y"


def test_a_thousand_morphemes_have_a_tree():
    result = flat("a" * 1000, " +s ".join("a" * 1000))
    assert result.lemma == result.word and format_tree(result.tree).count("a") == 1000
