"""The position editor."""

import asyncio
import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import Any, ClassVar

import numpy as np
from textual import work
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.content import Content
from textual.widgets import Static

from jackhigh import (
    SIDES,
    Game,
    JackhighError,
    Setting,
    Side,
    State,
    Values,
    read_position,
)
from jackhigh.errors import blame
from jackhigh.folders import data_folder
from jackhigh.messages import msg, pmsg
from jackhigh.positions.progress import END, MINUTES_LEFT, TIME_CALLED, minutes_left
from jackhigh.scene import SIDE_COLOURS
from jackhigh_play.career import hand_book
from jackhigh_play.setup import matches
from jackhigh_play.setup.editing import EditedPosition
from jackhigh_tui.app.drawing.picture import GLYPHS
from jackhigh_tui.app.keys import FINE, MENU, arrows, bind
from jackhigh_tui.app.page import Page, keys_of
from jackhigh_tui.app.widgets.dialogs import Ask
from jackhigh_tui.app.widgets.key_bar import KeyBar
from jackhigh_tui.app.widgets.play_area import AREA_KEYS
from jackhigh_tui.app.widgets.record_area import RecordArea
from jackhigh_tui.app.widgets.rink import Rink
from jackhigh_tui.app.wording import KEY, lines, sentence, styled

X = Setting("x", 0.0, msg("To the right of the centre line; minus is to the left."), unit="m")
Y = Setting("y", 0.0, msg("From the rear edge of the surface."), unit="m")
WHICH_END = msg("Which end this is. The coach plays to the ends that remain.")


class EditorScreen(Page):
    AUTO_FOCUS = ""
    BINDINGS: ClassVar[list[BindingType]] = [
        *arrows(msg("move")),
        MENU,
        bind("place_a", "place('a')"),
        bind("place_b", "place('b')"),
        bind("go", "lift", msg("pick up or put down")),
        bind("place_jack", "set_here('jack')"),
        bind("place_origin", "set_here('origin')"),
        *map(bind, ("remove", "select", "type")),
        bind("score"),
        bind("save", show=True),
        bind("open"),
        bind("play_on", label=pmsg("key", "play"), show=True),
        *keys_of("area", [b for b in (*AREA_KEYS, bind("viewer")) if b.id != "card"]),
    ]
    game: Game
    position: EditedPosition

    def __init__(self, game: Game, state: State | None = None, file: Path | None = None) -> None:
        super().__init__()
        self.game, self._first, self._file = game, state, file
        self.tools = Static(id="tools")
        self.area = RecordArea(game, {}, self.tools)
        self._ready = False
        self._grabbed: int | None = None

    def compose(self) -> ComposeResult:
        yield from (self.area, KeyBar())

    def on_screen_resume(self) -> None:
        self.area.mirror()

    def on_mount(self) -> None:
        self.call_after_refresh(self._begin)

    @work
    async def _begin(self) -> None:
        with self.app.showing_errors(), blame(f"sport '{self.game.sport.name}'"):
            if self._first is None:
                self.area.show_state(self.game.start(np.random.default_rng(0)))
                await self.area.engine_ready()
            self.position = await asyncio.to_thread(
                EditedPosition, self.app.registry, self.game, self._first
            )
            self.position.file, self._ready = self._file, True
            self._show()
            self.refresh_bindings()
        if not self._ready:
            self.dismiss()

    @contextmanager
    def _editing(self) -> Iterator[EditedPosition]:
        """Show the position after a change, or why that was refused."""
        try:
            yield self.position
        except JackhighError as error:
            self._show(sentence(error.message))
        else:
            self._show()

    def _show(self, objection: str = "") -> None:
        area, state, cursor = self.area, self.position.state, self.position.cursor
        if area.shown is not state:
            area.show_state(state)
            area.commentary.clear()
            area.show_clock(state.clock)
            area.commentary.add(self.game.count(state).verdicts)
        assert area.still
        area.draw(replace(area.still, target=cursor))
        self.tools.border_title = styled(
            msg("editor · x {x:.3f} y {y:.3f}", x=cursor[0], y=cursor[1])
        )
        self.tools.update(self._tool_keys())
        if objection:
            area.prompt(None, styled(objection, rest="$text-error"))
        elif state.to_play:
            area.prompt_turn()

    def _tool_keys(self) -> Content:
        words, held = self.game.sport.words, self.position.held is not None
        place = msg("place {a} or {b}", a=GLYPHS["a"], b=GLYPHS["b"])
        here = msg("{jack}, {origin} here", jack=words.jack, origin=words.origin)
        tools = {
            ("place_a", "place_b"): styled(place, a=SIDE_COLOURS["a"], b=SIDE_COLOURS["b"]),
            ("place_jack", "place_origin"): styled(here),
            ("go",): styled(msg("put down"), rest="b") if held else styled(msg("pick up")),
            ("remove", "select"): styled(msg("remove, next {ball}", ball=words.ball)),
            ("type",): styled(msg("type its values")),
        }
        rows = ((" ".join(map(self.app.key_for, ids)), text) for ids, text in tools.items())
        return lines(*(Content.assemble((f"{keys:<7}", KEY), text) for keys, text in rows))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return self._ready or action in ("back", "help")

    def action_nudge(self, across: int, along: int, fine: bool = False) -> None:
        with self._editing() as position:
            (x, y), step = position.cursor, position.step * (FINE if fine else 1)
            position.move_to((x + across * step, y + along * step))

    def on_rink_picked(self, event: Rink.Picked) -> None:
        if self._ready:
            with self._editing() as position:
                if event.dragged and position.held is None:
                    position.held = self._grabbed
                position.move_to(event.at)
            self._grabbed = position.held if event.dragged else position.under_cursor()

    def on_mouse_up(self) -> None:
        if self._ready and self.position.held is not None:
            self.action_lift()

    def action_lift(self) -> None:
        with self._editing() as position:
            position.lift()

    def action_select(self) -> None:
        with self._editing() as position:
            position.select_next()

    def action_place(self, side: Side) -> None:
        with self._editing() as position:
            position.place(side)

    def action_remove(self) -> None:
        with self._editing() as position:
            position.remove()

    def action_set_here(self, field: str) -> None:
        with self._editing() as position:
            position.change(**{field: list(position.cursor)})

    def action_type(self) -> None:
        position = self.position
        index = position.under_cursor() if position.held is None else position.held
        traits = self.game.sport.traits if index else ()
        x, y = position.cursor if index is None else position.balls[index].at
        known = {**(position.fields["ball"][index - 1] if index else {}), "x": x, "y": y}

        def accept(values: dict[str, Any]) -> None:
            at = values.pop("x"), values.pop("y")
            if index is not None:
                position.put(index, at, values)
            with self._editing():
                position.move_to(at)

        words = self.game.sport.words
        heading = msg("cursor") if index is None else words.ball if index else words.jack
        self.app.push_screen(Ask(sentence(heading), [X, Y, *traits], known, accept))

    def action_score(self) -> None:
        position = self.position
        helps = {
            "score": msg("The score before this end."),
            "in_hand": msg("How many are still to play."),
        }
        settings = [
            Setting(f"{key} {side}", position.fields[key][side], text, low=0, high=999)
            for key, text in helps.items()
            for side in SIDES
        ]
        settings += [
            Setting("to_play", position.state.to_play or "a", msg("Whose turn."), choices=SIDES),
            replace(END, default=position.state.end, help=WHICH_END),
        ]
        if position.game.timed_play:
            settings += [
                replace(TIME_CALLED, default=position.state.time_called),
                replace(MINUTES_LEFT, default=minutes_left(position.game, position.state)),
            ]

        def accept(values: Values) -> None:
            counts = {key: {side: values[f"{key} {side}"] for side in SIDES} for key in helps}
            rest = {key: values[key] for key in values.keys() & {"to_play", "end", "time_called"}}
            if "minutes_left" in values:
                rest["minutes_left"] = 0 if values["time_called"] else values["minutes_left"]
            position.change(**counts, **rest)
            self._show()

        self.app.push_screen(Ask(msg("The state of play"), settings, {}, accept))

    def action_save(self) -> None:
        names = (data_folder() / "positions" / f"{self.game.sport.name}-{n}.toml" for n in count(1))
        usual = self.position.file or next(path for path in names if not os.path.lexists(path))
        file = Setting("file", str(usual), msg("Every command that reads a position can open it."))
        self.app.push_screen(Ask(msg("Save the position"), [file], {}, self._save))

    def _save(self, values: Values) -> None:
        self.position.save(path := _typed_path(values))
        self.app.say(msg("Saved {file}", file=str(path)))

    def action_open(self) -> None:
        def accept(values: Values) -> None:
            path = _typed_path(values)
            editor = EditorScreen(*read_position(path, self.app.registry), path)
            self.app.call_later(self.app.switch_screen, editor)

        usual = self.position.file or data_folder() / "positions"
        file = Setting("file", str(usual), msg("A position, in TOML."))
        self.app.push_screen(Ask(msg("Open a position"), [file], {}, accept))

    def action_play_on(self) -> None:
        app, state, hand = self.app, self.position.state, hand_book.level()
        if state.over or not any(state.in_hand.values()):
            self._show(msg("Nobody has a {ball} left to play", ball=self.game.sport.words.ball))
        else:
            with app.showing_errors():
                app.routes.play(matches.practise(app.registry, app.config, self.game, state, hand))


def _typed_path(values: Values) -> Path:
    return Path(os.path.expanduser(values["file"]))  # noqa: PTH111 (Path's raises on ~stranger)
