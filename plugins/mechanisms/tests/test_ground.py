import math
import re

import numpy as np
import pytest

from jackhigh_mechanisms import Ground, Landing, Sphere, Terrain
from jackhigh_mechanisms.ground.laws import BounceAndRoll, Granular, crater
from jackhigh_mechanisms.ground.table import ground_table

BOULE, GRAVEL = Sphere(0.037, 0.7), Terrain(400e3, 0.105, 0.65)


def model(landing=lambda down: Landing(0.1, 0.9), rolling=0.1):
    class Made(Ground):
        name = "made"

        def landing(self, down, along, ball, terrain):
            return landing(down)

        def rolling(self, ball, terrain):
            return rolling

    return Made()


@pytest.mark.parametrize("ground", [Granular(), BounceAndRoll(), model()], ids=str)
def test_a_sound_model_has_no_faults(ground):
    assert list(ground.configured().faults()) == []


@pytest.mark.parametrize(
    ("ground", "words"),
    [
        (model(lambda down: Landing(1.2, 1.0)), "bounce of 1.2 .* gains energy"),
        (model(lambda down: Landing(0, down / 8)), "carry of .* gains energy"),
        (model(lambda down: Landing(0, math.nan)), "not a number"),
        (model(lambda down: Landing(0, 1, -0.1)), "depth of -0.1 .* negative"),
        (model(lambda down: 0.5), "must return a Landing from .* not float"),
        (model(lambda down: 1 / 0), "raised ZeroDivisionError"),
        (model(rolling=0.0), "never stops a ball"),
        (model(rolling=-0.1), "gains energy"),
        (model(rolling=math.nan), "not a number"),
        (model(rolling=None), "rolling friction of None"),
    ],
)
def test_a_fault_is_explained(ground, words):
    (fault,) = ground.faults()
    assert re.search(f"ground 'made' .*{words}", fault)


def test_a_setting_gets_a_table_of_its_own():
    lively = BounceAndRoll().configured({"floor_restitution": 0.5})
    usual = BounceAndRoll().configured()
    assert ground_table(lively, BOULE, GRAVEL).landings[9, 9, 0] == 0.5
    assert ground_table(usual, BOULE, GRAVEL).landings[9, 9, 0] == 0.2


def test_the_closed_form_depth_matches_the_force_law():
    depth, sinking, dt = 0.0, 6.0, 1e-7
    while sinking > 0:
        area = math.pi * depth * (2 * BOULE.radius - depth)
        sinking -= (GRAVEL.bearing + 1600 * sinking**2) * area / BOULE.mass * dt
        depth += sinking * dt
    assert crater(6.0, BOULE, GRAVEL)[0] == pytest.approx(depth, rel=1e-3)
    assert crater(6.0, BOULE, Terrain(440e3, 0.105, 0.65))[0] != pytest.approx(depth, rel=1e-2)


def test_the_craters_quadrature_is_of_second_order():
    exact = crater(6.0, BOULE, GRAVEL, 2048)[1]
    errors = [abs(crater(6.0, BOULE, GRAVEL, n)[1] / exact - 1) for n in (16, 32, 64)]
    assert min(-np.diff(np.log2(errors))) > 1.9
    assert errors[0] < 1e-3


def test_softer_ground_and_steeper_landings_stop_a_ball_more():
    def carry(down, bearing):
        return Granular().landing(down, 4.0, BOULE, Terrain(bearing, 0.1, 0.65)).carry

    assert carry(2, 400e3) > carry(5, 400e3) > carry(8, 400e3) > 0
    assert carry(5, 1100e3) > carry(5, 400e3) > carry(5, 200e3)
