import numpy as np
import pytest
from bowls_rink import REGISTRY, bowls, head, rng

from jackhigh import Choice, JackhighError

LAB = REGISTRY.sport("bowls").lab(REGISTRY)


@pytest.mark.slow
def test_a_fit_reproduces_what_was_measured():
    settings = LAB.fit(bowls(), {"seconds": 15.5, "draw": 1.6})
    game, state = head((2.0, 25.0), settings=settings)
    path = np.array(game.preview(state, game.aim(state, Choice("draw", (0.0, 29.0)))).path)
    assert (settings["pace"], path[:, 0].max()) == (15.5, pytest.approx(1.6, abs=0.005))


def test_a_draw_that_no_bowl_could_have_is_refused():
    with pytest.raises(JackhighError, match="not to the aim point"):
        LAB.fit(bowls(), {"seconds": 12, "draw": 5.0})


def test_the_workload_has_every_shot_and_is_mostly_contacts():
    game = bowls()
    work = LAB.workload(game, rng())
    assert {tries.intended.shot for _, tries in work} == {"draw", "yard-on", "drive"}
    assert all(len(state.balls) == 7 for state, _ in work)
    assert np.mean([game.batch(*each).contacts > 0 for each in work]) > 0.7


def test_a_distance_without_its_draw_is_refused():
    with pytest.raises(JackhighError, match="give draw too"):
        LAB.fit(bowls(), {"distance": 25})
