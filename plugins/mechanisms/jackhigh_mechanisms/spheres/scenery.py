"""A court on a lawn, as a neutral scene."""

from collections.abc import Iterator

from jackhigh import State
from jackhigh.scene import Area, Body, Box, Line, Scene
from jackhigh_mechanisms.spheres.court import Court

JACK, LAWN, PATH, CLAY = "#fdfaf0", "#4f7d3b", "#b8ae9c", "#c9a776"
TIMBER, PAINT, HEDGE = "#7a5230", "#f5f1e6", "#2c5229"
THICKNESS, PATH_WIDTH = 0.08, 1.5
REACH = 1.2


def scene(court: Court, state: State, bodies: tuple[Body, ...]) -> Scene:
    half, far, path = court.width / 2, court.length, PATH_WIDTH
    corners = (-half, 0.0), (half, 0.0), (half, far), (-half, far), (-half, 0.0)
    edge = Line("edge", tuple((x, y, 0.0) for x, y in corners), PAINT, 0.02)
    hedge = Box("hedge", (-half - 10, far + 4, 0.0), (half + 10, far + 5, 1.8), HEDGE, "leaves")
    return Scene(
        low=(-half, 0.0),
        high=(half, far),
        origin=state.origin,
        focus=state.jack.at if state.jack else (0.0, 0.7 * far),
        reach=REACH,
        areas=(
            Area("lawn", (-half - 30, -20.0), (half + 30, far + 20), LAWN, 0.0, "stripes", 2.0),
            Area("path", (-half - path, -path), (half + path, far + path), PATH, 0, "gravel", 0.02),
            Area("court", (-half, 0.0), (half, far), CLAY, 0.0, "gravel", 0.004),
        ),
        boxes=(*_boards(court), hedge),
        lines=() if court.side_boards and court.end_boards else (edge,),
        bodies=bodies,
    )


def _boards(court: Court) -> Iterator[Box]:
    half, far, top, thick = court.width / 2, court.length, court.board_height, THICKNESS
    for x in (-half - thick, half) if court.side_boards else ():
        yield Box("board", (x, -thick, 0.0), (x + thick, far + thick, top), TIMBER, "planks")
    for y in (-thick, far) if court.end_boards else ():
        yield Box("board", (-half, y, 0.0), (half, y + thick, top), TIMBER, "planks")
