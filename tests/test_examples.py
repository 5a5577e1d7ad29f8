"""The programs in examples/: a language in a package of its own, and a typed program."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import unmorph
from unmorph.core.registry import registry

ROOT = Path(__file__).parents[1]
TYPED_PROGRAM = ROOT / "examples" / "typed_program.py"


def python(*arguments, **options):
    return subprocess.run([sys.executable, *arguments], capture_output=True, text=True, **options)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    place = tmp_path_factory.mktemp("esperanto")
    source = shutil.copytree(ROOT / "examples" / "esperanto", place / "source")
    offline = ["--no-deps", "--no-index", "--no-build-isolation"]
    python("-m", "pip", "install", *offline, "--target", place / "site", source, check=True)
    return place / "site"


@pytest.fixture
def esperanto(site, monkeypatch):
    monkeypatch.syspath_prepend(site)
    registry.cache_clear()
    yield
    registry.cache_clear()


def test_a_third_partys_language_is_listed_and_splits(esperanto, cli):
    row = "eo +Esperanto +decompose +esperanto +built into the backend"
    assert re.search(row, cli("languages")[1])
    for name in ("eo", "epo", "Esperanto"):
        assert cli("split", "malbonaj", "--lang", name)[1] == "malbonaj\tmal+bona+j\n"


def test_its_negating_affixes_govern_norms(esperanto, cli, tmp_path):
    words, norms = tmp_path / "words.csv", tmp_path / "norms.csv"
    words.write_text("word\nbonaj\nmalbona\n")
    norms.write_text("word,valence\nbona,8.5\n")
    code, out, said = cli("norms", words, "--norms", norms, "--lang", "eo")
    assert code == 0, said
    assert ["8.5" in row for row in out.splitlines()] == [False, True, False]


def test_spacy_uses_it(esperanto):
    nlp = pytest.importorskip("spacy").blank("xx")
    nlp.add_pipe("unmorph", config={"lang": "eo"})
    assert [token._.roots for token in nlp("Malbonaj hundojn")] == [("bona",), ("hundo",)]


def test_a_language_can_bring_a_model_for_one_of_our_backends(cli, tmp_path, monkeypatch):
    model = shutil.copytree(ROOT / "tests/stored_models/format-1/lexical", tmp_path / "lexical")
    language = unmorph.Language("xx", "Toy", backends={"decompose": "lexical"}, models=tmp_path)
    monkeypatch.setitem(registry().languages, "xx", language)
    monkeypatch.setitem(registry()._codes, "xx", "xx")
    assert unmorph.load(lang="xx").folder.path == model
    assert re.search("xx +Toy +decompose +lexical +bundled", cli("languages")[1])


def test_the_typed_program_runs():
    done = python(TYPED_PROGRAM, env=os.environ | {"PYTHONUTF8": "1"}, encoding="utf-8")
    assert done.returncode == 0 and "['teach', 'goose']" in done.stdout, done.stderr


def test_the_examples_pass_mypy_and_each_misspelling_fails(tmp_path):
    misspellings = {
        "english.n_best": "english.n_bset",
        "decomposer.n_best": "decomposer.n_bset",
        ".decomposer,": ".decomposr,",
        "arabic.realize": "arabic.realise",
        "word.wazn": "word.wazm",
        ".tag(": ".tga(",
        ".predict(": ".perdict(",
        "unmorph.ModelError": "unmorph.ModleError",
    }
    text = TYPED_PROGRAM.read_text(encoding="utf-8")
    for right, wrong in misspellings.items():
        assert text.count(right) == 1
        text = text.replace(right, wrong)
    (tmp_path / "misspelt.py").write_text(text, encoding="utf-8")
    sound = [TYPED_PROGRAM, *ROOT.glob("examples/*/unmorph_*.py")]
    # As for an installed package, mypy reports on the user's files and not on ours.
    flags = ["--strict", "--config-file=", "--follow-imports=silent", "--ignore-missing-imports"]
    environment = os.environ | {"MYPYPATH": str(ROOT / "src")}
    done = python("-m", "mypy", *flags, *sound, "misspelt.py", cwd=tmp_path, env=environment)
    errors = [line for line in done.stdout.splitlines() if ": error: " in line]
    assert all(line.startswith("misspelt.py") for line in errors), done.stdout
    found = re.findall(r'has no attribute "(\w+)"', done.stdout)
    assert found == [
        *("n_bset", "n_bset", "decomposr", "realise", "wazm", "tga", "perdict", "ModleError")
    ], done.stdout + done.stderr
