"""What a command will do to a view, where a client can tell without waiting for the answer."""

from msgspec import structs

from jackhigh_play.protocol.commands import Command
from jackhigh_play.protocol.views import SeatView

MOVES = ("nudge", "point")
MARGIN = 0.5
"""How far beyond the surface a marker can go."""


def foreseen(view: SeatView, command: Command, began: float) -> SeatView:
    """The same view if that cannot be told. `began` is the clock at a swing's first press."""
    name, values, shot = command.name, command.values, view.shot
    if shot is None or command.turn != view.turn or name not in view.commands:
        return view
    if name in MOVES and len(values) == 2 and shot.target and shot.step and not view.coach:
        (x, y), scene = values, view.board.scene.scene
        if name == "nudge":
            x, y = shot.target[0] + x * shot.step[0], shot.target[1] + y * shot.step[1]
        x = min(max(x, scene.low[0] - MARGIN), scene.high[0] + MARGIN)
        y = min(max(y, scene.low[1] - MARGIN), scene.high[1] + MARGIN)
        return structs.replace(view, shot=structs.replace(shot, target=(x, y)))
    if name == "let_go":
        return structs.replace(view, stage="playing", commands={})
    if name != "swing" or len(values) != 1:
        return view
    if view.swing:
        view = structs.replace(
            view, swing=(swing := view.swing.pressed(values[0] - began - view.lag))
        )
        return structs.replace(view, stage="playing", commands={}) if swing.finished else view
    if shot.swing:
        commands = {"swing": "", "let_go": ""}
        return structs.replace(view, stage="swinging", swing=shot.swing, commands=commands, menu=())
    return view


def merged(view: SeatView, first: Command | None, second: Command) -> Command | None:
    """One move of the marker that does what two would, if there is one."""
    shot = view.shot
    if len(second.values) != 2 or (first and first.turn != second.turn):
        return None
    if second.name == "point":
        return second
    if second.name != "nudge" or not (shot and shot.step) or view.coach:
        return None
    if first is None:
        return second
    (x, y), (across, along) = first.values, second.values
    side, stride = shot.step if first.name == "point" else (1.0, 1.0)
    return structs.replace(first, values=(x + across * side, y + along * stride))
