"""The steps that could take a word one morpheme apart, and what the lexicon says of each."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from attrs import frozen
from numpy.typing import NDArray

from unmorph.backends.lexical import lexicon
from unmorph.backends.lexical.lexicon import Lexicon
from unmorph.backends.lexical.recipes import NOTHING, Reading, whole
from unmorph.backends.lexical.rules import FIRST_AFFIX, SPLIT, SPLIT_KNOWN, WHOLE, Rules, Side

#: Each step has two outcomes. Its stem is read as the lexicon reads it, or is left for a further
#: step. For the step that leaves a word WHOLE, the second outcome makes it a root.
KNOWN, FURTHER = range(2)
#: A step's features: affix, edit, place of the cut, two lengths, then two descriptions of entries.
STEP_FEATURES = 5
ENTRY_FEATURES = lexicon.FACTS + 1 + lexicon.TRAITS
MORPHEME_COUNT = lexicon.FACTS + 1
MAX_LENGTH_FEATURE = 15
# How many of the letters already taken off the ranker sees on each side.
_CONTEXT = 4
_SHORT_SIDE = 2
# One known side justifies a cut if it is this long.
_LONG_SIDE = 5


class State(NamedTuple):
    """What is left of a word, with the morphemes taken off before and after it."""

    text: str
    before: Reading = NOTHING
    after: Reading = NOTHING
    marks: str = ""

    def shown(self) -> tuple[str, int]:
        """Return the letters that the ranker reads, and the place of `text` among them."""
        head = f"{self.marks}{''.join(self.before.morphemes)[-_CONTEXT:]}["
        return f"{head}{self.text}]{'+'.join(self.after.morphemes)[:_CONTEXT]}", len(head)


@frozen
class Candidates:
    """The steps of several states, each state's together."""

    shown: list[str]
    state_features: NDArray[np.int16]
    #: For each step: its state's index, its features, its stem and that stem's entry.
    owners: NDArray[np.int64]
    features: NDArray[np.int16]
    stems: list[str]
    entries: NDArray[np.int64]
    #: Which of each step's two outcomes are possible.
    allowed: NDArray[np.bool_]


class Generator:
    """Applies rules to states."""

    def __init__(self, rules: Rules, every_cut: bool) -> None:
        self._suffixes, self._prefixes = Side(rules, prefixes=False), Side(rules, prefixes=True)
        self._every_cut = every_cut
        #: The affix that each id stands for.
        self.affixes = [NOTHING] * FIRST_AFFIX + [
            Reading((affix.morpheme,), (affix.label,)) for affix in rules.affixes
        ]

    def generate(self, states: Sequence[State], words: Lexicon) -> Candidates:
        """List the steps of each state."""
        find = words.words.get
        shortest = 1 if self._every_cut else _SHORT_SIDE
        shown, stems = [], []
        numbers: list[int] = []
        for owner, state in enumerate(states):
            text, size = state.text, len(state.text)
            letters, start = state.shown()
            shown.append(letters)
            stems.append(text)
            numbers += (owner, WHOLE, 0, start, size, 0, find(text, -1), -1, True)
            for stem, affix, edit, spelt, is_open in self._suffixes.stems(text, words.words):
                if (entry := find(stem, -1)) >= 0 or is_open:
                    stems.append(stem)
                    cut = start + size - spelt
                    numbers += (owner, affix, edit, cut, len(stem), spelt, entry, -1, is_open)
            for mirrored, affix, edit, spelt, is_open in self._prefixes.stems(text[::-1]):
                if (entry := find(stem := mirrored[::-1], -1)) >= 0 or is_open:
                    stems.append(stem)
                    cut = start + spelt
                    numbers += (owner, affix, edit, cut, len(stem), spelt, entry, -1, is_open)
            for cut in range(shortest, size - shortest + 1):
                left, entry = find(text[:cut], -1), find(stem := text[cut:], -1)
                if left >= 0 or entry >= 0:
                    stems.append(stem)
                    numbers += (owner, SPLIT, 0, start + cut, size - cut, cut, entry, left, True)
                    if words.traits[(words.readings[left] >> 8) * lexicon.TRAITS] > 1:
                        stems.append(stem)
                        numbers += (owner, SPLIT_KNOWN, *numbers[-7:])
        steps = np.fromiter(numbers, np.int64, len(numbers)).reshape(-1, 9)
        return self._describe(states, shown, stems, steps, words)

    def _describe(
        self,
        states: Sequence[State],
        shown: list[str],
        stems: list[str],
        steps: NDArray[np.int64],
        words: Lexicon,
    ) -> Candidates:
        owners, affixes, _, _, size, other_size, entries, _, is_open = steps.T
        stem, other = both = _entry_features(words, steps[:, 6:8].T)
        is_whole = affixes == WHOLE
        # The ranker learnt from words that were hidden, so a word's own analysis stays hidden.
        wholes = is_whole.nonzero()[0]
        for state, row in zip(states, wholes.tolist(), strict=True):
            if not (state.before[0] or state.after[0]) and words.is_listed(entries.item(row)):
                stem[row, lexicon.FACTS - 1 :] = 0

        is_known, is_other_known = np.asarray(both.any(axis=2))
        if self._every_cut:
            is_fair_cut = is_known | is_other_known
        else:
            is_fair_cut = (
                (is_known & is_other_known)
                | (is_known & (size >= _LONG_SIDE))
                | (is_other_known & (other_size >= _LONG_SIDE) & (size >= 3))
            )
        is_fair_cut &= (affixes == SPLIT) | (other[:, MORPHEME_COUNT] > 1)
        keep = np.where(affixes >= FIRST_AFFIX, is_known | (is_open > 0), is_whole | is_fair_cut)
        keep &= size > 0

        steps[:, 4:6] = np.minimum(steps[:, 4:6], MAX_LENGTH_FEATURE)
        features = np.concatenate([steps[:, 1:6], stem, other], axis=1, dtype=np.int16)
        allowed = np.array([stem[:, MORPHEME_COUNT] > is_whole, keep]).T
        rows = keep.nonzero()[0]
        return Candidates(
            shown,
            stem.take(wholes, 0).astype(np.int16),
            owners[rows],
            features.take(rows, 0),
            [stems[row] for row in rows.tolist()],
            entries[rows],
            allowed.take(rows, 0),
        )

    def take(self, state: State, affix: int, stem: str, words: Lexicon, full: bool) -> State:
        """Return the state that a step leads to."""
        before, after = state.before, state.after
        if affix >= FIRST_AFFIX:
            piece = self.affixes[affix]
            if piece.labels[0] == "prefix":
                before = before.then(piece)
            else:
                after = piece.then(after)
        elif affix != WHOLE:
            left = state.text[: -len(stem)]
            known = affix == SPLIT_KNOWN
            before = before.then(
                words.reading(left, words.find(left), full)[0] if known else whole(left)
            )
        return State(stem, before, after, state.marks)


def _entry_features(words: Lexicon, entries: NDArray[Any]) -> NDArray[np.uint8]:
    readings = np.asarray(words.readings)[entries]
    standing = np.minimum(readings & 255, lexicon.LISTED).astype(np.uint8)[..., None]
    facts = np.asarray(words.facts).reshape(-1, lexicon.FACTS).take(entries, 0)
    traits = np.asarray(words.traits).reshape(-1, lexicon.TRAITS).take(readings >> 8, 0)
    return np.concatenate([facts, standing, traits * (standing > 0)], axis=-1)
