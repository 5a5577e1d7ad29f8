import pickle
import unicodedata

import pytest

import unmorph
from unmorph.backends.root_pattern import BUNDLED_MODEL
from unmorph.backends.root_pattern.model import read_index
from unmorph.backends.root_pattern.training.index_builder import build_index
from unmorph.core.conformance import DecomposerConformance, check_result
from unmorph.core.errors import ConfigError


class TestConformance(DecomposerConformance):
    words = ("وبالمدرسة", "يكتبون", "قَالُوا", "في", "إبراهيم", "مسؤول")

    def load(self):
        return unmorph.load("root_pattern")


@pytest.mark.parametrize(
    ("word", "root", "word_class"),
    [
        ("فاستخرجوها", "خرج", "verb"),
        ("يصفونه", "وصف", "verb"),
        ("يستعينون", "عون", "verb"),
        ("المشتريات", "شري", "noun"),
        ("استرداد", "ردد", "noun"),
        ("المؤلفون", "ءلف", "noun"),
        ("اضطراب", "ضرب", "noun"),
        ("مفاتيح", "فتح", "noun"),
        ("عصافير", "عصفر", "noun"),
        ("يتدحرج", "دحرج", "verb"),
    ],
)
def test_each_class_of_root(arabic, word, root, word_class):
    result = arabic.n_best(word, 3)
    assert ((root,), word_class) in [(each.roots, each.word_class) for each in result]


def test_morphemes_and_spans(arabic):
    result = arabic.decompose("وَبِالْمَدْرَسَةِ")
    assert result.morphemes == ("و", "ب", "ال", "درس", "مَفْعَل", "ة")
    assert result.labels == ("prefix", "prefix", "prefix", "root", "pattern", "suffix")
    pieces = [result.word[start:end] for start, end in result.spans]
    assert pieces == ["وَ", "بِ", "الْ", "مَدْرَسَ", "مَدْرَسَ", "ةِ"]
    assert (result.prefix, result.suffix, result.features) == ("و+ب+ال", "ة", {"case": "genitive"})


@pytest.mark.parametrize(
    ("usual", "typed"),
    [
        ("المدرسة", "المـــدرسـة"),
        ("المدرسة", "المدرسه"),
        ("المدرسة", "«المدرسة»،"),
        ("المدرسة", "\u200fﺍﻟﻤﺪﺭﺳﺔ"),
        ("الإسلام", "الاسلام"),
        ("الإسلام", unicodedata.normalize("NFD", "الإسلام")),
        ("مسؤول", "مسئول"),
        ("مستشفى", "مستشفي"),
        ("الذي", "الذى"),
        ("أخبرني", "اخبرنى"),
        ("الكبير", "الکبیر"),
    ],
)
def test_spellings_agree(arabic, usual, typed):
    assert arabic.decompose(typed).morphemes == arabic.decompose(usual).morphemes


@pytest.mark.parametrize(
    ("word", "root", "wazn"),
    [
        ("كَتَبَ", "كتب", "فَعَلَ"),
        ("كُتِبَ", "كتب", "فُعِلَ"),
        ("كُتُبٌ", "كتب", "فُعُل"),
        ("كُتّاب", "كتب", "فُعَّال"),
        ("يَعِدُ", "وعد", "يَفْعِلُ"),
        ("يَعُدُّ", "عدد", "يَفْعُلُ"),
    ],
)
def test_vowel_marks_narrow_the_choice(arabic, word, root, wazn):
    result = arabic.decompose(word)
    assert (result.roots, result.wazn) == ((root,), unicodedata.normalize("NFC", wazn))


@pytest.mark.parametrize(
    ("word", "word_class"),
    [
        ("وعليهم", "particle"),
        ("للذين", "pronoun"),
        ("لإبراهيم", "name"),
        ("التلفزيون", "loan"),
        ("تشيكوسلوفاكيا", "unknown"),
        ("hello", "unknown"),
    ],
)
def test_words_without_a_root_get_none(arabic, word, word_class):
    result = arabic.decompose(word)
    assert (result.roots, result.word_class, result.wazn) == ((), word_class, "")
    assert "stem" in result.labels


def test_neighbours_choose_between_noun_and_verb(arabic):
    assert arabic.decompose_in_context(["قد", "كتب"])[1].word_class == "verb"
    assert arabic.decompose_in_context(["في", "كتب"])[1].word_class == "noun"
    assert arabic.decompose_many(["في", "كتب"])[1] == arabic.decompose("كتب")
    assert arabic.decompose_in_context([]) == []


def test_n_best_is_ranked_and_its_confidences_add_up(arabic):
    ranked = arabic.n_best("يعد", 20)
    confidences = [result.confidence for result in ranked]
    assert ranked[0] == arabic.decompose("يعد")
    assert confidences == sorted(confidences, reverse=True)
    assert sum(confidences) <= 1.001
    assert {"عدد", "وعد", "عود"} <= {root for result in ranked for root in result.roots}
    with pytest.raises(ConfigError):
        arabic.n_best("يعد", 0)


@pytest.mark.parametrize("word", ["س" * 13, "وال" * 8, "ت" * 1000, "ل" * 24, "بَ" * 400, "اً", "ً"])
def test_odd_words_are_answered(arabic, word):
    check_result(word, arabic.decompose(word))


def test_it_can_be_sent_to_another_process(arabic):
    assert pickle.loads(pickle.dumps(arabic)).decompose("قالوا") == arabic.decompose("قالوا")


def test_unknown_options_and_languages_are_refused():
    with pytest.raises(ConfigError, match="beam"):
        unmorph.load("root_pattern", beam=4)
    with pytest.raises(ConfigError, match="Arabic"):
        unmorph.load("root_pattern", lang="en")


def test_the_bundled_model_is_small():
    files = list(BUNDLED_MODEL.parents[1].rglob("*.xz"))
    assert 0 < sum(path.stat().st_size for path in files) < 3_000_000


def entries(index, shape):
    templates = " ".join(index.templates).split(" ")
    stems, cells = index.vocabulary()["stems"], index.vocabulary()["cells"]
    return {
        (templates[group], stems[index.entry_stem[entry]], cells[index.entry_cell[entry]])
        for group in (index.group_shape == index.shapes.index(shape)).nonzero()[0]
        for entry in range(*index.first_entry[group : group + 2])
    }


def test_the_bundled_index_is_what_the_grammar_gives_today(arabic):
    """If this fails, run: bench build root_pattern-ar --in-place."""
    bundled, fresh = read_index(arabic.folder), build_index(["قوم", "رمي", "مرر"])
    for shape in ("1و3", "12ي", "122"):
        assert entries(bundled, shape) == entries(fresh, shape)


@pytest.mark.parametrize(
    ("word", "lemma", "stem"),
    [
        ("وبالمدرسة", "مدرسة", "مدرس"),
        ("المدرسات", "مدرسة", "مدرس"),
        ("الاجتماعات", "اجتماع", "اجتماع"),
        ("المصريون", "مصري", "مصر"),
        ("كِتَابُهُمَا", "كتاب", "كتاب"),
        ("يكتبون", "كتب", "كتب"),
        ("سيقولون", "قال", "قول"),
        ("يدعون", "دعا", "دع"),
        ("ينسى", "نسي", "نسى"),
        ("يسعى", "سعى", "سعى"),
        ("يمددن", "مد", "مدد"),
        ("اتخذوا", "اتخذ", "اتخذ"),
        ("عليهم", "على", "علي"),
        ("بلندن", "لندن", "لندن"),
        ("hello", "hello", "hello"),
    ],
)
def test_the_lemma_and_the_stem(arabic, word, lemma, stem):
    result = arabic.decompose(word)
    assert (result.lemma, result.stem) == (lemma, stem)
