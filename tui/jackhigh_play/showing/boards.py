"""A game's states and actions as the protocol's boards and plays, in a game or out of one."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from msgspec import structs

from jackhigh import (
    SIDES,
    Action,
    Choice,
    Count,
    Game,
    Outcome,
    Player,
    Side,
    State,
    Verdict,
    distance,
    label,
)
from jackhigh.errors import blame
from jackhigh.messages import YOU, joined, laid_out, msg, nmsg
from jackhigh.scene import Motion
from jackhigh.standing import points_to
from jackhigh_play.protocol.views import (
    Board,
    CloseMeasure,
    Gap,
    Heading,
    Play,
    Prompt,
    Rerun,
    SharedScene,
)
from jackhigh_play.showing.counting import counting_balls, with_powerplays
from jackhigh_play.showing.highlights import Highlight, cheered, close_measure
from jackhigh_play.showing.narration import in_millimetres, side_names, stock_name, tape_to, tapes
from jackhigh_play.showing.remarks import remark_on
from jackhigh_play.showing.stakes import stakes_of
from jackhigh_play.showing.traces import style_of

Players = Mapping[Side, Sequence[Player]]
DIRECTIONS = {"up": msg("played up"), "down": msg("played down")}
END_BEATS, MOMENT_BEATS = 3.0, 1.5


def heading_of(game: Game, names: Mapping[Side, str]) -> Heading:
    """What does not change in a game."""
    sport = game.sport
    return Heading(
        sport=sport.title,
        surface=sport.words.surface,
        sides=tuple(game.sides),
        names=dict(names),
        balls_each=game.balls_each,
        living=game.living_ground is not None,
        rules=dict(sport.rules),
    )


def board_of(game: Game, state: State) -> Board:
    """A state with its measure, and what is at stake."""
    with blame(f"sport '{game.sport.name}'"):
        count = game.count(state)
        board = _board(game, state, count)
        if state.over:
            return board
        goal = game.goal(state)
    # A game of so many ends says that in its stage.
    shared = goal.points and not goal.ends and not any(goal.head_start)
    return structs.replace(
        board,
        goal=msg("to {points}", points=goal.points) if shared else "",
        lie=points_to(game.sport.words.point, with_powerplays(count, goal)),
        doubled=tuple(s for s, factor in zip(SIDES, goal.factors, strict=True) if factor > 1),
        stakes=stakes_of(game, state, count, goal),
    )


def _board(game: Game, state: State, count: Count) -> Board:
    status, scene, best = game.status(state), game.scene(state), tapes(game, state)
    remarks, counting = status.remarks, counting_balls(game, count)
    gaps = tuple(
        Gap(ball.side, distance(gap), place < counting, remarks.get(ball.id, ""))
        for place, (ball, gap) in enumerate(count.gaps)
    )
    return Board(
        scene=SharedScene(scene),
        tapes=best,
        counting=tuple(ball.id for ball, _ in count.gaps[:counting]),
        labels={b.id: remarks[b.id] for b in state.balls if b.side is None and b.id in remarks},
        gaps=gaps if state.jack or gaps else None,
        score=dict(state.score),
        in_hand=dict(state.in_hand),
        up=state.to_play,
        title=status.title,
        stage=status.stage,
        direction=DIRECTIONS[state.direction] if game.living_ground else "",
        standing=dict(status.standing),
        why=status.why,
        card=state.card,
        time_up=bool(state.time_called) or state.over,
    )


def board_after(game: Game, before: State, outcome: Outcome) -> Board:
    """The balls as an action left them. The last head of an end keeps that end's stage."""
    if outcome.end is None:
        return board_of(game, outcome.head)
    with blame(f"sport '{game.sport.name}'"):
        board = _board(game, outcome.head, game.count(outcome.head))
        stage, close = game.status(before).stage, _close(game, outcome)
    doubled = () if outcome.head.over else outcome.end.doubled
    return structs.replace(board, stage=stage, up=None, close=close, doubled=doubled)


def uncounted(before: State, outcome: Outcome) -> State:
    """An action's head, with its end not yet on the card."""
    head = outcome.head
    if outcome.end is None:
        return head
    return replace(before, jack=head.jack, balls=head.balls, in_hand=head.in_hand)


def play_of(
    game: Game,
    players: Players,
    before: State,
    action: Action,
    motion: Motion | None = None,
    ground: str = "",
) -> Play:
    """An action, with what was said of it. `ground` is what the ground did to the ball."""
    outcome, cheers = action.outcome, cheered(game, before, action.outcome)
    ruled = [verdict.moment for verdict in outcome.verdicts if verdict.moment]
    moments = cheers[:1] or ruled
    if (end := outcome.end) and end.points and not cheers:
        with blame(f"sport '{game.sport.name}'"):
            counted = [verdict.text for verdict in game.count(outcome.head).verdicts]
        # The banner ends with the count, so it is not said twice.
        moments = [
            each.moment for each in outcome.verdicts if each.moment and each.text not in counted
        ]
    if end and end.other_points:
        moments = [*moments, points_to(game.sport.words.point, end.score)]
    elif end and end.side and end.points:
        unit, side = game.sport.words.point, label(end.side)
        count = nmsg("{side}: {n} {unit}", "{side}: {n} {unit}s", end.points, side=side, unit=unit)
        moments = [*moments, count]
    with blame(f"sport '{game.sport.name}'"):
        shouts = (msg("{cheer}!", cheer=cheer) for cheer in cheers)
        news = joined(" ", shouts), ground, _measured(game, outcome)
        rests, rulings = _rests(game, players, before, action), _rulings(game, outcome)
        remark = remark_on(game, players, before, action, cheered=bool(cheers))
    return Play(
        motion=motion,
        commentary=(*(Verdict("", text) for text in news if text), *rulings),
        figures=joined(" ", rests),
        remark=remark,
        ground=ground,
        banner=joined(" · ", dict.fromkeys(moments)),
        side=end.side if end else action.side,
        ends=end is not None,
        cheer=joined(" · ", (laid_out("{name:cap}", name=name) for name in cheers[:2])),
        beats=END_BEATS if end else MOMENT_BEATS * bool(ruled or cheers),
    )


def resignation(side: Side) -> Verdict:
    """In place of the referee's result."""
    return Verdict("", msg("The game was resigned by {side}", side=label(side)))


def rerun_of(
    game: Game, players: Players, moment: Highlight, moments: Sequence[Highlight]
) -> Rerun:
    """One of a game's best moments. It needs the engine."""
    before, action = moment.before, moment.action
    count = msg("Moment {place} of {count}", place=moments.index(moment) + 1, count=len(moments))
    play = play_of(game, players, before, action, motion_of(game, before, action))
    boards = board_of(game, before), board_after(game, before, action.outcome)
    return Rerun(Prompt(action.side, count, moment.name), *boards, play)


def motion_of(game: Game, before: State, action: Action) -> Motion | None:
    """None if nothing was thrown."""
    with blame(f"sport '{game.sport.name}'"):
        return game.motion(before, action.delivery) if action.delivery else None


def player_of(game: Game, players: Players, state: State) -> str:
    """Who is up: the side, or in a team game the player and their role."""
    assert state.to_play
    if not (roles := game.format.roles)[1:]:
        return label(state.to_play)
    name = players[state.to_play][state.player].name
    return laid_out("{name} ({role})", name=_shown(name), role=roles[state.player])


def shot_of(game: Game, players: Players, state: State, choice: Choice) -> str:
    """Who plays what, such as "Ann: Draw, forehand"."""
    shot = game.shot(state, choice.shot)
    named = joined(", ", (shot.title, *style_of(shot, choice)))
    return laid_out("{who}: {shot}", who=player_of(game, players, state), shot=named)


def _rulings(game: Game, outcome: Outcome) -> tuple[Verdict, ...]:
    """Without a count in mid-end, or a turn's passing, which the board shows."""
    if outcome.end:
        return outcome.verdicts
    routine = (*game.count(outcome.head).verdicts, game.status(outcome.head).why)
    return tuple(each for each in outcome.verdicts if each.moment or each not in routine)


def _shown(name: str) -> str:
    return msg("You") if name == YOU else stock_name(name)


def _rests(game: Game, players: Players, before: State, action: Action) -> list[str]:
    """Where the ball came to rest, if that can be measured."""
    words, roles, side = game.sport.words, game.format.roles, label(action.side)
    lying = {ball.id for ball in before.balls}
    gaps = game.count(action.outcome.head).gaps if action.delivery else ()
    owner: str = side
    if roles[1:] and action.player < len(players.get(action.side, ())):
        name = players[action.side][action.player].name
        owner = side if name in (side_names(players)[action.side], YOU) else stock_name(name)
    return [
        msg(
            "{owner:'s} {ball} stops {gap} from the {jack}",
            owner=owner,
            ball=words.ball,
            gap=distance(gap),
            jack=words.jack,
        )
        for ball, gap in gaps
        if ball.id not in lying
    ]


def _measured(game: Game, outcome: Outcome) -> str:
    if (close := _close(game, outcome)) is None:
        return ""
    each = (
        msg("{side:'s} {ball} {gap}", side=label(t.side), ball=game.sport.words.ball, gap=t.text)
        for t in close.tapes
        if t.side
    )
    nearest = game.count(outcome.head).gaps[0][0]
    if nearest.at in close.spots[1:]:
        return msg("A measure: {gaps}", gaps=joined(", ", each))
    return msg("A measure for one more: {gaps}", gaps=joined(", ", each))


def _close(game: Game, outcome: Outcome) -> CloseMeasure | None:
    pairs, jack = close_measure(game, outcome), outcome.head.jack
    if not pairs or jack is None:
        return None
    balls, gaps = zip(*pairs, strict=True)
    texts = zip(balls, in_millimetres(gaps), strict=True)
    spots = tuple(ball.at for ball in (jack, *balls))
    return CloseMeasure(tuple(tape_to(jack, ball, text) for ball, text in texts), spots)
