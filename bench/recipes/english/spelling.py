"""Find the changes of spelling by which an expression's steps spell its word."""

from collections.abc import Iterator

import attrs
from rapidfuzz.distance import Levenshtein

from unmorph.backends.lexical.graph import cut_between
from unmorph.backends.shared.inventory import IRREGULAR, Inventory
from unmorph.bench.recipes.english.labels import Expression, Join, parts
from unmorph.core.tree import Mono

# The next step may respell this many letters at the end of a stem.
_LOOSE_END = 3
_MAX_LATIN_ENDING = 3


def spell(expression: Expression, word: str, inventory: Inventory) -> Expression:
    """Give every step its form and its change. As few steps as possible change anything."""
    if not isinstance(expression, Join):
        return expression
    ways = []
    for left, right, cost in _sides(expression, word, inventory):
        change = inventory.name_change(left.form, right.form, word)
        misfit = Levenshtein.distance(left.form + right.form, word)
        step = Join(left, right, expression.is_seen, word, change)
        ways.append(((change == IRREGULAR, cost + bool(change), misfit), step))
    return min(ways, key=lambda way: way[0])[1]


def is_regular(expression: Expression) -> bool:
    """Tell whether a spelt step needs no change of spelling but a listed one."""
    return isinstance(expression, Join) and expression.change != IRREGULAR


def _sides(
    step: Join, word: str, inventory: Inventory
) -> Iterator[tuple[Expression, Expression, int]]:
    rights = list(_stems(step.right, word, inventory))
    for left, left_cost in _stems(step.left, word, inventory):
        for right, right_cost in rights:
            yield left, right, left_cost + right_cost


def _stems(
    expression: Expression, word: str, inventory: Inventory
) -> Iterator[tuple[Expression, int]]:
    """Yield the spellings of an inner step that the word bears out, with counts of changes."""
    if not isinstance(expression, Join):
        yield expression, 0
        return
    *_, last = parts(expression)
    loose = min(_LOOSE_END, len(last.form))
    for left, right, cost in _sides(expression, word, inventory):
        step = attrs.evolve(expression, left=left, right=right)
        forms = {left.form + right.form: ""}
        for change in inventory.changes:
            form = change.spell(left.form, right.form)
            if form and form.endswith(right.form[1:]) and form[: len(form) - loose] in word:
                forms.setdefault(form, change.name)
        for form, name in forms.items():
            yield attrs.evolve(step, form=form, change=name), cost + bool(name)


def cut_of(step: Join) -> int:
    """Return the place at which a spelt step's right part starts."""
    form, base, right = step.form, step.left.form, step.right
    label = right.label if isinstance(right, Mono) else "root"
    is_odd = step.change == IRREGULAR or (right.form == "s" and not form.endswith("s"))
    if label == "inflection" and is_odd:
        return len(form) - len(_irregular_ending(form, base, right.form))
    return cut_between(form, base, right.form, label)


def _irregular_ending(form: str, lemma: str, inflection: str) -> str:
    """Return the letters that mark an irregular form: the t of kept, and nothing in found."""
    if form[0] != lemma[0] and inflection in ("ed", "s"):
        return ""
    if form.startswith(lemma):
        return form[len(lemma) :]
    # In held and mice, the last letter is the lemma's own.
    is_own = form.rstrip("e")[-1:] == lemma.rstrip("e")[-1:]
    if inflection == "ed":
        return "" if is_own else _first_ending(form, "de", "d", "t")
    if inflection == "s" and not form.endswith("s"):
        latin = _first_ending(form, "ae", "a", "i", "e", "im")
        return (
            ""
            if form[-1] == lemma[-1] or form[:_MAX_LATIN_ENDING] != lemma[:_MAX_LATIN_ENDING]
            else latin
        )
    if inflection == "s":
        return _first_ending(form, "es", "s")
    return _first_ending(form, inflection, inflection[1:], "ne")


def _first_ending(form: str, *endings: str) -> str:
    return next((ending for ending in endings if form[1:].endswith(ending)), "")
