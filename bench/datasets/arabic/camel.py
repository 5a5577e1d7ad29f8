"""The verbs, adjectives and names of CAMeL Morph's lexicon of Modern Standard Arabic."""

import csv
import io
import re

from unmorph.bench.datasets.arabic.script import LETTER, from_buckwalter, root_from_buckwalter
from unmorph.bench.datasets.arabic.sources import FILES, read
from unmorph.core.passages import GoldWord

_ROOT = re.compile(f"[{LETTER}]{{3,4}}")
_WORD = re.compile(f"[{LETTER}][{LETTER}\u064b-\u0652]+")


def entries() -> list[GoldWord]:
    """Return each lemma, and each broken plural, with its root."""
    found: dict[GoldWord, None] = {}
    for name in [name for name in FILES if name.startswith("camel_morph/")]:
        word_class = "verb" if "Verb" in name else "name" if "Prop" in name else "noun"
        for row in csv.DictReader(io.StringIO(read(name))):
            root = root_from_buckwalter(row["ROOT"]) if "." in row["ROOT"] else ""
            if row["ROOT"] != "NTWS" and not _ROOT.fullmatch(root):
                continue
            is_plural = word_class == "noun" and row["NUM"] == "p" and row["COND-T"] == "MS"
            for form in (row["LEMMA"], row["FORM"]) if is_plural else (row["LEMMA"],):
                word = from_buckwalter(re.split("[-_]", form)[0])
                if _WORD.fullmatch(word) and (root or word_class != "verb"):
                    kind = word_class if root or word_class == "name" else "loan"
                    found[GoldWord(word, root, kind, word)] = None
    return list(found)
