"""Stepping through a record."""

from pathlib import Path
from typing import Any, ClassVar

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.screen import Screen
from textual.widgets import Static

from jackhigh import Action, Game, JackhighError, Record, Registry, Setting, Values, read_record
from jackhigh.messages import laid_out, msg, pmsg, units_in_use
from jackhigh.units import FOOT
from jackhigh_play.analysis.replaying import ReplayCursor
from jackhigh_play.protocol.commands import control
from jackhigh_play.setup import matches
from jackhigh_play.showing.boards import resignation
from jackhigh_play.showing.highlights import best_moments
from jackhigh_play.showing.narration import control_figure, in_words, side_names, stock_name
from jackhigh_play.venues import keeps_secret
from jackhigh_tui.app.keys import MENU, bind
from jackhigh_tui.app.page import Page, keys_of
from jackhigh_tui.app.widgets.dialogs import DIALOG_WIDTH, Ask, Notice
from jackhigh_tui.app.widgets.key_bar import KeyBar
from jackhigh_tui.app.widgets.panels import whole_card
from jackhigh_tui.app.widgets.record_area import RECORD_KEYS, RecordArea
from jackhigh_tui.app.wording import MUTED, badge, lines, name_of, ruling, said, sentence, styled

STEP, END = (
    Binding.Group(msg("step"), compact=True),
    Binding.Group(pmsg("key", "end"), compact=True),
)


def replay_screen(path: Path, registry: Registry) -> Screen[Any]:
    """The replay; or, if a plugin that it needs has gone, the card and verdicts that it stored."""
    record = read_record(path)
    try:
        game = record.resume(registry).game
        return ReplayScreen(path, record.named(game), game)
    except JackhighError as error:
        names = side_names(record.header.players)
        score = Content("   ").join(
            badge(side, f"{name_of(side, names)} {record.state.score[side]}")
            for side in record.header.players
        )
        verdicts = [ruling(v, names) for action in record.actions for v in action.outcome.verdicts]
        verdicts += [ruling(resignation(side), names) for side in [record.header.resigned] if side]
        excuse = msg("This game cannot be drawn: {reason}", reason=error.message)
        card = whole_card(
            record.state.card, {s: names[s] for s in record.header.players}, DIALOG_WIDTH
        )
        text = lines(styled(excuse, rest="$text-warning"), "", score, "", card, "", *verdicts)
        return Notice(msg("Replay"), text)


class ReplayScreen(Page):
    AUTO_FOCUS = ""
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("left", "step(-1)", show=True, group=STEP),
        bind("right", "step(1)", show=True, group=STEP),
        bind("up", "end(-1)", show=True, group=END),
        bind("down", "end(1)", show=True, group=END),
        bind("go", label=pmsg("replay", "play"), show=True),
        MENU,
        bind("type", label=msg("jump to an end")),
        bind("play_on", label=msg("play on"), show=True),
        bind("best_moment"),
        bind("review"),
        *keys_of("area", [*RECORD_KEYS, bind("viewer")]),
    ]

    def __init__(self, path: Path, record: Record, game: Game) -> None:
        super().__init__()
        self.path, self.record = path, record
        public = self.game = matches.public_game(self.app.registry, record)
        self.details = Static(id="details")
        self.area = RecordArea(game, record.header.players, self.details)
        self.area.game_to_edit = lambda: public
        self.cursor = ReplayCursor(record)
        self._moment: int | None = None
        """Which of the best moments is being played."""
        self.playing = self.ready = False

    def compose(self) -> ComposeResult:
        yield from (self.area, KeyBar())

    def on_screen_resume(self) -> None:
        self.area.mirror()

    def on_mount(self) -> None:
        if self.record.notice:
            self.app.say(sentence(self.record.notice), severity="warning")
        self.call_after_refresh(self._begin)

    @work
    async def _begin(self) -> None:
        with self.app.showing_errors():
            self._show_cursor()
            await self.area.engine_ready()
            self.ready = True
            self.refresh_bindings()
            self._describe()

    def on_screen_suspend(self) -> None:
        if self.playing or self._moment is not None:
            self._show_cursor()

    def _show_cursor(self) -> None:
        """Stop playing, and show where the cursor now is."""
        self.workers.cancel_group(self, "play")
        self.playing, self._moment = False, None
        self.area.commentary.clear()
        if last := self.cursor.last:
            self.area.show_action(*last)
        else:
            self.area.rink.announce("")
            self.area.show_state(self.cursor.state)
        self._describe()

    def _seek(self, played: int) -> None:
        self.cursor.seek(played)
        self._show_cursor()

    @work(group="play", exclusive=True)
    async def _play(self) -> None:
        """Play the next action, and go on while `playing`."""
        area, cursor = self.area, self.cursor
        with self.app.showing_errors():
            while not cursor.at_last:
                before, action = cursor.state, self.record.actions[cursor.played]
                cursor.seek(cursor.played + 1)
                if area.shown is None or area.shown.balls != before.balls or not before.jack:
                    area.show_state(before)
                self._describe()
                await area.present_action(before, action)
                if self.playing:
                    await area.linger(3 if action.outcome.end else 1)
                if not self.playing:
                    break
        self.playing = False
        self._describe()

    def _describe(self) -> None:
        cursor, last = self.cursor, self.cursor.last
        played = self.record.actions[: cursor.played]
        self.area.show_clock(played[-1].clock if played else self.record.header.start.clock)
        place = msg("action {place} of {count}", place=len(played), count=len(self.record.actions))
        self.details.border_title = styled(place)
        self.details.update(self._details(last[1]) if last else styled(msg("About to begin")))
        parts = (
            styled(msg("▶ Playing") if self.playing else msg("Replay"), rest="b"),
            styled(msg("end {end} of {count}", end=cursor.end, count=len(cursor.starts))),
            self.area.styled(msg("{type} jumps to an end", type=control("type")), MUTED),
        )
        if cursor.at_last and (side := self.record.header.resigned):
            parts = *parts[:2], self.area.styled(resignation(side).text, "b")
        self.area.prompt(None, Content("  ·  ").join(parts))

    def _details(self, action: Action) -> Content:
        shot = next((s for s in self.area.game.sport.shots if s.name == action.choice.shot), None)
        player = self.record.header.players[action.side][action.player]
        name = name_of(action.side, {action.side: stock_name(player.name)})
        title = said(shot.title if shot else action.choice.shot)
        rows = [badge(action.side, name) + Content.styled(f"  {title}", "b")]
        if shot and action.delivery and action.intended:
            for s in (*shot.controls, *shot.launch):
                value = action.delivery.values.get(s.name, s.default)
                meant = action.intended.values.get(s.name, value)
                shown = said(
                    control_figure(round(value, 2) if isinstance(value, float) else value, s.unit)
                )
                slipped = isinstance(meant, float) and value != meant
                unit = FOOT if (s.unit, units_in_use()) == ("m/s", "imperial") else 1
                slip = (
                    said(laid_out(" ({slip:+z.2f})", slip=(value - meant) / unit))
                    if slipped
                    else ""
                )
                heading = f"{said(in_words(s.name)):<11}"
                rows.append(Content.assemble((heading, MUTED), shown, (slip, MUTED)))
        return lines(*rows)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return self.ready or action not in ("go", "best_moment")

    def action_step(self, step: int) -> None:
        if step > 0 and self.ready and not self.cursor.at_last:
            self._seek(self.cursor.played)
            self._play()
        else:
            self._seek(self.cursor.played + step)

    def action_end(self, step: int) -> None:
        self.cursor.step_end(step)
        self._show_cursor()

    def action_type(self) -> None:
        def accept(values: Values) -> None:
            self.cursor.open_end(int(values["end"]))
            self._show_cursor()

        ends = len(self.cursor.starts)
        about = msg("From 1 to {last}, counting through the whole game.", last=ends)
        end = Setting("end", 1, about, low=1, high=ends)
        self.app.push_screen(Ask(msg("Jump to"), [end], {}, accept))

    def action_best_moment(self) -> None:
        """Play the best moments in turn, or if they are playing skip to the next."""
        first = 0 if self._moment is None else self._moment + 1
        self._show_cursor()
        self._play_moments(first)

    @work(group="play", exclusive=True)
    async def _play_moments(self, first: int) -> None:
        with self.app.showing_errors():
            moments = best_moments(self.area.game, self.record.header.start, self.record.actions)
            if not moments:
                self.app.say(msg("The crowd found nothing to cheer in this game."))
            for self._moment, moment in list(enumerate(moments))[first:]:
                self.cursor.seek(moment.place + 1)
                self._describe()
                await self.area.present_moment(moment, moments)
        self._moment = None
        self._describe()

    def action_go(self) -> None:
        if self._moment is not None:
            self._show_cursor()
        elif self.playing:
            self.playing = False
            self.area.hurry.set()
        else:
            self._seek(0 if self.cursor.at_last else self.cursor.played)
            self.playing = True
            self._play()

    def action_play_on(self) -> None:
        app = self.app
        if self.cursor.state.over:
            app.say(msg("The game ends here. Step back to play on."))
            return
        with app.showing_errors():
            app.routes.play(
                matches.play_on(app.registry, app.config, self.record, self.cursor.played)
            )
            if keeps_secret(self.record, self.area.game):
                app.say(msg("That game is unfinished, so this is another layout of its venue."))

    def action_review(self) -> None:
        self.app.routes.review(self.path)
