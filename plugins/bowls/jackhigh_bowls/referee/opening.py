"""Starting an end: the toss, the mat and the jack (Laws 5, 6, 9 and 10)."""

from dataclasses import replace

from jackhigh import Event, IllegalChoice, Outcome, Point, Side, State, Verdict, label, other
from jackhigh.messages import filled, msg
from jackhigh_bowls.referee.notes import noted, notes
from jackhigh_bowls.referee.scoring import Scoring
from jackhigh_bowls.surface import MARGIN, SHORTEST_BOWL, Green


def call_toss(scoring: Scoring, state: State, winner: Side, take: bool) -> Outcome:
    starter = winner if take else other(winner)
    after = scoring.new_end(state, starter, "first")
    return _outcome(after, Verdict("Law 5.2", msg("The mat goes to {side}", side=label(starter))))


def place_mat(green: Green, state: State, y: float) -> Outcome:
    """The mat lies on the centre line, whatever x was asked for."""
    check_mat(green, y)
    placed = replace(state, origin=(0.0, y), phase="jack")
    verdict = Verdict("Law 6.1.1", msg("The mat line is {y:.1f m} from the rear ditch", y=y))
    return _outcome(_first_bowl(placed, state.jack.y, green) if state.jack else placed, verdict)


def check_mat(green: Green, y: float) -> None:
    if not MARGIN - 1e-9 <= y <= green.furthest_mat + 1e-9:
        text = msg("the mat line must be {low:g m} to {high:g m} from the rear ditch (Law 6.1.1)")
        raise IllegalChoice(filled(text, low=MARGIN, high=green.furthest_mat))


def set_jack(green: Green, state: State, y: float) -> Outcome:
    length = y - state.origin[1]
    if length < SHORTEST_BOWL + 1 or y > green.length:
        text = msg("set the jack on the green, at least {least:g m} from the mat (Law 5.1)")
        raise IllegalChoice(filled(text, least=SHORTEST_BOWL + 1))
    after = _first_bowl(state, y, green)
    text = msg("The jack is set at {length:.1f m}", length=jack_length(after))
    return _outcome(after, Verdict("Law 5.1", text))


def judge_jack(green: Green, state: State, at: Point, events: tuple[Event, ...]) -> Outcome:
    kinds = {event.kind for event in events}
    centred = _first_bowl(state, at[1], green)
    if "out" in kinds:
        fault = msg("The jack is improperly delivered: it left the rink")
    elif "ditch" in kinds:
        fault = msg("The jack is improperly delivered: it went into the ditch")
    elif jack_length(centred) < green.shortest_jack - 1e-9:
        fault = msg(
            "The jack is improperly delivered: {length:.2f m} is short of {least:g m}",
            length=jack_length(centred),
            least=green.shortest_jack,
        )
    else:
        return replace(_outcome(centred, _centring(green, centred, at)), events=events)
    improper = Verdict("Law 10.1", fault)
    after, remedy = _remedy(green, state)
    return Outcome(state=after, head=state, verdicts=(improper, remedy), events=events)


def jack_length(state: State) -> float:
    """From the mat line to a centred jack's nearest point."""
    assert state.jack is not None
    return state.jack.y - state.jack.radius - state.origin[1]


def _centring(green: Green, centred: State, at: Point) -> Verdict:
    length = jack_length(centred)
    if at[1] > green.full_length:
        text = msg("The jack is brought back to {gap:g m} from the ditch, at {length:.1f m}", gap=2)
        return Verdict("Law 9.2", filled(text, length=length))
    return Verdict("Law 9.1", msg("The jack is centred at {length:.1f m}", length=length))


def _remedy(green: Green, state: State) -> tuple[State, Verdict]:
    starter = notes(state)["starter"]
    if state.to_play == starter:
        rival = other(starter)
        after = replace(noted(state, why="improper"), to_play=rival, phase="mat")
        text = msg("The mat and jack pass to {side}, but not the first bowl", side=label(rival))
        return after, Verdict("Law 10.2", text)
    jack = green.jack((0.0, green.full_length))
    after = replace(noted(state, why="twice"), to_play=starter, phase="mat", jack=jack)
    text = msg(
        "The jack is set {gap:g m} from the ditch, and the mat goes back to {side}",
        gap=2,
        side=label(starter),
    )
    return after, Verdict("Law 10.3", text)


def _first_bowl(state: State, y: float, green: Green) -> State:
    return replace(
        noted(state, why="lead"),
        jack=green.jack((0.0, min(y, green.full_length))),
        to_play=notes(state)["starter"],
        phase="play",
    )


def _outcome(state: State, verdict: Verdict) -> Outcome:
    return Outcome(state=state, head=state, verdicts=(verdict,))
