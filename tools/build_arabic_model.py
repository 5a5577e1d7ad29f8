"""Build the Arabic word lists, the index of the grammar, and the bundled root_pattern model.

Run it after any change to backends/root_pattern/grammar. It needs mazini and wordfreq:

    pip install mazini==0.2.2 wordfreq==3.1.1
    python tools/build_arabic_model.py
"""

import hashlib
import lzma
import re
from collections import defaultdict
from pathlib import Path

import wordfreq
from mazini import WAZNS
from mazini.lexicon import attested_wazns, lexicon_roots

from unmorph.backends.root_pattern import BUNDLED_MODEL
from unmorph.backends.root_pattern.grammar.affixes import PRONOUNS
from unmorph.backends.root_pattern.grammar.fixed_words import FUNCTION_WORDS
from unmorph.backends.root_pattern.grammar.script import LETTERS, plain
from unmorph.backends.root_pattern.grammar.words import Word, write
from unmorph.backends.root_pattern.index import Index
from unmorph.backends.root_pattern.matcher import ROOT
from unmorph.backends.root_pattern.training import fit_model
from unmorph.backends.root_pattern.training.index_builder import build_index
from unmorph.backends.root_pattern.training.inventory import (
    FREQUENCIES_FILE,
    VERBS_FILE,
    own_bases,
)
from unmorph.core.manifest import TrainingData
from unmorph.core.passages import GoldWord, Passage
from unmorph.core.plugin import TrainingJob
from unmorph.core.resources import TrainingResources

WORDS = 100_000
#: Each everyday word counts as this many occurrences in labelled text.
REPEATS = 30
QUADRILITERAL = {"Iq": "Q1", "IIq": "Q2", "IIIq": "Q3", "IVq": "Q4"}


def write_lists() -> None:
    """Write each root's verbs, and the commonest words grouped by their rate in a million."""
    codes = {
        w.wazn: "".join(
            (w.vowels and (w.vowels.past, w.vowels.nonpast))
            or QUADRILITERAL.get(w.verb_form, w.verb_form)
        )
        for w in WAZNS
    }
    verbs = [f"{r}\t{' '.join(codes[w] for w in attested_wazns(r))}\n" for r in lexicon_roots()]
    VERBS_FILE.write_bytes(lzma.compress("".join(verbs).encode()))
    rates = wordfreq.get_frequency_dict("ar", "large")
    by_rate = defaultdict(list)
    for word in [word for word in rates if re.fullmatch(f"[{LETTERS}]+", word)][:WORDS]:
        by_rate[f"{rates[word] * 1e6:.1g}"].append(word)
    rows = [f"{rate}\t{' '.join(sorted(words))}\n" for rate, words in by_rate.items()]
    FREQUENCIES_FILE.write_bytes(lzma.compress("".join(rows).encode()))


def everyday_words() -> list[GoldWord]:
    """Read the labelled words that stand beside this script."""
    text = Path(__file__).with_name("arabic_everyday.txt").read_text(encoding="utf-8")
    words = []
    for entry in re.split("[;\n]", re.sub("#.*\n", "", text).strip()):
        nouns, _, verbs = entry.partition("/")
        root, *listed = nouns.split()
        words += [GoldWord(noun, root, "noun") for noun in listed]
        words += [GoldWord(verb, root, "verb") for verb in verbs.split()]
    return words


def function_words() -> list[GoldWord]:
    """Label each particle and pronoun, also after wa and with the pronouns that it takes."""
    attached = [(), *((pronoun,) for pronoun in PRONOUNS if pronoun not in ("ي", "ني", "كن", "هن"))]
    return [
        GoldWord(write(Word(stem, None, prefixes=prefixes, pronouns=pronouns)), "", "particle")
        for stem, kind, root in FUNCTION_WORDS
        if not root
        for pronouns in (attached if kind in ("preposition", "governor") else [()])
        for prefixes in ([(), ("و",)] if len(plain(stem)) > 1 and stem[0] != "ل" else [()])
    ]


def build_model(index: Index) -> None:
    """Train on the word lists. The labels are too few and too uneven to fit the weights to."""
    words = everyday_words()
    # Of function words that are spelled alike, the one listed first is the commonest.
    particles = function_words()
    commonest = {plain(word.vocalised): word for word in reversed(particles)}
    labelled = [*words, *particles, *list(commonest.values()) * 3]
    passages = [Passage("everyday", "", "", plain(word.vocalised), (word,)) for word in labelled]
    lists = VERBS_FILE.read_bytes() + FREQUENCIES_FILE.read_bytes() + repr(words).encode()
    source = "mazini-0.2.2+wordfreq-3.1.1"
    data = TrainingData(source, hashlib.sha256(lists).hexdigest(), "all", "CC BY-SA 4.0")
    settings, resources = {"rounds": 2, "steps": 0}, TrainingResources(dictionary=words)
    job = TrainingJob(
        passages * REPEATS, (), BUNDLED_MODEL, "ar", data, settings, lambda: resources, print
    )
    fit_model(index, job)


def main() -> None:
    """Build all three."""
    write_lists()
    build_model(build_index(base.root for base in own_bases() if base.kind == ROOT))


if __name__ == "__main__":
    main()
