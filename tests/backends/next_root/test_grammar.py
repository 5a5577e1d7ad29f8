"""Each engine against textbook examples."""

import pytest

from unmorph.backends.next_root.grammar import ENGINES, Grammar, basran
from unmorph.backends.next_root.grammar.ibn_malik_verbs import imperfect_vowels
from unmorph.backends.next_root.grammar.rules import Place, Usage
from unmorph.backends.next_root.reading import read_word
from unmorph.backends.next_root.vocabulary import Vocabulary
from unmorph.backends.next_root.words import (
    BOUNDARY,
    HEADS,
    UNLISTED,
    Particle,
    Suffix,
    Wazn,
    Word,
)

NOUN, PERFECT = Wazn("فَاعِل", "noun"), Wazn("فَعَلَ", "perfect")
IMPERFECT, IMPERATIVE = Wazn("يَفْعُلُ", "imperfect"), Wazn("اُفْعُلْ", "imperative")
USAGE = Usage(
    {
        "شمس": {NOUN},
        "ليس": {PERFECT},
        "نصر": {PERFECT, NOUN},
        "فرح": {Wazn("فَعِلَ", "perfect")},
        "كرم": {Wazn("فَعُلَ", "perfect")},
    }
)


def noun(prefix="", root="كتب", **suffix):
    return Word(root=root, wazn=NOUN, prefix=prefix, suffix=Suffix(**suffix))


def verb(wazn=IMPERFECT, prefix="", root="كتب", person="3ms", **suffix):
    return Word(root=root, wazn=wazn, prefix=prefix, suffix=Suffix(person=person, **suffix))


def particle(stem, word_class="particle", suffix=""):
    return Word(Particle(stem, word_class), suffix=Suffix(suffix))


@pytest.fixture
def place(analyser):
    def after(text, word):
        before = [BOUNDARY, BOUNDARY, *(read_word(analyser, each) for each in text.split())]
        return Place(*before[-2:], word, USAGE)

    return after


@pytest.fixture
def broken(analyser, place):
    """Name the rules of one engine that a word breaks, and check that its masks say the same."""

    def check(engine, text, word):
        grammar = Grammar(Vocabulary([[word[head]] for head in HEADS]), [engine])
        verdicts = grammar.verdicts(place(text, word), analyser)
        masked, so_far = set(), Word()
        for head in HEADS if word.root else (0, 3, 4):
            masks = grammar.masks(head, place(text, so_far))
            masked |= {mask.rule for mask in masks if mask.forbidden[0]}
            so_far = so_far.choose(head, word[head])
        assert masked == {name.partition(": ")[2] for name, bad in verdicts.items() if bad}
        return masked

    return check


@pytest.mark.parametrize(
    ("root", "rule"),
    [
        ("ببت", "first two radicals alike"),
        ("عحل", "radicals that cannot be neighbours"),
        ("بحه", "radicals that cannot be neighbours"),
        ("قكر", "radicals that cannot be neighbours"),
        ("قال", "alif as a radical"),
        *((root, None) for root in ("كتب", "مدد", "عهد", "قلق", "زلزل", "ءخذ")),
    ],
)
def test_khalil(root, rule, broken):
    assert broken("khalil", "", noun(root=root)) == {rule} - {None}


@pytest.mark.parametrize(
    ("text", "word", "state"),
    [
        ("في", verb(), "jarr"),
        ("في", noun(root="ليس"), "jarr"),
        ("على", noun("و"), "jarr"),
        ("إلى", noun("ال", text="ون", number="plural"), "jarr"),
        ("من", noun("ال", text="ان", number="dual"), "jarr"),
        ("مررت", noun("ب", case="accusative"), "jarr"),
        ("مِنْ", verb(), "jarr"),
        ("لم", noun(), "jazm"),
        ("لم", verb(PERFECT), "jazm"),
        ("لم", verb(root="شمس"), "jazm"),
        ("لم", verb(prefix="س"), "jazm"),
        ("لم", verb(person="3mp"), "jazm"),
        ("ولم", verb(person="3mp"), "jazm"),
        ("لم", particle("هُوَ", "pronoun"), "jazm"),
        ("لن", verb(IMPERATIVE), "nasb"),
        ("لن", verb(person="2fs"), "nasb"),
        ("أن", verb(person="3mp"), "nasb"),
        ("جاءوا", verb(prefix="ل", person="3mp"), "nasb"),
        ("ليت", verb(), "inna"),
        ("إنَّ", verb(PERFECT), "inna"),
        ("لعل", noun("و"), "inna"),
        ("إن", noun("ال", text="ون", number="plural"), "inna"),
        ("كان", verb(IMPERATIVE), "kana"),
        ("سوف", verb(PERFECT), "future"),
        ("هم", verb(prefix="س", person="3mp", mood="subjunctive"), "future"),
    ],
)
def test_sibawayh_forbids(text, word, state, broken):
    assert broken("sibawayh", text, word) == {state}


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("في", noun("ال", text="ين", number="plural", case="oblique")),
        ("فيه", verb()),
        ("من", verb()),
        ("لم", verb(person="3mp", mood="subjunctive")),
        ("فلم", verb(PERFECT)),
        ("قيل لم", verb(PERFECT)),
        ("وأما لن", noun("ف")),
        ("أن", verb(PERFECT)),
        ("إن", verb(person="2mp")),
        ("إن", noun("ال")),
        ("كان", verb()),
        ("سوف", verb(person="3mp")),
    ],
)
def test_sibawayh_allows(text, word, broken):
    assert not broken("sibawayh", text, word)


@pytest.mark.parametrize(
    ("root", "perfect", "vowels"),
    [
        ("كرم", "u", "u"),
        ("فرح", "i", "a"),
        ("ورث", "i", "ai"),
        ("وعد", "a", "i"),
        ("وضع", "a", "ia"),
        ("قول", "a", "u"),
        ("بيع", "a", "i"),
        ("دعو", "a", "ua"),
        ("غزو", "a", "u"),
        ("رمي", "a", "i"),
        ("فتح", "a", "uia"),
        ("ضرب", "a", "ui"),
        ("مدد", "a", "ui"),
        ("ءبي", "a", "a"),
    ],
)
def test_the_perfect_settles_the_imperfect(root, perfect, vowels):
    assert imperfect_vowels(root, perfect) == vowels


@pytest.mark.parametrize(
    ("root", "allowed"),
    [
        ("كرم", {"يَفْعُلُ"}),
        ("فرح", {"يَفْعَلُ"}),
        ("نصر", {"يَفْعُلُ", "يَفْعِلُ"}),
        ("خوف", {"يَفْعُلُ", "يَفْعَلُ"}),
    ],
)
def test_ibn_malik_chooses_the_imperfect_by_the_perfect_in_use(root, allowed, broken):
    words = [verb(Wazn(name, "imperfect"), root=root) for name in ("يَفْعُلُ", "يَفْعِلُ", "يَفْعَلُ")]
    assert {w.wazn.name for w in words if not broken("ibn_malik_verbs", "", w)} == allowed


@pytest.mark.parametrize(
    ("text", "word", "rule"),
    [
        ("في", particle("عَلَى"), "particle after particle"),
        ("لم", particle("قَدْ"), "particle after particle"),
        ("قد", particle("فِي"), "particle after particle"),
        ("قد", noun(), "noun after a verb's particle"),
        ("يكتب", verb(PERFECT), "verb after verb"),
        ("", verb(prefix="ال"), "article or preposition on a verb"),
        ("", verb(prefix="و+ب"), "article or preposition on a verb"),
        ("", verb(PERFECT, "س"), "future prefix without an imperfect"),
        ("", noun("ال", text="ة+ها"), "article with a pronoun"),
        ("كان", verb(), None),
        ("جاء", verb(), None),
        ("قال", verb(PERFECT), None),
        ("يكتب", verb(PERFECT, "و"), None),
        ("على", particle("أَنَّ"), None),
        ("قد", particle("لَا"), None),
        ("إن", particle("لَمْ"), None),
        ("", noun("ال", text="يّ+ة"), None),
    ],
)
def test_ibn_malik_on_word_classes(text, word, rule, broken):
    assert broken("ibn_malik_classes", text, word) == {rule} - {None}


def test_ibn_mada_removes_what_cannot_be_said(broken):
    phantoms = [Word(UNLISTED.particle), BOUNDARY, noun(root="?"), Word(root="كتب"), particle("بِ")]
    for word in phantoms:
        assert broken("ibn_mada", "", word) == {"phantom token"}
    for word in (noun(), particle("فِي"), particle("بِ", suffix="ه")):
        assert not broken("ibn_mada", "", word)


@pytest.mark.parametrize(
    ("text", "word", "written"),
    [
        ("هو", verb(root="قول"), "يَقُولُ"),
        ("لم", verb(root="قول"), "يَقُلْ"),
        ("ولم", verb(root="دعو"), "يَدْعُ"),
        ("إن", verb(root="كون"), "يَكُنْ"),
        ("لن", verb(root="قول", mood="jussive"), "يَقُولَ"),
        ("لن", verb(person="3mp"), "يَكْتُبُوا"),
        ("سوف", verb(root="قول", mood="jussive"), "يَقُولُ"),
        ("جاء", verb(prefix="ل"), "لِيَكْتُبَ"),
        ("في", noun("ال"), "الْكَاتِبِ"),
        ("إن", noun("ال", text="ون", number="plural"), "الْكَاتِبِينَ"),
        ("", verb(prefix="ال"), None),
        ("", noun(root="زلزل"), None),
        ("", Word(root="كتب", wazn=Wazn("اللَّه", "noun", "ءله")), None),
    ],
)
def test_the_basran_realizer(text, word, written, analyser, place):
    assert basran.realize(analyser, word, basran.inflection(place(text, word))) == written


def test_a_particle_is_vowelled_by_the_word_after_it(analyser):
    for text, light in (("بأن", "بِأَنْ"), ("فإن", "فَإِنْ")):
        heavy = analyser.realize(analyser.decompose(text + "ه").base, "", prefix=text[0])
        assert (basran.before(heavy, verb()), basran.before(heavy, noun())) == (light, heavy)
    assert basran.before("مِنْ", particle("لَمْ")) == "مَنْ"


def test_without_grammar_anything_is_written(analyser):
    assert basran.join(analyser, verb(prefix="ال")) == "اليَكْتُبُ"
    assert basran.join(analyser, Word(root="قوي")) == "قوي"
    assert basran.join(analyser, Word(UNLISTED.particle)) == basran.PLACEHOLDER


def test_there_are_six_engines_and_only_the_realizer_masks_nothing():
    assert len(ENGINES) == 6
    assert [name for name, rules in ENGINES.items() if not rules] == ["basran"]
