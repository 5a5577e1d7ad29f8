"""Build the lists of Arabic verbs and word frequencies."""

import lzma
import re
from collections import defaultdict
from collections.abc import Iterator

import mazini
import wordfreq
from mazini.lexicon import attested_wazns, lexicon_roots

from unmorph.backends.root_pattern.grammar.script import LETTERS
from unmorph.backends.root_pattern.training.inventory import FREQUENCIES_FILE, VERBS_FILE
from unmorph.bench.recipe import RecipeJob
from unmorph.core.atomic import replacing

_WORDS = 100_000
_QUADRILITERAL = {"Iq": "Q1", "IIq": "Q2", "IIIq": "Q3", "IVq": "Q4"}


def write_lists(job: RecipeJob) -> None:
    """Write both lists."""
    for file, rows in ((VERBS_FILE, _verb_rows()), (FREQUENCIES_FILE, _frequency_rows())):
        with replacing(job.out / file.name) as scratch:
            scratch.write_bytes(lzma.compress("".join(rows).encode()))


def _verb_rows() -> Iterator[str]:
    """Give each root its verbs: the numbers of their forms, or for form I their two vowels."""
    codes = {}
    for each in mazini.WAZNS:
        form = _QUADRILITERAL.get(each.verb_form, each.verb_form)
        codes[each.wazn] = f"{each.vowels.past}{each.vowels.nonpast}" if each.vowels else form
    for root in lexicon_roots():
        yield f"{root}\t{' '.join(codes[wazn] for wazn in attested_wazns(root))}\n"


def _frequency_rows() -> Iterator[str]:
    """Group the commonest words by their rate in a million, to one significant digit."""
    rates = wordfreq.get_frequency_dict("ar", "large")
    by_rate = defaultdict(list)
    for word in [word for word in rates if re.fullmatch(f"[{LETTERS}]+", word)][:_WORDS]:
        by_rate[f"{rates[word] * 1e6:.1g}"].append(word)
    for rate, words in by_rate.items():
        yield f"{rate}\t{' '.join(sorted(words))}\n"
