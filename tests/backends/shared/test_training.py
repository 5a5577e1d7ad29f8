import json

import attrs
import numpy as np
import pytest
import torch
import toy_language
from toy_language import TINY, flags

import unmorph
from unmorph.backends.shared.neural.alphabet import Alphabet
from unmorph.backends.shared.training import decomposers as training
from unmorph.backends.shared.training import sequences
from unmorph.backends.shared.training.batches import Row, make_buckets, shuffled_batches
from unmorph.backends.shared.training.checkpoint import Checkpoint
from unmorph.backends.shared.training.examples import masked_copies
from unmorph.bench.training import train
from unmorph.core.errors import ModelError
from unmorph.core.model_folder import open_model, save_model

NETWORKS = ("pointer_gen", "split_point")
SLIM = {"optimizer": "muon", "anneals_each_step": True, "ngram_rows": 251, "decoder_size": 24}


@pytest.fixture(autouse=True)
def _one_thread():
    torch.set_num_threads(1)


def in_torch(network, name):
    reads = network.graphs()[name].inputs

    def run(inputs):
        with torch.no_grad():
            outputs = getattr(network, name)(*(torch.from_numpy(inputs[each]) for each in reads))
        return [output.numpy() for output in outputs]

    return run


@pytest.mark.parametrize(
    ("backend", "settings"),
    [
        ("pointer_gen", {}),
        (
            "pointer_gen",
            {
                "attention": "entmax15",
                "labelled_boundaries": True,
                "focal_gamma": 2,
                "curriculum": True,
                "encoder_layers": 2,
            },
        ),
        ("pointer_gen", SLIM | {"members": 2}),
        ("split_point", {}),
    ],
)
def test_learns_a_toy_language_and_answers_alike_in_torch_and_onnx(
    backend, settings, cli, toy_dataset, tmp_path, monkeypatch
):
    networks, export = [], training.export
    monkeypatch.setattr(training, "export", lambda net: networks.append(net) or export(net))
    out = tmp_path / "model"
    code, _, progress = cli(
        "train",
        "--backend",
        backend,
        "--dataset",
        "toy",
        "--out",
        out,
        *flags(epochs=16, **settings),
    )
    assert code == 0
    assert "epoch 16/16" in progress and "dev accuracy" in progress
    assert list(tmp_path.iterdir()) == [out]
    _, scored, _ = cli(
        "bench", "run", "--model", out, "--dataset", "toy", "--split", "test", "--json"
    )
    assert json.loads(scored)["metrics"]["decomposition_accuracy"] > 0.9

    exported, original = unmorph.load(model=out), unmorph.load(model=out)
    assert exported.decompose("unbadily").labels == ("prefix", "root", "suffix")
    original.graphs = {name: in_torch(networks[0], name) for name in exported.graphs}
    words = [example.word for example in toy_dataset.load("test")] + ["ab", "unkaßely", "b" * 30]
    for a, b in zip(exported.decompose_many(words), original.decompose_many(words), strict=True):
        assert (a.morphemes, a.labels) == (b.morphemes, b.labels)
        assert a.confidence == pytest.approx(b.confidence, abs=1e-3)


@pytest.mark.parametrize("design", [{}, SLIM])
def test_a_run_stopped_mid_epoch_ends_with_the_same_weights(design, tmp_path, monkeypatch):
    settings = TINY | design | {"epochs": 2, "dropout": 0.2, "checkpoint_seconds": 0}
    train("pointer_gen", toy_language.DATASET, tmp_path / "straight", settings, print, 200)
    save = Checkpoint.save

    def save_then_stop(self, progress):
        save(self, progress)
        if (progress.epoch, progress.step) == (1, 3):
            raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Checkpoint, "save", save_then_stop)
        train("pointer_gen", toy_language.DATASET, tmp_path / "resumed", settings, print, 200)
    with pytest.raises(ModelError, match="other data or settings"):
        train("pointer_gen", toy_language.DATASET, tmp_path / "resumed", TINY, print, 200)
    messages = []
    train("pointer_gen", toy_language.DATASET, tmp_path / "resumed", settings, messages.append, 200)
    assert "resuming after 1 epochs and 3 steps" in messages
    straight, resumed = (
        open_model(tmp_path / name, "pointer_gen") for name in ("straight", "resumed")
    )
    assert straight.manifest == resumed.manifest


def test_keeps_the_best_epoch(tmp_path, monkeypatch):
    accuracies, biases = iter([0.2, 0.9, 0.5]), []

    def scripted(network, dev):
        biases.append(network.edit[2].bias.detach().half().numpy().copy())
        return next(accuracies)

    monkeypatch.setattr(sequences, "_accuracy", scripted)
    train("split_point", toy_language.DATASET, tmp_path, TINY | {"epochs": 3}, print, 200)
    folder = open_model(tmp_path, "split_point")
    assert folder.manifest.fitted["best_epoch"] == 2
    np.testing.assert_equal(folder.tensors()["cut/network.edit.2.bias"], biases[1])


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ("epoch=3", "Did you mean 'epochs'"),
        ("epochs=many", "'epochs' must be"),
        ("dropout=2", "'dropout' must be < 1"),
        ("attention=hard", "'attention' must be in"),
    ],
)
def test_a_bad_setting_is_named(setting, message, cli, toy_dataset, tmp_path):
    code, _, error = cli(
        "train", "--backend=pointer_gen", "--dataset=toy", "--out", tmp_path, "--set", setting
    )
    assert code == 2 and message in error


def test_a_curriculum_holds_rows_back_and_batches_have_one_length():
    rows = [Row(n, [7] * (2 + n % 3), [[7]], held_back=n % 2 == 1) for n in range(30)]
    buckets = make_buckets(rows, torch.device("cpu"))
    assert [bucket.source.shape for bucket in buckets] == [(10, 2), (10, 3), (10, 4)]
    for hold_back, step in ((False, 1), (True, 2)):
        batches = shuffled_batches(buckets, 4, np.random.default_rng(0), hold_back)
        dealt = sorted(n for batch in batches for n in batch.bucket.examples[batch.rows])
        assert dealt == list(range(0, 30, step))


def test_masked_copies_hide_the_same_letters_on_both_sides():
    alphabet = Alphabet.of(example.word for example in toy_language.examples())
    copies = masked_copies(toy_language.examples(), 0.2, seed=0)
    assert len(copies) > 50
    for copy in copies:
        assert alphabet.unknown_in(copy.word) == alphabet.unknown_in("".join(copy.morphemes)) != []


@pytest.mark.parametrize("backend", NETWORKS)
def test_a_model_that_does_not_fit_its_network_is_refused(backend, tmp_path):
    folder = unmorph.load(backend).folder
    files = {name: folder.file(name).read_bytes() for name in folder.manifest.files}
    tensors = folder.tensors()
    name = next(name for name in tensors if name.endswith("bias"))
    for altered in ({k: v for k, v in tensors.items() if k != name}, tensors | {name: np.ones(3)}):
        save_model(tmp_path, folder.manifest, altered, files)
        with pytest.raises(ModelError, match=name.partition("/")[2]):
            unmorph.load(backend, tmp_path)
    save_model(tmp_path, attrs.evolve(folder.manifest, vocabulary={}), tensors, files)
    with pytest.raises(ModelError, match=r"damaged.*letters"):
        unmorph.load(backend, tmp_path)
