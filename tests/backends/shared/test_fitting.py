import attrs
import numpy as np
import pytest

from unmorph.backends.shared.calibration import Calibration
from unmorph.backends.shared.fitting import minimise
from unmorph.backends.shared.groups import Groups


def test_it_solves_a_badly_scaled_least_squares_problem():
    random = np.random.default_rng(0)
    matrix, target = random.normal(size=(50, 4)) * [1, 10, 100, 0.1], random.normal(size=50)

    def objective(weights):
        errors = matrix @ weights - target
        return errors @ errors / 2, errors @ matrix

    found = minimise(objective, np.zeros(4), np.square(matrix).sum(axis=0))
    assert found == pytest.approx(np.linalg.lstsq(matrix, target)[0], abs=1e-6)


def test_calibration_recovers_the_line_that_made_the_answers():
    random = np.random.default_rng(0)
    claimed = random.beta(5, 0.5, 20_000).tolist()
    correct = (random.random(len(claimed)) < Calibration(0.5, -0.3)(claimed)).tolist()
    assert attrs.astuple(Calibration.fit(claimed, correct)) == pytest.approx((0.5, -0.3), abs=0.05)
    assert Calibration.fit([], []) == Calibration()


def test_softmax_stays_within_each_group():
    groups = Groups.of(np.array([0, 0, 3, 4, 4]))
    scores = np.array([1000, 1000 + np.log(3), -1000, 0, -np.inf])
    assert groups.softmax(scores) == pytest.approx([0.25, 0.75, 1, 1, 0])
    assert (groups.below_best(scores) == 0).tolist() == [False, True, True, True, False]
    assert Groups.of(np.zeros(0, int)).softmax(np.zeros(0)).size == 0
