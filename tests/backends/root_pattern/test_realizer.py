import pytest

from unmorph.backends.root_pattern.grammar.patterns import PATTERNS
from unmorph.backends.root_pattern.grammar.rules import STEM_RULES
from unmorph.backends.root_pattern.grammar.script import marks_of, plain
from unmorph.backends.root_pattern.realizer import realize
from unmorph.core.errors import InputError
from unmorph.core.realization import Realizer


def same(written, expected):
    """Compare whatever the order of a shadda and its vowel."""
    assert plain(written) == plain(expected)
    assert list(map(set, marks_of(written))) == list(map(set, marks_of(expected)))


def test_the_active_participle_of_a_doubled_root_contracts():
    same(realize("سبب", "فَاعِل", suffix="ة"), "سَابَّة")
    assert realize("سبب", "فَاعِل", suffix="ة", vocalised=False) == "سابة"
    # The twins stay apart without the rule for doubled roots, and where a long vowel parts them.
    same(realize("سبب", "فَاعِل", suffix="ة", features={"variant": "sound"}), "سَابِبَة")
    same(realize("سبب", "مَفْعُول"), "مَسْبُوب")


@pytest.mark.parametrize(
    ("root", "wazn", "prefix", "suffix", "expected"),
    [
        ("كتب", "مفعول", "وال", "ات", "وَالْمَكْتُوبَات"),
        ("درس", "مَفْعَلَة", "بال", "", "بِالْمَدْرَسَة"),
        ("شمس", "فَعْل", "لل", "", "لِلشَّمْس"),
        ("لغو", "فُعَة", "لل", "", "لِلُّغَة"),
        ("قول", "فاعل", "", "", "قَائِل"),
        ("قول", "مفعول", "", "", "مَقُول"),
        ("بيع", "مفعول", "", "", "مَبِيع"),
        ("قوم", "إفعال", "", "", "إِقَامَة"),
        ("قوم", "استفعال", "بال", "", "بِالِاسْتِقَامَة"),
        ("قوم", "فِعَال", "", "", "قِيَام"),
        ("سود", "فَيْعِل", "", "", "سَيِّد"),
        ("يوم", "أَفْعَال", "", "", "أَيَّام"),
        ("وزن", "مِفْعَال", "", "", "مِيزَان"),
        ("وصف", "عِلَة", "", "", "صِفَة"),
        ("رمي", "مفعول", "", "", "مَرْمِيّ"),
        ("دعو", "مفعول", "", "", "مَدْعُوّ"),
        ("سمو", "تفعيل", "", "", "تَسْمِيَة"),
        ("سمو", "فَعَال", "ال", "", "السَّمَاء"),
        ("قضي", "فاعل", "ال", "ون", "الْقَاضُونَ"),
        ("صفو", "مُفْتَعَل", "", "ون", "مُصْطَفَوْنَ"),
        ("ولي", "فِعَالَة", "", "ات", "وِلَايَات"),
        ("عني", "مَفْعَل", "", "يّ", "مَعْنَوِيّ"),
        ("دنو", "فُعْلَى", "ال", "", "الدُّنْيَا"),
        ("حمر", "فَعْلَاء", "", "ات", "حَمْرَاوَات"),
        ("أمن", "إِفْعَال", "", "", "إِيمَان"),
        ("ءمم", "أَفْعِلَة", "", "", "أَئِمَّة"),
        ("سأل", "مفعول", "", "", "مَسْؤُول"),
        ("شيء", "فَعْل", "", "ا", "شَيْئًا"),
        ("ءبو", "فَع", "", "ه", "أَبُوهُ"),
        ("موه", "فَعَل", "", "", "مَاء"),
        ("علم", "مُفَعِّل", "", "ون+ي", "مُعَلِّمِيَّ"),
        ("درهم", "فَعَالِل", "", "", "دَرَاهِم"),
        ("كتب", "فَعَلَ", "", "وا", "كَتَبُوا"),
        ("كتب", "فَعَلَ", "", "تموه", "كَتَبْتُمُوهُ"),
        ("كتب", "يَفْعُلُ", "وس", "ونها", "وَسَيَكْتُبُونَهَا"),
        ("كتب", "يَفْعُلُ", "ت", "ين", "تَكْتُبِينَ"),
        ("رمي", "فَعَلَ", "", "ه", "رَمَاهُ"),
        ("عَلَى", "", "و", "هم", "وَعَلَيْهِمْ"),
        ("مِنْ", "", "", "نا", "مِنَّا"),
    ],
)
def test_affixes_and_sound_changes(root, wazn, prefix, suffix, expected):
    same(realize(root, wazn, prefix=prefix, suffix=suffix), expected)


@pytest.mark.parametrize(
    ("root", "wazn", "features", "expected"),
    [
        ("قول", "فَعَلَ", "person=1s", "قُلْتُ"),
        ("بيع", "فَعَلَ", "person=1s", "بِعْتُ"),
        ("خوف", "فَعِلَ يَفْعَلُ", "mood=jussive", "يَخَفْ"),
        ("قول", "فَعَلَ", "voice=passive", "قِيلَ"),
        ("قول", "يَفْعُلُ", "tense=imperative", "قُلْ"),
        ("دعو", "فَعَلَ", "person=3fs", "دَعَتْ"),
        ("دعو", "يَفْعُلُ", "mood=subjunctive", "يَدْعُوَ"),
        ("رمي", "يَفْعِلُ", "mood=jussive", "يَرْمِ"),
        ("رضو", "فَعِلَ", "person=3mp", "رَضُوا"),
        ("سعي", "يَفْعَلُ", "person=2fs", "تَسْعَيْنَ"),
        ("وعد", "يَفْعِلُ", "person=1p", "نَعِدُ"),
        ("وقي", "يَفْعِلُ", "tense=imperative", "قِ"),
        ("وجل", "فَعِلَ يَفْعَلُ", "tense=imperfect", "يَوْجَلُ"),
        ("مدد", "فَعَلَ", "person=1s", "مَدَدْتُ"),
        ("مدد", "يَفْعُلُ", "mood=jussive", "يَمُدَّ"),
        ("مدد", "يَفْعُلُ", "mood=jussive variant=sound", "يَمْدُدْ"),
        ("أخذ", "اُفْعُلْ", "person=2mp", "خُذُوا"),
        ("أخذ", "VIII", "", "اِتَّخَذَ"),
        ("أمن", "IV", "person=1p", "آمَنَّا"),
        ("رأي", "IV", "tense=imperfect", "يُرِي"),
        ("وصل", "VIII", "", "اِتَّصَلَ"),
        ("زوج", "VIII", "", "اِزْدَوَجَ"),
        ("ضرب", "VIII", "", "اِضْطَرَبَ"),
        ("حمر", "IX", "person=3fp", "اِحْمَرَرْنَ"),
        ("جوب", "X", "", "اِسْتَجَابَ"),
        ("جوب", "X", "variant=sound", "اِسْتَجْوَبَ"),
        ("طمأن", "Q4", "tense=imperfect", "يَطْمَئِنُّ"),
        ("ليس", "فَعِلَ", "person=1s", "لَسْتُ"),
        ("قضي", "فاعل", "case=genitive", "قَاضٍ"),
        ("جيء", "فاعل", "case=nominative", "جَاءٍ"),
        ("هدي", "فُعَل", "case=nominative", "هُدًى"),
        ("سجد", "مَفَاعِل", "case=genitive", "مَسَاجِدَ"),
        ("كتب", "فِعَال", "number=dual case=genitive state=construct", "كِتَابَيْ"),
    ],
)
def test_features(root, wazn, features, expected):
    same(realize(root, wazn, features=dict(f.split("=") for f in features.split())), expected)


@pytest.mark.parametrize("root", ["ك ت ب", "ك-ت-ب", "كَتَبَ", "ﻛﺘﺐ"])
def test_a_root_may_be_typed_in_several_ways(root):
    assert realize(root, "فاعل", vocalised=False) == "كاتب"


@pytest.mark.parametrize(
    ("root", "wazn", "parts", "message"),
    [
        ("قال", "فعل", {}, "not a root"),
        ("ktb", "فعل", {}, "not a root"),
        ("كتب", "فعلل", {}, "root of 4 letters"),
        ("كتب", "مفعوول", {}, "unknown wazn"),
        ("كتب", "فَع", {}, "only roots that are weak"),
        ("كتب", "فَعَلَ", {"features": {"tense": "imperfect"}}, "cannot be told"),
        ("كتب", "يَفْعُلُ", {"prefix": "ال"}, "cannot take"),
        ("كتب", "فَعَلَ", {"suffix": "ة"}, "not an ending"),
        ("كتب", "اُفْعُلْ", {"features": {"person": "3ms"}}, "only these persons"),
        ("كتب", "فاعل", {"prefix": "ال", "suffix": "ه"}, "neither a pronoun"),
        ("كتب", "فاعل", {"prefix": "الو"}, "unknown prefix"),
        ("كتب", "فاعل", {"features": {"cas": "genitive"}}, "Did you mean 'case'"),
        ("كتب", "فاعل", {"features": {"case": "genitive", "person": "1s"}}, "mix"),
        (None, "فاعل", {}, "must be a string"),
        ("", "", {}, "give a root"),
    ],
)
def test_mistakes_are_named(root, wazn, parts, message):
    with pytest.raises(InputError, match=message):
        realize(root, wazn, **parts)


def test_names_tell_patterns_and_rules_apart():
    nouns = [(p.name, p.radicals) for p in PATTERNS if not p.is_verb]
    assert len(set(nouns)) == len(nouns)
    assert len({rule.name for rule in STEM_RULES}) == len(STEM_RULES)


def test_the_model_is_a_realizer(arabic):
    assert isinstance(arabic, Realizer)
