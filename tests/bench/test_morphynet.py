import gzip
import hashlib
import lzma
import random

import pytest

from unmorph import Example
from unmorph.bench.datasets import get_dataset
from unmorph.bench.datasets.morphynet import FILES, repairs, store
from unmorph.bench.datasets.morphynet.build import build
from unmorph.bench.datasets.morphynet.chains import Chainer
from unmorph.bench.datasets.morphynet.evidence import Evidence
from unmorph.bench.datasets.morphynet.rows import Rows, Step
from unmorph.bench.splits import split_by_root, split_of

EVIDENCE = Evidence(
    dictionary=frozenset({"boys", "went", "dog's", "boys'", "abacuses", "corner"}),
    inflections={
        ("boy", "boys"): ["plural"],
        ("go", "went"): ["past"],
        ("do", "doing"): ["gerund"],
        ("numb", "number"): ["comparative"],
    },
    headwords=frozenset({"number", "butter", "baker"}),
    frequencies={
        **{"his": 6.5, "hi": 5.0, "number": 5.6, "numb": 3.6, "butter": 4.4, "butt": 4.3},
        **{"baker": 4.2, "bake": 3.9, "do": 6.3, "doe": 3.5},
    },
    commonest_sense={"baker": ["bakes"], "butter": ["buttery"]},
)
NO_ROWS = Rows(frozenset(), frozenset(), frozenset({"abacus"}))


def steps(*rows):
    """Read "source target affix", where an affix is un-, -ness or +s."""
    made = set()
    for row in rows:
        source, target, affix = row.split()
        label = "inflection" if affix[0] == "+" else "suffix" if affix[0] == "-" else "prefix"
        made.add(Step(source, target, affix.strip("+-"), label))
    return made


@pytest.mark.parametrize(
    ("repair", "kept", "dropped", "added"),
    [
        ("table_headings", ["count countable -able"], ["ash countable +"], []),
        ("missing_inflections", [], [], ["boy boys +s", "numb number +er", "abacus abacuses +s"]),
        ("irregular_forms", ["cat cats +s"], ["go went +", "rin ran +"], ["go went +ed"]),
        (
            "rare_homographs",
            ["bake baker -er", "boy boys +s"],
            ["hi his +s", "numb number +er", "butt butter -er"],
            [],
        ),
        (
            "unspelt_sources",
            ["decide decision -ion", "round around a-", "go went +ed", "happy happily -ly"],
            ["known best +est", "roundaround around a-", "respect regarding -ing"],
            [],
        ),
        ("rare_lemmas", ["do doing +ing"], ["doe doing +ing", "doer doing -ing"], []),
        ("possessives", [], [], ["dog dog's +'s", "boys boys' +'s"]),
    ],
)
def test_each_repair(repair, kept, dropped, added):
    assert getattr(repairs, repair)(steps(*kept, *dropped), NO_ROWS, EVIDENCE) == steps(
        *kept, *added
    )


@pytest.mark.parametrize(
    ("word", "expected"),
    [
        ("unkindly", "un kind ly"),
        ("generator", "generate or"),
        ("luckily", "luck y ly"),
        ("un-lucky", "un luck y"),
        ("ab", "ba x"),
    ],
)
def test_chains(word, expected):
    rows = steps(
        *("kind unkind un-", "unkind unkindly -ly", "luck lucky -y", "lucky luckily -ly"),
        *("generate generation -ion", "generation generator -or", "ab ba -x", "ba ab -x"),
    )
    assert Chainer(rows, EVIDENCE).chain(word).morphemes == tuple(expected.split())


def test_builds_each_kind_of_word():
    rows = steps("bake baker -er", "baker bakers +s", "butt butter -er", "respect regarding -ing")
    built = build(Rows(frozenset(rows), frozenset(), frozenset()), EVIDENCE)
    kinds = {example.word: example.kind for example in built.examples}
    expected = {"bake": "root-only", "baker": "derived", "bakers": "inflected", "butter": "opaque"}
    assert kinds.items() >= expected.items() and "regarding" not in kinds
    assert built.repairs["unspelt_sources"] == 1


def test_other_sources_are_built_once_whatever_their_row_order(tmp_path, monkeypatch):
    rows = ["kind\tunkind\tJ\tJ\tun\tprefix", "unkind\tunkindly\tJ\tR\tly\tsuffix", '"\tbroken']
    rows += ["kind\tkindly\tJ\tR\tly\tsuffix", "kindly\tunkindly\tR\tR\tun\tprefix"]
    paths = tmp_path / "derivational.gz", tmp_path / "inflectional.gz"
    paths[1].write_bytes(gzip.compress(b"cat\tcats\tN|PL\tcat|s\n"))
    monkeypatch.setattr(store, "load_evidence", lambda: EVIDENCE)
    builds = []
    for seed in (0, 1):
        random.Random(seed).shuffle(rows)
        paths[0].write_bytes(gzip.compress("\n".join(rows).encode()))
        builds.append(store.built_file(*paths))
    first, second = (list(store.read_examples(path)) for path in builds)
    assert builds[0] != builds[1] and first == second
    assert Example("cats", ("cat", "s"), ("root", "inflection"), "inflected") in first
    monkeypatch.delattr(store, "build")
    assert store.built_file(*paths) == builds[1]


def test_the_split_rule():
    for word in map(str, range(100)):
        bucket = int(hashlib.md5(word.encode()).hexdigest(), 16) % 10
        assert split_of(word) == {8: "dev", 9: "test"}.get(bucket, "train")
    assert split_of("Cafe\u0301") == split_of("café")


def test_no_family_crosses_the_split_by_root():
    roots = {
        split: {
            morpheme
            for example in get_dataset("morphynet-en-by-root").load(split)
            for morpheme, label in zip(example.morphemes, example.labels, strict=True)
            if label == "root"
        }
        for split in ("train", "test")
    }
    assert len(roots["test"]) > 1000 and roots["train"].isdisjoint(roots["test"])
    one_of_each = tuple(min(each) for each in roots.values())
    assert split_by_root(Example("", one_of_each, ("root", "root"))) is None


def test_the_bundled_gold_is_right_on_the_sources_known_faults():
    dataset = get_dataset("morphynet-en")
    gold = {e.word: "+".join(e.morphemes) for split in dataset.splits for e in dataset.load(split)}
    expected = {
        **{"best": "good+est", "around": "a+round", "regarding": "regard+ing", "is": "be+s"},
        **{"running": "run+ing", "doing": "do+ing", "boys": "boy+s", "missions": "mission+s"},
        **{"countable": "count+able", "went": "go+ed", "mice": "mouse+s", "ran": "run+ed"},
        **{"was": "be+ed", "dog's": "dog+'s", "unhappily": "un+happy+ly"},
        **{word: word for word in ("his", "number", "butter", "king")},
    }
    assert {word: gold[word] for word in expected} == expected


def test_the_bundled_copy_is_what_the_sources_build_to(real_data, tmp_path):
    sources = [file.require("morphynet-en") for file in FILES]
    if store.built_file(*sources) != store.BUNDLED:
        pytest.skip("the bundled copy was built from other copies of the sources")
    store.write_built(tmp_path / "built.xz", *sources)
    built, bundled = (
        lzma.decompress(p.read_bytes()) for p in (tmp_path / "built.xz", store.BUNDLED)
    )
    assert built.splitlines() == bundled.splitlines()
