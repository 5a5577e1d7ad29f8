"""Word vectors from all-MiniLM-L6-v2. They are used while building, and are not shipped."""

from collections.abc import Iterable
from itertools import groupby
from pathlib import Path

import numpy as np
from huggingface_hub import hf_hub_download
from tokenizers import Tokenizer

from unmorph.backends.shared.onnx_sessions import Session

REPOSITORY = "Xenova/all-MiniLM-L6-v2"
BATCH = 256


class Vectors:
    """A unit vector for each word, and the number of pieces that the model spells it with."""

    def __init__(self, words: Iterable[str], cache: Path) -> None:
        if not cache.exists():
            np.savez(cache, **_embed(sorted(words)))
        stored = np.load(cache)
        self._rows = {word: row for row, word in enumerate(stored["words"].tolist())}
        self._vectors = stored["vectors"].astype(np.float32)
        self._pieces = stored["pieces"].tolist()

    def pieces(self, word: str) -> float:
        return self._pieces[self._rows[word]] if word in self._rows else np.nan

    def similarity(self, word: str, *others: str) -> float:
        """The cosine between a word and the sum of the others."""
        if any(text not in self._rows for text in (word, *others)):
            return np.nan
        total = sum(self._vectors[self._rows[other]] for other in others)
        return float(self._vectors[self._rows[word]] @ total / (total @ total) ** 0.5)


def _embed(words: list[str]) -> dict[str, np.ndarray]:
    tokenizer = Tokenizer.from_file(hf_hub_download(REPOSITORY, "tokenizer.json")).compile()
    session = Session(Path(hf_hub_download(REPOSITORY, "onnx/model.onnx")).read_bytes())
    # The tokenizer pads with id 0.
    tokens = {word: [piece for piece in tokenizer.encode(word).ids if piece] for word in words}
    words = sorted(words, key=lambda word: len(tokens[word]))
    pooled = []
    for _, group in groupby(map(tokens.get, words), len):
        rows = np.array(list(group))
        for ids in np.array_split(rows, len(rows) // BATCH + 1):
            inputs = {"input_ids": ids, "attention_mask": ids * 0 + 1, "token_type_ids": ids * 0}
            pooled.append(session(inputs)[0].mean(axis=1))
    vectors = np.concatenate(pooled)
    vectors -= vectors.mean(axis=0)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    pieces = np.array([len(tokens[word]) - 2 for word in words])
    return {"words": np.array(words), "vectors": vectors.astype(np.float16), "pieces": pieces}
