"""Build `morphynet-en`: repaired and chained rows, and two kinds of hard negative."""

from collections import Counter

from attrs import frozen

from unmorph.bench.datasets.morphynet.chains import Chainer
from unmorph.bench.datasets.morphynet.evidence import Evidence
from unmorph.bench.datasets.morphynet.repairs import REPAIRS, rare_homographs
from unmorph.bench.datasets.morphynet.rows import Rows, Step
from unmorph.core.types import Example

# An affix makes a word look complex if this many rows use it and it leaves a stem this long.
_MIN_AFFIX_ROWS = 200
_MIN_STEM = 3


@frozen
class Built:
    """The examples in alphabetical order, and the number of rows that each repair changed."""

    examples: tuple[Example, ...]
    repairs: dict[str, int]


def build(rows: Rows, evidence: Evidence) -> Built:
    """Build the data set. The result does not depend on the order of the source's rows."""
    steps = set(rows.steps)
    changed = {}
    homographs: set[str] = set()
    for repair in REPAIRS:
        mended = repair(steps, rows, evidence)
        changed[repair.__name__] = len(mended ^ steps)
        if repair is rare_homographs:
            homographs = {step.target for step in steps - mended}
        steps = mended

    complex_words = {step.target for step in steps}
    # A word whose only row was faulty is probably complex, so it is no negative either.
    unresolved = {step.target for step in rows.steps} - complex_words - homographs
    sources = {step.source for step in steps if step.label != "inflection"}
    root_only = sources - complex_words - unresolved
    opaque = (_looks_complex(evidence, steps) | homographs) - complex_words - unresolved - root_only

    chainer = Chainer(steps, evidence)
    examples = []
    for word in sorted(complex_words | root_only | opaque):
        morphemes, labels = chainer.chain(word)
        if len(morphemes) > 1:
            kind = "inflected" if labels[-1] == "inflection" else "derived"
        else:
            kind = "opaque" if word in opaque else "root-only"
        examples.append(Example(word, morphemes, labels, kind))
    return Built(tuple(examples), changed | chainer.changed)


def _looks_complex(evidence: Evidence, steps: set[Step]) -> set[str]:
    """Return CMUdict's words that begin or end like a common affix."""
    counts = Counter((step.affix, step.label == "prefix") for step in steps)
    common = [key for key, rows in counts.items() if rows >= _MIN_AFFIX_ROWS]
    prefixes = tuple(affix for affix, is_prefix in common if is_prefix and len(affix) > 1)
    suffixes = tuple(affix for affix, is_prefix in common if not is_prefix)
    return {
        word
        for word in filter(str.isalpha, evidence.dictionary)
        if word[:-_MIN_STEM].startswith(prefixes) or word[_MIN_STEM:].endswith(suffixes)
    }
