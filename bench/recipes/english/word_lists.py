"""Write the plain English word lists and frequencies that ship in `bench`."""

import lzma
import re
from pathlib import Path

import wordfreq

from unmorph.bench.english import LIST_NAMES, SNAPSHOT
from unmorph.bench.recipe import RecipeJob
from unmorph.core.words import normalise

WORD = re.compile(r"[a-zà-öø-ÿ]+")
# Below this, a word that no list has is most often a slip of the keys.
MIN_UNLISTED_ZIPF = 1.4


def cmudict_words(path: Path) -> set[str]:
    """Return CMUdict's words. A second pronunciation's number stays on its word."""
    return {line.split()[0] for line in path.read_text(encoding="utf-8").splitlines()}


def write_word_lists(job: RecipeJob) -> None:
    """Write each word with its frequency, and a bit for each list that has it."""
    wordnet, scowl = job.inputs["wordnet"], job.inputs["scowl"]

    def spellings(size: str) -> set[str]:
        files = (scowl / f"{variety}-english{size}" for variety in ("american", "british"))
        return {word for file in files for word in file.read_text(encoding="utf-8").split()}

    def lemmas(part: str) -> set[str]:
        lines = (wordnet / f"index.{part}").read_text(encoding="utf-8").splitlines()
        return {line.partition(" ")[0] for line in lines}

    huge = spellings("-huge")
    lists = {part: lemmas(part.lower()) for part in LIST_NAMES[:4]} | {
        "pronounced": cmudict_words(job.inputs["cmudict"]),
        "common": spellings(""),
        "rare": huge,
        "name": {normalise(word) for word in huge if not word.islower()},
    }
    lines = []
    for word in sorted(set(wordfreq.get_frequency_dict("en")).union(*lists.values())):
        if WORD.fullmatch(word):
            zipf = wordfreq.zipf_frequency(word, "en")
            bits = sum((word in lists[name]) << bit for bit, name in enumerate(LIST_NAMES))
            if bits or zipf >= MIN_UNLISTED_ZIPF:
                lines.append(f"{word}\t{zipf:g}\t{bits}\n")
    (job.out / SNAPSHOT.name).write_bytes(lzma.compress("".join(lines).encode()))
