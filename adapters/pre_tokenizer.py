"""Make a Hugging Face tokenizer cut at morpheme boundaries.

A tokenizer that runs Python cannot be saved. So the work is in two halves: `mark_boundaries` puts a
mark at each boundary, and a built-in pre-tokenizer, which is saved with the tokenizer, cuts at the
marks and drops them.
"""

from itertools import pairwise
from typing import Any

from unmorph.adapters.running_text import find_words
from unmorph.core.errors import needs_extra
from unmorph.core.protocols import Decomposer
from unmorph.core.types import Decomposition
from unmorph.core.words import MAX_WORD_LENGTH

#: A visible symbol, because normalizers remove control, format and private characters.
MARK = "\N{SYMBOL FOR UNIT SEPARATOR}"


def boundaries(result: Decomposition) -> set[int]:
    """Return the offsets inside a word at which a morpheme starts or ends."""
    spans = [s for s, label in zip(result.spans, result.labels, strict=True) if label != "pattern"]
    edges = {edge for span in spans for edge in span}
    return edges - {min(edges), max(edges)} if edges else edges


def mark_boundaries(text: str, decomposer: Decomposer) -> str:
    """Put `MARK` between the morphemes of each word, leaving the spelling as it is."""
    tokens = [token for token in find_words(text) if len(token.word) <= MAX_WORD_LENGTH]
    results = decomposer.decompose_many([token.word for token in tokens])
    cuts = [
        token.start + cut
        for token, result in zip(tokens, results, strict=True)
        for cut in sorted(boundaries(result))
    ]
    return MARK.join(text[start:end] for start, end in pairwise([0, *cuts, len(text)]))


def morpheme_pre_tokenizer(then: Any = None) -> Any:
    """Return a pre-tokenizer that cuts at each `MARK`, and then applies `then`."""
    with needs_extra("tokenizers"):
        from tokenizers.pre_tokenizers import Sequence, Split
    at_marks = Split(MARK, "removed")
    return at_marks if then is None else Sequence([at_marks, then])
