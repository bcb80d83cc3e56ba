"""The shot in hand, as its seat is shown it."""

from collections.abc import Iterator
from dataclasses import replace

from jackhigh.messages import joined, laid_out, msg, pmsg
from jackhigh.scene import Scene
from jackhigh.values import length
from jackhigh_play.protocol.commands import control
from jackhigh_play.protocol.views import Board, Dial, Note, OthersShot, SharedScene, ShotInHand
from jackhigh_play.session.aim import Aim
from jackhigh_play.session.guide import exercise
from jackhigh_play.session.playing import Session
from jackhigh_play.showing.ground_words import adviser, drift_words
from jackhigh_play.showing.narration import control_figure, in_words
from jackhigh_play.showing.traces import style_of

THINNED = 4
"""An onlooker is sent one point in so many of a path."""


def shot_view(session: Session, aim: Aim) -> ShotInHand:
    """Its words and figures, and what to draw on the ground."""
    aiming, shot, forecast = session.aiming, aim.shot, session.aiming.forecast
    controls = (
        Dial(
            in_words(dial.name),
            control_figure(aim.choice.controls[dial.name], dial.unit),
            dial.help,
        )
        for dial in aim.dials
    )
    kinds = (shot,) if aiming.constraints.fixed_shot else aim.game.shots(aim.state)
    titles = tuple(kind.title for kind in kinds)
    return ShotInHand(
        title=_title(aim),
        dials=(Dial(pmsg("to play", "shot"), shot.title, shot.help, titles), *controls),
        figures=tuple(_figures(session, aim)),
        objection=forecast.objection and laid_out("{why:cap}", why=forecast.objection),
        thrown=shot.thrown,
        target=None if aim.by_hand else aim.choice.at,
        preview=forecast.preview,
        scatter=forecast.scatter,
        earlier=tuple(aiming.ground.traces_for(aim)[:1]),
        own_trace=aiming.traces.get(session.seat, ()) if aim.by_hand else None,
        placed=_on_ground(forecast.scene, session.on_show.board) if forecast.scene else None,
        swing=None if aiming.objection else session.releasing.planned(shot),
        step=None if aim.by_hand or aim.holes else aim.step,
    )


def others_shot(session: Session, aim: Aim) -> OthersShot:
    """What anybody who stood by would see of it."""
    preview, target = session.aiming.forecast.preview, None if aim.by_hand else aim.choice.at
    path = (*preview.path[:-1:THINNED], preview.path[-1]) if preview and preview.path else ()
    return OthersShot(_title(aim), target, path, session.aiming.swinging)


def note_on(session: Session, aim: Aim | None) -> Note | None:
    """The open tip, an exercise, a remark on the ground, or a word on the trial ends."""
    aiming = session.aiming
    if aim:
        guide, traces = aiming.guide, aiming.ground.traces_for(aim)
        remark = aiming.ground.remark if aiming.gives_figures else ""
        learning = guide and not session.calling
        task = exercise(session.match, aim, session.releasing, traces) if learning else ""
        if guide and guide.lesson:
            return Note(heading=msg("tip"), text=guide.lesson, task=task)
        if task:
            return Note(heading=msg("try it"), task=task)
        if remark:
            return Note(heading=adviser(aim.game.sport), text=remark)
    if session.in_trials:
        text = msg("Nothing is scored yet. Try each hand, and watch what the ground does.")
        skip = msg("{menu} to skip them", menu=control("menu"))
        return Note(heading=msg("trial end"), text=text, controls=skip)
    return None


def _on_ground(placed: Scene, board: Board) -> SharedScene:
    seen = board.scene.scene
    return SharedScene(replace(placed, slopes=seen.slopes, wind=seen.wind, weather=seen.weather))


def _title(aim: Aim) -> str:
    """With the figures that the picture cannot give: a jack's length, or a launch set by hand."""
    shot, at, controls = aim.shot, aim.choice.at, aim.choice.controls
    if aim.idea and shot.thrown and not aim.by_hand:
        return laid_out("{idea:cap}", idea=aim.idea)
    words = [shot.title, *style_of(shot, aim.choice)]
    if aim.by_hand:
        words += [control_figure(round(controls[s.name], 3), s.unit) for s in shot.launch[:2]]
    elif at is None:
        return joined(": ", (shot.title, laid_out("{help:lower}", help=shot.help)))
    elif aim.state.phase != "play" and shot.thrown:
        words.append(length(at[1] - aim.state.origin[1]))
    return joined(", ", words)


def _figures(session: Session, aim: Aim) -> Iterator[tuple[str, str]]:
    aiming, forecast = session.aiming, session.aiming.forecast
    yield from forecast.preview.readings if forecast.preview else ()
    yield from forecast.odds
    for last in aiming.ground.traces_for(aim)[:1]:
        reach = aim.scene.reach
        yield msg("last run"), drift_words(last, reach, figures=aiming.gives_figures) or msg("true")
    if aim.shot.thrown:
        level = session.releasing.level_of(session.seat)
        yield pmsg("steadiness", "hand"), msg("level {level:g}", level=level)
