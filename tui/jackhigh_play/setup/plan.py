"""A game as it is being set up. The last one that was started is remembered."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

import msgspec

from jackhigh import SIDES, Game, JackhighError, Player, Registry, Setting, Side, Values
from jackhigh.errors import pick, within
from jackhigh.folders import data_folder
from jackhigh.levels import HIGHEST, LOWEST, level_of, parse_ability
from jackhigh.messages import msg
from jackhigh.settings import SPORT, Settings, resolve
from jackhigh.typed_files import MAX_BYTES, read_bytes
from jackhigh.values import PERSON, Value
from jackhigh_play import roster
from jackhigh_play.config import Config, player_name
from jackhigh_play.session.playing import Session
from jackhigh_play.setup.matches import begin, person, quick
from jackhigh_play.setup.scorings import (
    KEYS,
    SCORER,
    formats_by_players,
    scored_lengths,
    ways_to_score,
)
from jackhigh_play.showing.narration import unnamed
from jackhigh_play.venues import VENUE, home_settings
from jackhigh_play.writing import write_whole

VERSION = 1
COMPUTER = "computer"
PRACTICE = Setting(
    "practice", False, msg("Shots can be taken back, and the result is not counted.")
)
WHO = msg("A person at this keyboard, the computer's character for the level, or a brain by name.")
SKILL = msg(
    "How well a computer plays, or how steady a person's hand is with an automatic release. "
    "Novice is 1, club 4, county 7 and international 10."
)
STYLE = msg("The kind of shot that this player is fond of.")
OWN = "own"
"""The style that goes with the character."""


class LevelSetting(Setting):
    """A level, which may be given as one of the four skills."""

    def parse(self, given: object) -> Value:
        return level_of(parse_ability(given))


@dataclass
class Plan:
    """Holds only what the player changed. What no longer fits gives way to the default."""

    version: int = VERSION
    sport: str = ""
    practice: bool = False
    settings: dict[str, dict[str, Value]] = field(default_factory=dict)
    """By sport."""
    seats: dict[str, Value] = field(default_factory=dict)
    """By keys such as "a1 skill"."""

    def declared(self, registry: Registry) -> tuple[list[Setting], Settings]:
        """The sport's settings that apply, and their values."""
        return home_settings(registry, self.sport, self.settings.get(self.sport, {}))

    def change(self, registry: Registry, name: str, value: Value) -> None:
        """Change one of the sport's settings. A venue brings all of its own ground with it."""
        given, values = self.settings.setdefault(self.sport, {}), self.declared(registry)[1]
        length = self._length(registry) if name in KEYS else None
        given.pop(values.full_name(name), None)
        if name == VENUE:
            sport = registry.sport(self.sport)
            presets = {preset for venue in sport.playing_venues for preset in venue.defaults}
            for key in [key for key in given if key.rpartition(".")[2] in presets]:
                del given[key]
        given[values.name_to_type(name)] = value
        formats = {form.name: form for form in registry.sport(self.sport).formats}
        if name == "format" and SCORER in formats[str(value)].defaults:
            given.pop(SCORER, None)
        if length:
            self.change_length(registry, length)

    def change_scoring(self, registry: Registry, name: str) -> None:
        """To one of the `ways_to_score`. The game stays as long as it was."""
        length, values = self._length(registry), self.declared(registry)[1]
        gone = set(KEYS)
        if values["format"] not in formats_by_players(registry.sport(self.sport)):
            gone.add("format")
        given = self.settings.get(self.sport, {}).items()
        kept = {k: v for k, v in given if k.removeprefix(f"{SPORT}.") not in gone}
        way = ways_to_score(registry, self.sport, values)[name].settings
        self.settings[self.sport] = kept | {values.name_to_type(k): v for k, v in way.items()}
        if length:
            self.change_length(registry, length)

    def _length(self, registry: Registry) -> str | None:
        return next((name for name, chosen in self.lengths(registry).items() if chosen), None)

    def length_settings(self, registry: Registry) -> dict[str, Values]:
        """For each length of game, in the plan's way of scoring."""
        return scored_lengths(registry, registry.sport(self.sport), self.declared(registry)[1])

    def lengths(self, registry: Registry) -> dict[str, bool]:
        """The lengths that make different games in this format, and whether each is the plan's."""
        now, found = self.declared(registry)[1], dict[Settings, str]()
        for name in reversed(self.length_settings(registry)):
            values = home_settings(registry, self.sport, self._at_length(registry, name))[1]
            found.setdefault(values, name)
        return {name: values == now for values, name in reversed(found.items())}

    def change_length(self, registry: Registry, name: str) -> None:
        self.settings[self.sport] = self._at_length(registry, name)

    def _at_length(self, registry: Registry, name: str) -> dict[str, Value]:
        lengths, given = self.length_settings(registry), self.settings.get(self.sport, {})
        timing = {key for settings in lengths.values() for key in settings}
        kept = {k: v for k, v in given.items() if k.removeprefix(f"{SPORT}.") not in timing}
        return {**kept, **lengths[name]}

    def change_seat(self, name: str, value: Value) -> None:
        """A person does not take over a computer's level, nor a computer a person's."""
        key, _, what = name.partition(" ")
        if what == "player" and PERSON in (value, self.seats.get(name, PERSON * (key == "a1"))):
            self.seats.pop(f"{key} skill", None)
        self.seats[name] = value

    def seat(
        self, registry: Registry, config: Config, side: Side, seat: int, close: float = 0
    ) -> tuple[list[Setting], Values]:
        """The settings of one player, and their values. A character's default level is `close`."""
        key, mine = f"{side}{seat + 1}", side == "a"
        brains = (PERSON, COMPUTER, *registry.opponents)
        first = seat == 0
        name = config.name if mine and first else str(unnamed(side, seat))
        who = Setting(f"{key} player", PERSON if mine and first else COMPUTER, WHO, choices=brains)
        levels = {PERSON: config.level, COMPUTER: close or roster.usual(registry, self.sport).level}
        brain = _fitted([who], self.seats)[1][who.name]
        level = levels.get(brain, config.level if mine else LOWEST)
        styles = (OWN, *roster.STYLES)
        settings = [
            who,
            LevelSetting(f"{key} skill", level, SKILL, low=LOWEST, high=HIGHEST, step=0.5),
            Setting(f"{key} style", OWN, STYLE, choices=styles, when={who.name: brains[1:]}),
            Setting(
                f"{key} name",
                name,
                msg("Shown on the scoreboard."),
                when={f"{key} player": (PERSON,)},
            ),
        ]
        return _fitted(settings, self.seats)

    def game(self, registry: Registry) -> Game:
        return registry.game(self.sport, self.declared(registry)[1])

    def players(
        self, registry: Registry, config: Config, game: Game, close: float = 0
    ) -> dict[Side, list[Player]]:
        players: dict[Side, list[Player]] = {side: [] for side in SIDES if side in game.sides}
        # The other side's last player, who names it, has the first pick of the characters.
        for side in reversed(players):
            for seat in reversed(range(len(game.format.roles))):
                taken = [player.name for seated in players.values() for player in seated]
                values = self.seat(registry, config, side, seat, close)[1].values()
                players[side].insert(0, _player(registry, self.sport, taken, *values))
        return players

    def begin(
        self, registry: Registry, config: Config, close: float = 0, folder: Path | None = None
    ) -> Session:
        game, lengths = self.game(registry), self.lengths(registry)
        players = self.players(registry, config, game, close)
        session = begin(registry, game, players, practice=self.practice, folder=folder)
        return quick(session) if lengths.get("three") or lengths.get("quick") else session


def with_a_friend(registry: Registry, sport: str) -> Plan:
    """A quick game against one other person."""
    plan = Plan(sport=sport, seats={"b1 player": PERSON})
    if "quick" in plan.lengths(registry):
        plan.change_length(registry, "quick")
    return plan


def two_people(config: Config) -> dict[Side, list[Player]]:
    """The player, and a friend with as good a hand."""
    return {"a": [person(config)], "b": [replace(person(config), name=unnamed("b"))]}


def _fitted(settings: list[Setting], wishes: Values) -> tuple[list[Setting], Values]:
    values = resolve(settings, {}, wishes)
    return [setting for setting in settings if setting.applies(values)], values


def _player(registry: Registry, sport: str, taken: list[str], *values: Value) -> Player:
    """From a seat's values, of which the last is a person's name or a computer's style."""
    brain, level, last = values
    if brain == COMPUTER:
        player = roster.opponent(registry, sport, float(level), taken)
    else:
        player = Player.parse(f"{brain}:{level}", registry)
    if brain == PERSON:
        with within("name"):
            return replace(player, name=player_name(last))
    return player if last == OWN else replace(player, style=pick(last, roster.STYLES, "style"))


def last_plan(registry: Registry) -> Plan:
    """The remembered plan. It is only a convenience, so a bad file means the defaults."""
    plan = Plan()
    with suppress(JackhighError, msgspec.DecodeError, UnicodeDecodeError):
        plan = msgspec.json.decode(read_bytes(_path(), MAX_BYTES), type=Plan)
    if plan.version != VERSION:
        plan = Plan()
    if plan.sport not in registry.sports:
        plan.sport = next(iter(registry.sports))
    return plan


def remember(plan: Plan) -> None:
    with suppress(OSError):
        _path().parent.mkdir(parents=True, exist_ok=True)
        write_whole(_path(), msgspec.json.format(msgspec.json.encode(plan)))


def _path() -> Path:
    return data_folder() / "last-setup.json"
