"""Setting up a game, from whatever the sport and its mechanisms declare."""

import re
from dataclasses import replace
from functools import partial
from itertools import product
from typing import ClassVar, TypeAlias

import numpy as np
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.content import Content
from textual.widgets import Button, Static

from jackhigh import SIDES, Game, JackhighError, Player, Setting, Side, Values
from jackhigh.errors import blame, plain
from jackhigh.messages import joined, msg, nmsg, pmsg, side_label
from jackhigh.scene import Scene
from jackhigh.values import PERSON, Value
from jackhigh_club.database import club_games
from jackhigh_play import roster
from jackhigh_play.career import ledger
from jackhigh_play.career.standing import standing
from jackhigh_play.setup.pages import DETAILS, WHOSE, SetupPages
from jackhigh_play.setup.plan import COMPUTER, OWN, PRACTICE, last_plan, remember, with_a_friend
from jackhigh_play.setup.scorings import chosen_way, formats_by_players, ways_to_score
from jackhigh_play.setup.unofficial import unofficial
from jackhigh_play.showing.narration import in_words, side_names
from jackhigh_play.venues import LENGTHS, VENUE, home_settings
from jackhigh_tui.app.drawing.lens import Lens
from jackhigh_tui.app.drawing.painter import Painter
from jackhigh_tui.app.drawing.picture import Picture
from jackhigh_tui.app.drawing.views import surface, whole_length
from jackhigh_tui.app.page import Page
from jackhigh_tui.app.widgets.key_bar import KeyBar
from jackhigh_tui.app.widgets.rink import CanvasView
from jackhigh_tui.app.widgets.settings_list import LinkRow, SettingRow, SettingsList
from jackhigh_tui.app.wording import (
    MUTED,
    badge,
    lines,
    name_of,
    outside_rules,
    said,
    sentence,
    styled,
)

Row: TypeAlias = SettingRow | LinkRow | Content
Players = dict[Side, list[Player]]

LENGTH, SCORING = "game length", "way to score"
"""No sport's setting has a space in its name, so these cannot clash with one."""
YOUR_OWN = msg("Your own"), msg("As it is set under Advanced.")
OPPONENT = msg("The computer, or a person at this keyboard.")
INVITED = msg("A person is sent a link. Under Advanced, any seat can have one, or a computer.")
ADVANCED = LinkRow(
    "advanced", msg("Advanced"), msg("Handicaps, every seat, the ground and the equipment.")
)
RESET = LinkRow("reset", msg("Restore the defaults"), msg("For this sport, and for every seat."))
PAGES = {
    page.name: page
    for page in (
        LinkRow("format", msg("Game"), msg("The score, handicaps, a time limit and practice.")),
        LinkRow("players", msg("Players"), msg("A person or a computer for each seat.")),
        LinkRow("ground", msg("Ground"), msg("The venue, with its slopes and its weather.")),
        LinkRow("surface", msg("Surface"), msg("Its pace and its size.")),
        LinkRow("equipment", msg("Equipment"), msg("Everyone's set, a side's or a player's.")),
        LinkRow("mechanisms", msg("Mechanisms"), msg("The physical laws, and the scorer.")),
    )
}


class SurfacePreview(CanvasView):
    """The surface as the settings make it."""

    _scene: Scene | None = None

    def show(self, game: Game) -> None:
        with blame(f"sport '{game.sport.name}'"):
            self._scene = game.scene(game.start(np.random.default_rng(0)))
        self.on_resize()

    def on_resize(self) -> None:
        if self._scene and self.size.area:
            painter = Painter(Lens.true(whole_length(self._scene), *self.size), self.palette)
            surface(painter, Picture(self._scene))
            painter.lines(self._scene)
            painter.markers(self._scene.markers)
            painter.balls(self._scene.bodies)
            self.paint(painter.canvas)


class SetupScreen(Page):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("space", "start", msg("start"))]

    def __init__(self, sport: str = "", *, inviting: bool = False) -> None:
        """When `inviting`, each person with another name than the player's is sent a link."""
        super().__init__()
        self._inviting, registry = inviting, self.app.registry
        self.plan = with_a_friend(registry, sport) if inviting else last_plan(registry)
        self.plan.sport = sport or self.plan.sport
        self.pages, self._games = SetupPages(), ledger.current()[0]
        self._path: list[str] = []
        """The links that were followed to the page on show."""
        self.form, self.surface = SettingsList(self._change), SurfacePreview()
        self.start = Button(styled(msg("Start")), compact=True, variant="primary")
        self.start.can_focus = False

    def compose(self) -> ComposeResult:
        yield Static(classes="heading")
        yield Horizontal(self.form, Static(id="about"), id="sheet")
        yield self.surface
        yield Horizontal(Static(id="summary"), self.start, id="foot")
        yield KeyBar()

    def on_mount(self) -> None:
        self._show()

    @property
    def _close(self) -> float:
        return standing(self._games, self.app.registry.sport(self.plan.sport)).level

    def _change(self, name: str, value: Value) -> None:
        plan, registry = self.plan, self.app.registry
        if name == LENGTH:
            if value in LENGTHS:
                plan.change_length(registry, str(value))
        elif name == SCORING:
            if value != OWN:
                plan.change_scoring(registry, str(value))
        elif name == "b1 skill" and not self._path:
            for seat in range(max(len(f.roles) for f in registry.sport(plan.sport).formats)):
                if plan.seats.get(f"b{seat + 1} player") != PERSON:
                    plan.change_seat(f"b{seat + 1} skill", value)
        elif re.match(r"[ab]\d+ ", name):
            plan.change_seat(name, value)
        elif name == "sport":
            plan.sport = str(value)
            self.app.engines.prefer(plan.sport)
        elif name == PRACTICE.name:
            plan.practice = bool(value)
        elif name == DETAILS.name:
            self.pages.details = bool(value)
        elif name == WHOSE:
            self.pages.whose = str(value)
        else:
            plan.change(registry, name, value)
        self._show()

    def on_settings_list_followed(self, event: SettingsList.Followed) -> None:
        if event.name == RESET.name:
            self.plan.settings.pop(self.plan.sport, None)
            self.plan.seats, self.plan.practice, self._path = {}, False, []
        else:
            self._path = [ADVANCED.name, *[event.name] * (event.name in PAGES)]
        self._show("top")

    def action_back(self) -> None:
        if self._path:
            self._show(self._path.pop())
        else:
            self.dismiss()

    def on_option_list_option_highlighted(self) -> None:
        self.query_one("#about", Static).update(self.form.about)

    def _show(self, marked: str = "") -> None:
        settings, values = self.plan.declared(self.app.registry)
        players, page = self._summarise(values), self._path[-1] if self._path else ""
        rows: list[Row]
        if not page:
            rows = self._first_page(settings, values, players)
        elif page == ADVANCED.name:
            rows = [*PAGES.values(), Content(), RESET]
        elif page == "players":
            rows = self._players_page(values, players)
        else:
            rows = [self._row(*entry) for entry in self.pages.page(page, settings, values)]
            rows += [SettingRow(PRACTICE, self.plan.practice)] * (page == "format")
        self.form.show(rows or [styled(msg("This sport has nothing to set here."))], marked)
        first = msg("Invite a friend") if self._inviting else msg("New game")
        titles = first, *(PAGES.get(name, ADVANCED).title for name in self._path)
        self.query_one(".heading", Static).update(styled(joined(" / ", titles)))
        self.set_class(not page, "-first")
        self.on_option_list_option_highlighted()

    def _summarise(self, values: Values) -> Players:
        """Show the game as it stands, or why there is none. Gives its players."""
        registry, players = self.app.registry, Players()
        try:
            game = self.plan.game(registry)
            self.surface.show(game)
            players = self.plan.players(registry, self.app.config, game, self._close)
            names = side_names(players)
            versus = Content(f"  {said(pmsg('versus', 'v'))}  ")
            rivals = versus.join(badge(side, name_of(side, names)) for side in game.sides)
            venues = (v for v in game.sport.playing_venues if v.name == values.get(VENUE))
            place = "".join(f" · {said(venue.title)}" for venue in venues), MUTED
            occasion = Content.assemble(
                (f"{said(game.sport.title)}, {said(game.format.title)}", "b"), place
            )
            summary = lines(occasion, rivals)
            if unusual := unofficial(registry, game):
                summary = lines(summary, styled(outside_rules(unusual), rest="$text-warning"))
        except JackhighError as error:
            summary = styled(sentence(error.message), rest="$text-error")
        self.query_one("#summary", Static).update(summary)
        return players

    def _first_page(self, settings: list[Setting], values: Values, players: Players) -> list[Row]:
        registry, plan = self.app.registry, self.plan
        sport = Setting("sport", plan.sport, msg("What to play."), choices=tuple(registry.sports))
        named = {setting.name: setting for setting in settings}
        formats = dict.fromkeys((*formats_by_players(registry.sport(plan.sport)), values["format"]))
        form = self._row(replace(named["format"], choices=tuple(formats)), values["format"])
        rows: list[Row] = [self._row(sport, plan.sport), form, *self._scoring_row(values)]
        if len(lengths := plan.lengths(registry)) > 1:
            now = next((name for name, chosen in lengths.items() if chosen), OWN)
            titles = {name: LENGTHS.get(name, YOUR_OWN) for name in (*lengths, now)}
            length = Setting(LENGTH, now, msg("How long to play."), choices=tuple(titles))
            rows.append(SettingRow(length, now, "length", titles))
        if VENUE in named:
            rows.append(self._row(named[VENUE], values[VENUE]))
        if "b" in players or not players:
            who, *others = self._seat_rows("b", 0, players)
            kinds = {COMPUTER: "", PERSON: "", str(who.value): ""}
            setting = replace(
                who.setting, help=INVITED if self._inviting else OPPONENT, choices=tuple(kinds)
            )
            rows.append(replace(who, setting=setting, label="opponent"))
            rows.append(others[-1 if who.value == PERSON else 0])
        changes = self._changes(settings, values, rows)
        remark = nmsg("{n} change", "{n} changes", changes) if changes else ""
        return [*rows, Content(), ADVANCED._replace(remark=remark)]

    def _scoring_row(self, values: Values) -> list[Row]:
        registry, sport = self.app.registry, self.plan.sport
        if len(ways := ways_to_score(registry, sport, values)) == 1:
            return []
        now = chosen_way(registry.sport(sport), ways, values) or OWN
        titles = {name: ways[name][:2] if name in ways else YOUR_OWN for name in (*ways, now)}
        scoring = Setting(SCORING, now, msg("How the game is scored."), choices=tuple(titles))
        return [SettingRow(scoring, now, "scoring", titles)]

    def _changes(self, settings: list[Setting], values: Values, shown: list[Row]) -> int:
        """How many of the plan's choices are out of sight, since last time's are remembered."""
        registry, plan = self.app.registry, self.plan
        seen = {row.name: row.value for row in shown if isinstance(row, SettingRow)}
        wishes = {name: values[name] for name in seen if name in values}
        wishes |= plan.length_settings(registry).get(str(seen.get(LENGTH)), {})
        if way := ways_to_score(registry, plan.sport, values).get(str(seen.get(SCORING))):
            wishes |= way.settings
        usual = home_settings(registry, plan.sport, wishes)[1]
        given = plan.settings.get(plan.sport, {})
        count = sum(name in values and values[name] != usual.get(name) for name in given)
        for side, seat in product(SIDES, range(len(self._roles(values)))):
            own, chosen = plan.seat(registry, self.app.config, side, seat, self._close)
            level = f"b{seat + 1} skill", seen.get("b1 skill")
            changed = {(s.name, chosen[s.name]) for s in own if chosen[s.name] != s.default}
            count += len(changed - {level, *seen.items()})
        return count + plan.practice

    def _roles(self, values: Values) -> tuple[str, ...]:
        formats = self.app.registry.sport(self.plan.sport).formats
        return next(form.roles for form in formats if form.name == values["format"])

    def _players_page(self, values: Values, players: Players) -> list[Row]:
        roles, rows = self._roles(values), list[Row]()
        for side, (seat, role) in product(players or SIDES, enumerate(roles)):
            player = players[side][seat] if players else None
            heading = said(joined(": ", (side_label(side), role if len(roles) > 1 else "")))
            name = f"  {plain(player.name)}" if player and not player.person else ""
            rows.append(badge(side, heading) + Content.styled(name, "b $foreground"))
            rows += self._seat_rows(side, seat, players)
        return rows

    def _seat_rows(self, side: Side, seat: int, players: Players) -> list[SettingRow]:
        own, chosen = self.plan.seat(self.app.registry, self.app.config, side, seat, self._close)
        player = players[side][seat] if players else None
        return [self._seat_row(setting, chosen[setting.name], player) for setting in own]

    def _seat_row(self, setting: Setting, value: Value, player: Player | None) -> SettingRow:
        """A row of one seat, which tells of the character who would sit there."""
        label = setting.name.split()[1]
        if label == "skill":
            line = roster.character(self.app.registry, self.plan.sport, player) if player else ""
            about: dict[str, tuple[str, str]] = {}
            if player and player.style:
                who = msg("{name}, a {style}", name=player.name, style=in_words(player.style))
                about[str(value)] = who, line
            return SettingRow(setting, value, "level", about)
        if label == "style":
            styles = {str(style): (in_words(style), line) for style, line in roster.STYLES.items()}
            style = player.style if player and value == OWN else ""
            title = msg("own: {style}", style=in_words(style)) if style else in_words(OWN)
            own = title, roster.STYLES.get(style, "")
            return SettingRow(setting, value, label, {OWN: own, **styles})
        return self._row(setting, value, label)

    def _row(self, setting: Setting, value: Value, label: str = "") -> SettingRow:
        """A row whose choices, if they name plugins or formats, carry their own summaries."""
        registry = self.app.registry
        kind = "opponent" if label == "player" else setting.name
        plugins = (p for p in registry.plugins if p.kind == kind)
        choices = {p.name: (in_words(p.name), p.offer.summary) for p in plugins}
        if kind == "sport":
            choices = {name: (s.title, s.summary) for name, s in registry.sports.items()}
        elif kind == "format":
            choices = {f.name: (f.title, f.help) for f in registry.sport(self.plan.sport).formats}
        elif kind == VENUE:
            venues = registry.sport(self.plan.sport).playing_venues
            choices = {venue.name: (venue.title, venue.help) for venue in venues}
        return SettingRow(setting, value, label, choices)

    def on_button_pressed(self) -> None:
        if self.is_active:
            self.action_start()

    def action_start(self) -> None:
        with self.app.showing_errors():
            begin = partial(self.plan.begin, self.app.registry, self.app.config, self._close)
            if self._inviting:
                self.app.routes.host(begin(club_games()))
            else:
                session = begin()
                remember(self.plan)
                self.app.routes.play(session, instead=True)
