"""A made-up language with no plain letters, in which any text that is no message stands out."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from string import ascii_lowercase, ascii_uppercase
from unittest.mock import patch

from jackhigh import Action, Game, Registry, Sport, State, Verdict
from jackhigh.languages import ENGLISH, language_of
from jackhigh.messages import Message, render
from jackhigh.testing import random_play

LETTERS = str.maketrans(
    ascii_lowercase + ascii_uppercase, "áƀçðéƒĝĥíĵķļɱñóþǫŕšţúṽŵẋýžÁƁÇÐÉƑĜĤÍĴĶĻṀÑÓÞǪŔŠŢÚṼŴẊÝŽ"
)
SIDE_NAMES = {"a": "1", "b": "2"}


def _accented(context: str, template: str, plural: str = "", n: float = 1) -> str:
    english = plural if plural and n != 1 else template
    return re.sub(r"(\{.*?\})|[^{]+", lambda m: m[1] or m[0].translate(LETTERS), english)


@contextmanager
def pseudo_language() -> Iterator[None]:
    """Inside, a reader of English has every letter of every template with an accent."""
    with patch.object(language_of(ENGLISH), "find", _accented):
        yield


def escaped(text: str) -> list[str]:
    """The words of rendered text that came from no template."""
    return re.findall(r"[A-Za-z]+", text)


def untranslated(texts: Iterable[str]) -> set[str]:
    """Each word that came from no template, and each field that was given no value."""
    distinct = list({id(text): text for text in texts}.values())
    with pseudo_language():
        words = {word for text in distinct for word in escaped(render(text, SIDE_NAMES))}
    return words | {field for text in distinct for field in _blank_fields(text)}


def _blank_fields(text: object) -> Iterator[str]:
    if isinstance(text, Message):
        names = re.findall(r"\{(\w+)", text.template + text.plural)
        yield from (f"{{{name}}}" for name in names if name not in text.values)
        for value in text.values.values():
            yield from _blank_fields(value)


def declared_texts(sport: Sport) -> Iterator[str]:
    """All that a player can read of a sport without a game."""
    yield from (sport.title, sport.summary, *vars(sport.words).values(), *sport.limits)
    yield from (*sport.rules.values(), *sport.glossary, *sport.glossary.values())
    yield from (lesson for _, lesson in sport.guide)
    yield from (regular.character for regular in sport.club_regulars)
    yield from (role for form in sport.formats for role in form.roles)
    for titled in (sport.formats, sport.playing_venues, sport.practice_drills, sport.shots):
        yield from (text for each in titled for text in (each.title, each.help))
    controls = (control for shot in sport.shots for control in (*shot.controls, *shot.launch))
    yield from (setting.help for setting in (*sport.settings, *sport.traits, *controls))


def played_texts(registry: Registry, game: Game, seed: int = 0) -> Iterator[str]:
    """All that a player reads in a whole game played at random."""
    yield from (*game.format_notes, *game.format_notes.values())
    match = random_play.seated(registry, game, seed)
    for before, action in random_play.play(match):
        yield from _of_state(game, before)
        yield from _of_action(game, before, action)
    yield from _of_state(game, match.state)


def _of_state(game: Game, state: State) -> Iterator[str]:
    status, scene = game.status(state), game.scene(state)
    yield from (status.title, status.stage, *status.standing.values(), *status.remarks.values())
    yield from (scene.weather, *(marker.text for marker in scene.markers))
    yield from _of_verdicts(status.why)
    if not state.over:
        yield from (candidate.text for candidate in game.candidates(state))


def _of_action(game: Game, before: State, action: Action) -> Iterator[str]:
    outcome = action.outcome
    yield from _of_verdicts(*outcome.verdicts, *game.count(outcome.head).verdicts)
    yield from (moment.name for moment in game.crowd_moments(before, outcome))
    if outcome.end:
        yield outcome.end.part
    if action.intended:
        preview = game.preview(before, action.intended)
        yield from (text for reading in preview.readings for text in reading)
        yield from (marker.text for marker in preview.markers)


def _of_verdicts(*verdicts: Verdict) -> Iterator[str]:
    return (text for verdict in verdicts for text in (verdict.text, verdict.moment))
