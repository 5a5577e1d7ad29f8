"""Hold real text against the rules, to see how often they forbid good Arabic."""

from collections.abc import Iterator, Sequence
from typing import Any

from unmorph.backends.next_root.grammar import Grammar
from unmorph.backends.next_root.grammar.rules import Place, Usage
from unmorph.backends.next_root.reading import as_word, read_word
from unmorph.backends.next_root.words import BOUNDARY
from unmorph.core.prediction import Verdict

_READINGS = 10


def judge(
    grammar: Grammar, analyser: Any, usage: Usage, words: Sequence[str]
) -> Iterator[dict[str, Verdict]]:
    """Judge each word's likeliest reading in context, after what a generator would have seen.

    The word is excluded only if each of its first ten readings breaks some rule.
    """
    earlier = previous = BOUNDARY
    for text, analysis in zip(words, analyser.decompose_in_context(words), strict=True):
        place = Place(earlier, previous, as_word(analysis, text), usage)
        broken = grammar.verdicts(place, analyser)
        blame: Verdict = "excluded"
        if any(broken.values()):
            others = (
                place._replace(word=as_word(a, text)) for a in analyser.n_best(text, _READINGS)
            )
            if any(not any(grammar.verdicts(other, analyser).values()) for other in others):
                blame = "reread"
        yield {rule: blame if is_broken else "allowed" for rule, is_broken in broken.items()}
        earlier, previous = previous, read_word(analyser, text)
