import importlib.metadata
import shlex
from pathlib import Path

import attrs
import pytest
import toy_language

import unmorph
from unmorph.bench import trained_recipe
from unmorph.bench.recipe import Input, Recipe
from unmorph.bench.recipes import all_recipes, split_point
from unmorph.core.manifest import read_manifest

NETWORKS = ("pointer_gen-en", "split_point-en")


@pytest.mark.parametrize("name", NETWORKS)
def test_a_network_recipe_trains_on_toy_data(name, cli, tmp_path, monkeypatch):
    monkeypatch.setattr(trained_recipe, "get_dataset", lambda name: toy_language.DATASET)
    flags = toy_language.flags(epochs=4)
    code, _, said = cli("bench", "build", name, "--out", tmp_path / "model", *flags)
    assert code == 0, said
    assert unmorph.load(model=tmp_path / "model").decompose("unbade").morphemes == ("un", "bade")
    manifest = read_manifest(tmp_path / "model")
    assert manifest.command.startswith(f"bench build {name} --out DIR --set encoder_size=24 ")
    assert manifest.unmorph_version == importlib.metadata.version("unmorph")
    bundled = read_manifest(all_recipes()[name].bundled_folder)
    assert manifest.settings["dropout"] == bundled.settings["dropout"]


@pytest.fixture
def copier(monkeypatch, tmp_path):
    def copy(job):
        job.out.mkdir(exist_ok=True)
        (job.out / "copy.txt").write_text(job.inputs["source"].read_text())

    monkeypatch.chdir(tmp_path)
    Path("source.txt").write_text("words")
    recipe = Recipe("copy", "a copy", str(tmp_path / "shipped"), copy, {"source": Input("a file")})
    failing = attrs.evolve(recipe, name="needy", inputs={}, build=lambda job: __import__("absent"))
    monkeypatch.setattr(split_point, "RECIPES", (recipe, failing))


def test_only_in_place_touches_the_bundled_copy(copier, cli):
    assert cli("bench", "build", "copy", "--input", "source=source.txt", "--out", "mine")[0] == 0
    assert Path("mine/copy.txt").read_text() == "words" and not Path("shipped").exists()
    assert cli("bench", "build", "copy", "--input", "source=source.txt", "--in-place")[0] == 0
    assert Path("shipped/copy.txt").read_text() == "words"


def test_the_list_shows_each_recipes_inputs(copier, cli):
    assert "--input source=PATH: a file" in cli("bench", "build")[1]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("copi --out a", "Did you mean 'copy'?"),
        ("copy", "give --out DIR"),
        ("copy --out .", "not empty"),
        ("copy --out source.txt", "source.txt"),
        ("copy --out a", "needs --input source=PATH"),
        ("copy --out a --input sauce=x", "Did you mean 'source'?"),
        ("copy --out a --set epochs=1", "trains nothing"),
        ("pointer_gen-en --in-place --limit 5", "a trial"),
        ("needy --out a", "unmorph[recipes]"),
    ],
)
def test_a_mistake_is_named(arguments, message, copier, cli):
    code, _, said = cli("bench", "build", *shlex.split(arguments))
    assert code == 2 and message in said


def test_every_bundled_model_and_compressed_list_has_a_recipe():
    folders = {recipe.bundled_folder for recipe in all_recipes().values()}
    backends = all_recipes()["split_point-en"].bundled_folder.parents[2]
    shipped = [*backends.glob("*/models/*/manifest.json"), *backends.glob("*/*/*.xz")]
    assert {path.parent for path in shipped} <= folders
