"""Unlabelled medieval prose from OpenITI, split by author, since authors repeat themselves."""

import re
from collections.abc import Iterator

from unmorph.bench.datasets.arabic.script import LETTER
from unmorph.bench.datasets.arabic.sources import FILES, read
from unmorph.core.passages import Passage

_HELD_OUT = {
    "test": (
        *("0520IbnWalidTurtushi", "0533IbnBajja", "0543IbnCarabiIshbili", "0581IbnTufayl"),
        *("0614IbnJubayr", "0471CabdQahirJurjani", "0502RaghibIsbahani", "0548Shahrastani"),
    ),
    "dev": ("0474IbnKhalafBaji", "0581AbuQasimSuhayli", "0429IbnTahirBaghdadi"),
}
_SPLIT_OF = {author: split for split, authors in _HELD_OUT.items() for author in authors}
_MARKS = re.compile("[\u0640\u064b-\u0652\u0670]")
_WORD = re.compile(f"[{LETTER}]+")


def paragraphs(split: str) -> Iterator[Passage]:
    """Yield the paragraphs of a split's books, without headings."""
    for name in FILES:
        if not name.startswith("openiti/"):
            continue
        _, group, file = name.split("/")
        author, book = file.split(".")[:2]
        if _SPLIT_OF.get(author, "train") != split:
            continue
        body = _MARKS.sub("", read(name).partition("#META#Header#End#")[2])
        for paragraph in body.split("\n#"):
            if not paragraph.startswith("##") and (words := _WORD.findall(paragraph)):
                yield Passage("openiti", f"{author}.{book}", group, " ".join(words))
