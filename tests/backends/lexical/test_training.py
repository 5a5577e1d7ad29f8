import shutil

import attrs
import pytest
import toy_language

import unmorph
from unmorph import Example
from unmorph.backends.lexical import partner
from unmorph.backends.lexical.decomposer import BUNDLED, HELD_OUT
from unmorph.backends.lexical.recipes import whole
from unmorph.backends.lexical.training import tuning
from unmorph.backends.shared.training.checkpoint import Checkpoint
from unmorph.bench import harness
from unmorph.bench.splits import split_by_root
from unmorph.bench.training import train
from unmorph.core.conformance import DecomposerConformance
from unmorph.core.errors import ConfigError, DataError, ModelError
from unmorph.core.places import trained_model_folder
from unmorph.core.registry import load_backend
from unmorph.core.resources import TrainingResources

QUICK = {"epochs": 6, "size": 16, "learning_rate": 0.02}


def trained(folder, items=None, resources=TrainingResources, **settings):
    dataset = attrs.evolve(toy_language.DATASET, resources=resources)
    if items:
        dataset = attrs.evolve(dataset, load=items.__getitem__, splits=tuple(items))
    train("lexical", dataset, folder, QUICK | settings, lambda message: None)
    return unmorph.load(model=folder)


@pytest.fixture(scope="module")
def toy(tmp_path_factory):
    return trained(tmp_path_factory.mktemp("toy"))


class TestConformance(DecomposerConformance):
    words = ("bakily", "unpode", "mota", "unzazily")

    @pytest.fixture(autouse=True)
    def _folder(self, toy):
        self.folder = toy.folder.path

    def load(self):
        return unmorph.load(model=self.folder)


def test_it_learns_a_language_with_its_spelling_change(toy):
    run = harness.run(harness.System("lexical", toy.folder.path), toy_language.DATASET, "test")
    assert run.scores.metrics["decomposition_accuracy"] > 0.95
    assert run.scores.metrics["allomorphic_accuracy"] > 0.9


def test_words_of_a_new_root_are_split_though_every_training_word_has_relatives(tmp_path):
    families = {"train": [], "test": []}
    for example in toy_language.examples():
        families["test" if split_by_root(example) == "test" else "train"].append(example)
    new = [example for example in families["test"] if len(example.morphemes) > 1]
    model = trained(tmp_path, {"train": families["train"]})
    right = [model.decompose(example.word).morphemes == example.morphemes for example in new]
    assert sum(right) > 0.9 * len(new) > 0


def test_a_stopped_run_resumes_to_the_same_model_and_hinders_no_other(
    tmp_path, monkeypatch, capsys
):
    settings = QUICK | {"epochs": 2, "members": 2, "dropout": 0.2}
    save = Checkpoint.save

    def run(name, **changes):
        train("lexical", toy_language.DATASET, tmp_path / name, settings | changes, print, 200)
        return unmorph.load(model=tmp_path / name).folder.manifest

    def save_then_stop(self, progress):
        save(self, progress)
        if self.path.name.endswith("-2"):
            raise KeyboardInterrupt

    for name in ("resumed", "changed"):
        with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
            patch.setattr(Checkpoint, "save", save_then_stop)
            run(name)
    assert run("changed", seed=1).settings["seed"] == 1
    assert "resuming" not in capsys.readouterr().out
    assert run("resumed") == run("straight")
    assert capsys.readouterr().out.count("resuming") == 2
    assert {path.name for path in tmp_path.iterdir()} == {"changed", "resumed", "straight"}


def test_training_words_come_back_as_given(toy):
    examples = toy_language.load("train")
    results = toy.decompose_many(example.word for example in examples)
    assert [(r.morphemes, r.labels) for r in results] == [(e.morphemes, e.labels) for e in examples]


def test_a_false_analysis_planted_in_dev_or_test_never_comes_back(tmp_path):
    items = {split: toy_language.load(split) for split in ("train", "dev", "test")}
    planted = {}
    for split, (first, *rest) in items.items():
        planted[split] = Example(first.word, (f"false{split}", "ly"), ("root", "suffix"))
        items[split] = [planted[split], *rest]
    model = trained(tmp_path, items)
    for split, example in planted.items():
        found = [result.morphemes for result in model.n_best(example.word, 100)]
        assert (example.morphemes in found) == (split == "train")
        assert bool(model.family(f"false{split}")) == (split == "train")


def test_a_model_that_knows_every_word_is_never_scored(tmp_path):
    shutil.copytree(BUNDLED / "en", tmp_path / "en")
    scored = load_backend(model=tmp_path / "en", scored_on="morphynet-en")
    assert scored.folder.path.name == HELD_OUT
    (tmp_path / "en" / HELD_OUT / "manifest.json").unlink()
    with pytest.raises(ModelError):
        load_backend(model=tmp_path / "en", scored_on="morphynet-en")


def test_a_few_unlabelled_words_with_hyphens_and_no_dev_are_enough(tmp_path):
    words = {"talot": "talo t", "autot": "auto t", "kissa": "kissa", "linja-autot": "linja auto t"}
    examples = [Example(word, tuple(parts.split())) for word, parts in words.items()]
    model = trained(tmp_path, {"train": examples}, epochs=30)
    assert model.decompose("Linja-autot").morphemes == ("linja", "auto", "t")
    assert model.decompose("kissat").morphemes == ("kissa", "t")


def test_background_words_defer_to_the_others(tmp_path):
    background = [Example("undakoma", ("un", "dakoma"), ("prefix", "root"))]
    foreground = [Example("dakomaly", ("dako", "ma", "ly"), ("root", "suffix", "suffix"))]
    items = {"train": toy_language.load("train") + background + foreground}
    model = trained(tmp_path, items, lambda: TrainingResources(background={"undakoma"}), epochs=1)
    assert model.decompose("undakoma").morphemes == ("un", "dako", "ma")


def test_capitals_are_read_only_where_the_data_says_they_mark_names(tmp_path, toy):
    names = [
        Example(f"{e.word.title()}ply", (f"{e.word.title()}ply",), ("root",))
        for e in toy_language.load("train")[::4]
    ]
    items = {"train": toy_language.load("train") + names}
    model = trained(tmp_path, items, lambda: TrainingResources(capitals_mark_names=True))
    assert model.decompose("Tatatly").morphemes == ("tatatly",)
    assert model.decompose("untataly").morphemes == ("un", "tata", "ly")
    assert toy.decompose("Untataly").morphemes == ("un", "tata", "ly")


def test_bad_data_and_settings_are_named(tmp_path):
    with pytest.raises(DataError, match="no word to learn from"):
        trained(tmp_path, {"train": [Example("a b", ("a", "b"))]})
    with pytest.raises(ConfigError, match="epochs"):
        trained(tmp_path, epochs=0)


def test_a_partner_can_overturn_a_doubtful_answer_and_add_its_own():
    class Partner:
        def decompose_many(self, words):
            return [unmorph.Analysis((word[:-1], "s"), ("root", "suffix"), 1) for word in words]

        def probabilities(self, words, candidates):
            return [0.99 if len(morphemes) == 2 else 0.0 for morphemes in candidates]

    (opinions,) = partner.consult(Partner(), ["cats"], [[(whole("cats"), 0.6)]])
    assert partner.blend(opinions, 0.1)[0][0].morphemes == ("cats",)
    assert partner.blend(opinions, 0.6)[0][0].morphemes == ("cat", "s")


def test_a_partner_that_saw_the_same_words_is_kept_inside_the_model(tmp_path, monkeypatch):
    monkeypatch.setenv("UNMORPH_HOME", str(tmp_path / "home"))
    settings = toy_language.TINY | {"epochs": 2}
    folder = trained_model_folder("pointer_gen", "xx")
    train("pointer_gen", toy_language.DATASET, folder, settings, lambda message: None)
    monkeypatch.setattr(tuning, "WEIGHTS", (0.1,))
    other_words = {"train": toy_language.load("train")[1:], "dev": toy_language.load("dev")}
    alone = trained(tmp_path / "alone", other_words, epochs=1)
    assert alone.folder.manifest.fitted["partner_weight"] == 0

    model = trained(tmp_path / "model")
    shutil.rmtree(tmp_path / "home")
    assert model.folder.manifest.fitted["partner_weight"] == 0.1
    assert model.n_best("unzakily", 3)[0].morphemes == ("un", "zaky", "ly")
    assert model.decompose("слово").morphemes == ("слово",)
