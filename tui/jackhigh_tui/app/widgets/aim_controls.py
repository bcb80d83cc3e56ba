"""The keys of a person's turn, and how that turn is drawn."""

from dataclasses import replace

from textual import getters
from textual.binding import Binding
from textual.content import Content
from textual.widgets import Static

from jackhigh.messages import msg
from jackhigh.scene import Preview
from jackhigh_play.protocol.client import Client
from jackhigh_play.protocol.views import SeatView, ShotInHand
from jackhigh_tui.app.keys import FINE, arrows, bind
from jackhigh_tui.app.services import Services
from jackhigh_tui.app.widgets.coach_panel import CoachPanel, hinted
from jackhigh_tui.app.widgets.play_area import PlayArea
from jackhigh_tui.app.wording import MUTED, lines, said

MOST_HINTS = 7
"""The coach's five, the player's own, and a selected one that the settled ranking dropped."""
AIM_KEYS = [
    *arrows(msg("aim")),
    bind("more", "ask('hand')", show=True),
    *(bind(id, f"ask({id!r})") for id in ("shot", "hint", "idea")),
    *(Binding(str(n + 1), f"adopt_at({n})", show=False) for n in range(MOST_HINTS)),
]


class ShotFigures(Static):
    """The launch and the odds of the shot in hand, among the details."""

    _figures: tuple[tuple[str, str], ...] = ()

    def show(self, shot: ShotInHand | None) -> None:
        figures = shot.figures if shot else ()
        self.set_class(not figures, "-empty")
        self.border_title = said(msg("your shot"))
        self.refresh(layout=len(figures) != len(self._figures))
        self._figures = figures

    def render(self) -> Content:
        rows = ((said(label), said(value)) for label, value in self._figures)
        width = self.size.width - 1
        return lines(*(Content.assemble((a, MUTED), " ", b.rjust(width - len(a))) for a, b in rows))


class AimControls(Static):
    """It takes no room. It draws on `area`, which has `ShotFigures` and a `CoachPanel`."""

    DEFAULT_CSS = "AimControls { display: none; }"
    app = getters.app(Services)

    def __init__(self, client: Client, area: PlayArea) -> None:
        super().__init__()
        self._client, self._area = client, area

    def show(self, view: SeatView) -> None:
        """Bring the rink and the panels up to date with the turn."""
        area, shot, coach = self._area, view.shot, view.coach
        coach_panel = area.query_one(CoachPanel)
        coach_panel.display = coach is not None
        self.screen.set_class(coach is not None, "-coached")
        area.query_one(ShotFigures).show(None if coach else shot)
        area.show_note(view.note)
        if coach and area.still:
            coach_panel.show(coach, detailed=area.detailed)
            area.draw(hinted(area.still, coach))
        elif shot and area.still:
            own = shot.own_trace
            aimed = replace(
                area.still,
                scene=(shot.placed or view.board.scene).scene,
                trace=own if own is not None else () if shot.earlier else area.still.trace,
                earlier=shot.earlier,
                target=shot.target,
                preview=shot.preview,
                scatter=shot.scatter,
            )
            area.draw(aimed)
        elif (theirs := view.theirs) and area.still:
            aimed = replace(area.still, target=theirs.target, preview=Preview(theirs.path))
            area.draw(replace(aimed, aimer=view.prompt.side, trace=()))
        elif view.company and view.stage == "finished" and area.still:
            area.draw(area.still)  # A game may be resigned with a marker on the ground.

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return (parameters[0] if action == "ask" else action) in self._client.view.commands

    def action_ask(self, command: str) -> None:
        self._client.ask(command)

    def action_nudge(self, across: int, along: int, fine: bool = False) -> None:
        size = FINE if fine else 1
        self._client.ask("nudge", across * size, along * size)

    def action_adopt_at(self, place: int) -> None:
        self._client.ask("adopt_at", place)
