"""`view` and `render`: a position or a record in 3D."""

import re
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Annotated, TypeAlias

import typer

from jackhigh import (
    Action,
    Game,
    JackhighError,
    Record,
    Registry,
    State,
    Verdict,
    messages,
)
from jackhigh.errors import blame, quoted, within
from jackhigh.living import LAYOUT
from jackhigh.messages import joined, msg
from jackhigh_play.config import read_units
from jackhigh_play.protocol.overlays import View, trace_of
from jackhigh_play.saving.library import is_record
from jackhigh_play.showing.boards import resignation
from jackhigh_play.showing.narration import score_words, side_names, tapes
from jackhigh_play.venues import keeps_secret
from jackhigh_tui.commands.options import Plugins, Sets, load, open_position, open_record, pairs
from jackhigh_tui.commands.output import cited, warn

File: TypeAlias = Annotated[Path, typer.Argument(metavar="FILE", help="A position or a record.")]
Number: TypeAlias = Annotated[
    int | None,
    typer.Option("--delivery", metavar="N", help="Which delivery of a record, from 1."),
]
SMALLEST, LARGEST = 64, 3840
LARGEST_CLIP = 1280
RATE = 60.0
"""Frames a second. With fewer, a fast ball seems to spin backwards in slow motion."""


class DeliveryViews:
    """The views of a file: one for each delivery of a record, or else just one."""

    def __init__(self, path: Path, registry: Registry, settings: dict[str, str]) -> None:
        self.deliveries: list[tuple[State, Action]] = []
        self._ending: list[Verdict] = []
        if not is_record(path):
            self.game, self.start = open_position(path, registry, settings)
            self.names = side_names({})
            return
        record = open_record(path)
        with within(path):
            self.game = _recorded_game(record, registry, settings)
        self.start, self.names = (
            record.before(len(record.actions)),
            side_names(record.header.players),
        )
        self._ending = [resignation(side) for side in [record.header.resigned] if side]
        steps = enumerate(record.actions)
        self.deliveries = [(record.before(i), action) for i, action in steps if action.delivery]

    def chosen(self, number: int | None) -> int:
        """The delivery asked for, or else the last. 0 stands for a file that has none."""
        count = len(self.deliveries)
        if number is not None and not 1 <= number <= count:
            held = msg("the record has deliveries 1 to {last}", last=count)
            with within(f"--delivery {number}"):
                raise JackhighError(held if count else msg("the file has none"))
        return number or count

    def view(self, number: int) -> View:
        """The delivery as today's physics replays it, and then the head as it was stored."""
        game = self.game
        with blame(f"sport '{game.sport.name}'"):
            if not number:
                title = game.status(self.start).title
                return self._still(
                    self.start, title, (*game.count(self.start).verdicts, *self._ending)
                )
            before, action = self.deliveries[number - 1]
            assert action.delivery
            nth = msg("delivery {number} of {count}", number=number, count=len(self.deliveries))
            place = joined(" · ", (game.status(before).stage, nth))
            ending = self._ending if number == len(self.deliveries) else ()
            still = self._still(action.outcome.head, place, (*action.outcome.verdicts, *ending))
            motion = game.motion(before, action.delivery, RATE)
            return replace(still, motion=motion, trace=trace_of(motion))

    def _still(self, state: State, place: str, verdicts: Iterable[Verdict]) -> View:
        score = score_words({side: self.names[side] for side in self.game.sides}, state.score)
        heading = messages.render(joined(" · ", (score, place)))
        lines = [heading, *(cited(verdict, self.names) for verdict in verdicts)]
        return View(self.game.scene(state), "\n".join(lines), tapes=tapes(self.game, state))


def _recorded_game(record: Record, registry: Registry, changes: dict[str, str]) -> Game:
    """The record's game, less any model that is no longer installed: the heads are stored.

    While its ground is secret, only the game as it was played has the true layout. Under other
    settings the humps could be raised until they show, or a ball run where none has been.
    """
    sport, stored = record.header.sport, record.header.settings
    played = registry.settings(sport, {}, stored, recorded=True)
    for setting in (each for each in played.declared if each.applies(played.values)):
        if (value := stored.get(setting.name)) not in (None, played.values[setting.name]):
            if not setting.choices:
                setting.parse(value)  # It says what is wrong.
            warn(
                msg(
                    "{slot} {law} is not installed; using '{usual}'",
                    slot=setting.name,
                    law=quoted(value),
                    usual=setting.default,
                )
            )
    kept = {played.values.full_name(name): value for name, value in played.values.items()}
    asked = registry.settings(sport, changes, kept, recorded=True)
    values, own_layout = asked.values, LAYOUT.name in map(asked.name_of, changes)
    game = record.game(registry, values)
    changed = bool(changes) or any(values.get(name) != stored[name] for name in stored)
    if changed and not own_layout and game.living_ground and keeps_secret(record, game):
        warn(msg("that game is unfinished, so these settings are shown on another layout"), "note")
        return record.game(registry, game.living_ground.reading("sees", ()).settings)
    return game


def view(file: File, delivery: Number = None, sets: Sets = None, plugins: Plugins = None) -> None:
    """Open a position or a record in the 3D window.

    \b
    jackhigh view head.toml
    jackhigh view game.jsonl --delivery 12
    """
    import asyncio

    views = DeliveryViews(file, load(plugins), pairs(sets))
    number = views.chosen(delivery) if delivery is not None else min(len(views.deliveries), 1)
    messages.use_units(read_units())
    asyncio.run(_browse(views, number))


async def _browse(views: DeliveryViews, number: int) -> None:
    from jackhigh_tui.viewer import Viewer

    def step(key: str) -> None:
        nonlocal number
        last = len(views.deliveries)
        wanted = {"next": number + 1, "previous": number - 1, "first": 1, "last": last}[key]
        if 1 <= wanted <= last:
            number = wanted
            viewer.show(views.view(number))

    failures: list[str] = []
    viewer = Viewer(failures.append, step if views.deliveries else None)
    await viewer.open(views.view(number))
    await viewer.closed()
    if failures:
        raise JackhighError(failures[0])


def render(
    file: File,
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="OUT", help="A .png, or a .gif for a clip.")
    ],
    camera: Annotated[
        str,
        typer.Option(
            metavar="NAME", help="player, follow, head, overhead, orbit or the sport's own."
        ),
    ] = "follow",
    delivery: Number = None,
    size: Annotated[
        str | None, typer.Option(metavar="WxH", help="In pixels: 1280x720, or 640x360 for a clip.")
    ] = None,
    sets: Sets = None,
    plugins: Plugins = None,
) -> None:
    """Draw a position or a record as a picture or a clip. It needs no display.

    \b
    jackhigh render head.toml -o head.png --camera overhead
    jackhigh render game.jsonl -o shot.gif --delivery 12
    """
    from jackhigh_tui.viewer import draw

    if output.suffix.lower() not in (".png", ".gif"):
        raise JackhighError(
            msg("-o needs a name that ends in .png or .gif, not {given}", given=quoted(output.name))
        )
    clip = output.suffix.lower() == ".gif"
    pixels = _size(size or "640x360", LARGEST_CLIP) if clip else _size(size or "1280x720", LARGEST)
    views = DeliveryViews(file, load(plugins), pairs(sets))
    if clip and not views.deliveries:
        raise JackhighError(
            msg("{file}: a clip needs a record with a delivery in it", file=str(file))
        )
    shown = views.view(views.chosen(delivery))
    draw(shown if clip else replace(shown, motion=None), output, camera, pixels)


def _size(text: str, largest: int) -> tuple[int, int]:
    found = re.fullmatch(r"\s*(\d{1,5})\s*[xX×]\s*(\d{1,5})\s*", text)
    if not found or not all(SMALLEST <= int(side) <= largest for side in found.groups()):
        raise JackhighError(
            msg(
                "--size needs WxH, each {low} to {high}, not {given}",
                low=SMALLEST,
                high=largest,
                given=quoted(text),
            )
        )
    return int(found[1]), int(found[2])
