"""The picture itself: scale, place and shape, in any colours."""

import math
import re
from dataclasses import replace

import numpy as np
import pytest
from rich.color import Color, ColorSystem
from samples import HEADS
from textual.color import Color as TextualColor

from jackhigh import position
from jackhigh.messages import use_units
from jackhigh.scene import Body, GroundMap, Line, Marker, Preview, Scene
from jackhigh_play.protocol.views import Oval, Trace
from jackhigh_play.session.forecast import holding_half
from jackhigh_play.showing.boards import board_of
from jackhigh_tui.app.drawing import views
from jackhigh_tui.app.drawing.blocks import SHAPES
from jackhigh_tui.app.drawing.canvas import Canvas, strip
from jackhigh_tui.app.drawing.lens import Frame, Lens
from jackhigh_tui.app.drawing.painter import NIGHT, Painter, Palette
from jackhigh_tui.app.drawing.picture import Picture

BARE = Scene(low=(-2, 0), high=(2, 20), origin=(0, 1), focus=(0, 10), reach=1.0)
LENS = Lens.true(Frame(0.0, 10.0, 0.25, 0.25), 80, 25)


def ball(side, x, y, radius=0.06):
    return Body(f"{side}1", side, (x, y, radius), radius, "#ffffff")


def text(canvas):
    return [strip(row).text for row in canvas.cells()]


def close_up(*bodies, lens=LENS, **more):
    return views.close_up(Picture(replace(BARE, bodies=bodies), **more), lens, Palette())


def lens_of(scale):
    """With so many pixels to the metre."""
    return Lens(0.0, 10.0, scale, scale, 80, 28)


def shape(canvas):
    """Which eighths of the cells a terminal would show as not bare. Text counts as its paper."""
    masks = SHAPES | {"▀": ~SHAPES["▄"]}
    cells = [
        [
            np.where(masks.get(chr(code), np.zeros(64, bool)), ink, paper).reshape(8, 8) != NIGHT
            for code, ink, paper in row.T
        ]
        for row in canvas.cells()
    ]
    return np.block(cells)


def spots(canvas):
    """The middles of those eighths, in pixels."""
    rows, columns = np.nonzero(shape(canvas))
    return np.column_stack([(columns + 0.5) / 8, (rows + 0.5) / 4])


def where(canvas, glyph):
    return [(row.index(glyph), n) for n, row in enumerate(text(canvas)) if glyph in row]


@pytest.fixture(params=HEADS)
def head(request, registry):
    picture = Picture.of(board_of(*position(HEADS[request.param], registry)))
    return replace(picture, target=picture.scene.focus)


def framed(picture, columns=80, rows=14):
    lens = views.near_lens(picture, picture.framing(), columns, rows)
    return views.close_up(picture, lens, Palette())


@pytest.mark.parametrize("radius", [0.03, 0.045, 0.1])
def test_a_ball_is_round_and_in_its_place(radius):
    drawn = spots(close_up(ball("a", 0.013, 10.207, radius), lens=lens_of(100)))
    # Further up the rink is to the right, and the player's right is down.
    assert drawn.mean(axis=0) == pytest.approx((60.7, 15.3), abs=0.1)
    assert len(drawn) / 32 == pytest.approx(np.pi * (100 * radius) ** 2, rel=0.05)
    assert np.hypot(*(drawn - (60.7, 15.3)).T).max() < 100 * radius + 0.5


@pytest.mark.parametrize(("scale", "width"), [(16, 3.84), (22, 5.28), (40, 5.8), (80, 9.6)])
def test_a_ball_is_enlarged_but_never_beyond_where_another_would_touch_it(scale, width):
    drawn = spots(close_up(ball("a", 0.01, 10.01), lens=lens_of(scale)))
    assert 2 * np.sqrt(len(drawn) / 32 / np.pi) == pytest.approx(width, abs=0.25)
    assert width <= round(4 * 0.06 * scale, 2)


def test_balls_that_touch_stay_apart_enough_to_be_two_and_are_of_one_size():
    bodies = ball("a", 0.0, 10.0), ball("b", 0.0, 10.12), ball("a", 0.0, 11.0)
    painter = Painter(lens_of(25), Palette())
    painter.enlarge(replace(BARE, bodies=bodies))
    assert [painter.radius(body) for body in bodies] == pytest.approx([1.95] * 3)


@pytest.mark.parametrize("reach", [0.25, 10.0])
def test_sides_differ_in_shape_near_and_far_even_in_one_cell(reach):
    lens = Lens.true(Frame(0.0, 10.0, reach, reach), 80, 25)
    drawn = "".join(text(close_up(ball("a", 0.1, 10.01), ball("b", 0.1, 10.14), lens=lens)))
    assert (drawn.count("●"), drawn.count("▲")) == (1, 1)


def test_a_ball_out_of_view_is_marked_at_the_edge():
    assert any(row.endswith("▲") for row in text(close_up(ball("b", 0.0, 15.0))))


@pytest.mark.parametrize(("size", "least"), [((80, 14), 4.5), ((120, 26), 8.0)])
def test_a_head_fills_the_close_up_with_large_balls(head, size, least):
    painter = Painter(Lens.true(head.framing(), *size), Palette())
    painter.enlarge(head.scene)
    assert all(2 * painter.radius(body) > least for body in head.scene.bodies if body.side)
    assert all(painter.canvas.holds(painter.lens.spot(tape.end)) for tape in head.tapes)


def test_words_and_figures_wait_for_the_details_or_a_close_measure(head):
    head = replace(head, preview=Preview((), (Marker("aim", (*head.target, 0), 0, "shoulder"),)))
    assert not any(character.isalnum() for character in "".join(text(framed(head))))
    detailed = "".join(text(framed(replace(head, detailed=True), 120, 26)))
    assert "├─" in detailed
    measure = replace(head, measured=(head.scene.focus, *(tape.end for tape in head.tapes)))
    for tape in head.tapes:
        assert tape.text in detailed
        assert tape.text in "".join(text(framed(measure, 120, 26)))


def test_the_rings_and_the_scale_are_round_in_the_readers_units():
    jack = replace(ball(None, 0.0, 10.0, 0.03), id="jack")
    try:
        use_units("imperial")
        drawn = " ".join(text(close_up(jack, lens=lens_of(20), detailed=True)))
    finally:
        use_units("metric")
    assert re.findall(r"\d[\d.]* \w+", drawn) == ["2 ft", "1 ft", "2 ft"]


def test_each_ball_that_counts_has_a_star_that_is_nearest_to_it(head):
    assert "".join(text(framed(head))).count("★") == len(head.counting) > 0
    rng, lens = np.random.default_rng(0), lens_of(30)
    for turn in rng.uniform(0, 2 * np.pi, 20):
        mine, theirs = ball("a", 0, 10), ball("b", 0.13 * np.sin(turn), 10 + 0.13 * np.cos(turn))
        [(column, row)] = where(close_up(mine, theirs, lens=lens, counting=("a1",)), "★")
        star = lens.point((column + 0.5, 2 * row + 1))
        assert math.dist(star, mine.at[:2]) < math.dist(star, theirs.at[:2])


@pytest.mark.parametrize("scale", [5, 25, 150])
def test_the_marker_on_a_ball_is_seen_all_round_it_and_hides_nothing(scale):
    canvas = close_up(ball("b", 0.001, 10.001), lens=lens_of(scale), target=(0.001, 10.001))
    assert where(canvas, "▲")
    (column, above), (_, below) = where(canvas, "┃")
    assert column == 40
    assert above < 7 < below
    assert re.search("━━.+━━", text(canvas)[7])


@pytest.mark.parametrize("step", [(0.02, 0), (-0.02, 0), (0, 0.05), (0, -0.05)])
def test_the_view_seldom_moves_as_the_marker_does_and_keeps_the_jack(head, step):
    def seen(frame):
        return Lens.true(frame, 80, 14).frame

    def shows(frame, point):
        return abs(point[0] - frame.x) < frame.across and abs(point[1] - frame.y) < frame.along

    frames = [seen(head.framing())]
    for count in (*range(1, 31), *range(29, -1, -1)):
        moved = replace(
            head, target=tuple(head.target + np.multiply(step, count * head.scene.reach))
        )
        frames.append(
            seen(frame) if (frame := moved.reframing(frames[-1])) != frames[-1] else frame
        )
        assert shows(frames[-1], moved.target)
        assert shows(frames[-1], head.scene.focus)
    assert 1 < len(set(frames)) <= 5


def test_the_last_run_is_drawn_beside_the_expected_one():
    ran, expected = (np.array([[0.0, 8.0], end]) for end in ([0.2, 10.5], [-0.2, 10.0]))
    canvas = close_up(lens=lens_of(25), earlier=(Trace("b", ran, expected, 0.4, 0.5, 0),))
    assert (where(canvas, "△"), where(canvas, "×")) == ([(52, 9)], [(40, 4)])


def test_among_256_colours_the_ground_is_even_and_a_ball_keeps_its_hue(head):
    lens = Lens.true(head.framing(), 80, 14)
    balls = tuple(body for body in head.scene.bodies if body.side)
    picture = Picture(replace(head.scene, bodies=balls))
    papers = views.close_up(picture, lens, Palette(subtle=False)).cells()[:, 2]
    shown = {Color.parse(f"#{p:06x}").downgrade(ColorSystem.EIGHT_BIT) for p in papers.flat}
    assert len(shown) <= 5  # The ground, and two shades for each side.


@pytest.mark.parametrize("sport", HEADS)
def test_balls_stand_out_in_256_colours_and_in_none(registry, sport):
    game, state = position(HEADS[sport], registry)
    for area in game.scene(state).areas:
        for side in "ab":
            coloured, stark = (
                [f"#{colour:06x}" for colour in (palette.side(side), palette.ground(area.colour))]
                for palette in (Palette(), Palette(colourless=True))
            )
            ink, paper = (Color.parse(c).downgrade(ColorSystem.EIGHT_BIT) for c in coloured)
            assert np.abs(np.subtract(ink.get_truecolor(), paper.get_truecolor())).max() > 100
            ink, paper = (TextualColor.parse(colour).monochrome for colour in stark)
            assert ink.brightness - paper.brightness > 0.5


def test_the_oval_holds_half_despite_strays():
    rng = np.random.default_rng(0)
    points = np.vstack([rng.normal(size=(400, 2)) @ [[0.1, 0.05], [0.0, 1.0]], [[40, 40]] * 20])
    oval = holding_half(points)
    inside = (((points - oval.centre) @ np.linalg.inv(oval.axes)) ** 2).sum(axis=1) < 1
    assert inside.mean() == pytest.approx(0.5, abs=0.01)
    assert np.abs(oval.axes).max(axis=0) == pytest.approx((0.12, 1.2), rel=0.25)


def test_like_cells_are_sent_as_one_run():
    canvas = Canvas(40, 1, NIGHT)
    canvas.line(np.array([[0.0, 1.0], [30.0, 1.0]]), 0xFFFFFF, spacing=3)
    assert len(list(strip(canvas.cells()[0]))) == 1


def test_the_oval_has_a_soft_edge_and_its_true_area():
    oval = Oval(np.array([0.0, 10.0]), np.array([[0.1, 0.0], [0.0, 0.3]]))
    red = views.close_up(Picture(BARE, scatter=oval), LENS, Palette()).pixels >> 16
    cover = (red - red.min()) / np.ptp(red)
    assert len(np.unique(cover)) > 3
    assert cover.sum() == pytest.approx(np.pi * 10 * 30, rel=0.02)


def test_dents_show_in_the_close_up_but_not_on_the_strip():
    dented = Picture(replace(BARE, markers=(Marker("dent", (0.0, 10.0)),)))
    near, near_bare = (views.close_up(p, LENS, Palette()) for p in (dented, Picture(BARE)))
    far, far_bare = (
        views.overview(p, LENS, Palette(), LENS.frame) for p in (dented, Picture(BARE))
    )
    assert (near.pixels != near_bare.pixels).sum() == 1
    assert (far.pixels == far_bare.pixels).all()


def test_a_broad_line_shows_on_the_strip_but_a_string_does_not():
    lens = Lens.stretched(views.whole_length(BARE), 80, 4)

    def pixels(*widths):
        lines = tuple(Line("across", ((-2, 5, 0), (2, 5, 0)), "#ffffff", w) for w in widths)
        picture = Picture(replace(BARE, lines=lines))
        return views.overview(picture, lens, Palette(), LENS.frame).pixels.tolist()

    assert pixels(0.04) != pixels(0.01) == pixels()


def test_a_map_is_lighter_where_higher_and_its_arrows_point_downhill():
    height = np.linspace(0.01, 0.0, 9)[:, None] * np.ones(41)
    drag = np.where(np.arange(41) > 25, 1.2, 1.0) * np.ones_like(height)
    ground = GroundMap(BARE.low, BARE.high, height, drag, np.ones_like(height))
    lens = Lens.true(Frame(0.0, 10.0, 2.0, 8.0), 80, 10)
    canvas = views.close_up(Picture(BARE, ground=ground), lens, Palette())
    assert canvas.pixels[1, 10] > canvas.pixels[10, 10] > canvas.pixels[18, 10]
    assert canvas.pixels[10, 70] & 0xFF > canvas.pixels[10, 10] & 0xFF
    assert set("".join(text(canvas))) & set("→↘↓↙←↖↑↗") == {"↓"}
