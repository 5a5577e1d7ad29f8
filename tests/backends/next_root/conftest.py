from pathlib import Path

import pytest

import unmorph

TESTS = Path(__file__).parents[2]


@pytest.fixture(scope="session")
def stored():
    """A tiny model of prose.txt, whose sentences are model-written."""
    return TESTS / "stored_models" / "format-1" / "next_root"


@pytest.fixture(scope="session")
def predictor(stored):
    return unmorph.load(model=stored)


@pytest.fixture(scope="session")
def analyser():
    return unmorph.load("root_pattern", bundled=True)


@pytest.fixture(scope="session")
def prose():
    return Path(__file__).with_name("prose.txt")
