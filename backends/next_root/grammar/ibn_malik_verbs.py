"""Ibn Mālik's Lāmiyyat al-afʿāl: the vowel of a form I imperfect follows from its perfect."""

from unmorph.backends.next_root.grammar.rules import Place, Rule
from unmorph.backends.next_root.words import WAZN, Wazn

_PERFECTS = {"فَعَلَ": "a", "فَعِلَ": "i", "فَعُلَ": "u"}
_IMPERFECTS = {"يَفْعَلُ": "a", "يَفْعِلُ": "i", "يَفْعُلُ": "u"}
_GUTTURALS = frozenset("ءهعحغخ")
# Verbs that are heard against the rules, as yaḥsibu and yaʾbā are.
_FAILA_YAFILU = ("حسب", "نعم", "بءس", "يءس", "يبس")
_FAALA_YAFALU = ("ءبي", "وهب")


def imperfect_vowels(root: str, perfect: str) -> str:
    """Return the vowels that the imperfect may have, given that of the perfect: a, i or u."""
    first, middle, last = tuple(root)
    if perfect == "u":
        return "u"
    if perfect == "i":
        return "ai" if first == "و" or root in _FAILA_YAFILU else "a"
    if root in _FAALA_YAFALU:
        return "a"
    open_vowel = "a" if _GUTTURALS & {middle, last} and middle != last else ""
    if last in "وي":
        return ("u" if last == "و" else "i") + open_vowel
    if middle in "وي":
        return "u" if middle == "و" else "i"
    if first == "و" and middle != last:
        return "ia" if last in _GUTTURALS else "i"
    return "ui" + open_vowel


def _licensed(place: Place) -> str:
    """Return the vowels of every perfect that the root is seen with, or else of any perfect."""
    root = place.word.root
    if len(root) != 3:
        return ""
    seen = {_PERFECTS[wazn.name] for wazn in place.usage.of(root) if wazn.name in _PERFECTS}
    if not {"و", "ي"}.isdisjoint(root[1:]):
        seen |= {"a", "i"}  # the spelling of a weak perfect hides its vowel: māta, khāfa
    vowels = "".join(imperfect_vowels(root, perfect) for perfect in seen or _PERFECTS.values())
    return "".join(sorted(set(vowels)))


def _is_unlicensed(vowels: str, wazn: Wazn) -> bool:
    return _is_form_one(wazn) and _IMPERFECTS[wazn.name] not in vowels


def _is_form_one(wazn: Wazn) -> bool:
    return wazn.name in _IMPERFECTS


RULES = (Rule("the vowel of the imperfect", WAZN, _licensed, _is_unlicensed, _is_form_one),)
