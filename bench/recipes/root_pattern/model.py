"""Build the index of the grammar, and the bundled root_pattern model around it."""

import hashlib
import re
from collections.abc import Iterator
from pathlib import Path

from unmorph.backends.root_pattern.grammar.affixes import PRONOUNS
from unmorph.backends.root_pattern.grammar.fixed_words import FUNCTION_WORDS
from unmorph.backends.root_pattern.grammar.script import plain
from unmorph.backends.root_pattern.grammar.words import Word, write
from unmorph.backends.root_pattern.matcher import ROOT
from unmorph.backends.root_pattern.training import fit_model
from unmorph.backends.root_pattern.training.index_builder import build_index
from unmorph.backends.root_pattern.training.inventory import (
    FREQUENCIES_FILE,
    VERBS_FILE,
    own_bases,
)
from unmorph.bench.recipe import RecipeJob
from unmorph.core.manifest import TrainingData
from unmorph.core.passages import GoldWord, Passage
from unmorph.core.plugin import TrainingJob
from unmorph.core.resources import TrainingResources

# The labels are too few and too uneven to fit the weights to, so the optimiser takes no steps.
_SETTINGS = {"rounds": 2, "steps": 0}
# Each labelled word counts as this many occurrences in text.
_REPEATS = 30
# Of function words that are spelt alike, the one listed first counts this many more times.
_LEAD_OF_THE_FIRST = 3
# Training expects every verb form in the index.
_ONE_OF_EACH_LENGTH = ("كتب", "دحرج")
_LEFT_OUT_PRONOUNS = ("ي", "ني", "كن", "هن")


def everyday_words() -> list[GoldWord]:
    """Read the labelled words that stand beside this file."""
    text = Path(__file__).with_name("everyday.txt").read_text(encoding="utf-8")
    words = []
    for entry in re.split("[;\n]", re.sub("#.*\n", "", text).strip()):
        nouns, _, verbs = entry.partition("/")
        root, *listed = nouns.split()
        words += [GoldWord(noun, root, "noun") for noun in listed]
        words += [GoldWord(verb, root, "verb") for verb in verbs.split()]
    return words


def function_words() -> Iterator[GoldWord]:
    """Label each particle and pronoun, also after wa and with the pronouns that it takes."""
    attached = [(pronoun,) for pronoun in PRONOUNS if pronoun not in _LEFT_OUT_PRONOUNS]
    for stem, kind, root in FUNCTION_WORDS:
        if root:
            continue
        takes_wa = len(plain(stem)) > 1 and stem[0] != "ل"
        for pronouns in [(), *attached] if kind in ("preposition", "governor") else [()]:
            for prefixes in [(), ("و",)] if takes_wa else [()]:
                word = Word(stem, None, prefixes=prefixes, pronouns=pronouns)
                yield GoldWord(write(word), "", "particle")


def build_model(job: RecipeJob) -> None:
    """Train on the word lists. A trial indexes only the roots of its few everyday words."""
    words = everyday_words()[: job.limit]
    if job.limit:
        roots = [*_ONE_OF_EACH_LENGTH, *(word.root for word in words)]
        trial = {"modern_words": job.limit}
    else:
        roots = [base.root for base in own_bases() if base.kind == ROOT]
        trial = {}
    job.report("indexing the grammar")
    index = build_index(roots)

    particles = list(function_words())
    firsts = {plain(word.vocalised): word for word in reversed(particles)}
    labelled = [*words, *particles, *list(firsts.values()) * _LEAD_OF_THE_FIRST]
    passages = [Passage("everyday", "", "", plain(word.vocalised), (word,)) for word in labelled]
    sources = VERBS_FILE.read_bytes() + FREQUENCIES_FILE.read_bytes() + repr(words).encode()
    data = TrainingData(
        "mazini-0.2.2+wordfreq-3.1.1", hashlib.sha256(sources).hexdigest(), "all", "CC BY-SA 4.0"
    )
    training = TrainingJob(
        train=passages * _REPEATS,
        dev=(),
        out=job.out,
        lang="ar",
        data=data,
        settings=_SETTINGS | trial | dict(job.settings),
        resources=lambda: TrainingResources(dictionary=words),
        report=job.report,
    )
    fit_model(index, training)
