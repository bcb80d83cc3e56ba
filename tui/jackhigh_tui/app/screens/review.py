"""A game under review: the chance of winning, the costliest shots, and a second try."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import ClassVar

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content

from jackhigh import Choice, Delivery, Game, IllegalChoice, Registry, State, read_record
from jackhigh.errors import blame
from jackhigh.messages import filled, msg, pmsg
from jackhigh.scene import GroundMap
from jackhigh_play.analysis import figures, habits, review, survey
from jackhigh_play.analysis.hindsight import hindsight
from jackhigh_play.analysis.review import Grade
from jackhigh_play.career import mistakes, weakness
from jackhigh_play.protocol.commands import control
from jackhigh_play.setup import matches
from jackhigh_play.showing.boards import resignation
from jackhigh_play.showing.narration import side_names
from jackhigh_play.venues import for_use_outside
from jackhigh_tui.app.drawing.picture import Option
from jackhigh_tui.app.drawing.relief import MAP_LEGEND
from jackhigh_tui.app.keys import MENU, bind
from jackhigh_tui.app.page import Page, keys_of
from jackhigh_tui.app.widgets.dialogs import Notice
from jackhigh_tui.app.widgets.key_bar import KeyBar
from jackhigh_tui.app.widgets.record_area import RECORD_KEYS, RecordArea
from jackhigh_tui.app.widgets.review_panels import (
    ChanceGraph,
    CostlyShots,
    account,
    caption,
    lesson,
)
from jackhigh_tui.app.wording import MUTED, lines, said, styled

RANK, BALL = (
    Binding.Group(pmsg("review", "costliest"), compact=True),
    Binding.Group(pmsg("key", "ball"), compact=True),
)


class ReviewScreen(Page):
    AUTO_FOCUS = ""
    DEFAULT_CSS = """
    ReviewScreen ChanceGraph { height: 5; }
    ReviewScreen.-tall ChanceGraph { height: 22%; }
    ReviewScreen Measure { display: none; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("up", "rank(-1)", show=True, group=RANK),
        bind("down", "rank(1)", show=True, group=RANK),
        bind("left", "step(-1)", show=True, group=BALL),
        bind("right", "step(1)", show=True, group=BALL),
        MENU,
        bind("habit"),
        bind("go", "play_it", pmsg("replay", "play")),
        bind("play_on", "retry", msg("try it again")),
        bind("train", label=msg("train a weakness")),
        bind("type", "figures", msg("figures")),
        bind("map", label=msg("true ground"), show=True),
        *keys_of("area", [*RECORD_KEYS, bind("viewer")]),
    ]
    game: Game

    def __init__(self, path: Path, registry: Registry) -> None:
        super().__init__()
        self.record = read_record(path)
        names = side_names(self.record.header.players)
        self.graph, self.shots = ChanceGraph(names), CostlyShots()
        self.match = self.record.resume(registry)
        self.record = self.record.named(self.match.game)
        self.game, self.living = self.match.game, self.match.game.living_ground is not None
        self.area = RecordArea(self.game, self.record.header.players, self.shots, detailed=False)
        self.area.game_to_edit = lambda: for_use_outside(self.match)
        self.coach = registry.coach()
        self.grades: list[Grade] = []
        self.chosen: Grade | None = None
        self.remedy: weakness.Remedy | None = None
        self.mapped = False
        """Whether the true ground is on show."""
        self._survey: tuple[int, GroundMap | None] = 0, None
        self.add_class("-noted")

    def compose(self) -> ComposeResult:
        yield from (self.area, KeyBar())

    def action_help(self) -> None:
        self.app.routes.help(for_use_outside(self.match))

    def on_screen_resume(self) -> None:
        self.area.mirror()

    def on_mount(self) -> None:
        self.area.mount(self.graph, after=self.area.scoreboard)
        self.query_one("#lengthwise").display = False
        self.call_after_refresh(self._grade)

    @work
    async def _grade(self) -> None:
        with self.app.showing_errors(), blame(f"coach '{self.coach.name}'"):
            self.area.show_state(
                self.record.actions[-1].outcome.head if self.record.actions else self.match.start
            )
            if side := self.record.header.resigned:
                self.app.say(said(resignation(side).text, self.area.names))
            await self.area.engine_ready()
            if len(self.game.sides) == 1:
                self.graph.display = self.shots.display = False
                self._say(review.SOLO)
                self.action_figures()
                return
            total = len(review.gradable(self.record))
            pending = review.grades(self.record, self.match, self.coach)
            while grade := await asyncio.to_thread(next, pending, None):
                self.grades.append(grade)
                self.graph.show(self.grades, total)
                done = len(self.grades)
                self._say(msg("Weighing each shot: {done} of {total}", done=done, total=total))
            own = weakness.own_grades(self.record, self.grades)
            self.remedy = weakness.after_review(
                self.game.sport, own, review.own_hand(self.record, self.match)
            )
            if self.grades:
                self.shots.listed = review.costliest(own or self.grades)
                self._choose(self.shots.listed[0])
                if added := mistakes.collect(self.record, self.match, own):
                    self.app.say(filled(mistakes.ADDED, count=added))
            else:
                self._say(msg("No {ball} has been played yet.", ball=self.game.sport.words.ball))

    def _say(self, text: str) -> None:
        self.area.prompt(None, styled(text))

    def _choose(self, grade: Grade) -> None:
        self.chosen, before = grade, self.record.before(grade.index)
        self.refresh_bindings()
        self.graph.show(self.grades, len(self.grades), grade)
        self.shots.show(grade)
        with self.app.showing_errors(), blame(f"sport '{self.game.sport.name}'"):
            self.area.show_state(before)
            words = hindsight(self.match, before, grade)
            self.area.tell(caption(grade), account(grade, words, self.area.names))
            # The path that was really intended shows how the ground was misread.
            intended = self.record.actions[grade.index].intended if self.living else None
            shots = [(grade.played.choice, intended)] + [(grade.best.choice, None)] * grade.mistake
            options = (self._option(str(n), before, *shot) for n, shot in enumerate(shots, 1))
            self._draw(tuple(filter(None, options)))
        offers = [
            msg("{go} shows it", go=control("go")),
            msg("{play_on} tries it again", play_on=control("play_on")),
        ]
        if self.remedy:
            offers.append(msg("{train} trains a weakness", train=control("train")))
        keyed = (self.area.styled(offer, MUTED) for offer in offers)
        self.area.prompt(None, Content.styled(" · ", MUTED).join(keyed))

    def _ground(self) -> GroundMap | None:
        """For the end on show. It stays one object, so that its pictures are not made again."""
        state = self.area.shown
        if state is None or not self.mapped:
            return None
        if self._survey[0] != state.end:
            self._survey = state.end, survey.revealed(self.record, self.game, state)
        return self._survey[1]

    def _draw(self, options: tuple[Option, ...] = ()) -> None:
        if still := self.area.still:
            scene = replace(still.scene, slopes=self._ground() or still.scene.slopes)
            self.area.draw(replace(still, scene=scene, ground=self._ground(), options=options))

    def _option(
        self, label: str, state: State, choice: Choice, aimed: Delivery | None
    ) -> Option | None:
        # A path on the true ground would give it away in a game that can go on.
        game = self.game if self.record.state.over else self.match.reading("sees")
        with suppress(IllegalChoice):
            if choice.at:
                path = game.preview(state, aimed or game.aim(state, choice)).path
                return Option(label, choice.at, path)
        return None

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "map":
            return self.living
        if action == "train":
            return self.remedy is not None
        graded = "rank", "step", "habit", "play_it", "retry"
        return self.chosen is not None or action not in graded

    def _go_to(self, order: Sequence[Grade], place: int) -> None:
        self.workers.cancel_group(self, "play")
        self.area.rink.announce("")
        self.area.commentary.clear()
        self._choose(order[min(max(place, 0), len(order) - 1)])

    def action_rank(self, step: int) -> None:
        self._go_to(self.shots.listed, self.shots.place + step)

    def action_step(self, step: int) -> None:
        assert self.chosen
        self._go_to(self.grades, self.grades.index(self.chosen) + step)

    def action_habit(self) -> None:
        with self.app.showing_errors(), blame(f"sport '{self.game.sport.name}'"):
            worst = habits.costliest(self.record, self.match, self.grades)
            text = lesson(worst, self.area.names)
            if self.remedy:
                text = lines(text, "", self.remedy.words)
            self.app.push_screen(Notice(habits.HEADING, text))

    def action_train(self) -> None:
        if self.remedy and self.remedy.drill:
            self.app.routes.drills(self.game.sport.name, self.remedy.drill.name)
        else:
            self.app.routes.puzzles(self.game.sport.name, mistakes_first=True)

    @work(group="play", exclusive=True)
    async def action_play_it(self) -> None:
        assert self.chosen
        index = self.chosen.index
        self._choose(self.chosen)
        with self.app.showing_errors():
            await self.area.present_action(self.record.before(index), self.record.actions[index])
            self._draw()

    def action_map(self) -> None:
        if not self.record.state.over:
            self.app.say(survey.HIDDEN)
            return
        self.workers.cancel_group(self, "play")
        self.mapped = self.query_one("#lengthwise").display = not self.mapped
        self.graph.display = not self.mapped and len(self.game.sides) > 1
        with self.app.showing_errors():
            if self.chosen:
                self._choose(self.chosen)
            else:
                self.area.tell()
                self._draw()
            if ground := self._ground():
                words = survey.Survey.of(ground).words()
                self.area.tell(msg("the true ground"), lines(words, styled(MAP_LEGEND, rest=MUTED)))

    def action_retry(self) -> None:
        assert self.chosen
        app = self.app
        with app.showing_errors():
            app.routes.play(
                matches.play_on(app.registry, app.config, self.record, self.chosen.index)
            )

    def action_figures(self) -> None:
        found = figures.figures(self.record, self.game)
        rows = (figures.COLUMNS, *figures.rows(self.game, found, self.area.names))
        text: list[Content | str] = [
            *_table([list(map(said, row)) for row in rows]),
            "",
            styled(figures.LEGEND, rest=MUTED),
        ]
        if self.living and self.chosen:
            names = [said(part) for part in review.PARTS.values()]
            means = (
                Content.assemble(
                    (said(side), "b"), *map(" · {} {}".format, names, map(said, parts))
                )
                for side, *parts in figures.means(self.grades, self.area.names)
            )
            text = [styled(figures.MEANS_TITLE, rest=MUTED), *means, "", *text]
        self.app.push_screen(Notice(msg("Figures"), lines(*text)).add_class("-table"))


def _table(rows: list[list[str]]) -> list[Content]:
    """Each side's rows under its name, which leaves room for the rest in a narrow dialog."""
    widths = [max(len(row[column]) for row in rows) for column in range(1, len(rows[0]))]
    cells = [
        "  ".join(c.ljust(w) for c, w in zip(row[1:], widths, strict=True)).rstrip() for row in rows
    ]
    table = [Content.styled(cells[0], MUTED)]
    for index, row in enumerate(rows[1:], 1):
        if index == 1 or row[0] != rows[index - 1][0]:
            table.append(Content.styled(row[0], "b"))
        table.append(Content(cells[index]))
    return table
