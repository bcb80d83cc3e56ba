"""A game in words and overlays, the same in the terminal, the 3D window and a report."""

import re
from collections.abc import Mapping, Sequence

import numpy as np

from jackhigh import SIDES, Ball, Game, Player, Side, State, distance, label
from jackhigh.errors import plain
from jackhigh.messages import MEASURES, YOU, joined, laid_out, msg, pmsg, term
from jackhigh.values import SKILLS, Value
from jackhigh_play.protocol.overlays import Tape


def side_names(players: Mapping[Side, Sequence[Player]]) -> dict[Side, str]:
    """Each side by the name of its first person, or else its last player.

    Where both sides have people, neither is "you".
    """
    names = {side: label(side) for side in SIDES}
    for side, seats in players.items():
        names[side] = stock_name(plain(next((p for p in seats if p.person), seats[-1]).name))
    if sum(any(player.person for player in seats) for seats in players.values()) > 1:
        names = {side: unnamed(side) if name == YOU else name for side, name in names.items()}
    if names["a"] == names["b"]:
        return {side: joined(" ", (names["a"], side.upper())) for side in SIDES}
    return names


def unnamed(side: Side, seat: int = 0) -> str:
    """Among other people, a person who has given no name goes by their side's colour."""
    colour = pmsg("a side", "Blue") if side == "a" else pmsg("a side", "Red")
    return joined(" ", (colour, str(seat + 1))) if seat else colour


def stock_name(name: str) -> str:
    """A name that Jackhigh gave is stored in English, and read in each reader's language."""
    word, _, number = name.partition(" ")
    if found := re.fullmatch(r"Level (\d\d?(\.\d*[1-9])?)", name):
        return pmsg("a side", "Level {level:g}", level=float(found[1]))
    if word in ("Blue", "Red") and re.fullmatch("[2-9]?", number):
        return unnamed("a" if word == "Blue" else "b", int(number or 1) - 1)
    if name in map(str.title, SKILLS):
        return laid_out("{skill:cap}", skill=in_words(name.lower()))
    return name


def shown_names(names: Mapping[Side, str]) -> dict[Side, str]:
    """The same names, each fit to stand alone, as in a table."""
    you = laid_out("{you:cap}", you=pmsg("a side", "you"))
    return {side: you if name == YOU else name for side, name in names.items()}


def score_words(names: Mapping[Side, str], score: Mapping[Side, int], between: str = " – ") -> str:
    """Each of these sides, with its points."""
    shown = shown_names(names)
    return joined(between, (laid_out("{name} {n}", name=shown[s], n=score[s]) for s in names))


def in_words(word: str) -> str:
    """A setting's name, or one of its choices, as a player reads it."""
    return term("setting", word.replace("_", " ").replace("-", " "))


def figure(value: Value, unit: str = "") -> str:
    """A setting's value, with its unit."""
    if isinstance(value, bool):
        return msg("yes") if value else msg("no")
    if isinstance(value, str):
        return in_words(value)
    size = value if isinstance(value, int) else laid_out("{size:.6g}", size=value)
    if value == 1 and unit.isalpha() and len(unit) > len("ms"):
        unit = unit.removesuffix("s")
    layout = "{size}{unit}" if unit in ("", "°", "%") else "{size} {unit}"
    return laid_out(layout, size=size, unit=unit and pmsg("unit", unit, n=value))


def control_figure(value: Value, unit: str) -> str:
    """As `figure`, but a shot's length or speed is in the reader's units."""
    if unit in MEASURES and not isinstance(value, str):
        return laid_out(MEASURES[unit], size=value)
    return figure(value, unit)


def tapes(game: Game, state: State) -> tuple[Tape, ...]:
    """A tape from the jack to each side's best ball."""
    if state.jack is None:
        return ()
    best: dict[Side | None, Tape] = {}
    for ball, gap in game.count(state).gaps:
        if ball.side not in best:
            best[ball.side] = tape_to(state.jack, ball, distance(gap))
    return tuple(best.values())


def tape_to(jack: Ball, ball: Ball, text: str) -> Tape:
    """A tape between the nearest points of the jack and a ball."""
    along = np.subtract(ball.centre, jack.centre)
    along /= np.linalg.norm(along)
    start = tuple((jack.centre + along * jack.radius).tolist())
    end = tuple((ball.centre - along * ball.radius).tolist())
    return Tape(start, end, text, ball.side)


def in_millimetres(gaps: Sequence[float]) -> list[str]:
    """Close gaps, with tenths where whole millimetres would not tell them apart."""
    if len({round(gap * 1000) for gap in gaps}) < len(gaps):
        return [laid_out("{size:.1f mm}", size=gap * 1000) for gap in gaps]
    return [laid_out("{size:.0f mm}", size=gap * 1000) for gap in gaps]
