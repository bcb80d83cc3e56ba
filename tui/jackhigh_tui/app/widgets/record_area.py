"""A play area for a screen that has the game itself: a replay, a review or the editor."""

import asyncio
import math
from collections.abc import Callable, Sequence

from textual.widget import Widget

from jackhigh import Action, Game, State, label
from jackhigh.messages import msg
from jackhigh_play.protocol.views import Prompt
from jackhigh_play.showing.boards import (
    Players,
    board_after,
    board_of,
    heading_of,
    motion_of,
    play_of,
    rerun_of,
    uncounted,
)
from jackhigh_play.showing.highlights import Highlight
from jackhigh_play.showing.narration import side_names
from jackhigh_tui.app.keys import bind
from jackhigh_tui.app.widgets.play_area import AREA_KEYS, PlayArea

RECORD_KEYS = [*AREA_KEYS, bind("edit")]


class RecordArea(PlayArea):
    """It makes its own boards and plays, in the same way as a session does."""

    def __init__(
        self, game: Game, players: Players, *panels: Widget, detailed: bool = True
    ) -> None:
        super().__init__(heading_of(game, side_names(players)), *panels, detailed=detailed)
        self.game, self.players = game, players
        self.game_to_edit: Callable[[], Game] = lambda: game
        self.shown: State | None = None
        self._uncounted: State | None = None

    async def engine_ready(self) -> None:
        await self.wait_for_engine(self.app.engines.ready(self.game))

    def show_state(self, state: State) -> None:
        self.shown = self._uncounted = state
        self.show_board(board_of(self.game, state))

    def show_action(self, before: State, action: Action) -> None:
        """The head that it left, and what was said of it."""
        self._note(before, action)
        play = play_of(self.game, self.players, before, action)
        self.show_outcome(board_after(self.game, before, action.outcome), play)

    async def present_action(self, before: State, action: Action) -> None:
        """Play it out."""
        motion = await asyncio.to_thread(motion_of, self.game, before, action)
        play = play_of(self.game, self.players, before, action, motion)
        await self.present(board_after(self.game, before, action.outcome), play)
        self._note(before, action)

    async def present_moment(self, moment: Highlight, moments: Sequence[Highlight]) -> None:
        self.shown = self._uncounted = moment.before
        await self.rerun(
            await asyncio.to_thread(rerun_of, self.game, self.players, moment, moments)
        )
        self._note(moment.before, moment.action)

    def _note(self, before: State, action: Action) -> None:
        self.shown, self._uncounted = action.outcome.head, uncounted(before, action.outcome)

    def show_clock(self, played: float) -> None:
        """In a timed game, show what is left after so many seconds."""
        if limit := self.game.timed_play:
            self.scoreboard.occasion.show_clock(max(math.ceil(limit.seconds - played), 0))

    def prompt_turn(self) -> None:
        """Say who is to play in the state on show, and why."""
        if self.board and (side := self.board.up):
            self.show_prompt(
                Prompt(side, msg("{who} to play", who=label(side)), why=self.board.why)
            )

    def action_edit(self) -> None:
        if self._uncounted:
            self.app.routes.edit_head(self.game_to_edit(), self._uncounted)
