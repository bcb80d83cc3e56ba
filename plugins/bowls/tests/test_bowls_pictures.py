"""The scene, the frames, the preview and the marker's remarks."""

import numpy as np
import pytest
from bowls_rink import REGISTRY, bowl, head, play
from scipy.spatial.transform import Rotation

from jackhigh import Choice


def draw(hand="forehand", **settings):
    game, state = head((2.0, 25.0), settings=settings)
    return game, state, game.aim(state, Choice("draw", (0.0, 29.0), {"hand": hand}))


@pytest.mark.parametrize(("hand", "side"), [("forehand", -1), ("backhand", 1)])
def test_a_bowl_rolls_without_slipping_with_its_marked_face_inwards(hand, side):
    game, state, delivery = draw(hand)
    motion = game.motion(state, delivery, 200)
    turned = Rotation.from_quat(motion.attitudes[:, -1])
    assert turned[0].apply([1, 0, 0])[0] * side > 0.9
    spins = (turned[1:] * turned[:-1].inv()).as_rotvec()
    rolled = np.cross(spins, [0, 0, 0.0625])
    np.testing.assert_allclose(rolled, np.diff(motion.centres[:, -1], axis=0), atol=1e-4)


@pytest.mark.parametrize(("bias", "low", "high"), [("precess", -0.01, 0.01), ("lean", 15, 30)])
def test_a_bowl_leans_as_its_law_says_and_rests_as_it_stopped(bias, low, high):
    game, state, delivery = draw(bias=bias)
    last = Rotation.from_quat(game.motion(state, delivery).attitudes[-1, -1])
    assert low < -np.degrees(np.arcsin(last.apply([1, 0, 0])[2])) < high
    resting = game.scene(play(game, state, "draw", (0.0, 29.0)).head).bodies[-1]
    assert (last * Rotation.from_quat(resting.attitude).inv()).magnitude() < 0.01


def test_a_dead_bowl_is_seen_to_drop_into_the_ditch_and_is_then_taken_off():
    game, state = head((2.0, 25.0))
    motion = game.motion(state, game.aim(state, Choice("yard-on", (0.0, 37.9))))
    assert motion.centres[-2, -1, 2] < 0
    assert motion.visible[-2:, -1].tolist() == [True, False]


def test_the_preview_tells_the_aim_point_from_the_widest_draw():
    game, state, delivery = draw()
    preview = game.preview(state, delivery)
    readings = dict(preview.readings)
    assert (readings["aim point"], readings["widest"]) == ("4.0 m right", "1.45 m at 63%")
    assert max(x for x, _, _ in preview.path) == pytest.approx(1.45, abs=0.005)
    assert preview.path[-1] == pytest.approx((0.0, 29.0, 0.0625), abs=1e-6)


@pytest.mark.parametrize("settings", [{}, {"length": 31, "width": 4.3, "format": "sets"}])
def test_the_scene_is_to_scale_and_no_camera_stands_in_a_solid(settings):
    for y in (26.0, settings.get("length", 38) + 0.1):
        game, state = head((2.0, y), bowl("a", 0.0, 25.0, toucher=True), settings=settings)
        scene = game.scene(state)
        assert {"bank", "hedge", "rink peg", "distance peg"} <= {box.name for box in scene.boxes}
        assert scene.high == (game.settings["width"] / 2, game.settings["length"] + 0.3)
        assert [(body.chalked, body.width) for body in scene.bodies] == [(False, 1), (True, 0.9)]
        for camera in scene.cameras:
            for box in scene.boxes:
                outside = np.maximum(
                    np.subtract(box.low, camera.eye), np.subtract(camera.eye, box.high)
                )
                assert outside.max() > 0.3


def test_the_marker_calls_jack_high_and_touchers():
    balls = bowl("a", 0.4, 28.03), bowl("b", -0.4, 28.2, toucher=True), bowl("a", 0.0, 27.0)
    game, state = head((0.0, 28.0), *balls)
    assert game.status(state).remarks == {"a1": "jack high", "b1": "toucher"}


def test_every_number_that_a_form_shows_has_a_range_a_step_and_a_unit():
    sport = REGISTRY.sport("bowls")
    controls = [control for shot in sport.shots for control in (*shot.controls, *shot.launch)]
    for setting in (*sport.settings, *sport.traits, *controls):
        if type(setting.default) in (int, float):
            assert -np.inf < setting.low <= setting.default <= setting.high < np.inf
            assert setting.unit
            assert 0 < setting.step < setting.high - setting.low
