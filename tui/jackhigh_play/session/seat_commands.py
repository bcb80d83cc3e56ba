"""Which commands are open to a client, and what each does. This is decided nowhere else."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple, TypeAlias

from jackhigh import Side
from jackhigh.errors import plain
from jackhigh.messages import msg
from jackhigh_play.protocol.commands import GO
from jackhigh_play.protocol.views import MenuItem, ShotInHand
from jackhigh_play.session.aim import Aim
from jackhigh_play.session.company import REMARKS, Company
from jackhigh_play.session.events import CompanyChanged, Remarked
from jackhigh_play.session.playing import Session
from jackhigh_play.session.releasing import Seat
from jackhigh_play.showing.narration import in_words


class Offer(NamedTuple):
    """An open command. It takes so many `numbers`."""

    label: str
    act: Callable[..., object]
    numbers: int = 0
    question: str = ""


Offers: TypeAlias = dict[str, Offer]
UNLISTED = {*GO, "nudge", "shot", "hand"}
"""A menu leaves these to the key that plays, the arrows and its dials."""


@dataclass(frozen=True, eq=False)
class Sitter:
    """Whoever is at one client. A spectator has no seats.

    One who is `local` shares the session's machine, and may pause and hurry it.
    """

    seats: frozenset[Seat]
    local: bool = False

    @property
    def sides(self) -> set[Side]:
        """Those that they have a seat on."""
        return {side for side, _ in self.seats}

    def aim_in(self, session: Session) -> Aim | None:
        """The shot in hand, if it is theirs to play, or to call for a computer on their side."""
        if session.aim is None:
            return None
        theirs = session.seat[0] in self.sides if session.calling else session.seat in self.seats
        return session.aim if theirs else None


def offers(session: Session, sitter: Sitter) -> Offers:
    """By name, in the order in which to list them."""
    aim = sitter.aim_in(session)
    if session.aiming.swinging:
        press = Offer("", partial(session.press, view=sitter), 1)
        if session.releasing.view is sitter:
            return {"swing": press, "let_go": Offer("", session.deliver)}
        # What the others ask meanwhile is not to be dropped without a word.
        return _hosted(session, session.company, sitter) if session.company and sitter.seats else {}
    found = _turn(session, sitter, aim) if aim else _waiting(session, sitter)
    return found | _game(session, sitter)


def menu_of(found: Offers, shot: ShotInHand | None) -> tuple[MenuItem, ...]:
    """The dials of any shot, and then the offers that are worth listing."""
    dials = enumerate(shot.dials if shot else ())
    listed = ((name, offer) for name, offer in found.items() if name not in UNLISTED)
    return (
        *(MenuItem(d.label, "turn", (place,), d.value, d.help) for place, d in dials),
        *(MenuItem(o.label, name, question=o.question) for name, o in listed if o.label),
    )


def _turn(session: Session, sitter: Hashable, aim: Aim) -> Offers:
    aiming, hints, calling = session.aiming, session.aiming.hints, session.calling
    real, free = not aiming.constraints.exercise, not aiming.constraints.fixed_shot
    if hints:
        found = {
            "adopt": Offer(msg("adopt"), lambda: aiming.adopt(hints.selected)),
            "nudge": Offer(msg("browse"), aiming.nudge, 2),
            "adopt_at": Offer("", lambda place: aiming.adopt(max(int(place), 0)), 1),
            "close_coach": Offer(msg("back to my shot"), aiming.close_coach),
        }
    else:
        moves = msg("aim") if aim.choice.at else msg("choose")
        found = {**_playing(session, sitter, aim), "nudge": Offer(moves, aiming.nudge, 2)}
    many = free and len(aim.game.shots(aim.state)) > 1
    hand = [dial for dial in aim.dials if dial.choices][:1]
    ideas, asked = free and aiming.gives_figures and aiming.targets[1:], hints and aiming.may_ask
    manual = msg("aim with the marker") if aim.manual else msg("set weight and line by hand")
    fill = msg("leave the holes") if aim.holes else msg("fill a hole")
    may = [
        (True, "point", Offer("", lambda x, y: aiming.take(aim.moved((x, y))), 2)),
        (True, "turn", Offer("", partial(_turn_dial, session, aim), 2)),
        (many, "shot", Offer(msg("shot"), aiming.next_shot)),
        *((True, "hand", Offer(in_words(d.name), partial(aiming.turn, d))) for d in hand),
        (calling, "leave_it", Offer(msg("leave it to them"), session.leave_it)),
        (calling, "leave_them", Offer(msg("skip to my turn"), session.hurry_to_turn)),
        (aim.mending, "fill", Offer(fill, aiming.point_at_hole)),
        (aiming.has_coach, "hint", Offer("" if hints else msg("ask the coach"), aiming.ask_coach)),
        (asked, "weigh", Offer(msg("weigh my own shot"), aiming.weigh_aim)),
        (asked, "reply", Offer(msg("the best reply"), aiming.switch_reply)),
        (ideas, "idea", Offer(msg("next idea"), aiming.next_target)),
        (aiming.guide, "lesson", Offer(msg("next tip"), aiming.next_lesson)),
        (real and not calling and aim.shot.thrown, "manual", Offer(manual, aiming.switch_manual)),
    ]
    return found | {name: offer for is_open, name, offer in may if is_open}


def _turn_dial(session: Session, aim: Aim, place: float, step: float) -> None:
    presses = 1 if step > 0 else -1
    if 1 <= place <= len(aim.dials):
        session.aiming.turn(aim.dials[int(place) - 1], presses)
    elif place == 0 and not session.aiming.constraints.fixed_shot:
        session.aiming.next_shot(round(step) or presses)


def _playing(session: Session, sitter: Hashable, aim: Aim) -> Offers:
    """The one command that plays the shot in hand."""
    if session.releasing.planned(aim.shot):
        return {"swing": Offer(msg("swing"), partial(session.press, view=sitter), 1)}
    if not aim.shot.thrown:
        return {"confirm": Offer(msg("confirm"), session.deliver)}
    if session.calling:
        return {"call": Offer(msg("call it"), session.deliver)}
    return {"deliver": Offer(msg("deliver"), session.deliver)}


def _waiting(session: Session, sitter: Sitter) -> Offers:
    if session.between_ends and sitter.seats:
        return {"go_on": Offer(msg("next end"), session.go_on)}
    if session.finished and session.rematch and sitter.seats:
        if (company := session.company) is None:
            return {"rematch": Offer(msg("play again"), session.rematch)}
        ask = Offer(msg("rematch"), partial(_ask_rematch, session, company, sitter))
        # If all have asked and it has not begun, something stopped it, so they may ask again.
        waits = sitter.seats <= company.want_rematch < session.people
        return {} if waits else {"rematch": ask}
    if session.at_rest or not sitter.local:
        return {}
    hurry = {"hurry": Offer(msg("hurry"), session.go_on)}
    if session.computers_only:
        return hurry | {"pause": Offer("", lambda: session.pause(not session.paused))}
    return hurry | {"my_turn": Offer(msg("skip to my turn"), session.hurry_to_turn)}


def _game(session: Session, sitter: Sitter) -> Offers:
    found: Offers = {}
    if (sides := sitter.sides & session.mixed_sides) and not session.finished:
        switch = partial(session.switch_calls, sides)
        if sides & session.calls:
            found["stop_calls"] = Offer(msg("stop calling"), switch)
        else:
            found["start_calls"] = Offer(msg("call shots"), switch)
    if session.in_trials and (sitter.seats or sitter.local):
        found["skip_trials"] = Offer(msg("skip the trial ends"), session.skip_trials)
    if session.company and sitter.seats:
        found |= _hosted(session, session.company, sitter)
    elif session.match.practice and sitter.seats and not session.aiming.constraints.exercise:
        found["undo"] = Offer(msg("undo") if session.at_rest else "", session.undo)
    return found


def _hosted(session: Session, company: Company, sitter: Sitter) -> Offers:
    (side, place), found = min(sitter.seats), {}

    def remark(which: float) -> None:
        if 0 <= which < len(REMARKS) and company.may_speak((side, place)):
            name = plain(session.match.players[side][place].name)
            text = msg("{name}: “{words}”", name=name, words=REMARKS[int(which)])
            session.tell(Remarked(text, side))

    found["remark"] = Offer("", remark, 1)
    if not session.finished and len(session.match.players) > 1:
        label = msg("resign") if session.at_rest else ""
        question = msg("Resign, and lose this game?")
        found["resign"] = Offer(label, partial(session.resign, side), question=question)
    return found


def _ask_rematch(session: Session, company: Company, sitter: Sitter) -> None:
    company.want_rematch |= sitter.seats
    session.tell(CompanyChanged())
    if company.want_rematch >= session.people and session.rematch:
        session.rematch()
