import pytest
import toy_language

import unmorph
from unmorph import Example
from unmorph.bench import trained_recipe
from unmorph.bench.recipes.pointer_gen import teacher
from unmorph.bench.recipes.pointer_gen.analogies import analogies
from unmorph.core.manifest import read_manifest

SUFFIXED = ("root", "suffix")


@pytest.fixture
def extra_words(monkeypatch):
    """Run recipes on the toy language, and gather the words that they add to its gold."""
    words, train = set(), trained_recipe.train

    def spy(backend, dataset, *arguments):
        words.update(set(dataset.resources().extra_examples) - set(dataset.load("train")))
        train(backend, dataset, *arguments)

    monkeypatch.setattr(trained_recipe, "get_dataset", lambda name: toy_language.DATASET)
    monkeypatch.setattr(trained_recipe, "train", spy)
    return words


def test_a_teachers_words_are_learnt_but_none_of_any_split(extra_words, cli, tmp_path, monkeypatch):
    in_splits = {example.word for example in toy_language.examples()}
    common = [example.word for example in toy_language.examples(stems=300)]
    monkeypatch.setattr(teacher, "common_words", lambda lang: common)
    flags = [*toy_language.flags(epochs=4, ngram_rows=251, bfloat16=False), "--limit=300"]
    code, _, said = cli("bench", "build", "pointer_gen-cs", "--out", tmp_path / "model", *flags)
    assert code == 0, said
    assert {example.word for example in extra_words} == set(common) - in_splits != set()
    assert unmorph.load(model=tmp_path / "model").decompose("unbade").morphemes == ("un", "bade")
    assert read_manifest(tmp_path / "model").vocabulary["extra_examples"] > len(extra_words)
    assert not list(tmp_path.glob("model.*")), "the teacher holds a word list, and must go"


def test_made_up_words_are_learnt_but_none_of_any_split(extra_words, cli, tmp_path):
    flags = toy_language.flags(epochs=4, ngram_rows=251, bfloat16=False, members=1)
    code, _, said = cli("bench", "build", "pointer_gen-mn", "--out", tmp_path / "model", *flags)
    assert code == 0, said
    in_splits = {example.word for example in toy_language.examples()}
    assert in_splits.intersection(example.word for example in analogies(toy_language.load("train")))
    assert in_splits.isdisjoint(example.word for example in extra_words)
    assert unmorph.load(model=tmp_path / "model").decompose("unbade").morphemes == ("un", "bade")


def test_a_stem_takes_the_endings_of_stems_that_end_alike():
    gold = [
        Example("happily", ("happy", "ly"), SUFFIXED),
        Example("sloppiness", ("sloppy", "ness"), SUFFIXED),
        Example("kinder", ("kind", "er"), SUFFIXED),
    ]
    made = {example.word: example.morphemes for example in analogies(gold)}
    assert made == {"happiness": ("happy", "ness"), "sloppily": ("sloppy", "ly")}


def test_the_teacher_is_asked_first_about_words_that_end_as_the_gold_does():
    gold = [Example(word, (word,)) for word in ("talking", "baking", "bats")]
    asked = teacher.words_like(gold, ["bats", "a", "tan", "taking", "1990"])
    assert asked == ["a", "taking", "tan"]
