"""One client's place at a session: its commands come in, and its views go out."""

import math
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any

from jackhigh import IllegalChoice, JackhighError, Verdict, other
from jackhigh.messages import laid_out, msg
from jackhigh_play.protocol.commands import ANY_TURN, READY, TICK, WHOLE, Command, control
from jackhigh_play.protocol.views import Alert, Opening, Prompt, SeatView, Stage
from jackhigh_play.session import events
from jackhigh_play.session.coach_view import coach_note, coach_view
from jackhigh_play.session.playing import Session
from jackhigh_play.session.releasing import Seat
from jackhigh_play.session.seat_commands import Sitter, menu_of, offers
from jackhigh_play.session.shot_view import note_on, others_shot, shot_view
from jackhigh_play.showing.boards import heading_of, play_of, player_of, resignation, shot_of

RECAP = 3
"""How many actions an opening recalls."""
THINKING, GRACE = 1.0, 0.3
"""Beats for which a computer is seen to be up, and before a key can begin the next end."""
LARGEST = 1e12
"""No place or clock in a command is larger."""


class Connection:
    """`receive` is given each view and alert, beginning with `open`. A spectator has no `seats`.

    A client that is `local` shares the session's machine. Play waits for one that `paces` it,
    and its ticks are the clock of a timed game.
    """

    def __init__(
        self,
        session: Session,
        seats: Iterable[Seat],
        receive: Callable[[SeatView | Alert], object],
        *,
        local: bool = False,
        paces: bool = False,
    ) -> None:
        self.session, self.sitter = session, Sitter(frozenset(seats), local)
        self.receive, self._paces = receive, paces
        self._number = self._heard = self._answered = self._awaited = 0
        self._shown_left: int | None = None
        self._fault = ""

    def open(self) -> None:
        """Send the first view. Raises `JackhighError` if the game cannot be shown."""
        with self.session.blame():
            view = self._view(opening=self._opening())
        self.session.watch(self._hear)
        self.receive(view)

    @property
    def is_swinging(self) -> bool:
        """Whether a swing that this client began is under way."""
        return self.session.aiming.swinging and self.session.releasing.view is self.sitter

    def drop(self) -> None:
        """Send nothing until `open` is called again. Any swing waits for its presses."""
        self.session.unwatch(self._hear)

    def close(self) -> None:
        """The game goes on for its other clients. A swing that this one began is fumbled."""
        if self.is_swinging:
            with suppress(IllegalChoice):
                self.session.deliver()
        self.drop()
        self.session.releasing.lags.pop(self.sitter, None)

    def send(self, command: Command) -> None:
        """One that is repeated, late, malformed or not open to this client changes nothing."""
        if command.number <= self._heard:
            return
        self._heard, values = command.number, command.values
        sound = all(abs(value) < LARGEST for value in values)
        if command.name == WHOLE:
            self._show(opening=self._opening)
        elif command.name == READY:
            if values == (self._awaited,):
                self.session.let_go(self._hear)
        elif command.name == TICK:
            if self._paces and sound and len(values) == 1:
                self.session.tick(max(values[0], 0.0))
        else:
            if sound and (command.turn == self.session.turn or command.name in ANY_TURN):
                self._obey(command)
            if self._answered < command.number and not self._has_more_coming():
                self._show()

    def _obey(self, command: Command) -> None:
        try:
            with self.session.blame():
                offer = offers(self.session, self.sitter).get(command.name)
            if offer and offer.numbers == len(command.values):
                offer.act(*command.values)
        except JackhighError as error:
            self._warn(error)

    def _warn(self, error: JackhighError) -> None:
        self.receive(Alert(laid_out("{why:cap}", why=error.message), "warning"))

    def _hear(self, event: events.SessionEvent) -> None:
        session, sitter = self.session, self.sitter
        match event:
            case events.TurnBegan(player):
                led = session.on_show.state.to_play in session.calls & sitter.sides
                beats = 0.0 if led or session.hurrying else THINKING
                self._show(news="turn", wait=None if player.person else beats)
            case events.Played():
                self._show_play(event)
            case events.Hurried() if sitter.local:
                self._show(news="hurry")
            case events.Undone():
                self._show(news="undo")
            case events.ClockChanged() if self._seconds_left() == self._shown_left:
                pass
            case events.AimChanged() | events.SwingChanged() if self._is_no_news():
                pass
            case events.Remarked(text, side):
                self.receive(Alert(text, speaker=side))
            case events.Renamed():
                self._show(opening=self._opening)
            case events.Told(text, side):
                if side in sitter.sides if side else sitter.local:
                    self.receive(Alert(text))
                self._show()
            case events.NotSaved(reason):
                text = msg("This game is not being saved: {reason}. Play goes on.", reason=reason)
                if sitter.local:
                    self.receive(Alert(text, "warning"))
            case events.Failed(error, refused) if refused:
                if refused in sitter.sides:
                    self._warn(error)
                self._show()
            case events.Failed(error):
                # A plugin's error may name the host's files, or its ground.
                text = error.message if sitter.local else msg("The host has met a fault.")
                self.receive(Alert(text, "error"))
                self._show()
            case _:
                self._show()

    def _held_back(self) -> bool:
        """A client on another machine is not told of its action until that has been stored."""
        return self.session.storing and not self.sitter.local

    def _has_more_coming(self) -> bool:
        """A guest moves their own marker, so one view, with its forecast, is answer enough."""
        session = self.session
        forecasting = session.aiming.forecasting and session.aim and not session.aiming.swinging
        return self._held_back() or bool(session.company and forecasting and self._is_up())

    def _is_up(self) -> bool:
        return self.sitter.aim_in(self.session) is not None

    def _is_no_news(self) -> bool:
        """Only in a hosted game is somebody else's aim shown, and then only with its path."""
        session = self.session
        if session.aim is None or self._is_up():
            return self._has_more_coming()
        swing = session.releasing.swing
        return not session.company or bool(swing.presses if swing else session.aiming.forecasting)

    def _show_play(self, played: events.Played) -> None:
        def wait() -> float:
            if self.session.hurrying or played.action.outcome.state.over:
                return 0.0
            return GRACE if played.waits and self._paces else played.play.beats

        self._show(play=lambda: played.play, wait=wait)

    def _show(self, **news: Any) -> None:
        """Any of the `news` may be a function, to be called where a plugin's error is caught."""
        try:
            view = self._view(**{k: v() if callable(v) else v for k, v in news.items()})
        except JackhighError as error:
            if self._paces:
                self.session.hold(self._hear)  # A game that cannot be shown goes no further.
            if str(error) != self._fault and self.sitter.local:
                self.receive(Alert(error.message, "error"))
            self._fault = str(error)
            return
        if view.wait is not None and self._paces:
            self._awaited = view.number
            self.session.hold(self._hear)
        self.receive(view)

    def _view(self, wait: float | None = None, **news: Any) -> SeatView:
        session, sitter = self.session, self.sitter
        aiming, releasing, aim = session.aiming, session.releasing, sitter.aim_in(session)
        hints = aiming.hints if aim else None
        with self.session.blame():
            coached = aim and hints and hints.shots and coach_note(aim, hints)
            found, shot = offers(session, sitter), shot_view(session, aim) if aim else None
            company, theirs = session.company, None if aim else session.aim
            view = SeatView(
                number=self._number + 1,
                turn=session.turn,
                heard=self._answered if self._held_back() else self._heard,
                seated=bool(sitter.seats),
                stage=self._stage(),
                board=session.on_show.board,
                prompt=self._prompt(),
                commands={name: offer.label for name, offer in found.items()},
                menu=menu_of(found, None if hints else shot),
                shot=shot,
                theirs=others_shot(session, theirs) if company and theirs else None,
                company=company.view(session.match.players, sitter.seats) if company else None,
                coach=coach_view(aim.game, hints) if aim and hints else None,
                note=coached or note_on(session, aim),
                sheet=session.sheet(),
                timed=any(releasing.mode_of(seat) == "timed" for seat in sitter.seats),
                swing=releasing.swing if releasing.view is sitter else None,
                lag=releasing.lags[sitter].seconds,
                feel=releasing.last_feel(sitter.seats),
                seconds_left=self._seconds_left(),
                hurrying=session.hurrying and sitter.local,
                wait=wait if self._paces or company else None,
                **news,
            )
        self._number, self._answered, self._shown_left = view.number, view.heard, view.seconds_left
        return view

    def _opening(self) -> Opening:
        match, said = self.session.match, list[Verdict]()
        actions = match.actions[: self.session.on_show.played]
        for before, action in list(zip(match.states, actions, strict=False))[-RECAP:]:
            said += play_of(match.game, match.players, before, action).commentary
        return Opening(heading_of(match.game, self.session.names), tuple(said))

    def _seconds_left(self) -> int | None:
        limit = self.session.match.game.timed_play
        return max(math.ceil(limit.seconds - self.session.seconds_played), 0) if limit else None

    def _stage(self) -> Stage:
        session = self.session
        if self.sitter.aim_in(session):
            return "swinging" if session.aiming.swinging else "aiming"
        stages: dict[Stage, object] = {
            "stuck": session.stuck,
            "finished": session.finished,
            "between_ends": session.between_ends,
            "paused": session.halted,
            "playing": session.playing,
        }
        return next((stage for stage, is_now in stages.items() if is_now), "waiting")

    def _prompt(self) -> Prompt:
        session, stage = self.session, self._stage()
        game, players, state = session.match.game, session.match.players, session.on_show.state
        if stage == "stuck":
            return Prompt(text=msg("The computer cannot play on. The game is saved."))
        if stage == "finished" and (side := session.match.resigned):
            return Prompt(other(side), why=resignation(side))
        if stage == "finished" or (stage == "waiting" and state.to_play is None):
            last = session.match.state
            # A drill stops in the middle of an end, and has no result for the referee to give.
            return Prompt(last.winner, why=game.status(last).why if last.card else None)
        if stage == "between_ends":
            return Prompt(text=msg("Press {go} to play on.", go=control("go")))
        if stage == "paused":
            return Prompt(None, msg("Paused"), msg("{pause} plays on", pause=control("pause")))
        if session.playing:
            return Prompt(session.playing[0].to_play, text=shot_of(game, players, *session.playing))
        if stage == "aiming" and session.calling:
            name, role = session.match.up.name, game.format.roles[state.player]
            return Prompt(state.to_play, msg("Call {name:'s} shot ({role})", name=name, role=role))
        return Prompt(state.to_play, msg("{who} to play", who=player_of(game, players, state)))
