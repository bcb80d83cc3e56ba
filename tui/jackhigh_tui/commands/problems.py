"""What `advise` and `lesson` both read: the skills, typed shots, and a position with its notes."""

import re
from pathlib import Path
from typing import Annotated, TypeAlias

import typer

from jackhigh import Choice, JackhighError, Registry, Turn, Values
from jackhigh.errors import blame, fold, quoted, within
from jackhigh.levels import level_of, parse_ability
from jackhigh.messages import msg, pmsg
from jackhigh.typed_files import paragraphs, table
from jackhigh_play.lessons.problem import Paragraphs, Problem
from jackhigh_play.weighing import playable
from jackhigh_tui.commands.options import pairs, point, position_in, typed_position

FORM = "SHOT X,Y [KEY=VALUE...]"

OwnSkill: TypeAlias = Annotated[
    str, typer.Option(metavar="LEVEL", help="The skill of the side to play, or 1 to 10.")
]
TheirSkill: TypeAlias = Annotated[
    str | None, typer.Option(metavar="LEVEL", help="The other side's. Default: the same.")
]


def skills(own: str, theirs: str | None) -> tuple[float, float]:
    """The levels of the side to play and of the other."""
    with within("--skill"):
        ours = level_of(parse_ability(own))
    with within("--their-skill"):
        return ours, ours if theirs is None else level_of(parse_ability(theirs))


def parse_shot(turn: Turn, text: str) -> Choice:
    """A shot as people type it, or as `throw` takes it. With no target it is played at the jack."""
    bare = re.sub(r"--at\b=?|--with\b=?|[()\[\]]", " ", text)
    shot, *words = "=".join(part.strip() for part in bare.split("=")).split() or [""]
    target = " ".join(word for word in words if "=" not in word).strip(",")
    if not shot or "," in shot or "=" in shot:
        raise JackhighError(msg("needs {form}", form=FORM))
    jack = turn.state.jack
    at = point(target, msg("target")) if target else jack.at if jack else None
    controls = pairs((word.strip(",") for word in words if "=" in word), msg("a control"))
    return playable(turn, Choice(shot, at, controls))


def open_problem(path: Path, registry: Registry, settings: dict[str, str]) -> Problem:
    fields = typed_position(path)
    game, state = position_in(path, fields, registry, settings)
    given = {fold(key): value for key, value in fields.items()}
    shipped = game.sport.lesson_folder in (path.parent, path.resolve().parent)
    with within(path), blame(f"sport '{game.sport.name}'"):
        title, note = _paragraphs(given, "title"), _paragraphs(given, "note")
        tries = _tries(Turn(game, state), given.get("try", []))

    def shown(texts: Paragraphs) -> Paragraphs:
        """A sport's own lesson can be translated. A user's words are never a template."""
        return tuple(pmsg("lesson", text) if shipped and text else text for text in texts)

    notes = {choice: shown(texts) for choice, texts in tries.items()}
    return Problem(game, state, shown((" ".join(title),))[0], shown(note), notes)


def _tries(turn: Turn, entries: object) -> dict[Choice, Paragraphs]:
    if not isinstance(entries, list):
        raise JackhighError(msg("try: start each shot with [[try]], in double brackets"))
    tries: dict[Choice, Paragraphs] = {}
    for number, entry in enumerate(entries, 1):
        with within(f"try {number}"):
            given = table(entry, ("shot", "note"))
            if "shot" not in given:
                raise JackhighError(msg("'{key}' is missing", key="shot"))
            text = " ".join(_paragraphs(given, "shot"))
            with within("shot"):
                choice = parse_shot(turn, text)
            tries[choice] = (*tries.get(choice, ()), *_paragraphs(given, "note"))
    return tries


def _paragraphs(given: Values, key: str) -> Paragraphs:
    if not isinstance(text := given.get(key, ""), str):
        fault = msg("{key}: must be text in quotes, not {given}", key=key, given=quoted(text))
        raise JackhighError(fault)
    return paragraphs(text)
