"""Every key, by the id under which `config.toml` can change it."""

from collections.abc import Iterable
from typing import NamedTuple

from textual.app import App
from textual.binding import Binding


class Key(NamedTuple):
    """A key of `config.toml` may not clash with another action's `keys`. It may with `added`,
    which then gives way, so a new default goes there and older config files still open.
    """

    keys: str
    label: str
    help: str
    added: str = ""

    @property
    def defaults(self) -> list[str]:
        return [key for key in f"{self.added},{self.keys}".split(",") if key]


EVERYWHERE = {
    "help": Key("question_mark,f1", "help", "Open the help"),
    "back": Key("escape", "back", "Go back; a game is always saved"),
    "palette": Key("", "", "Open the command palette, as ^p does", added="colon"),
}
RINK = {
    "left": Key("left", "", "Shorter, or a step back in a replay"),
    "right": Key("right", "", "Longer, or a step on in a replay"),
    "up": Key("up", "", "To the player's left, or an end back in a replay"),
    "down": Key("down", "", "To the player's right, or an end on in a replay"),
    "fine": Key("", "fine steps", "Switch the arrows to fine steps, or back", added="i"),
    "fine_left": Key("shift+left", "", "A little shorter"),
    "fine_right": Key("shift+right", "", "A little longer"),
    "fine_up": Key("shift+up", "", "A little to the left"),
    "fine_down": Key("shift+down", "", "A little to the right"),
    "go": Key(
        "space,enter", "go", "Swing and time a delivery, skip or go on; play a replay; move a ball"
    ),
    "type": Key("t", "type values", "Type exact values"),
    "zoom_in": Key("plus,equals_sign", "zoom in", "Zoom in"),
    "zoom_out": Key("minus", "zoom out", "Zoom out"),
    "look": Key("", "pan", "Switch the arrows to panning the close-up, or back", added="l"),
    "pan_left": Key("ctrl+left,alt+left", "", "Pan left"),
    "pan_right": Key("ctrl+right,alt+right", "", "Pan right"),
    "pan_up": Key("ctrl+up,alt+up", "", "Pan up"),
    "pan_down": Key("ctrl+down,alt+down", "", "Pan down"),
    "recentre": Key("0", "recentre", "Let the close-up follow play again"),
    "viewer": Key("v", "3D", "Open the 3D window"),
    "why": Key("w", "which rule?", "Read the rules behind the last verdicts"),
    "card": Key("c", "scorecard", "Show the scorecard"),
    "animation": Key("f", "animation", "Change the animation speed"),
    "edit": Key("e", "edit the head", "Open this head in the position editor"),
    "play_on": Key("p", "play from here", "Play on from a replay or the editor; pause a game"),
    "review": Key("r", "review", "Review the game; on your turn, show the best reply"),
}
GAME = {
    "shot": Key("s", "shot", "Choose the next kind of shot"),
    "idea": Key("n", "next idea", "Aim at the next usual target"),
    "more": Key("x", "", "Change the marked control"),
    "less": Key("z", "", "Change the marked control the other way"),
    "control": Key("tab", "", "Mark the next control"),
    "manual": Key("m", "manual", "Switch between assisted and manual delivery"),
    "allow": Key("", "allowance", "Switch the arrows to the allowance, or back", added="a"),
    "allow_nothing": Key("", "no allowance", "Clear this hand's allowance", added="o"),
    "traces": Key("", "traces", "Show three traces on this hand, one, or none", added="b"),
    "fill": Key("", "fill a hole", "Point at a hole to fill, where the rules allow", added="d"),
    "skip_trials": Key("", "skip trials", "Skip the trial ends", added="k"),
    "leave_it": Key("", "leave it", "Leave this shot to your team-mate", added="y"),
    "calls": Key("", "calls", "Stop calling your team-mates' shots, or start again", added="q"),
    "my_turn": Key("", "my turn", "Jump to your next turn, or the end's result", added="j"),
    "hint": Key("h", "hint", "Ask the coach; again for the heat map"),
    "weigh": Key("", "weigh mine", "Have the coach weigh your own shot", added="slash"),
    "lesson": Key("g", "next tip", "Show the next tip of the guided end"),
    "undo": Key("u", "undo", "Take back your last shot, in practice"),
}
EDITOR = {
    "place_a": Key("a", "place ●", "Place a ball of side A"),
    "place_b": Key("b", "place ▲", "Place a ball of side B"),
    "place_jack": Key("j", "jack here", "Move the jack here"),
    "place_origin": Key("m", "stand here", "Play from here, as the mat or circle"),
    "remove": Key("x,delete,backspace", "remove", "Remove the ball under the cursor"),
    "select": Key("tab", "", "Jump to the next ball"),
    "score": Key("s", "score", "Set the score, the balls in hand, the turn and the end"),
    "save": Key("ctrl+s", "save", "Save the position", added="k"),
    "open": Key("ctrl+o", "open", "Open a position file", added="o"),
}
REVIEW = {
    "mistake": Key("", "mistake", "Go to the next mistake; after the last, the habit", added="n"),
    "habit": Key("", "habit", "Show the habit that cost each side most", added="h"),
    "train": Key("", "train", "Go to the drill or the puzzles for your weakest part", added="d"),
    "map": Key("", "ground", "Show or hide the map of the true ground", added="m"),
}
MENU = {"full_length": Key("", "full length", "Play the full-length game", added="f")}
TOUR = {"withdraw": Key("", "withdraw", "Withdraw from the event", added="w")}
AFTER = {
    "close_level": Key("", "close game", "Play the level that would have made it close", added="n"),
    "best_moment": Key("", "best moment", "Go to the next best moment", added="b"),
}
SECTIONS = {
    "Everywhere": EVERYWHERE,
    "In the menu": MENU,
    "On the rink": RINK,
    "In a game": GAME,
    "In a result or a replay": AFTER,
    "In the editor": EDITOR,
    "In a review": REVIEW,
    "On the tour": TOUR,
}
KEYS = EVERYWHERE | MENU | RINK | GAME | AFTER | EDITOR | REVIEW | TOUR
TOGETHER = (
    EVERYWHERE | MENU,
    EVERYWHERE | {id: RINK[id] for id in ("left", "right", "go")} | TOUR,
    *(EVERYWHERE | RINK | own for own in (GAME, AFTER, EDITOR, REVIEW)),
)
"""Actions that share a screen, and so cannot share a key."""

ARROWS = {"left": (0, -1), "up": (-1, 0), "down": (1, 0), "right": (0, 1)}
"""The way each arrow goes on the ground, as x and y."""
FINE = 0.1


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
    keys = ",".join(key.defaults)
    return Binding(keys, action or id, label, show, tooltip=key.help, id=id, group=group)


def arrows(label: str) -> list[Binding]:
    """Coarse and fine steps, for whatever has `action_nudge(x, y, fine)` and `action_fine`."""
    group = Binding.Group(label, compact=True)
    return [
        *(bind(id, f"nudge{way}", show=True, group=group) for id, way in ARROWS.items()),
        *(bind(f"fine_{id}", f"nudge({x}, {y}, True)") for id, (x, y) in ARROWS.items()),
        bind("fine"),
    ]


def display(app: App[None], keys: Iterable[str]) -> list[str]:
    """Each of some keys as the footer writes it."""
    return [app.get_key_display(Binding(key, "")) for key in keys]
