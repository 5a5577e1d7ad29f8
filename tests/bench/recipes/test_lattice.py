import lzma
import re

import attrs
import toy_burmese

from unmorph.bench.datasets import get_dataset
from unmorph.bench.recipes.lattice import compare, word_lists
from unmorph.core.formats.tagged import parse_sentences


def test_each_list_keeps_only_its_own_script(cli, tmp_path, monkeypatch):
    entries = ["學校", "ข้าว", "သူ", "かな", "中", "一二三四五"]
    monkeypatch.setattr(word_lists, "read_icu", lambda names: dict.fromkeys(names, entries))
    assert cli("bench", "build", "lattice-lists", "--out", tmp_path)[0] == 0
    lists = {
        path.name[:2]: lzma.decompress(path.read_bytes()).decode().split()
        for path in tmp_path.iterdir()
    }
    assert lists.pop("en")[:3] == ["the", "to", "and"]
    assert lists == {"my": ["သူ"], "th": ["ข้าว"], "zh": ["中", "學校"]}


def test_a_missing_compiler_is_named(cli, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    code, _, said = cli("bench", "build", "lattice-lists", "--out", tmp_path)
    assert code == 2 and "libicu-dev" in said
    assert not list(tmp_path.iterdir())


def test_the_peers_learn_a_toy_language(tmp_path, monkeypatch, capsys):
    def load(split):
        return parse_sentences(toy_burmese.lines(60, seed=split), split)

    toy = attrs.evolve(get_dataset("mypos"), lang="xx", load=load)
    monkeypatch.setattr(compare, "get_dataset", lambda name: toy)
    compare.main(["toy", "--keep", str(tmp_path), "--systems", "crf", "pipeline"])
    scores = dict(re.findall(r"^(\w+): word_f1 (\S+)", capsys.readouterr().out, re.MULTILINE))
    assert scores.keys() == {"crf", "pipeline"}
    assert all(float(score) > 0.95 for score in scores.values())
