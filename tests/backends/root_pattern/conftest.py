import pytest

import unmorph
from unmorph.backends.root_pattern import BUNDLED_MODEL


@pytest.fixture(scope="session")
def arabic():
    return unmorph.load("root_pattern", BUNDLED_MODEL)
