"""Write the facts about English that the repairs of `morphynet-en` use.

They are kept as a snapshot so that the gold does not change with another package's version, and
so that building it needs none of those packages.
"""

import gzip
import json
import lzma
import re
from importlib.metadata import distribution

import wordfreq

from unmorph.bench.datasets.morphynet.evidence import SNAPSHOT
from unmorph.bench.recipe import RecipeJob
from unmorph.bench.recipes.english.word_lists import cmudict_words
from unmorph.bench.recipes.english.wordnet import DERIVATIONS, WordNet

WORD = re.compile(r"[a-z][a-z'-]*")
MIN_ZIPF = 1.5
# lemminflect's columns, by part of speech.
SLOTS = {
    "noun": ("plural",),
    "verb": ("past", "participle", "gerund", "third"),
    "adj": ("comparative", "superlative"),
    "adv": ("comparative", "superlative"),
}
# lemminflect keeps this verb in code, not in its table.
BE = {"was": "past", "were": "past", "been": "participle", "being": "gerund", "is": "third"}


def lemminflect_rows(name: str) -> list[list[str]]:
    """Read one of the package's tables, without importing it."""
    path = distribution("lemminflect").locate_file(f"lemminflect/resources/{name}")
    with gzip.open(str(path), "rt", encoding="utf-8") as file:
        rows = [line.rstrip("\n").split(",") for line in file]
    return [row for row in rows if WORD.fullmatch(row[0])]


def inflections() -> list[tuple[str, str, str]]:
    """Return each lemma with a form and its slot."""
    rows = {("be", form, slot) for form, slot in BE.items()}
    for lemma, pos, *columns in lemminflect_rows("infl_lu.csv.gz"):
        for slot, forms in zip(SLOTS.get(pos, ()), columns, strict=False):
            rows |= {(lemma, form, slot) for form in forms.split("/") if WORD.fullmatch(form)}
    return sorted(row for row in rows if row[0] != row[1])


def headwords() -> list[str]:
    """Return the words that are their own lemma."""
    rows = lemminflect_rows("lemma_lu.csv.gz")
    return sorted({form for form, _, lemmas in rows if form in lemmas.split("/")})


def commonest_senses(wordnet: WordNet, words: set[str]) -> dict[str, list[str]]:
    """For each word, the look-alike words that its commonest sense links to or is defined by."""
    related = {}
    for word in words & wordnet.synsets.keys():
        _, synset = wordnet.synsets[word][0]
        found = {*map(str.lower, synset.members), *WORD.findall(synset.definition.lower())}
        found |= wordnet.targets(synset, DERIVATIONS)
        related[word] = sorted(other for other in found - {word} if other[:2] == word[:2])
    return dict(sorted(related.items()))


def write_evidence(job: RecipeJob) -> None:
    """Write the snapshot."""
    wordnet = WordNet(job.inputs["wordnet"])
    words = filter(WORD.fullmatch, wordfreq.get_frequency_dict("en"))
    zipf = {
        word: z for word in sorted(words) if (z := wordfreq.zipf_frequency(word, "en")) >= MIN_ZIPF
    }
    snapshot = {
        "sources": "CMUdict, LemmInflect, wordfreq (CC BY-SA 4.0) and WordNet 3.0; see NOTICE.md",
        "dictionary": sorted(filter(WORD.fullmatch, cmudict_words(job.inputs["cmudict"]))),
        "inflections": inflections(),
        "headwords": headwords(),
        "zipf": zipf,
        "commonest_sense": commonest_senses(wordnet, {w for w, z in zipf.items() if z >= 3}),
    }
    text = json.dumps(snapshot, separators=(",", ":"))
    (job.out / SNAPSHOT.name).write_bytes(lzma.compress(text.encode()))
