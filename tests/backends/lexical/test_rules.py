from hypothesis import given
from hypothesis import strategies as st
from strategies import analyses, plain_words

from unmorph.backends.lexical.recipes import Reading, follow_recipe, write_recipe
from unmorph.backends.lexical.rules import Rules, Side
from unmorph.backends.lexical.training.coinages import coin
from unmorph.backends.lexical.training.lexicon_building import LexiconBuilder, Word
from unmorph.backends.lexical.training.peeling import Peeler
from unmorph.backends.lexical.training.rule_mining import mine_rules
from unmorph.core.notation import parse_notation


def read(**words):
    return [(word, Reading(*parse_notation(notation))) for word, notation in words.items()]


@given(st.one_of(plain_words, st.text(max_size=80)), analyses(plain_words))
def test_a_recipe_gives_back_its_reading(word, analysis):
    assert follow_recipe(word, write_recipe(word, Reading(*analysis))) == analysis


def test_like_words_share_a_recipe():
    words = read(teachers="teach +s er +i s", singers="sing +s er +i s")
    assert len({write_recipe(*word) for word in words}) == 1


def test_stems_are_spelt_as_words():
    ((word, reading),) = read(unhappily="un +p happy +s ly")
    stems = [text for text, _ in Peeler([]).stems(word, reading)]
    assert stems == ["unhappily", "happily", "unhappy", "happy"]


def test_a_doubling_rule_fits_only_a_doubled_letter():
    words = read(hopped="hop +i ed", tapped="tap +i ed", walked="walk +i ed", kicked="kick +i ed")
    suffixes = Side(Rules.from_json(mine_rules(words, Peeler(words)).to_json()), prefixes=False)
    assert {stem for stem, *_ in suffixes.stems("mopped")} == {"mop", "mopp"}
    assert {stem for stem, *_ in suffixes.stems("helped")} == {"help"}


def test_a_coinage_changes_the_word_and_its_root_alike():
    given = read(hopped="hop +i ed", unsorted="un +p sort +i ed", topped="top +i ed") * 20
    words = [Word(text, reading, [(text, reading)], 255, "") for text, reading in given]
    known = LexiconBuilder(words, {"hop": 4, "top": 5}, []).build()
    coined = {(word.text, word.reading.morphemes) for word in coin(words, 1, known, 0)}
    assert {("sopped", ("sop", "ed")), ("unhorted", ("un", "hort", "ed"))} <= coined
    assert all(morphemes[0] not in ("hop", "top") for _, morphemes in coined)
