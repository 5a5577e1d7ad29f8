import toy_language

import unmorph
from unmorph.bench.training import train


def test_muon_fits_another_ranker_that_also_learns_the_language(tmp_path):
    rankers = set()
    for optimizer in ("adamw", "muon"):
        settings = {"epochs": 4, "size": 16, "learning_rate": 0.02, "optimizer": optimizer}
        train("lexical", toy_language.DATASET, tmp_path / optimizer, settings, lambda said: None)
        rankers.add((tmp_path / optimizer / "ranker.onnx").read_bytes())
    assert len(rankers) == 2
    assert unmorph.load(model=tmp_path / "muon").decompose("unbade").morphemes == ("un", "bade")
