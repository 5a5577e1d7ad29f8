from pathlib import Path

import attrs

from unmorph.backends.lexical.partner import find_partner
from unmorph.core.manifest import read_manifest
from unmorph.core.plugin import TrainingJob

STORED = Path(__file__).parents[2] / "stored_models" / "format-1" / "pointer_gen"


def test_a_folder_is_a_partner_if_its_gold_is_the_jobs(tmp_path):
    data = read_manifest(STORED).training_data
    job = TrainingJob([], [], tmp_path, "xx", data)
    assert find_partner(str(STORED), job).folder.path == STORED
    other = attrs.evolve(job, data=attrs.evolve(data, sha256="0"))
    assert find_partner(str(STORED), other) is None
