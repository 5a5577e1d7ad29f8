"""What training hides from the ranker, and the words that it makes up."""

from unmorph.backends.lexical import lexicon
from unmorph.backends.lexical.recipes import Reading
from unmorph.backends.lexical.training.coinages import coin
from unmorph.backends.lexical.training.lexicon_building import LexiconBuilder, Word
from unmorph.backends.lexical.training.peeling import Peeler


def words(written):
    made = []
    for morphemes in (tuple(word.split("+")) for word in written.split()):
        text = "".join(morphemes)
        labels = tuple("inflection" if morpheme == "s" else "root" for morpheme in morphemes)
        reading = Reading(morphemes, labels)
        stems = list(Peeler([]).stems(text, reading))
        made.append(Word(text, reading, stems, lexicon.LISTED, ""))
    return made


def test_a_family_fold_hides_every_analysis_of_a_root_but_not_its_frequency():
    given = words("boat boat+s house+boat+s cat cat+s")
    builder = LexiconBuilder(given, {"boat": 4.0}, [])

    def analysed(fold):
        known = builder.build(fold)
        assert known.zipf(known.find("boat")) == 4
        return {text for text in known.words if known.standing(known.find(text))}

    assert "boat" in analysed(given[0].fold)
    assert analysed(given[0].family_folds[0]) == {"cat", "cats"}


def test_new_compounds_join_words_like_the_sides_of_true_ones():
    given = words("house boat cover letter+s house+boat the zyme")
    nouns = {"house", "boat", "cover", "letters", "zyme"}
    frequencies = dict.fromkeys(nouns | {"the"}, 5.0) | {"zyme": 1.0}
    known = LexiconBuilder(given, frequencies, [nouns]).build()
    coined = {
        word.text: word.reading.morphemes
        for seed in range(30)
        for word in coin(given, 0, known, seed)
    }
    assert coined["coverletters"] == ("cover", "letter", "s")
    assert "houseboat" not in coined
    assert {"the", "zyme"}.isdisjoint(set().union(*coined.values()))
