import numpy as np
import pytest

from unmorph import Example
from unmorph.backends.shared.calibration import Calibration
from unmorph.backends.shared.labelling import with_labels
from unmorph.core import metrics

ROWS = [
    ("kindness", "kind ness", "kind ness"),  # faithful, right: 2 of 2 morphemes
    ("unkind", "un kind", "unkind"),  # faithful, too few: 0 of 2
    ("re-enter", "re enter", "re enter"),  # faithful despite its hyphen: 2 of 2
    ("happily", "happy ly", "happi ly"),  # allomorphic, wrong stem: 1 of 2
    ("cities", "city s", "city s"),  # allomorphic, right: 2 of 2
    ("butter", "butter", "butt er"),  # simple, too many: 0 of 2
    ("king", "king", "king"),  # simple, right: 1 of 1
    ("his", "his", "hiss"),  # simple, whole but misspelt: 0 of 1
]
GOLD = [Example(word, tuple(gold.split())) for word, gold, _ in ROWS]
PREDICTED = [predicted.split() for _, _, predicted in ROWS]


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("decomposition_accuracy", 4 / 8),
        ("canonical_form_accuracy", 8 / 14),
        ("allomorphic_accuracy", 1 / 2),
        ("hard_negative_precision", 2 / 3),
        ("surface_faithful_accuracy", 2 / 3),
    ],
)
def test_the_five_metrics(name, expected):
    assert getattr(metrics, name)(GOLD, PREDICTED) == expected
    assert metrics.ratio(list(map(metrics.TALLIES[name], GOLD, PREDICTED))) == expected
    assert getattr(metrics, name)([], []) is None


def test_a_metric_with_no_word_of_its_kind_is_none():
    assert metrics.allomorphic_accuracy(GOLD[:2], PREDICTED[:2]) is None


def test_a_missing_prediction_is_an_error():
    with pytest.raises(ValueError, match="shorter"):
        metrics.decomposition_accuracy(GOLD, PREDICTED[:-1])


def test_calibration_error():
    error = metrics.expected_calibration_error([1.0, 0.9, 0.2, 0.2], [True, False, True, False])
    assert error == pytest.approx((0.9 + 0.6) / 4)


def test_calibration_corrects_overconfidence():
    rng = np.random.default_rng(0)
    truth = rng.uniform(0.05, 0.95, 5000)
    claimed = truth**3 / (truth**3 + (1 - truth) ** 3)
    calibration = Calibration.fit(claimed.tolist(), (rng.random(5000) < truth).tolist())
    assert calibration.slope == pytest.approx(1 / 3, abs=0.03)
    assert np.abs(calibration(claimed.tolist()) - truth).max() < 0.04
    assert Calibration.fit([], []) == Calibration()


def test_unlabelled_data_gets_its_rarest_morpheme_as_root():
    stems = ["let", "nes", "hled"]
    examples = [Example(f"po{stem}at", ("po", stem, "at")) for stem in stems]
    assert {each.labels for each in with_labels(examples)} == {("prefix", "root", "suffix")}
