import pytest
import toy_burmese

import unmorph
from unmorph.adapters.cli.main import main


@pytest.fixture(scope="session")
def toy_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("lattice") / "toy.txt"
    path.write_text("\n".join(toy_burmese.lines(120)), encoding="utf-8")
    return path


@pytest.fixture(scope="session")
def toy_model(toy_file):
    out = toy_file.with_name("model")
    arguments = ["--data", toy_file, "--out", out, "--lang", "my", "--set", "epochs=3"]
    assert main(["train", "--backend", "lattice", *map(str, arguments)]) == 0
    return out


@pytest.fixture(scope="session", params=["discriminative", "generative"])
def scorer(request):
    return request.param


@pytest.fixture(scope="session")
def tagger(toy_model, scorer):
    return unmorph.load("lattice", toy_model, scorer=scorer)
