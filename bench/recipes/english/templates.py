"""The ways of building a word on others that the labels show, tried on words that have none."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

import attrs

from unmorph.backends.lexical.graph import Letters
from unmorph.bench.recipes.english.labels import Expression, Join, Stem, Word, parts
from unmorph.core.tree import Mono

#: A way that only one word shows is that word's own oddity.
_MIN_COUNT = 2
_MIN_BASE = 2
# How many of a word's last letters choose among an affix's homonyms, as -y has.
_TELLING_LETTERS = 4
_DOUBLING = "bdfgklmnprstvz"


class Pattern(NamedTuple):
    """What a word has before and after its base's letters, and how the base itself ends."""

    before: str
    after: str
    base_ending: str
    #: The morphemes, with "" in the base's place.
    morphemes: tuple[str, ...]
    is_inflection: bool = False


COMPOUND = Pattern("", "", "", ("", ""))


class Candidate(NamedTuple):
    """A way in which a word might be built."""

    pattern: Pattern
    bases: tuple[str, ...]


class Templates:
    """Each template is a labelled expression with one word in it, which any other may replace."""

    def __init__(self, examples: Mapping[str, Expression]) -> None:
        shown: dict[Pattern, list[tuple[str, Join]]] = defaultdict(list)
        for word, expression in examples.items():
            if isinstance(expression, Join) and (pattern := pattern_of(word, expression)):
                shown[pattern].append((word, expression))
        self._examples: dict[tuple[tuple[str, ...], bool], list[tuple[str, Join]]] = defaultdict(
            list
        )
        self._patterns: dict[str, dict[str, list[Pattern]]] = defaultdict(lambda: defaultdict(list))
        known: set[Pattern] = set()
        for pattern, own in shown.items():
            self._examples[pattern.morphemes, pattern.is_inflection] += own
            if len(own) >= _MIN_COUNT:
                known.update(_with_any_doubling(pattern))
        for pattern in sorted(known):
            self._patterns[pattern.before][pattern.after].append(pattern)
        self._chosen: dict[tuple[tuple[str, ...], bool, str], Join] = {}

    def candidates(self, word: str, is_base: Callable[[str], bool]) -> Iterator[Candidate]:
        """Yield each pattern that fits the word, with its base."""
        for start in range(len(word)):
            if by_ending := self._patterns.get(word[:start]):
                for end in range(start + 1, len(word) + 1):
                    for pattern in by_ending.get(word[end:], ()):
                        base = word[start:end] + pattern.base_ending
                        if len(base) >= _MIN_BASE and base != word and is_base(base):
                            yield Candidate(pattern, (base,))

    def expression(self, word: str, candidate: Candidate, is_seen: bool) -> Join:
        """Return the steps of a candidate, with the entries of the words that end most alike."""
        pattern, bases = candidate
        if pattern == COMPOUND:
            return Join(Word(bases[0]), Word(bases[1]), is_seen)
        ending = word[-_TELLING_LETTERS:] if not pattern.before else ""
        key = (pattern.morphemes, pattern.is_inflection, ending)
        if key not in self._chosen:
            examples = self._examples[key[:2]]
            alike = [step for own, step in examples if own.endswith(ending)]
            steps = alike or [step for _, step in examples]
            [(commonest, _)] = Counter(map(_entries, steps)).most_common(1)
            self._chosen[key] = next(step for step in steps if _entries(step) == commonest)
        filled = _filled(self._chosen[key], bases[0], is_seen)
        assert isinstance(filled, Join)
        return filled


def pattern_of(word: str, step: Join) -> Pattern | None:
    """Describe a step that is built on one word, and whose other parts are in the inventory."""
    own = list(parts(step))
    words = [part.form for part in own if isinstance(part, Word)]
    if len(words) != 1 or any(isinstance(part, Stem) for part in own):
        return None
    letters = (
        Letters.of(words[0], word) if own[0] != Word(words[0]) else _from_start(words[0], word)
    )
    end, base_ending = len(word[: letters.end]), letters.ending
    # A doubled letter belongs to the pattern, so that it fits hopped and not helped.
    if not base_ending and word[end : end + 1] == word[end - 1] and word[end] in _DOUBLING:
        end, base_ending = end - 1, word[end - 1]
    morphemes = tuple("" if isinstance(part, Word) else part.form for part in own)
    is_inflection = isinstance(own[-1], Mono) and own[-1].label == "inflection"
    return Pattern(word[: letters.start], word[end:], base_ending, morphemes, is_inflection)


def _from_start(base: str, word: str) -> Letters:
    shared = next(size for size in range(len(base), -1, -1) if word.startswith(base[:size]))
    return Letters(0, shared - len(word) or None, base[shared:])


def _with_any_doubling(pattern: Pattern) -> Iterator[Pattern]:
    letter, suffix = pattern.base_ending, pattern.after[2:]
    yield pattern
    if letter and pattern.after.startswith(2 * letter) and suffix == "".join(pattern.morphemes):
        for other in _DOUBLING:
            yield pattern._replace(after=2 * other + suffix, base_ending=other)


def _entries(step: Join) -> tuple[str, ...]:
    return tuple(part.entry.name for part in parts(step) if isinstance(part, Mono) and part.entry)


def _filled(expression: Expression, base: str, is_seen: bool) -> Expression:
    """Put in a new base. The steps on the way to it are all seen, or none is."""
    if isinstance(expression, Word):
        return Word(base)
    if not isinstance(expression, Join) or not any(isinstance(p, Word) for p in parts(expression)):
        return expression
    left, right = (_filled(side, base, is_seen) for side in (expression.left, expression.right))
    return attrs.evolve(expression, left=left, right=right, is_seen=is_seen)
