"""One puzzle: the question, and then the answer and the best shot as they run."""

import asyncio
from collections.abc import Iterator
from time import monotonic
from typing import ClassVar

from textual import work
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.content import Content
from textual.events import InputEvent

from jackhigh import Choice, Game, JackhighError
from jackhigh.levels import nearest_skill
from jackhigh.messages import joined, laid_out, msg, pmsg
from jackhigh_play.career.solving import Marked, Sitting
from jackhigh_play.career.themes import title_of
from jackhigh_play.protocol.commands import control
from jackhigh_play.protocol.menu import MenuRow
from jackhigh_play.protocol.views import SeatView
from jackhigh_play.protocol.words import chance
from jackhigh_play.showing.narration import in_words
from jackhigh_tui.app.keys import bind
from jackhigh_tui.app.local_game import LocalGame
from jackhigh_tui.app.turn_page import TURN_KEYS, TurnPage
from jackhigh_tui.app.widgets.key_bar import KeyBar
from jackhigh_tui.app.wording import KEY, MUTED, change, lines, said, sentence, styled

TITLES = {"next": msg("Puzzle"), "mistake": msg("From your own game")}
IDEA = control("idea")


class PuzzleScreen(TurnPage):
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("go", "answer", pmsg("puzzle", "answer"), show=True),
        bind("go", "hurry", msg("go on"), show=True),
        bind("go", "next", msg("next puzzle"), show=True),
        bind("review", "roll", msg("see again"), show=True),
        bind("play_on", "play_it", msg("play it"), show=True),
        *TURN_KEYS,
    ]

    game: Game

    def __init__(self, host: LocalGame, sitting: Sitting) -> None:
        super().__init__(host)
        self.session, self.game, self.sitting = host.session, host.match.game, sitting
        self.marked: Marked | None = None
        self._judging = self._rolling = False
        self.pressed, self._rating = monotonic(), Content()

    def compose(self) -> ComposeResult:
        yield from (self.area, self.controls, self.swing, KeyBar())

    def show(self, view: SeatView) -> None:
        if self.marked and not self._rolling:
            self._explain(self.marked)
        elif not (self.marked or self._judging):
            super().show(view)
            if view.shot:
                question = msg("Which shot gives you the best chance of the game?")
                skill = in_words(nearest_skill(self.sitting.puzzle.skill))
                how = msg("{skill} hands · {idea} tries the usual ideas", skill=skill, idea=IDEA)
                if self.game.living_ground:
                    question = joined(" ", (question, msg("The ground is read for you.")))
                self.area.tell(TITLES[self.sitting.kind], styled(question, rest="b"), how)

    def intercept(self, event: InputEvent) -> bool:
        """A held key must not answer a puzzle unseen, or skip the reason for the last."""
        return not self.menu.is_open and self.is_a_slip(event)

    def action_answer(self) -> None:
        if (aim := self.session.aim) and not self.warn_of(self.session.aiming.objection):
            self._judging = True
            self.refresh_bindings()
            self.area.prompt(None, styled(msg("Trying your shot a few thousand times…")))
            self._judge(aim.choice)

    @work(group="judge")
    async def _judge(self, choice: Choice) -> None:
        try:
            self.marked = await asyncio.to_thread(self.sitting.mark, choice)
        except JackhighError as error:
            self.app.say(sentence(error.message), "warning")
        self._judging, self._rolling = False, bool(self.marked)
        if self.marked:
            self._rating = self._keep_answer(self.marked)
            self.session.aiming.close()
            self.controls.show(self.client.view)
            self.action_roll()
        else:
            self.show(self.client.view)
            self.refresh_bindings()

    def _keep_answer(self, marked: Marked) -> Content:
        try:
            ratings = self.sitting.keep(right=marked.right)
        except JackhighError as error:
            self.app.say(error.message, "warning")
            return styled(msg("This answer could not be kept."), rest=MUTED)
        if self.sitting.kind == "mistake":
            return styled(
                msg("That mistake is mended.") if marked.right else msg("It will come back.")
            )
        if ratings is None:
            return styled(msg("Only a first attempt is rated."), rest=MUTED)
        before, after = ratings
        rating = styled(msg("Puzzle rating {rating:.0f}", rating=after.value), rest="b")
        return Content.assemble(rating, " ", change(after.value - before.value))

    @work(group="roll", exclusive=True)
    async def action_roll(self) -> None:
        marked, area, self._rolling = self.marked, self.area, True
        assert marked
        self.refresh_bindings()
        area.prompt(None)
        for roll in marked.rolls:
            self.show_board(self.client.view.board)
            if roll.best:
                area.tell(msg("The best shot"), lines(_verdict(marked), _best(marked)))
                await area.linger(1.5)
            else:
                area.tell(msg("Your shot"), lines("", ""))
            await area.present(roll.board, roll.play)
            if roll is not marked.rolls[-1]:
                area.tell(msg("Your shot"), lines(_verdict(marked), ""))
                await area.linger(3)
        await area.linger(2)
        area.rink.announce("")
        area.commentary.clear()
        self._rolling, self.pressed = False, monotonic()
        self._explain(marked)
        self.refresh_bindings()

    def _explain(self, marked: Marked) -> None:
        own, best = chance(marked.answer.win_chance), chance(marked.best.win_chance)
        figures = msg("Chance of the game: yours {own}, the best {best}", own=own, best=best)
        if own == best:
            figures = msg("Chance of the game: {own}", own=own)
        why = [styled(marked.best.why, rest=MUTED)] * self.area.detailed
        text = lines(_verdict(marked), _best(marked), *why)
        self.area.tell(title_of(marked.theme, self.game.sport), text)
        self.area.prompt(None, self._rating, (f" · {said(figures)}", MUTED))

    def own_rows(self) -> Iterator[MenuRow]:
        yield from super().own_rows()
        if self.check_action("roll", ()):
            yield MenuRow(msg("see again"), self.action_roll, self.area.keys["review"])
            yield MenuRow(msg("play it"), self.action_play_it, self.area.keys["play_on"])

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if self._judging or self._rolling:
            return action in ("help", "back") or (action == "hurry" and self._rolling)
        allowed = dict.fromkeys(("next", "roll", "play_it"), self.marked is not None)
        allowed |= {"answer": self.session.aim is not None, "hurry": False}
        return allowed.get(action, super().check_action(action, parameters))

    def action_hurry(self) -> None:
        self.area.hurry.set()

    def action_next(self) -> None:
        with self.app.showing_errors():
            if following := Sitting.of(self.app.registry, self.game.sport, self.sitting.kind):
                self.app.routes.puzzle(following, instead=True)
            else:
                self.dismiss()

    def action_play_it(self) -> None:
        with self.app.showing_errors():
            self.app.routes.play(self.sitting.practice(self.app.config.name))


def _verdict(marked: Marked) -> Content:
    if marked.right:
        return styled(pmsg("answer", "✓ Right."), rest="b $text-success")
    return styled(msg("✗ Not that one."), rest="b $text-error") + " " + styled(marked.reason)


def _best(marked: Marked) -> Content:
    idea = styled(laid_out("{shot:cap}.", shot=marked.best.text), rest="b")
    return Content.assemble(("★ ", KEY), idea)
