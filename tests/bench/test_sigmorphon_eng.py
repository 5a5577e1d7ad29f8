from unmorph import Example
from unmorph.bench.datasets import get_dataset
from unmorph.bench.datasets.sigmorphon_eng.wiktionary import extended, read_lookup
from unmorph.core.words import normalise


def test_no_dev_or_test_word_is_trained_on_in_any_case(real_data):
    dataset = get_dataset("sigmorphon-eng")
    train, dev, test = (
        {normalise(e.word) for e in dataset.load(split)} for split in dataset.splits
    )
    assert len(dataset.load("test")) == 57_755 and len(train) > 400_000
    assert train.isdisjoint(dev | test)
    assert dataset.resources().background < train


def example(word, *pieces):
    morphemes, labels = zip(*(piece.split(":") for piece in pieces), strict=True)
    return Example(word, morphemes, labels)


def test_the_lookup_adds_the_cuts_that_the_task_makes(tmp_path):
    rows = {
        "signboards": "sign ## board ##s",
        "signboarded": "sign ## board ##ed",
        "signboardlike": "sign ## board ##like",
        "thermometer": "thermo## ##meter",
        "signalings": "signal ##ing ##s",
        "drillmaster": "drill ## master",
        "Unlisted": "un## list ##ed",
    }
    path = tmp_path / "lookup.tsv"
    path.write_text("".join(f"{word}\t{pieces}\n" for word, pieces in rows.items()))
    morphynet = [
        example("signboards", "signboard:root", "s:inflection"),
        example("signboarded", "signboard:root", "ed:inflection"),
        example("signboardlike", "signboard:root", "like:suffix"),
        example("thermometer", "thermometer:root"),
        example("signalings", "signaling:root", "s:inflection"),
        example("master", "mast:root", "er:suffix"),
    ]
    found = extended(morphynet, read_lookup(path, without={"unlisted", "signboarded"}))
    assert {each.word: "+".join(each.morphemes) for each in found} == {
        "signboards": "sign+board+s",
        "signboarded": "signboard+ed",
        "signboardlike": "signboard+like",
        "thermometer": "thermo+meter",
        "signalings": "signaling+s",
        "master": "mast+er",
        "drillmaster": "drill+mast+er",
    }
    assert all("root" in each.labels for each in found)
