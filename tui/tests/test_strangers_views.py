"""Whatever a host sends is refused in a sentence, or else can be drawn."""

import json
from contextlib import suppress
from copy import deepcopy
from dataclasses import replace
from functools import cache, reduce
from operator import getitem

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import structs
from wired import Guest

from jackhigh import JackhighError, Match, Player, Registry
from jackhigh.messages import render
from jackhigh_play.protocol.online import FromHost
from jackhigh_play.protocol.views import SeatView
from jackhigh_play.protocol.wire import Reader, Writer
from jackhigh_play.session import Session
from jackhigh_tui.app.drawing import views
from jackhigh_tui.app.drawing.lens import Lens
from jackhigh_tui.app.drawing.painter import Palette
from jackhigh_tui.app.drawing.picture import Picture
from jackhigh_tui.app.widgets import panels, swing_meter
from jackhigh_viewer3d.playing import Playing

pytestmark = pytest.mark.slow

SCENE, MOTION = ("board", "scene", "scene"), ("play", "motion")
NAME = "opening", "heading", "names", "a"


@cache
def sample():
    """A true view with every part that has a shape, as plain data. Its arrays are cut short."""
    registry = Registry()
    players = {side: [Player(side, "person", "club")] for side in "ab"}
    session = Session(Match(registry, registry.game("petanque", {"venue": "club"}), players, 1))
    guest = Guest(session, session.people)
    session.start()
    while len(session.match.state.balls) < 2:
        session.deliver()
    session.releasing.use("timed")
    play = [view.play for view in (guest.do("whole"), *guest.heard) if view.play][-1]
    data = json.loads(Writer().encode(structs.replace(guest.view, play=play)))
    slopes, stones = data["board"]["scene"]["ground"]
    del stones[3:], data["shot"]["preview"]["path"][3:]
    for name in ("height", "drag", "softness"):
        slopes[name] = [row[:3] for row in slopes[name][:3]]
    for name in ("times", "centres", "attitudes", "visible"):
        del data["play"]["motion"][name][3:]
    for trace in data["shot"]["earlier"]:
        del trace["ran"][3:], trace["expected"][3:]
    return data


def places(data, path=()):
    yield path
    if isinstance(data, dict | list):
        for key in data if isinstance(data, dict) else range(len(data))[:2]:
            yield from places(data[key], (*path, key))


def changed(*changes):
    data = deepcopy(sample())
    for path, value in changes:
        with suppress(LookupError, TypeError):
            reduce(getitem, path[:-1], data)[path[-1]] = value
    return json.dumps(data).encode()


def shown(view):
    """All that the terminal would write for it, and what the 3D window would."""
    picture, names, words = Picture.of(view.board), view.opening.heading.names, []
    pictures = [replace(picture, detailed=True)]
    if shot := view.shot:
        aids = {name: getattr(shot, name) for name in ("target", "preview", "scatter", "earlier")}
        pictures = [replace(pictures[0], **aids)]
        words += [swing_meter._bar(shot.swing, 78, 0.5).plain] if shot.swing else []
    if view.play and view.play.motion:
        pictures.append(picture.during(view.play.motion, 0.01))
    for each in pictures:
        near = views.near_lens(each, each.framing(), 60, 16)
        far = Lens.stretched(views.whole_length(each.scene), 40, 3)
        for canvas in (
            views.close_up(each, near, Palette()),
            views.overview(each, far, Palette(), near.frame),
            views.side_view(each, 20, 4, Palette()),
        ):
            words.append("".join(map(chr, canvas.cells()[:, 0].flat)))
    words += panels.flag(picture.scene), panels.brief_card(view.board.card, names, 60).plain
    window = Playing(print)
    window.hear(view, 0.0)
    return "".join([*words, str(window.score), render(view.prompt.lead, names)])


ODD = st.sampled_from(
    [
        *(None, True, 0, -1, 1e-30, 1e-4, 0.05, 1, 99, 999.0, -999.0, 1e300, 10**400),
        *("", "a", "nan", "\x1b[2J", "#zzzzzz", "x" * 20_000),
        *([], {}, [[]], [None], [0, 0], [[0, 0], [0, 0]], [[1], [1, 2]], [True] * 3, {"a": 0}),
    ]
)


def test_a_view_with_any_part_changed_is_refused_or_drawn():
    taken = []

    @settings(max_examples=300)
    @given(st.sampled_from(list(places(sample()))[1:]), ODD)
    def one_change(path, value):
        try:
            view = Reader(FromHost).decode(changed((path, value)))
        except JackhighError:
            return
        if isinstance(view, SeatView) and view.opening:
            taken.append(view)
            assert "\x1b" not in shown(view)

    one_change()
    assert len(taken) > 15


@given(st.binary(max_size=40), st.integers(0, 5000))
def test_a_line_with_any_bytes_in_it_raises_only_our_error(noise, place):
    line = changed()
    with suppress(JackhighError):
        assert Reader(FromHost).decode(line[:place] + noise + line[place + len(noise) :]).number


def nested(depth):
    """Its English is empty, and rendering it would take 30 to the power of its depth."""
    return {"template": "{x}" * 30, "values": {"x": nested(depth - 1)}} if depth else ""


@pytest.mark.parametrize(
    ("path", "value"),
    [
        (("board", "score"), {"a": 1}),
        (("board", "in_hand", "a"), 10**9),
        (("opening", "heading", "sides"), ["a", "a"]),
        (NAME, {"template": "{x}", "values": {"x": {"template": "A", "refers_to": "a"}}}),
        (("prompt", "lead"), nested(8)),
        (("prompt", "lead"), {"template": "{n:g}", "values": {"n": 10**400}}),
        ((*SCENE, "reach"), 0),
        ((*SCENE, "wind"), [1e9, 0]),
        ((*SCENE, "sky"), "[b]"),
        ((*SCENE, "bodies", 0, "id"), "\x1b]0;title\x07"),
        ((*SCENE, "lines", 0, "points"), [[0, 0, 0], [900, 900, 0]] * 500),
        (("board", "scene", "ground", 0, "height"), [[0.0]]),
        ((*MOTION, "times"), [0, None, 1]),
        ((*MOTION, "times"), [0, 1, 1e6]),
        ((*MOTION, "times"), [0, 1]),
        ((*MOTION, "centres", 1), [[0, 0]]),
        (("shot", "scatter", "axes"), [[0, 0], [0, 0]]),
        (("shot", "swing", "marks"), [0, -0.5]),
        (("wait",), 900),
    ],
)
def test_what_no_screen_could_draw_is_refused(path, value):
    assert shown(Reader(FromHost).decode(changed()))
    with pytest.raises(JackhighError, match="not understood"):
        Reader(FromHost).decode(changed((path, value)))


def test_a_control_character_is_spelt_out_even_where_it_is_drawn_on_the_ground():
    labels = {body["id"]: "\x1b[2J" for body in reduce(getitem, SCENE, sample())["bodies"]}
    line = changed(
        (("board", "tapes"), []), (("board", "labels"), labels), (NAME, {"template": "\x9bA"})
    )
    view = Reader(FromHost).decode(line)
    assert "\x1b" not in shown(view)
    assert view.opening.heading.names["a"] == r"\x9bA"
    assert "\x1b" in shown(Reader(FromHost, trusted=True).decode(line))
