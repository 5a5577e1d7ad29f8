"""A made-up language that a tiny network learns in seconds."""

import random

from unmorph import Example
from unmorph.bench.dataset import Dataset
from unmorph.bench.splits import split_of

TINY = {
    "encoder_size": 24,
    "encoder_layers": 1,
    "embedding_size": 16,
    "learning_rate": 0.02,
    "batch_size": 32,
    "device": "cpu",
}


def examples(stems=250):
    """Stems take the prefix un and the suffix ly, before which a final y becomes i."""
    rng = random.Random(0)
    made = {}
    for _ in range(stems):
        stem = "".join(rng.choice(letters) for letters in ("bdkmpt", "aeo", "bdkmpt", "aey"))
        with_ly = stem.replace("y", "i") + "ly"
        made[stem] = (stem,), ("root",)
        made[with_ly] = (stem, "ly"), ("root", "suffix")
        made["un" + stem] = ("un", stem), ("prefix", "root")
        made["un" + with_ly] = ("un", stem, "ly"), ("prefix", "root", "suffix")
    return [
        Example(word, morphemes, labels, "derived" if len(labels) > 1 else "root-only")
        for word, (morphemes, labels) in made.items()
    ]


def load(split):
    return [example for example in examples() if split_of(example.word) == split]


DATASET = Dataset("toy", "a made-up language", "xx", "CC0", (), load)


def flags(**settings):
    return [f"--set={key}={str(value).lower()}" for key, value in (TINY | settings).items()]
