"""A person's turn: the shot in hand, its forecast, and the coach's hints."""

from dataclasses import replace
from functools import partial

from jackhigh import Action, Candidate, Choice, IllegalChoice, Match, Setting, State
from jackhigh.errors import blame
from jackhigh.messages import msg
from jackhigh.scene import Motion
from jackhigh.values import Point3
from jackhigh_play.protocol.overlays import trace_of
from jackhigh_play.session.aim import Aim, Habits
from jackhigh_play.session.allowance import as_marked
from jackhigh_play.session.constraints import TurnConstraints
from jackhigh_play.session.dispatch import Dispatcher
from jackhigh_play.session.events import AimChanged
from jackhigh_play.session.forecast import Forecast, forecast
from jackhigh_play.session.ground_reading import GroundReading
from jackhigh_play.session.guide import Guide
from jackhigh_play.session.hint_jobs import HintJobs
from jackhigh_play.session.hints import Hints, mappable
from jackhigh_play.session.marker import MarkerMemory
from jackhigh_play.session.releasing import Releasing, Seat, seat_in


class Aiming:
    """The commands of a person's turn. Each change is announced by `AimChanged`."""

    def __init__(self, match: Match, dispatcher: Dispatcher, releasing: Releasing) -> None:
        self._match, self._dispatcher, self._releasing = match, dispatcher, releasing
        self.aim: Aim | None = None
        self.forecast = Forecast()
        """It may lag behind the aim."""
        self._coach = HintJobs(match, releasing.turn, dispatcher)
        self.guide: Guide | None = None
        self.aided = False
        """Whether to give figures and ideas, as practice and a guided game always do."""
        self.constraints = TurnConstraints()
        self.manual: set[Seat] = set()
        """The seats whose turns open in manual delivery."""
        self.targets: list[Candidate] = []
        """The sport's usual shots for this turn, the plainest first."""
        self.habits: Habits = {}
        self.traces: dict[Seat, tuple[Point3, ...]] = {}
        """Each seat's last delivery in this end."""
        self.ground = GroundReading(match)
        self._markers = MarkerMemory(match)
        self._interrupted: Aim | None = None
        self._target = 0
        self.forecasting = False

    @property
    def hints(self) -> Hints | None:
        """None while the coach is closed."""
        return self._coach.hints

    @property
    def has_coach(self) -> bool:
        return self.constraints.coached and not self.constraints.exercise

    @property
    def may_ask(self) -> bool:
        """Whether the shot in hand can be weighed, and a reply sought. A jack or a mat cannot."""
        return self.aim is not None and self.aim.state.phase == "play" and not self.aim.holes

    @property
    def gives_figures(self) -> bool:
        """Otherwise the ground is read by eye, and the shot is the player's own idea."""
        return self.aided or self._match.practice or self.guide is not None

    @property
    def swinging(self) -> bool:
        """Once a swing has begun, the shot cannot be changed or put down."""
        return self._releasing.swing is not None

    @property
    def objection(self) -> str:
        """Why the shot in hand cannot be played, if that is known."""
        if self.aim and (refusal := self.constraints.objection(self.aim.choice)):
            return refusal
        return "" if self.forecasting else self.forecast.objection

    def in_hand(self) -> Aim:
        """The aim, for a command that needs one."""
        if self.aim is None:
            raise IllegalChoice(msg("no shot is being aimed"))
        if self.swinging:
            raise IllegalChoice(msg("the swing has begun"))
        return self.aim

    def take(self, aim: Aim) -> None:
        """Change the aim, as in `take(aim.moved(at))`, and close the coach."""
        if aim.state is not self.in_hand().state:
            raise IllegalChoice(msg("that aim belongs to another turn"))
        self.aim = aim
        self._coach.close()
        self._markers.note(aim.state, aim.shot, aim.choice)
        if not self.forecasting:
            self._foresee(aim)
        self._changed()

    def choose(self, choice: Choice) -> None:
        """Aim any legal shot."""
        self.take(self.in_hand().taking(choice))

    def nudge(self, across: float, along: float) -> None:
        """Move by so many steps: the marker, or else through the hints or the calls."""
        aim, step = self.in_hand(), 1 if across + along > 0 else -1
        if self.hints and self.hints.shots:
            self._coach.select(self.hints.selected + step)
        elif aim.choice.at is None:
            self.next_shot(step)
        else:
            self.take(aim.nudged(across, along))

    def point_at_hole(self) -> None:
        """Offer to fill the hole nearest to where the shot lands, or go back to that shot."""
        aim, preview = self.in_hand(), self.forecast.preview
        if aim.holes:
            back = self._interrupted or self.targets[0]
            self.choose(back.choice)
        elif (shot := aim.mending) is None:
            raise IllegalChoice(msg("no hole may be filled just now"))
        else:
            landing = preview.markers[0].at[:2] if preview and preview.markers else aim.choice.at
            self._interrupted = aim
            self.choose(Choice(shot.name, landing or aim.state.origin))

    def next_shot(self, step: int = 1) -> None:
        """Change to another kind of shot."""
        aim = self.in_hand()
        self.take(self._recalled(aim.next_shot(self.targets, step, self._markers.hand(aim.state))))

    def turn(self, dial: Setting, presses: int = 1) -> None:
        """Change one of the shot's controls. Each hand has its own marker."""
        aim = self.in_hand().turned(dial, presses)
        self.take(self._recalled(aim) if dial.choices else aim)

    def _recalled(self, aim: Aim) -> Aim:
        if aim.by_hand or self.constraints.fixed_shot:
            return aim
        return aim.taking(self._markers.recalled(aim.state, aim.shot, aim.choice))

    def next_target(self) -> None:
        """Aim at the next of the usual targets."""
        aim = self.in_hand()
        self._target = (self._target + 1) % len(self.targets)
        self.take(aim.taking(self.targets[self._target].choice, self.targets[self._target].text))

    def switch_manual(self) -> None:
        """Change between assisted and manual delivery, for later turns too."""
        aim = self.in_hand()
        if not self._match.up.person:
            raise IllegalChoice(
                msg("a call names the shot, and the player finds the line and weight")
            )
        self.manual, self.forecast = self.manual - {seat_in(aim.state)}, Forecast()
        self.manual |= set() if aim.manual else {seat_in(aim.state)}
        self.take(aim.switched())

    def next_lesson(self) -> None:
        """Open the next tip of a guided game."""
        if self.guide:
            self.guide.turn_to(self._match.state.phase)
            self._changed()

    def ask_coach(self) -> None:
        """Ask for hints; a second time, for the heat map; and then close them."""
        self._coached()
        if self.hints is None:
            self._coach.open()
        elif mappable(self._match.state) and not self._coach.mapping:
            self._coach.map_heat()
        elif self.hints.shots:
            self.close_coach()

    def weigh_aim(self) -> None:
        """Ask for hints with the shot in hand among them, or go back to it in the list."""
        aim = self._askable()
        if not (self.hints and self._coach.weighing):
            self._coach.open(aim, replying=bool(self.hints and self.hints.replying))
        elif self.hints.own is not None:
            self._coach.select(self.hints.own)

    def switch_reply(self) -> None:
        """Show the best reply to the selected hint, or hide it. With none, to the shot in hand."""
        aim = self._askable()
        if self.hints:
            self._coach.switch_reply()
        else:
            self._coach.open(aim, replying=True)

    def _coached(self) -> Aim:
        if not self.has_coach:
            raise IllegalChoice(msg("there is no coach for this shot"))
        return self.in_hand()

    def _askable(self) -> Aim:
        aim = self._coached()
        if not self.may_ask:
            raise IllegalChoice(msg("the coach weighs only a shot that can score"))
        return aim

    def close_coach(self) -> None:
        """Go back to the shot in hand."""
        self.take(self.in_hand())

    def adopt(self, index: int) -> None:
        """Aim as one of the hints says, if there is such a hint."""
        if not (self.hints and index < len(self.hints.shots)):
            return
        if (shot := self.hints.shots[index]).own:
            self.close_coach()
            return
        self.forecast = Forecast(shot.preview)
        # The advice allows for the scatter of the hand, so this delivery is assisted.
        aim = replace(self.in_hand(), manual=False)
        choice = shot.advice.choice
        if aim.level and shot.delivery:
            choice = as_marked(self._match, choice, shot.delivery)
        self.take(aim.taking(choice, shot.advice.text))

    def open(self) -> None:
        """For the session: offer a shot, to play or to call."""
        match, state, skill = self._match, self._match.state, self._level
        # A team-mate who is given a call reads the ground for themselves.
        own = match.up.person
        # Filling a hole does not cost the player the shot that they had lined up.
        lined_up, self._interrupted = self._interrupted, None

        def offer() -> tuple[list[Candidate], Aim, Forecast]:
            with blame(f"sport '{match.game.sport.name}'"):
                game = match.reading(self.constraints.knowledge)
                level = match.reading("blind") if own and game.living_ground else None
                targets = list(game.candidates(state))
                usual = targets[0].choice
                choice = self.constraints.opening() or self._markers.opening(state, usual)
                self.ground.look()
            if lined_up and lined_up.state.in_hand == state.in_hand and state.phase == "play":
                choice = lined_up.choice
            manual = seat_in(state) in self.manual
            aim = Aim(game, state, choice, manual, habits=self.habits, level=level).taking(choice)
            if (foreseen := forecast(aim, skill)).objection:  # The jack is somewhere else now.
                aim = aim.taking(usual)
                foreseen = forecast(aim, skill)
            return targets, aim, foreseen

        def offered(found: tuple[list[Candidate], Aim, Forecast]) -> None:
            (self.targets, self.aim, self.forecast), self._target = found, 0
            if self.guide:
                self.guide.turn_to(state.phase)
            if self.has_coach:
                self._coach.get_ready(self._releasing.strength_of(seat_in(state)))
            self._changed()

        self._dispatcher.work(offer, offered)

    def close(self) -> None:
        """For the session: end the turn."""
        self.aim = None
        self._coach.close()
        self._changed()

    def remember(self, before: State, action: Action, motion: Motion | None) -> None:
        """For the session: keep the trace and the launch, which a manual player learns from."""
        if action.delivery and motion:
            shot = self._match.game.shot(before, action.choice.shot)
            self._markers.note(before, shot, action.choice)
            self.traces[action.side, action.player] = trace_of(motion)
            # Numbers that the player set come back as they were set, without the hand's error.
            launch = action.intended if _by_hand(action) and action.intended else action.delivery
            self.habits[Aim(self._match.game, before, action.choice).habit] = launch.values

    @property
    def _level(self) -> float:
        return self._releasing.level_of(seat_in(self._match.state))

    def _changed(self) -> None:
        self._dispatcher.emit(AimChanged())

    def _foresee(self, aim: Aim) -> None:
        """One forecast at a time, so that a held key cannot build a queue."""

        def foreseen(found: Forecast) -> None:
            self.forecasting = False
            current = self.aim is not None and self.aim.state is aim.state
            if current:
                self.forecast = found
            if self.aim and self.aim is not aim:
                self._foresee(self.aim)
            if current:
                self._changed()

        self.forecasting = True
        self._dispatcher.work(partial(forecast, aim, self._level), foreseen)


def _by_hand(action: Action) -> bool:
    return "speed" in action.choice.controls
