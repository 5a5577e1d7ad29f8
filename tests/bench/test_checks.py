import json

import pytest

from unmorph.bench.datasets import get_dataset
from unmorph.bench.judgements import Judgement
from unmorph.bench.tasks import accepted, false_roots, last_step, needed_cuts
from unmorph.core.tree import Mono, Split
from unmorph.core.types import Decomposition

UN, ZIB, ABLE = Mono("un", "prefix"), Mono("zib"), Mono("able", "suffix")
SIZES = {"trees": 150, "bound-bases": 200, "false-roots": 200, "reported": 150, "everyday": 500}


class Fixed:
    """Gives the trees that it was made with, and leaves other words whole."""

    def __init__(self, **trees):
        self.trees = trees

    def decompose(self, word):
        return Decomposition.from_tree(word, self.trees.get(word, Mono(word)))

    def decompose_many(self, words):
        return [self.decompose(word) for word in words]


def verdicts(scores):
    return [each["correct"] for each in scores.predictions]


@pytest.mark.parametrize(
    ("tree", "added"),
    [
        (Split(UN, Split(ZIB, ABLE)), "prefix"),
        (Split(Split(UN, ZIB), ABLE), "suffix"),
        (Split(Split(UN, ZIB), Mono("s", "inflection")), "suffix"),
        (Split(ZIB, ZIB), "neither"),
        (ZIB, "neither"),
    ],
)
def test_the_last_step_is_the_top_of_the_tree(tree, added):
    items = [Judgement("unzibable", (gold,)) for gold in ("prefix", "suffix")]
    scores = last_step.score(Fixed(unzibable=tree), items)
    assert verdicts(scores) == [added == "prefix", added == "suffix"]


def test_all_needed_cuts_must_be_made_and_more_may_be():
    model = Fixed(unzibable=Split(UN, Split(ZIB, ABLE)))
    items = [Judgement("unzibable", (gold,)) for gold in ("un|zibable", "un|zi|bable")]
    assert verdicts(needed_cuts.score(model, items)) == [True, False]


def test_a_false_root_at_either_depth_is_wrong():
    items = [Judgement("unzib", ("zib",)), Judgement("zibs", ("zib",))]
    assert false_roots.score(Fixed(), Fixed(unzib=Split(UN, ZIB)), items).metrics == {
        "accuracy": 0.5,
        "false_at_default_depth": 0,
        "false_at_full_depth": 0.5,
    }


def test_any_accepted_analysis_and_any_variant_of_an_affix_is_right():
    model = Fixed(zibible=Split(ZIB, ABLE), unzib=Split(UN, ZIB))
    items = [
        Judgement("zibible", ("zibible", "zib+ible")),
        Judgement("zibible", ("zib+ity",)),
        Judgement("unzib", ("unzib",), "simple"),
        Judgement("zib", ("zib",), "simple"),
    ]
    scores = accepted.score(model, items)
    assert verdicts(scores) == [True, False, False, True]
    assert scores.metrics["simple_words_split"] == 0.5


def test_a_phrase_is_read_in_context():
    class Contextual(Fixed):
        def decompose_in_context(self, words):
            return Fixed(unzib=Split(UN, ZIB)).decompose_many(words)

    items = [Judgement("to unzib", ("to|un+zib",)), Judgement("unzib", ("unzib",))]
    assert verdicts(accepted.score(Contextual(), items)) == [True, True]


@pytest.mark.parametrize(("name", "size"), SIZES.items())
def test_each_check_is_bundled_and_measures_only(cli, name, size):
    assert len({item.word for item in get_dataset(f"check-{name}").load("test")}) == size
    summary = json.loads(cli("bench", "run", "--dataset", f"check-{name}", "--json")[1])
    assert summary["count"] == size
    assert "held-out:measure-only" in summary["signature"]
