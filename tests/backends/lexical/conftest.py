import pytest

import unmorph


@pytest.fixture(scope="module")
def english():
    return unmorph.load()


@pytest.fixture(scope="module")
def full():
    return unmorph.load(depth="full")
