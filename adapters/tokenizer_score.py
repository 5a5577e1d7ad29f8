"""Score where a Hugging Face tokenizer cuts words against their morpheme boundaries."""

import unicodedata
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from unmorph.adapters.pre_tokenizer import boundaries
from unmorph.core.errors import InputError, needs_extra
from unmorph.core.types import Decomposition


class Cutter:
    """Finds a tokenizer's cuts. It reads them from decoded tokens: version 1.0 has no offsets."""

    def __init__(self, tokenizer: Any) -> None:
        self._tokenizer = tokenizer.compile() if hasattr(tokenizer, "compile") else tokenizer
        # A tokenizer without a decoder leaves its own marks in what it decodes.
        names = ("continuing_subword_prefix", "end_of_word_suffix")
        marks = [getattr(tokenizer.model, name, None) for name in names]
        self._marks = [*filter(None, marks), *("Ġ▁" if tokenizer.decoder is None else ""), " "]

    def cuts(self, word: str) -> set[float] | None:
        """Return the offsets of the cuts in a word that follows a space, as in running text.

        A cut through a character's bytes is not a whole number. None means that the tokens do
        not spell the word, as when one is unknown.
        """
        encoding = self._tokenizer.encode(f" {word}", add_special_tokens=False)
        ids = [id_ for id_, real in zip(encoding.ids, encoding.attention_mask, strict=True) if real]
        starts = [self._decode(ids[:count]) for count in range(len(ids) + 1)]
        if len(starts[-1]) != len(word) or _plain(starts[-1]) != _plain(word):
            return None
        cuts = {
            len(start.rstrip("\ufffd")) + 0.5 if start.endswith("\ufffd") else len(start)
            for start in starts
        }
        return cuts - {0, len(word)}

    def _decode(self, ids: list[int]) -> str:
        text: str = self._tokenizer.decode(ids)
        for mark in self._marks:
            text = text.replace(mark, "")
        return text


def _plain(text: str) -> str:
    """Drop the case and the accents, as a normalizer may."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def load_cutter(name: str, from_hub: bool = False) -> Cutter:
    """Load a tokenizer.json, a folder that has one, or a model on the Hugging Face Hub."""
    with needs_extra("tokenizers"):
        from tokenizers import Tokenizer
    path = Path(name) / "tokenizer.json" if Path(name).is_dir() else Path(name)
    if not from_hub and not path.is_file():
        raise InputError(
            f"there is no file {path}. For a model on the Hugging Face Hub, add --hub."
        )
    try:
        return Cutter(
            Tokenizer.from_pretrained(name) if from_hub else Tokenizer.from_file(str(path))
        )
    except Exception as error:  # the library raises bare Exceptions
        raise InputError(f"{name} cannot be loaded as a tokenizer: {error}") from error


def score_cuts(cutter: Cutter, results: Iterable[Decomposition]) -> dict[str, float | None]:
    """Return the precision, recall and F1 of the cuts, and the share of words cut just right."""
    totals: Counter[str] = Counter()
    for result in results:
        try:
            cuts = cutter.cuts(result.word)
        except Exception:  # a vocabulary without an unknown token fails on what it lacks
            cuts = None
        if cuts is None:
            totals["skipped"] += 1
            continue
        gold = boundaries(result)
        totals.update(
            words=1, exact=cuts == gold, cuts=len(cuts), gold=len(gold), right=len(cuts & gold)
        )

    def share(part: float, whole: float) -> float | None:
        return part / whole if whole else None

    return {
        "words": totals["words"],
        "skipped": totals["skipped"],
        "precision": share(totals["right"], totals["cuts"]),
        "recall": share(totals["right"], totals["gold"]),
        "f1": share(2 * totals["right"], totals["cuts"] + totals["gold"]),
        "exact_match": share(totals["exact"], totals["words"]),
        "tokens_per_word": share(totals["cuts"] + totals["words"], totals["words"]),
    }
