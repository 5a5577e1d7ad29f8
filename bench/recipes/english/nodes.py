"""Link the verdicts on single words into the graph's nodes."""

from collections.abc import Mapping

from unmorph.backends.lexical.graph import Base, Letters, Node, Part, Root, Step, relative_cut
from unmorph.backends.lexical.training.linking import Derivations
from unmorph.backends.shared.inventory import IRREGULAR, Inventory
from unmorph.bench.recipes.english.labels import (
    Expression,
    Join,
    Stem,
    Verdict,
    Word,
    bases,
    is_inflected,
)
from unmorph.bench.recipes.english.sources import English
from unmorph.bench.recipes.english.spelling import cut_of, spell
from unmorph.core.tree import Mono

# One letter is a fair part of a suffix this short, as the i of luckily is of -y.
_MAX_SHORT_SUFFIX = 2
# Out of context, a homograph's commonest reading is taken to be right this often.
_COMMONEST_SHARE = 0.85


def link_verdicts(
    verdicts: Mapping[str, Verdict], english: English, inventory: Inventory
) -> Derivations:
    """Return the graph. Every base must have a verdict."""
    linker = _Linker(verdicts, english, inventory)
    # Long words first, so that where verdicts run in a circle, a short word is left whole.
    for word in sorted(verdicts, key=lambda word: (-len(word), word)):
        linker.settle(word)
    confidences = {
        word: (shallow * _COMMONEST_SHARE, deep * _COMMONEST_SHARE)
        for word, (shallow, deep) in linker.confidences.items()
        if verdicts[word].is_ambiguous
    }
    return Derivations(linker.nodes(), linker.confidences | confidences, inventory)


class _Linker:
    def __init__(
        self, verdicts: Mapping[str, Verdict], english: English, inventory: Inventory
    ) -> None:
        self._verdicts, self._english, self._inventory = verdicts, english, inventory
        self._open: set[str] = set()
        self._readings: dict[str, list[Expression]] = {}
        self._histories: dict[str, Expression] = {}
        self.confidences: dict[str, tuple[float, float]] = {}

    def settle(self, word: str) -> None:
        """Spell a word's readings, after those of all that it is built on."""
        if word in self._readings:
            return
        verdict = self._verdicts[word]
        self._open.add(word)
        # A step back to a word that is being settled would be a cycle.
        given = [each for each in verdict.readings if self._open.isdisjoint(bases(each))]
        for reading in given:
            for base in bases(reading):
                self.settle(base)
        self._open.remove(word)
        spelt = [self._spelt(reading, word) for reading in given] or [Stem(word)]
        first = spelt[0]
        self._readings[word] = [self._rebased(reading, word, False) for reading in spelt]
        if (history := self._rebased(first, word, True)) != self._readings[word][0]:
            self._histories[word] = history
        shallow, deep = verdict.chances
        for base in bases(first):
            own_shallow, own_deep = self.confidences[base]
            shallow *= own_shallow if not isinstance(first, Join) or first.is_seen else 1
            deep *= own_deep
        self.confidences[word] = shallow, deep

    def _spelt(self, reading: Expression, word: str) -> Expression:
        is_spelt = isinstance(reading, Join) and reading.form == word
        return reading if is_spelt else spell(reading, word, self._inventory)

    def _rebased(self, step: Expression, form: str, full: bool) -> Expression:
        """Where a suffix leaves nothing of its base's own, build on the base's base.

        So difference is differ + ence, though it was labelled different + ence.
        """
        if not isinstance(step, Join):
            return step
        left = self._rebased(step.left, step.left.form, full)
        if isinstance(step.right, Mono) and step.change and not is_inflected(step):
            left = self._without_suffix(left, cut_of(step), full) or left
        return step if left == step.left else self._joined(left, step.right, step.is_seen, form)

    def _without_suffix(self, base: Expression, kept: int, full: bool) -> Expression | None:
        """Take off a base's last suffix, if no more than a stump of it is in the letters `kept`."""
        if not (step := self._last_step(base, full)):
            return None
        cut, right = cut_of(step), step.right
        if isinstance(right, Mono):
            stump = 1 if len(right.form) > _MAX_SHORT_SUFFIX else 0
            return step.left if right.label == "suffix" and kept <= cut + stump else None
        shorter = self._without_suffix(right, kept - cut, full)
        return shorter and self._joined(
            step.left, shorter, step.is_seen, step.form[:cut] + shorter.form
        )

    def _joined(self, left: Expression, right: Expression, is_seen: bool, form: str) -> Join:
        change = self._inventory.name_change(left.form, right.form, form)
        return Join(left, right, is_seen, form, change)

    def _last_step(self, base: Expression, full: bool) -> Join | None:
        if isinstance(base, Word):
            word, reading = base.form, self._reading_of(base.form, is_built_on=True)
            history = self._histories.get(word) if full and not reading else None
            base = history or self._readings[word][reading]
        return base if isinstance(base, Join) and (full or base.is_seen) else None

    def nodes(self) -> dict[str, Node]:
        """Return every word's node."""
        # Linking may give a base one more reading, so every step is linked before any is kept.
        for word, readings in self._readings.items():
            for reading in [*readings, *filter(None, [self._histories.get(word)])]:
                self._part(reading, word)
        return {
            word: Node(
                tuple(self._part(reading, word) for reading in readings),
                self._part(self._histories[word], word) if word in self._histories else None,
            )
            for word, readings in self._readings.items()
        }

    def _part(self, expression: Expression, word: str, is_built_on: bool = False) -> Part:
        if isinstance(expression, Mono):
            return expression
        letters = Letters.of(expression.form, word)
        if isinstance(expression, Stem):
            return Root(letters)
        if isinstance(expression, Word):
            return Base(letters, self._reading_of(expression.form, is_built_on))
        form, right = expression.form, expression.right
        is_clitic = isinstance(right, Mono) and right.entry and right.entry.kind == "clitic"
        is_prefixed = isinstance(expression.left, Mono) and expression.left.label == "prefix"
        left = self._part(expression.left, form, not is_clitic)
        cut = relative_cut(cut_of(expression), form, left)
        linked = self._part(right, form, not is_prefixed)
        return Step(letters, left, linked, cut, expression.change, expression.is_seen)

    def _reading_of(self, word: str, is_built_on: bool) -> int:
        """Choose a base's reading. A founder founds, and shotgun holds the noun shot."""
        readings = self._readings[word]
        first = readings[0]
        if not (is_built_on and isinstance(first, Join) and is_inflected(first)):
            return 0
        own = [at for at, reading in enumerate(readings) if not is_inflected(reading)]
        if own and (first.change == IRREGULAR or isinstance(readings[own[0]], Join)):
            return own[0]
        lists = self._english.lists
        if first.change == IRREGULAR and (word in lists["NOUN"] or word in lists["VERB"]):
            readings.append(Stem(word))
            return len(readings) - 1
        return 0
