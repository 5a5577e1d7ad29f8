"""What a backend may know about English beside a data set's gold."""

import lzma
from pathlib import Path

from unmorph.core.resources import TrainingResources

#: Written by `bench build english-words`: a word, its frequency and its lists' bits on each line.
SNAPSHOT = Path(__file__).with_name("english_words.tsv.xz")
#: WordNet's lemmas by part of speech, CMUdict's words, and SCOWL's by size and by case.
LIST_NAMES = ("NOUN", "VERB", "ADJ", "ADV", "pronounced", "common", "rare", "name")
SOURCES = "wordfreq,WordNet-lemmas,CMUdict-words,SCOWL"


def english_resources() -> TrainingResources:
    """Return plain word lists and frequencies. They hold no analysis of any word."""
    frequencies = {}
    lists: dict[str, set[str]] = {name: set() for name in LIST_NAMES}
    by_bits = [
        [words for bit, words in enumerate(lists.values()) if bits >> bit & 1]
        for bits in range(1 << len(lists))
    ]
    with lzma.open(SNAPSHOT, "rt", encoding="utf-8") as file:
        for line in file:
            word, zipf, bits = line.split("\t")
            if float(zipf):
                frequencies[word] = float(zipf)
            for words in by_bits[int(bits)]:
                words.add(word)
    return TrainingResources(frequencies=frequencies, word_lists=lists, sources=SOURCES)
