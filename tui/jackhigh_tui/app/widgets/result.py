"""The end of a game."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from textual import getters
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.content import Content
from textual.widgets import Button, Digits, Static

from jackhigh import Match, Player, Side, label
from jackhigh.messages import YOU, joined, msg, pmsg
from jackhigh.records.lines import Header
from jackhigh.scene import SIDE_COLOURS
from jackhigh_play.career import ledger
from jackhigh_play.setup import rematch
from jackhigh_play.showing.boards import resignation
from jackhigh_play.showing.highlights import Highlight, best_moments
from jackhigh_tui.app.keys import bind
from jackhigh_tui.app.services import Services
from jackhigh_tui.app.widgets.career_news import rating_news, tour_news
from jackhigh_tui.app.widgets.dialogs import DIALOG_WIDTH, Dialog
from jackhigh_tui.app.widgets.panels import brief_card
from jackhigh_tui.app.wording import (
    KEY,
    MUTED,
    badge,
    lines,
    name_of,
    ruling,
    said,
    sentence,
    short_name,
    styled,
)

REVISITS = {"review": pmsg("verb", "Review"), "replay": pmsg("verb", "Replay")}
WISHES = {"again": msg("Play again"), **REVISITS, "leave": msg("Leave")}
TOUR_WISHES = {"leave": msg("Go on"), **REVISITS}
RELEASES = {
    "timed": msg("timed release"),
    "automatic": msg("automatic release"),
    "exact": msg("exact release"),
}
AROUND_CARD = 18
"""The rows that the rest of the dialog takes."""


class ResultDialog(Dialog[str]):
    """Dismissed with a key of `WISHES`, "moments" or "closer".

    `best` is the score that a solo game had to beat. With the `header` of its record, it says
    what the game did to the rating and the tour.
    """

    app = getters.app(Services)
    AUTO_FOCUS = "Button"
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("review", "dismiss('review')"),
        bind("close_level"),
        bind("best_moment"),
        ("left", "app.focus_previous"),
        ("right", "app.focus_next"),
    ]

    def __init__(
        self,
        match: Match,
        names: Mapping[Side, str],
        best: int | None,
        header: Header | None = None,
    ) -> None:
        super().__init__(match.game.sport.title, msg("esc shows the last head"))
        self._match, self._names, self._best = match, names, best
        self._side = rematch.rival_side(match)
        self._rating = self._tour = None
        if header and self._side:
            games, _ = ledger.current()
            self._rating, self._tour = rating_news(match, games, header), tour_news(match, games)
        if self._tour:
            self._side = None  # The draw says who is next.
        self._card = VerticalScroll(can_focus=False)
        self._moments: list[Highlight] = []
        with self.app.showing_errors():
            self._moments = best_moments(match.game, match.start, match.actions)

    def compose(self) -> ComposeResult:
        game, state = self._match.game, self._match.state
        status = game.status(self._match.states[-1])
        resigned = self._match.resigned
        with self.frame(Vertical()):
            yield Static(styled(self._headline(), self._names), id="headline")
            yield final_score(game.sides, self._names, state.score, status.standing)
            how = [ruling(resignation(resigned) if resigned else status.why, self._names)]
            if used := rematch.releases(self._match):
                how.append(styled(sentence(joined(", ", (RELEASES[u] for u in used))), rest=MUTED))
            how += [self._rating] if self._rating else []
            yield Static(lines(*how), id="how")
            names = {side: self._names[side] for side in game.sides}
            card = brief_card(state.card, names, DIALOG_WIDTH)
            with self._card:
                yield Static(card)
            if offers := self._offers():
                yield Static(lines(*offers), id="offers")
            with Horizontal(id="wishes"):
                for wish, text in (TOUR_WISHES if self._tour else WISHES).items():
                    yield Button(styled(text), id=wish, compact=True)

    def on_resize(self) -> None:
        """A long card scrolls sooner than push the buttons out of sight."""
        self._card.styles.max_height = max(self.size.height - AROUND_CARD, 3)

    def _offers(self) -> list[Content]:
        offers = {}
        if side := self._side:
            was, now = self._match.players[side][-1], rematch.close_rivals(self._match, side)[-1]
            offers["close_level"] = _closer_game(was, now)
        if self._moments:
            names = joined(", ", list(dict.fromkeys(m.name for m in self._moments))[:2])
            offers["best_moment"] = msg("Replay the best moments: {moments}", moments=names)
        keyed = [
            Content.assemble((self.app.key_for(id), KEY), " ", said(text))
            for id, text in offers.items()
        ]
        return [self._tour, *keyed] if self._tour else keyed

    def action_close_level(self) -> None:
        if self._side:
            self.dismiss("closer")

    def action_best_moment(self) -> None:
        if self._moments:
            self.dismiss("moments")

    def _headline(self) -> str:
        state = self._match.state
        if self._best is not None:
            beaten = state.score["a"] > self._best
            return (
                msg("★  A personal best!  ★")
                if beaten
                else msg("Your best is {score}", score=self._best)
            )
        if state.winner is None or len(self._match.game.sides) == 1:
            return msg("All square") if len(self._match.game.sides) > 1 else msg("Finished")
        if self._names[state.winner] == YOU:
            return msg("★  You win!  ★")
        return msg("{name} wins", name=label(state.winner))

    def on_button_pressed(self, event: Button.Pressed) -> None:
        self.dismiss(event.button.id)


def final_score(
    sides: Sequence[Side],
    names: Mapping[Side, str],
    score: Mapping[Side, int],
    standing: Mapping[Side, str],
) -> Horizontal:
    """In large figures, between the names."""
    parts: list[Static | Digits] = []
    for side in sides:
        digits = Digits(str(score[side]))
        digits.styles.color = SIDE_COLOURS[side]
        name = Static(lines(badge(side, short_name(name_of(side, names))), standing.get(side, "")))
        parts += (name, digits) if side == "a" else (digits, name)
    return Horizontal(*parts, id="final")


def _closer_game(was: Player, now: Player) -> str:
    if now.level == was.level:
        return msg("Level {level:g} is the closest game for you: play it again", level=now.level)
    # One with no style is no character, and is named only for its level.
    if now.name == was.name or not now.style:
        return msg("Level {level:g} would have made it closer", level=now.level)
    return msg(
        "Level {level:g} would have made it closer: play {name}", level=now.level, name=now.name
    )
