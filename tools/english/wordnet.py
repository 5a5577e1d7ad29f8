"""What WordNet says of a word's senses."""

import re
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

FILES = {"1": "noun", "2": "verb", "3": "adj", "4": "adv", "5": "adj"}
POINTER_FILES = {"n": "noun", "v": "verb", "a": "adj", "s": "adj", "r": "adv"}
# Derivation, pertainym, participle, antonym and attribute; then hypernym and similarity.
LINKS = {"+", "\\", "<", "!", "="}
KINDS = {"@", "&"}
WORD = re.compile(r"[a-z]+")


class Sense(NamedTuple):
    """One sense of a word."""

    uses: int
    is_name: bool
    linked: frozenset[str]
    kinds: frozenset[str]
    #: The words of its definition, and its synonyms.
    gloss: frozenset[str]


def read_senses(folder: Path) -> dict[str, list[Sense]]:
    """Return each word's senses, commonest first."""
    synsets = {}
    for part in set(FILES.values()):
        for line in (folder / f"data.{part}").read_text(encoding="utf-8").splitlines():
            if not line.startswith(" "):
                fields, _, gloss = line.partition("|")
                offset, _, _, count, *rest = fields.split()
                size = 2 * int(count, 16)
                members = [member.partition("(")[0] for member in rest[:size:2]]
                pointers = rest[size + 1 : size + 1 + 4 * int(rest[size])]
                synsets[part, offset] = members, pointers, gloss.partition('"')[0]

    def targets(pointers: list[str], symbols: set[str]) -> frozenset[str]:
        return frozenset(
            member.lower()
            for symbol, offset, part in zip(
                pointers[::4], pointers[1::4], pointers[2::4], strict=True
            )
            if symbol in symbols
            for member in synsets[POINTER_FILES[part], offset][0]
        )

    ranked = defaultdict(list)
    for line in (folder / "index.sense").read_text(encoding="utf-8").splitlines():
        key, offset, number, uses = line.split()
        word, _, position = key.partition("%")
        if word.isalpha():
            members, pointers, gloss = synsets[FILES[position[0]], offset]
            defined = frozenset(WORD.findall(" ".join([gloss, *members]).lower())) - {word}
            sense = Sense(
                int(uses),
                word not in members,
                targets(pointers, LINKS),
                targets(pointers, KINDS),
                defined,
            )
            ranked[word].append((-sense.uses, int(number), sense))
    return {
        word: [sense for *_, sense in sorted(senses, key=lambda item: item[:2])]
        for word, senses in ranked.items()
    }
