import json
import shutil
import tempfile
from pathlib import Path

import numpy as np
import pytest
import safetensors.numpy
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

from unmorph.core.atomic import replacing
from unmorph.core.errors import ModelError
from unmorph.core.manifest import Manifest, TrainingData
from unmorph.core.model_folder import WEIGHTS_FILE, file_sha256, open_model, save_model

MANIFEST = Manifest("toy", "en", TrainingData("words", "0" * 64, "train", "CC0"))
TENSORS = {"a": np.ones((2, 3), np.float32), "b": np.arange(4)}


@pytest.fixture
def folder(tmp_path):
    save_model(tmp_path / "model", MANIFEST, TENSORS, {"inner/extra.txt": b"extra"})
    return tmp_path / "model"


def edit_manifest(folder, **changes):
    path = folder / "manifest.json"
    path.write_text(json.dumps(json.loads(path.read_bytes()) | changes))


@given(
    st.dictionaries(
        st.text("abc/.", min_size=1, max_size=4),
        arrays(st.sampled_from([np.float16, np.float32, np.int64]), array_shapes(max_side=3)),
        min_size=1,
        max_size=3,
    ),
    st.text(max_size=5),
)
def test_save_and_load(tensors, letters):
    tensors = {name: tensor.T for name, tensor in tensors.items()}
    manifest = Manifest("toy", "en", MANIFEST.training_data, vocabulary={"letters": letters})
    with tempfile.TemporaryDirectory() as scratch:
        save_model(Path(scratch), manifest, tensors)
        opened = open_model(Path(scratch), "toy")
        np.testing.assert_equal(opened.tensors(), tensors)
    assert opened.manifest.vocabulary == {"letters": letters}


@pytest.mark.parametrize(
    ("tensors", "message"),
    [
        ({"a": TENSORS["a"]}, "tensor b is missing"),
        (TENSORS | {"c": np.ones(1)}, "tensor c is unexpected"),
        (
            TENSORS | {"a": np.ones((3, 2), np.float32)},
            r"a is float32\[3, 2\], not float32\[2, 3\]",
        ),
    ],
)
def test_tensors_must_be_exactly_those_described(folder, tensors, message):
    safetensors.numpy.save_file(tensors, folder / WEIGHTS_FILE)
    edit_manifest(folder, files={WEIGHTS_FILE: file_sha256(folder / WEIGHTS_FILE)})
    with pytest.raises(ModelError, match=message):
        open_model(folder, "toy").tensors()


def test_an_altered_or_missing_file_is_named(folder):
    weights = folder / WEIGHTS_FILE
    weights.write_bytes(weights.read_bytes()[:-1] + b"!")
    with pytest.raises(ModelError, match=f"{WEIGHTS_FILE} has the wrong hash"):
        open_model(folder, "toy")
    (folder / "inner/extra.txt").unlink()
    with pytest.raises(ModelError, match=r"extra\.txt is missing"):
        open_model(folder, "toy")


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"format_version": 99}, "format version 99"),
        ({"backend": "other"}, "holds a other model"),
        ({"files": {"../secret": "0"}}, "outside the folder"),
        ({"files": {"/secret": "0"}}, "outside the folder"),
        ({"files": []}, "damaged.*files"),
        ({"surprise": 1}, "damaged.*surprise"),
    ],
)
def test_a_bad_manifest_is_refused(folder, changes, message):
    edit_manifest(folder, **changes)
    with pytest.raises(ModelError, match=message):
        open_model(folder, "toy")


@pytest.mark.parametrize("content", [b"", b"[]", b"null", b"{}", b"\xff\xfe{", b"[" * 100_000])
def test_a_manifest_that_is_not_one_is_refused(folder, content):
    (folder / "manifest.json").write_bytes(content)
    with pytest.raises(ModelError, match="damaged"):
        open_model(folder, "toy")


def test_saving_replaces_a_model_but_never_a_users_files(folder):
    save_model(folder, MANIFEST, {"c": np.ones(1)})
    assert list(open_model(folder, "toy").tensors()) == ["c"]
    assert list(folder.parent.iterdir()) == [folder]
    (folder / "notes.txt").write_text("mine")
    with pytest.raises(ModelError, match=r"notes\.txt"):
        save_model(folder, MANIFEST, TENSORS)
    assert (folder / "notes.txt").read_text() == "mine"


def test_a_failed_save_leaves_the_old_model(folder):
    with pytest.raises(OSError):
        save_model(folder, MANIFEST, files={"a": b"", "a/b": b""})
    assert open_model(folder, "toy").tensors().keys() == TENSORS.keys()
    assert list(folder.parent.iterdir()) == [folder]


def test_an_interrupted_write_leaves_the_old_file(tmp_path):
    path = tmp_path / "out.txt"
    path.write_text("old")
    with pytest.raises(KeyboardInterrupt), replacing(path) as scratch:
        scratch.write_text("half")
        raise KeyboardInterrupt
    assert [each.read_text() for each in tmp_path.iterdir()] == ["old"]


def test_a_link_out_of_the_folder_is_refused_unless_the_whole_model_is_linked(folder, tmp_path):
    linked = shutil.copytree(
        folder, tmp_path / "linked", copy_function=lambda source, to: Path(to).symlink_to(source)
    )
    assert open_model(linked, "toy").tensors().keys() == TENSORS.keys()
    (folder / "inner").rename(tmp_path / "elsewhere")
    (folder / "inner").symlink_to(tmp_path / "elsewhere")
    with pytest.raises(ModelError, match="outside the folder"):
        open_model(folder, "toy")


@pytest.mark.parametrize("name", ["a\0b", "a" * 5000, "", "\ud800"], ids=range(4))
def test_a_name_that_no_file_can_have_is_refused(folder, name):
    edit_manifest(folder, files={name: "0"})
    with pytest.raises(ModelError, match="is missing"):
        open_model(folder, "toy")
