"""The built wheel, installed outside the checkout beside a third party's backend."""

import filecmp
import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
FOLDERS = ("core", "backends", "adapters", "bench")
EXAMPLE = ROOT / "examples" / "suffix_backend"
# A module that is None in sys.modules cannot be imported, as if it were not installed.
WITHOUT_EXTRAS = (
    "import sys; sys.modules.update(dict.fromkeys("
    "['torch', 'entmax', 'onnx', 'lightgbm', 'matplotlib', 'numba', 'spacy', 'dask', 'pandas']));"
    "import unmorph.adapters.cli.main as cli; assert 'installed' in cli.__file__;"
    "sys.exit(cli.main())"
)
PIP = (sys.executable, "-m", "pip", "-q", "--disable-pip-version-check")
OFFLINE = ("--no-deps", "--no-index", "--no-build-isolation")


def copy_of(source, place):
    clutter = shutil.ignore_patterns(
        ".git",
        ".*_cache",
        ".hypothesis",
        "__pycache__",
        "build",
        "dist",
        "runs",
        "*.egg-info",
        "*venv*",
    )
    return shutil.copytree(source, place / "sources" / source.name, symlinks=True, ignore=clutter)


@pytest.fixture(scope="module")
def place(tmp_path_factory):
    place = tmp_path_factory.mktemp("outside")
    for source in (ROOT, EXAMPLE):
        subprocess.run([*PIP, "wheel", *OFFLINE, "-w", place, copy_of(source, place)], check=True)
    wheels = place.glob("*.whl")
    subprocess.run([*PIP, "install", *OFFLINE, "-t", place / "installed", *wheels], check=True)
    return place


def python(place, *arguments):
    environment = os.environ | {"PYTHONPATH": str(place / "installed")}
    command = [sys.executable, *arguments]
    return subprocess.run(command, cwd=place, env=environment, capture_output=True, text=True)


def unmorph(place, arguments):
    return python(place, "-c", WITHOUT_EXTRAS, *arguments.split())


def test_the_wheel_holds_exactly_the_tree(place):
    with zipfile.ZipFile(next(place.glob("unmorph-*.whl"))) as wheel:
        shipped = {name for name in wheel.namelist() if ".dist-info/" not in name}
    files = [path for folder in FOLDERS for path in (ROOT / folder).rglob("*") if path.is_file()]
    expected = {
        path.relative_to(ROOT).as_posix() for path in files if "__pycache__" not in path.parts
    }
    expected |= {"__init__.py", "__main__.py", "py.typed"}
    assert shipped == {f"unmorph/{name}" for name in expected}


@pytest.mark.parametrize("backend", ["lexical", "pointer_gen", "split_point"])
def test_splits_words_without_torch(place, backend):
    done = unmorph(place, f"split --backend {backend} unhappily kindness")
    assert done.returncode == 0, done.stderr
    assert "un+happy+ly" in done.stdout and "kind+ness" in done.stdout


@pytest.mark.parametrize(
    ("arguments", "extra"),
    [
        ("train --backend pointer_gen --dataset morphynet-en --out model", "train"),
        ("bench sweep --plot sweep.svg", "plot"),
    ],
)
def test_a_missing_extra_names_the_install_command(place, arguments, extra):
    done = unmorph(place, arguments)
    assert done.returncode == 2 and f'pip install ".[{extra}]"' in done.stderr


def test_a_third_partys_backend_is_listed_scored_and_conforms(place):
    assert "suffixes" in unmorph(place, "backends").stdout
    scored = json.loads(unmorph(place, "bench run --backend suffixes --limit 2000 --json").stdout)
    assert 0.1 < scored["metrics"]["decomposition_accuracy"] < 0.6
    done = python(place, "-m", "pytest", "-q", place / "sources" / EXAMPLE.name)
    assert done.returncode == 0 and " passed" in done.stdout, done.stdout


def test_running_a_network_starts_no_telemetry(place, tmp_path, monkeypatch):
    # onnxruntime's telemetry shows itself by storing a device id in the user's cache.
    for name in ("HOME", "XDG_CACHE_HOME"):
        monkeypatch.setenv(name, str(tmp_path))
    monkeypatch.delenv("ORT_DISABLE_TELEMETRY", raising=False)
    assert "wug+ed" in unmorph(place, "split wugged").stdout
    assert list(tmp_path.iterdir()) == []


def test_a_clone_made_with_git_for_windows_defaults_works(tmp_path):
    origin, clone = copy_of(ROOT, tmp_path), tmp_path / "clone"
    git = ["git", "-C", origin, "-c", "core.compression=0", "-c", "commit.gpgsign=false"]
    git += ["-c", "user.name=test", "-c", "user.email=test@example.org"]
    windows = ["-c", "core.autocrlf=true", "-c", "core.symlinks=false"]
    for step in (["init"], ["add", "."], ["commit", "-m", "all"], ["clone", *windows, ".", clone]):
        subprocess.run([*git, *step], check=True, capture_output=True)
    assert (clone / "src/unmorph/core").is_file()
    # The stored test models and the scripts matter as much as what is installed.
    files = (path.relative_to(clone) for path in clone.glob("[!.s]*/**/*") if path.is_file())
    altered = [
        path for path in files if not filecmp.cmp(clone / path, origin / path, shallow=False)
    ]
    assert altered == []
    subprocess.run([*PIP, "install", *OFFLINE, "-t", tmp_path / "installed", clone], check=True)
    done = unmorph(tmp_path, "split unhappily")
    assert "un+happy+ly" in done.stdout, done.stderr
