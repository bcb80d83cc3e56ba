"""Every key, by the id under which `config.toml` can change it."""

from collections.abc import Iterable
from typing import NamedTuple

from textual.app import App
from textual.binding import Binding

from jackhigh.messages import msg, pmsg


class Key(NamedTuple):
    """An action's default keys, its label for the footer, and its line in the help."""

    keys: str
    label: str
    help: str


EVERYWHERE = {
    "help": Key("question_mark,f1", pmsg("key", "help"), msg("Open the help")),
    "back": Key("escape", pmsg("key", "back"), msg("Go back; a game is always saved")),
    "palette": Key("colon", "", msg("Open the command palette, as ^p does")),
}
RINK = {
    "left": Key("left", "", msg("Shorter, or a step back in a replay")),
    "right": Key("right", "", msg("Longer, or a step on in a replay")),
    "up": Key("up", "", msg("To the player's left, or an end back in a replay")),
    "down": Key("down", "", msg("To the player's right, or an end on in a replay")),
    "fine_left": Key("shift+left", "", msg("A little shorter")),
    "fine_right": Key("shift+right", "", msg("A little longer")),
    "fine_up": Key("shift+up", "", msg("A little to the left")),
    "fine_down": Key("shift+down", "", msg("A little to the right")),
    "go": Key(
        "space,enter",
        pmsg("key", "go"),
        msg("Swing and time a delivery, skip or go on; play a replay; move a ball"),
    ),
    "type": Key("t", msg("type values"), msg("Type exact values, in the editor or a replay")),
    "zoom_in": Key("plus,equals_sign", msg("zoom in"), msg("Zoom in")),
    "zoom_out": Key("minus", msg("zoom out"), msg("Zoom out")),
    "viewer": Key("v", msg("3D"), msg("Open the 3D window")),
    "why": Key("w", msg("which rule?"), msg("Read the rules behind the last verdicts")),
    "card": Key("c", msg("scorecard"), msg("Show the scorecard")),
    "edit": Key("e", msg("edit the head"), msg("Open this head in the position editor")),
    "play_on": Key(
        "p", msg("play from here"), msg("Play on from a replay or the editor; pause computers")
    ),
    "review": Key(
        "r", pmsg("key", "review"), msg("Review the game; in a game, see the last shot again")
    ),
}
GAME = {
    "control": Key("tab", pmsg("key", "menu"), msg("Open the menu of shots, and of all else")),
    "shot": Key("s", pmsg("key", "shot"), msg("Choose the next kind of shot")),
    "more": Key("x", pmsg("key", "hand"), msg("Change hands")),
    "details": Key("d", msg("details"), msg("Show or hide the figures and the laws' numbers")),
    "hint": Key("h", msg("coach"), msg("Ask the coach; again for the heat map")),
    "idea": Key("n", msg("next idea"), msg("Aim at the next usual target, in practice")),
    "undo": Key("u", msg("undo"), msg("Take back your last shot, in practice")),
}
EDITOR = {
    "place_a": Key("a", msg("place ●"), msg("Place a ball of side A")),
    "place_b": Key("b", msg("place ▲"), msg("Place a ball of side B")),
    "place_jack": Key("j", msg("jack here"), msg("Move the jack here")),
    "place_origin": Key("m", msg("stand here"), msg("Play from here, as the mat or circle")),
    "remove": Key("x,delete,backspace", msg("remove"), msg("Remove the ball under the cursor")),
    "select": Key("n", msg("next ball"), msg("Jump to the next ball")),
    "score": Key(
        "s", pmsg("key", "score"), msg("Set the score, the balls in hand, the turn and the end")
    ),
    "save": Key("k,ctrl+s", pmsg("key", "save"), msg("Save the position")),
    "open": Key("o,ctrl+o", pmsg("key", "open"), msg("Open a position file")),
}
REVIEW = {
    "habit": Key("h", msg("habit"), msg("Show the habit that cost each side most")),
    "train": Key(
        "d", pmsg("key", "train"), msg("Go to the drill or the puzzles for your weakest part")
    ),
    "map": Key("m", pmsg("key", "ground"), msg("Show or hide the map of the true ground")),
}
REPLAY = {"best_moment": Key("b", msg("best moments"), msg("Go to the next best moment"))}
SECTIONS = {
    msg("Everywhere"): EVERYWHERE,
    msg("On the rink"): RINK,
    msg("In a game"): GAME,
    msg("In a replay"): REPLAY,
    msg("In the editor"): EDITOR,
    msg("In a review"): REVIEW,
}
KEYS = EVERYWHERE | RINK | GAME | REPLAY | EDITOR | REVIEW
RETIRED = (
    *("fine", "look", "pan_left", "pan_right", "pan_up", "pan_down", "recentre", "animation"),
    *("less", "manual", "allow", "allow_nothing", "traces", "fill", "skip_trials", "leave_it"),
    *("calls", "my_turn", "weigh", "lesson", "mistake", "full_length", "withdraw", "close_level"),
)
"""Ids that a `config.toml` from an earlier release may name. They are passed over."""
TOGETHER = tuple(EVERYWHERE | RINK | own for own in (GAME, REPLAY, EDITOR, REVIEW))
"""Actions that share a screen, and so cannot share a key."""

ARROWS = {"left": (0, -1), "up": (-1, 0), "down": (1, 0), "right": (0, 1)}
"""The way each arrow goes on the ground, as x and y."""
FINE = 0.1
MENU = Binding("tab", "app.menu", pmsg("key", "menu"))
"""Lists what a page's other keys do, so that none of them is needed."""


def bind(
    id: str,
    action: str = "",
    label: str = "",
    *,
    show: bool = False,
    group: Binding.Group | None = None,
) -> Binding:
    key = KEYS[id]
    label = label or key.label or key.help
    return Binding(key.keys, action or id, label, show, id=id, group=group)


def arrows(label: str) -> list[Binding]:
    """Coarse and fine steps, for whatever has `action_nudge(x, y, fine)`."""
    group = Binding.Group(label, compact=True)
    return [
        *(bind(id, f"nudge{way}", show=True, group=group) for id, way in ARROWS.items()),
        *(bind(f"fine_{id}", f"nudge({x}, {y}, True)") for id, (x, y) in ARROWS.items()),
    ]


def display(app: App[None], keys: Iterable[str]) -> list[str]:
    """Each of some keys as the footer writes it."""
    return [app.get_key_display(Binding(key, "")) for key in keys]
