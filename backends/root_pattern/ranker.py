"""Score the analyses of a word, and check the best of them against what was typed."""

import functools
import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from unmorph.backends.root_pattern.checking import Checked, build, check
from unmorph.backends.root_pattern.grammar.affixes import PREFIXES
from unmorph.backends.root_pattern.grammar.fixed_words import FixedWord
from unmorph.backends.root_pattern.grammar.script import BARE_ALIFS, Typed
from unmorph.backends.root_pattern.index import Index, starts_of
from unmorph.backends.root_pattern.matcher import UNKNOWN, Cut, Matcher
from unmorph.backends.root_pattern.model import STEP, Numbering, Scores
from unmorph.backends.root_pattern.slots import TAGS, context_class

#: Analyses that score this far below the best cannot change an answer, even with context.
MARGIN = 7.0
# The cost of each typed vowel mark that an analysis contradicts.
_CONFLICT = 14.0
# Added once if the contradictions, of which doubtful ones count as fractions, reach a whole mark.
_CONTRADICTION = 16.0
_OTHER_YA = str.maketrans("يى", "ىي")
_CONTEXT_CLASS = [[context_class(tag, prefixes) for tag in TAGS] for prefixes in PREFIXES]
_IMPOSSIBLE = -1000.0


class Candidate(NamedTuple):
    """An analysis as the numbers of its choices."""

    base: int
    stem: int
    cell: int
    tag: int
    prefix: int
    cut: Cut


#: A score, a base, stem and cell, and the rest of a `Candidate`. Most never become one, and plain
#: tuples are quicker to make.
_Scored = tuple[float, tuple[int, int, int], int, int, Cut]


class Reading(NamedTuple):
    """One analysis of a word, with its probability."""

    probability: float
    base: FixedWord
    context_class: int
    candidate: Candidate
    #: None until it has been written out and checked.
    checked: Checked | None


def root_probability(reading: Reading, readings: Iterable[Reading]) -> float:
    """Add up the readings that have one reading's root."""
    root = reading.base.root
    return sum([other.probability for other in readings if other.base.root == root])


class Ranker:
    """Ranks analyses by a model's scores."""

    def __init__(self, index: Index, scores: Scores) -> None:
        self._index, self._scores, self._numbering = index, scores, Numbering(index)
        self._matcher = Matcher(index, scores.bases)
        self._unknown = scores.bases.index(UNKNOWN)
        self._unknown_letter = float(scores.unknown_letter)
        self._base_score = scores.base.tolist()
        self._first_known = starts_of(scores.known_size)
        self._remembered: dict[str, dict[tuple[int, int, int], float]] = defaultdict(dict)
        for word, base, stem, cell, steps in scores.remembered.tolist():
            self._remembered[scores.remembered_words[word]][base, stem, cell] = steps * STEP
        self._entries = functools.lru_cache(maxsize=60_000)(self._read_entries)
        self._known = functools.cache(self._read_known)
        self._clitics = functools.cache(self._read_clitics)

    def _read_entries(self, group: int) -> list[tuple[float, int, int, int, int]]:
        """Return the score, family, stem, cell and tag of each of a group's entries."""
        index, scores, numbering = self._index, self._scores, self._numbering
        start, end = index.first_entry[group : group + 2].tolist()
        shape, stems = numbering.shape.item(index.group_shape.item(group)), len(index.stems)
        return [
            (
                scores.form.item(shape, stem) + scores.cell.item(stem, cell),
                stems + numbering.family.item(stem),
                stem,
                cell,
                numbering.tag.item(stem, cell),
            )
            for stem, cell in zip(
                index.entry_stem[start:end].tolist(),
                index.entry_cell[start:end].tolist(),
                strict=True,
            )
        ]

    def _read_known(self, base: int) -> dict[int, float]:
        start, end = self._first_known[base : base + 2]
        keys, steps = self._scores.known_key[start:end], self._scores.known_steps[start:end]
        return dict(zip(keys.tolist(), (steps * STEP).tolist(), strict=True))

    def _read_clitics(self, prefix: int, enclitic: int) -> list[float]:
        by_tag: list[float] = (
            self._scores.prefix[:, prefix] + self._scores.enclitic[:, enclitic]
        ).tolist()
        return by_tag

    def _candidates(self, letters: str) -> list[_Scored]:
        found: list[_Scored] = []
        for cut, matches in self._matcher.matches(letters):
            for prefix in cut.prefixes:
                clitics = self._clitics(prefix, cut.enclitic)
                for base, group, cost in matches:
                    own, known = self._base_score[base] - cost, self._known(base).get
                    if base == self._unknown:
                        own += self._unknown_letter * (cut.end - cut.start)
                    for score, family, stem, cell, tag in self._entries(group):
                        if (affixed := clitics[tag]) > _IMPOSSIBLE:
                            total = own + score + affixed + known(family, 0.0) + known(stem, 0.0)
                            found.append((total, (base, stem, cell), tag, prefix, cut))
        # A word typed without its hamzas, or with the other final ya, is remembered all the same.
        bare, recall = letters.translate(BARE_ALIFS), self._remembered.get
        if remembered := recall(bare) or recall(bare[:-1] + bare[-1].translate(_OTHER_YA)):
            found = [
                (score + remembered.get(choices, 0.0), choices, tag, prefix, cut)
                for score, choices, tag, prefix, cut in found
            ]
        found.sort(reverse=True)
        return found

    def readings(self, typed: Typed, margin: float) -> list[Reading]:
        """Return the analyses that score within `margin` of the best, best first.

        Writing an analysis out is slow, so without vowel marks only the best is checked.
        """
        scored: list[tuple[float, Candidate, Checked | None]] = []
        best = -math.inf
        for score, choices, tag, prefix, cut in self._candidates(typed.letters):
            if score < best - margin:
                break
            candidate, checked = Candidate(*choices, tag, prefix, cut), None
            if typed.marks or not scored:
                if (checked := self.check(candidate, typed)) is None:
                    continue
                if typed.marks:
                    score -= self._cost_of_marks(candidate, checked)
            best = max(best, score)
            scored.append((score, candidate, checked))
        if typed.marks:
            scored.sort(key=lambda entry: -entry[0])
        weights = [math.exp(score - best) for score, _, _ in scored]
        total, bases = sum(weights), self._scores.bases
        return [
            Reading(
                weight / total,
                bases[each.base],
                _CONTEXT_CLASS[each.prefix][each.tag],
                each,
                checked,
            )
            for weight, (_, each, checked) in zip(weights, scored, strict=True)
        ]

    def _cost_of_marks(self, candidate: Candidate, checked: Checked) -> float:
        if candidate.base == self._unknown:
            return _CONFLICT  # it explains none of the marks
        return _CONFLICT * checked.conflicts + (_CONTRADICTION if checked.conflicts >= 1 else 0)

    def check(self, candidate: Candidate, typed: Typed) -> Checked | None:
        """Write an analysis out, unless it does not give the typed letters."""
        base, cut = self._scores.bases[candidate.base], candidate.cut
        stem, cell = self._index.stems[candidate.stem], self._index.cells[candidate.cell]
        word = build(base, stem, cell, candidate.prefix, cut.enclitic)
        if candidate.base == self._unknown:
            word = word._replace(base=typed.letters[cut.start : cut.end])
        return check(word, typed)

    def checked(self, readings: list[Reading], typed: Typed) -> Iterator[Reading]:
        """Yield those of some readings that pass the check."""
        for reading in readings:
            if checked := reading.checked or self.check(reading.candidate, typed):
                yield reading._replace(checked=checked)
