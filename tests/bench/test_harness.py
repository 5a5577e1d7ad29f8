import json
import re
from html.parser import HTMLParser
from pathlib import Path

import attrs
import pytest
import toy_language

from unmorph import Analysis, Backend, Example, WordDecomposer
from unmorph.bench import harness
from unmorph.bench.bootstrap import interval, paired_difference
from unmorph.bench.comparison import Comparison
from unmorph.bench.recipes import pointer_gen
from unmorph.bench.report import html_report
from unmorph.bench.splits import split_of
from unmorph.bench.training import train
from unmorph.core.manifest import read_manifest
from unmorph.core.metrics import TALLIES
from unmorph.core.registry import registry

GOLD = {example.word: example for example in toy_language.examples()}


class Oracle(WordDecomposer):
    """Knows the toy language, but can be told to leave words whole or to split simple ones."""

    def __init__(self, skips="(?!)", oversplits=False):
        super().__init__()
        self.skips, self.oversplits = skips, oversplits

    def analyse(self, words, n):
        return [[Analysis(m := self.morphemes(word), ("root",) * len(m), 1.0)] for word in words]

    def morphemes(self, word):
        if word not in GOLD or re.search(self.skips, word):
            return (word,)
        is_simple = len(GOLD[word].morphemes) == 1
        return (word[:2], word[2:]) if is_simple and self.oversplits else GOLD[word].morphemes


@pytest.fixture
def oracle(toy_dataset, monkeypatch):
    backend = Backend("oracle", "", lambda request: Oracle(**request.options))
    monkeypatch.setitem(registry().backends, "oracle", backend)


def test_scores_the_bundled_model_with_no_download(cli, tmp_path):
    answers = tmp_path / "answers.jsonl"
    code, out, _ = cli(
        "bench", "run", "--backend=pointer_gen", "--limit=1000", "--json", "--predictions", answers
    )
    summary = json.loads(out)
    assert code == 0 and list(summary["metrics"]) == list(TALLIES)
    low, high = summary["intervals"]["decomposition_accuracy"]
    accuracy = summary["metrics"]["decomposition_accuracy"]
    assert accuracy > 0.815 and low < accuracy < high
    assert set(summary["by_kind"]) == {"inflected", "derived", "root-only", "opaque"}
    assert re.fullmatch(
        r"data:morphynet-en@\w{12}\|split:dev\[1000\]\|backend:pointer_gen\|model:\w{12}"
        r"\|held-out:yes\|word-lists:train-morphemes,\S+\|version:[\d.]+",
        summary["signature"],
    )
    records = [json.loads(line) for line in answers.read_text(encoding="utf-8").splitlines()]
    assert sum(record["morphemes"] == record["gold"] for record in records) / 1000 == accuracy


def test_refuses_a_model_that_saw_the_words(cli):
    code, _, error = cli("bench", "run", "--backend=pointer_gen", "--dataset=morphynet-en-by-root")
    assert code == 2 and "overlaps the dev and test splits" in error


def test_training_is_never_handed_a_test_word(monkeypatch, tmp_path):
    jobs = []
    monkeypatch.setitem(registry().backends, "spy", Backend("spy", "", print, jobs.append))
    train("spy", toy_language.DATASET, tmp_path, {}, print)
    assert {split_of(example.word) for example in jobs[0].train} == {"train"}
    assert {split_of(example.word) for example in jobs[0].dev} == {"dev"}


def test_the_bootstrap_matches_the_normal_approximation():
    counts = [(1, 1)] * 800 + [(0, 1)] * 200 + [(0, 0)] * 50
    assert interval(counts) == pytest.approx((0.775, 0.825), abs=0.002)
    assert interval([(0, 0)]) is None
    assert paired_difference(counts, counts) == ((0, 0), 1)
    # Ten words gained and none lost is significant only because the test is paired.
    assert paired_difference(counts, [(1, 1)] * 810 + counts[810:])[1] < 0.01


@pytest.mark.parametrize(
    ("incumbent", "challenger", "code", "verdict"),
    [
        ("oracle,skips=ly", "oracle", 0, "oracle can replace"),
        ("oracle", "oracle,skips=ly", 1, "decomposition_accuracy is lower"),
        ("oracle", "oracle", 1, "not significantly higher"),
        (
            "oracle,skips=.",
            "oracle,oversplits=true",
            1,
            ": hard_negative_precision is lower by 1.0",
        ),
    ],
)
def test_the_verdict_is_the_exit_code(incumbent, challenger, code, verdict, oracle, cli):
    result = cli("bench", "compare", incumbent, challenger, "--dataset=toy")
    assert result[0] == code and verdict in result[1]


def test_compare_lists_the_disagreements(oracle, cli):
    out = cli("bench", "compare", "oracle,skips=^un", "oracle", "--dataset=toy", "--json")[1]
    expected = [each.word for each in toy_language.load("dev") if each.word.startswith("un")]
    assert [each["word"] for each in json.loads(out)["disagreements"]] == expected


def test_words_in_the_report_stay_text(oracle):
    word = "</script><img src=x>$rule<!--"
    dataset = attrs.evolve(
        toy_language.DATASET, load=lambda _: [Example(word, ("a", "b"), kind=word)]
    )
    run = harness.run(harness.System("oracle"), dataset, "dev")
    page = html_report(Comparison(["<b>old</b>", "$\\new$"], [run, run]))
    tags, parser = [], HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.append((tag, dict(attributes)))
    parser.feed(page)
    assert [tag for tag, _ in tags if tag in ("script", "b")] == ["script", "script"]
    assert [each["src"][:5] for _, each in tags if "src" in each] == ["data:", "data:"]
    assert json.loads(re.search(r'application/json">(.*)</script>', page)[1])[0][0] == word


def test_a_higher_threshold_leaves_more_words_whole(cli, tmp_path):
    out = cli("bench", "sweep", "--limit=100", "--json", "--plot", tmp_path / "sweep.svg")[1]
    for system in ("pointer_gen", "split_point"):
        points = [point for point in json.loads(out)["points"] if point["system"] == system]
        assert [point["threshold"] for point in points] == pytest.approx(
            [n / 20 for n in range(2, 19)]
        )
        precisions = [point["metrics"]["hard_negative_precision"] for point in points]
        assert precisions == sorted(precisions) and precisions[0] < precisions[-1]
        assert system in (tmp_path / "sweep.svg").read_text(encoding="utf-8")


def test_experiments_build_on_what_was_kept_and_resume(toy_dataset, cli, tmp_path, monkeypatch):
    trained = []

    def fit(job):
        if job.settings.get("oversplits") and "interrupted" not in trained:
            trained.append("interrupted")
            raise KeyboardInterrupt
        trained.append(job.out.name)
        job.out.mkdir()
        options = {key: value for key, value in job.settings.items() if key != "seed"}
        (job.out / "options.json").write_text(json.dumps(options))

    def load(request):
        return Oracle(**json.loads((request.model / "options.json").read_text()))

    monkeypatch.setitem(registry().backends, "oracle", Backend("oracle", "", load, fit))
    for name, setting in {"a": 'skips="."', "b": 'skips="ly"', "c": "oversplits=true"}.items():
        (tmp_path / f"{name}.toml").write_text(f'backend="oracle"\n[settings]\n{setting}')
    out = tmp_path / "out"
    command = ("bench", "experiments", "--dataset=toy", "--configs", tmp_path, "--out", out)
    assert cli(*command)[0] == 130
    table = cli(*command)[1]
    assert trained == ["a", "a-seed-1", "b", "interrupted", "c"]
    verdicts = [line.split()[-2] for line in table.splitlines()[2:]]
    assert verdicts == ["baseline", "repeat", "kept", "discarded"]
    assert json.loads((out / "c" / "options.json").read_text()) == {
        "skips": "ly",
        "oversplits": True,
    }
    assert (out / "results.md").read_text() == table
    assert (out / "kept.toml").read_text() == 'skips = "ly"\n'
    assert "other settings" in cli(*command, "--set=seed=5")[2]


def test_the_six_experiments_run_on_the_narrow_network(toy_dataset, cli, tmp_path):
    narrow = Path(pointer_gen.__file__).with_name("en.toml")
    small = ("--set=epochs=2", "--set=ngram_rows=101", "--set=known_stems=false", "--limit=40")
    command = ("bench", "experiments", "--dataset=toy", "--config", narrow, *small, "--seeds=1")
    code, table, said = cli(*command, "--out", tmp_path)
    assert code == 0 and len(table.splitlines()) == 2 + 6, said
    last = read_manifest(sorted(tmp_path.glob("[0-9]*/"))[-1]).settings
    assert (last["encoder_size"], last["encoder_layers"], last["epochs"]) == (48, 3, 2)
    assert cli(*command, "--out", tmp_path) == (0, table, "")
