"""What must hold of every word of the bundled English graph, and of its inventory."""

import itertools
from collections import Counter

import pytest

import unmorph
from unmorph import Mono
from unmorph.backends.languages.en import INVENTORY
from unmorph.backends.lexical.graph import Base, Graph, Step
from unmorph.backends.shared.inventory import IRREGULAR, Inventory
from unmorph.core.tree import flatten_tree


@pytest.fixture(scope="module")
def lexicon():
    return unmorph.load()._lexicon


@pytest.fixture(scope="module")
def nodes(lexicon):
    entries = lexicon.words.iteritems()
    return {word: lexicon.node(entry) for word, entry in entries if lexicon.is_listed(entry)}


def walk(part, word):
    """Yield a part and all inside it, each with what it spells."""
    form = part.morpheme if isinstance(part, Mono) else part.letters.spell(word)
    yield part, form
    if isinstance(part, Step):
        yield from walk(part.left, form)
        yield from walk(part.right, form)


def every_part(nodes):
    for word, node in nodes.items():
        for reading in (*node.readings, *filter(None, [node.history])):
            yield from walk(reading, word)


def test_every_step_spells_its_word_and_every_affix_is_in_the_inventory(lexicon, nodes):
    named = {}
    for change in lexicon.inventory.changes:
        named.setdefault(change.name, []).append(change)
    entries, counts = set(lexicon.inventory), Counter()
    for part, form in every_part(nodes):
        if isinstance(part, Mono):
            assert part.entry in entries and form in part.entry.variants, part
        elif isinstance(part, Step):
            left, right = (next(walk(side, form))[1] for side in (part.left, part.right))
            counts[part.change == IRREGULAR] += 1
            if not part.change:
                assert left + right == form
            elif part.change != IRREGULAR:
                assert form in [change.spell(left, right) for change in named[part.change]]
    assert counts[False] > 300_000 and counts[True] < counts[False] / 100


@pytest.mark.parametrize("full", [False, True])
def test_every_words_analysis_contains_its_bases(nodes, full):
    graph = Graph(nodes.__getitem__, full)

    def joined(word, reading=0):
        return f" {' '.join(flatten_tree(graph.tree(word, nodes[word], reading))[0])} "

    checked = 0
    for word, node in nodes.items():
        first = node.history if full and node.history else node.readings[0]
        parts = list(walk(first, word))
        if full or all(part.is_seen for part, _ in parts if isinstance(part, Step)):
            whole = joined(word)
            for part, form in parts:
                if isinstance(part, Base):
                    assert joined(form, part.reading) in whole, word
                    checked += 1
    assert checked > 300_000


def test_the_model_holds_the_languages_inventory(lexicon):
    assert lexicon.inventory.tables == Inventory.read(INVENTORY).tables


def test_every_entry_is_described():
    entries = list(Inventory.read(INVENTORY))
    assert sum(entry.kind == "base" for entry in entries) > 1000
    assert all(entry.variants and entry.origin and entry.meaning for entry in entries)


def test_no_suffix_is_two_fused():
    suffixes = {v for e in Inventory.read(INVENTORY) if e.kind == "suffix" for v in e.variants}
    fused = {"ability", "ibility", "ification", "ization", "isation", "istic", "ically", "ical"}
    assert suffixes.isdisjoint(fused | {"ology", "ologist", "ally", "fully", "iveness"})
    long = [suffix for suffix in suffixes if len(suffix) > 2]
    assert suffixes.isdisjoint(map("".join, itertools.product(long, long)))
