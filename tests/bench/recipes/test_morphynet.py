import gzip

from unmorph.bench.datasets.morphynet import FILES, store


def test_two_toy_tables_build_a_data_set(cli, tmp_path, monkeypatch):
    tables = ["kind\tkindness\tJ\tN\tness\tsuffix\n", "kindness\tkindnesses\tN|PL\tkindness|es\n"]
    for file, table in zip(FILES, tables, strict=True):
        (tmp_path / file.path).parent.mkdir(exist_ok=True)
        (tmp_path / file.path).write_bytes(gzip.compress(table.encode()))
    monkeypatch.setenv("UNMORPH_DATA", str(tmp_path))
    assert cli("bench", "build", "morphynet-en", "--out", tmp_path / "out")[0] == 0
    built = store.read_examples(tmp_path / "out" / store.BUNDLED.name)
    assert {each.word: each.morphemes for each in built}["kindnesses"] == ("kind", "ness", "es")
