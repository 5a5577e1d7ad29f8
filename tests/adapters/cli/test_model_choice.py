"""Which model `--lang` answers with after `train`, for every kind of language."""

import shlex
import shutil
from pathlib import Path

import attrs
import pytest

import unmorph
from unmorph.adapters.cli.commands import train as train_command
from unmorph.core.manifest import MANIFEST_FILE, read_manifest
from unmorph.core.model_choice import answering_model
from unmorph.core.places import trained_model_folder

STORED = Path(__file__).parents[2] / "stored_models" / "format-1"
FINNISH = "".join(
    f"{stem}\t{stem}\n{stem}t\t{stem}+t\n{stem}ssa\t{stem}+ssa\n"
    for stem in ("talo", "auto", "kissa", "koira")
)


def place_model(backend, lang, folder):
    shutil.copytree(STORED / backend, folder, dirs_exist_ok=True)
    manifest = attrs.evolve(read_manifest(folder), lang=lang)
    (folder / MANIFEST_FILE).write_bytes(manifest.to_json().encode())
    return folder


def answering(lang, job="decompose"):
    """Return the folder that really loads, having checked that the listing would name it."""
    folder = unmorph.load(lang=lang, job=job).folder.path.resolve()
    assert folder == answering_model(lang, job).resolve()
    return folder


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch, save):
    save("fi.tsv", FINNISH)
    monkeypatch.setenv("UNMORPH_HOME", str(tmp_path / "my home"))
    return tmp_path / "my home"


@pytest.fixture
def train(cli, monkeypatch):
    """Run `train` with a ready model in place of the learning, and return what it printed."""

    def fit(backend, dataset, out, *_):
        place_model(backend, dataset.lang, out)

    monkeypatch.setattr(train_command, "train", fit)
    monkeypatch.setattr(train_command, "fetch", lambda *_: None)
    monkeypatch.setattr(train_command, "report_on_dev", lambda *_: None)

    def run(arguments):
        code, out, said = cli("train", "--backend", *arguments.split())
        assert code == 0, said
        return out

    return run


def follow_the_advice(cli, printed):
    code, _, said = cli(*shlex.split(printed.rpartition(": unmorph ")[2]))
    assert code == 0, said


def test_a_few_words_do_not_replace_english_until_asked(cli):
    flags = "--backend lexical --data fi.tsv --lang en --set epochs=30 --set size=16"
    code, printed, said = cli("train", *flags.split())
    assert code == 0 and "--lang en answers as it did" in printed, said
    assert cli("split", "unhappily", "talossa")[1] == "unhappily\tun+happy+ly\ntalossa\ttalossa\n"
    follow_the_advice(cli, printed)
    assert cli("split", "talossa")[1] == "talossa\ttalo+ssa\n"
    assert "bundled" in cli("languages", "--reset", "en")[1]
    assert cli("split", "unhappily")[1] == "unhappily\tun+happy+ly\n"


@pytest.mark.parametrize(
    ("lang", "arguments"),
    [
        ("ar", "root_pattern --dataset arabic-classical --limit 5"),
        ("ar", "root_pattern --dataset arabic-classical --set rounds=1"),
        ("cs", "lexical --dataset sigmorphon-ces --limit 5"),
        ("cs", "pointer_gen --data fi.tsv --lang cs"),
        ("en", "lexical --dataset morphynet-en"),
        ("en", "pointer_gen --dataset morphynet-en --out elsewhere"),
    ],
)
def test_other_runs_than_the_recommended_one_leave_the_bundled_model(lang, arguments, train, cli):
    bundled = answering(lang)
    printed = train(arguments)
    assert answering(lang) == bundled and f"--lang {lang} answers as it did" in printed
    follow_the_advice(cli, printed)
    saved = printed.splitlines()[0].removeprefix("saved the model in ")
    assert answering(lang) == Path(saved).resolve() != bundled


@pytest.mark.parametrize(
    ("lang", "backend", "dataset"),
    [("ar", "root_pattern", "arabic-classical"), ("cs", "lexical", "sigmorphon-ces")],
)
def test_the_recommended_run_takes_over_and_says_how_to_go_back(lang, backend, dataset, train, cli):
    bundled = answering(lang)
    printed = train(f"{backend} --dataset {dataset}")
    assert answering(lang) == trained_model_folder(backend, lang)
    assert f"--lang {lang} now answers with it, in place of the bundled model" in printed
    follow_the_advice(cli, printed)
    assert answering(lang) == bundled


@pytest.mark.parametrize("backend", ["lexical", "pointer_gen"])
def test_a_languages_first_model_answers_and_no_trial_replaces_it(backend, train, cli):
    run = f"{backend} --data fi.tsv --lang fi"
    assert "--lang fi now answers with it" in train(run)
    first = answering("fi")
    assert str(first) in cli("languages")[1]
    assert "--overwrite" in cli("train", "--backend", *run.split())[2]
    trial = train(f"{run} --limit 5 --overwrite")
    assert "answers as it did" in trial and str(first) not in trial
    assert "in place of the model that was there" in train(f"{run} --overwrite")
    follow_the_advice(cli, trial)
    again = cli("train", "--backend", *run.split(), "--limit=5", "--overwrite")
    assert again[0] == 2 and "--out" in again[2]


def test_the_models_of_the_first_release_answer_as_they_did(home):
    english, czech = answering("en"), answering("cs")
    kept = [
        ("root_pattern", "ar"),
        ("lattice", "th"),
        *(("lexical", x) for x in ("fi", "en", "cs")),
    ]
    for backend, lang in kept:
        place_model(backend, lang, home / "models" / backend / lang)
    assert (answering("en"), answering("cs")) == (english, czech)
    assert all(home in each.parents for each in (answering("ar"), answering("fi")))
    assert home in answering("th", "tag").parents
    assert home in unmorph.load("lexical", lang="cs").folder.path.parents


def test_a_tagger_that_was_trained_for_a_locale_still_opens_under_it(tmp_path):
    folder = place_model("lattice", "my-mm", tmp_path / "tagger")
    assert unmorph.load(model=folder, lang="my-MM").folder.path == folder


def test_a_chosen_model_that_is_gone_is_named(cli, tmp_path):
    folder = place_model("pointer_gen", "und", tmp_path / "model")
    assert "--lang" in cli("languages", "--use", folder)[2]
    assert cli("languages", "--use", folder, "--lang", "en")[0] == 0
    shutil.rmtree(folder)
    code, _, said = cli("split", "cats")
    assert code == 2 and str(folder) in said and "--reset en" in said
    assert "no longer in" in cli("languages")[1]
    cli("languages", "--reset", "en")
    assert cli("split", "cats")[1] == "cats\tcat+s\n"


def test_the_home_folder_can_move(train, home, monkeypatch):
    train("pointer_gen --data fi.tsv --lang fi")
    moved = home.rename(home.with_name("moved"))
    monkeypatch.setenv("UNMORPH_HOME", str(moved))
    assert moved in answering("fi").parents


def test_the_manifest_records_the_command_without_the_users_paths(train, save):
    save("small.toml", "epochs = 2")
    train("lexical --data fi.tsv --lang fi --config small.toml --limit 5 --out mine")
    assert read_manifest(Path("mine")).command == (
        "unmorph train --backend lexical --data PATH --out DIR --lang fi --set epochs=2 --limit 5"
    )


def test_a_language_that_is_only_tagged_points_to_that_job(cli):
    code, _, said = cli("split", "ข้าว", "--lang", "th")
    assert code == 2
    assert "Thai has a backend only to tag" in said
