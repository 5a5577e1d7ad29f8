"""Modern news from the Prague Arabic Dependency Treebank, whose clitics are already split off."""

import re
from collections.abc import Iterator

from unmorph.bench.datasets.arabic.script import clusters, letters
from unmorph.bench.datasets.arabic.sources import read
from unmorph.core.passages import GoldWord, Passage

TEST_SENTENCES = 250
# The last eighth of the treebank's dev file is kept for tuning, and the rest is trained on.
_DEV_SHARE = 8
_ARABTEX = dict(
    zip(
        "' b t _t ^g .h _h d _d r z s ^s .s .d .t .z ` .g f q k l m n h w y".split(),  # noqa: SIM905
        "ءبتثجحخدذرزسشصضطظعغفقكلمنهوي",
        strict=True,
    )
)
_RADICAL = "|".join(map(re.escape, _ARABTEX))
_ROOT = re.compile(f"({_RADICAL})_({_RADICAL})_({_RADICAL})(?:_({_RADICAL}))?")
_SCORED = ("NOUN", "VERB", "ADJ")


def sentences() -> Iterator[tuple[str, Passage]]:
    """Yield each sentence with its split."""
    known = list(_read("dev"))
    for number, passage in enumerate(known):
        yield "train" if number < len(known) - len(known) // _DEV_SHARE else "dev", passage
    for passage in list(_read("test"))[:TEST_SENTENCES]:
        yield "test", passage


def _read(part: str) -> Iterator[Passage]:
    for block in read(f"padt/ar-ud-{part}.conllu.gz").strip().split("\n\n"):
        rows = [line.split("\t") for line in block.splitlines() if not line.startswith("#")]
        gold = tuple(_gold(row) for row in rows if letters(row[1]))
        article = re.search(r"orig_file_sentence ([^#\s]+)", block)
        text = " ".join(letters(word.vocalised) for word in gold)
        yield Passage("padt", article[1] if article else part, "", text, gold)


def _gold(row: list[str]) -> GoldWord:
    form, lemma, pos, tag = "".join(clusters(row[1])), "".join(clusters(row[2])), row[3], row[4]
    notes = dict(note.partition("=")[::2] for note in row[9].split("|"))
    written = notes.get("Root", "")
    if radicals := _ROOT.fullmatch(written):
        root = "".join(_ARABTEX[radical] for radical in radicals.groups() if radical)
        word_class = "verb" if pos in ("VERB", "AUX") else "noun"
        return GoldWord(form, root, word_class, lemma, scored=pos in _SCORED)
    if pos in ("ADP", "CONJ", "PART", "DET") or tag.startswith("SR"):
        return GoldWord(form, "", "particle")
    # What is left has a made-up root. One with a vowel in it marks a foreign word.
    if (pos in ("NOUN", "ADJ", "PROPN") or tag[0] == "X") and re.search("[aiuAIU]", written):
        return GoldWord(form, "", "name" if notes.get("Gloss", "")[:1].isupper() else "loan", lemma)
    return GoldWord(form, "", "")
