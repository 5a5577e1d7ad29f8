"""A model that is trained on flat analyses infers its steps from the stems that it knows."""

import shutil

import pytest

import unmorph
from unmorph import Example
from unmorph.core.formats.trees import format_tree
from unmorph.core.manifest import TrainingData
from unmorph.core.notation import parse_notation
from unmorph.core.plugin import TrainingJob
from unmorph.core.registry import registry

ANALYSES = {
    "lucky": "luck +s y",
    "unlucky": "un +p luck +s y",
    "unkind": "un +p kind",
    "unkindness": "un +p kind +s ness",
    "loaded": "load +i ed",
    "reloaded": "re +p load +i ed",
    "application": "apply +s ation",
    "applications": "apply +s ation +i s",
    "washer": "wash +s er",
    "dishwasher": "dish + wash +s er",
    "cowshed": "cow + shed",
    "cowsheds": "cowshed +i s",
    "well-meaning": "well + mean +s ing",
}


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    examples = [Example(word, *parse_notation(written)) for word, written in ANALYSES.items()]
    out, data = tmp_path_factory.mktemp("flat"), TrainingData("flat", "", "train", "CC0")
    settings = {"epochs": 1, "size": 8, "partner": ""}
    registry().get("lexical").train(TrainingJob(examples, [], out, "xx", data, settings))
    return unmorph.load(model=out)


def test_every_word_keeps_its_analysis_even_against_its_base(model):
    for word, written in ANALYSES.items():
        result = model.decompose(word)
        assert result.morphemes == parse_notation(written)[0]


@pytest.mark.parametrize(
    ("word", "tree", "lemma"),
    [
        ("unlucky", "un+[luck+y]", "unlucky"),
        ("unkindness", "[un+kind]+ness", "unkindness"),
        ("reloaded", "[re+load]+ed", "reload"),
        ("applications", "[apply+ation]+s", "application"),
        ("dishwasher", "dish+[wash+er]", "dishwasher"),
    ],
)
def test_the_known_stems_order_the_steps(model, word, tree, lemma):
    result = model.decompose(word)
    assert (format_tree(result.tree), result.lemma) == (tree, lemma)


def test_python_opens_the_files_since_the_trie_cannot_open_every_path(model, tmp_path, monkeypatch):
    from unmorph.backends.lexical import lexicon

    monkeypatch.setattr(lexicon._MappedTrie, "mmap", None, raising=False)
    folder = shutil.copytree(model.folder.path, tmp_path / "José's модель")
    assert unmorph.load(model=folder).decompose("unlucky").roots == ("luck",)
