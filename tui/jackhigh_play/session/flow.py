"""The flow of a game: turns in order, each saved as it is played."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from jackhigh import (
    Action,
    Choice,
    IllegalChoice,
    JackhighError,
    Match,
    Outcome,
    Side,
    State,
    Values,
)
from jackhigh.errors import blame
from jackhigh.messages import msg
from jackhigh.scene import Motion
from jackhigh_play.protocol.swing import TIMED
from jackhigh_play.protocol.views import Sheet
from jackhigh_play.roster import people_in
from jackhigh_play.saving import swing_note
from jackhigh_play.saving.recorder import Recorder
from jackhigh_play.session.aim import Aim
from jackhigh_play.session.aiming import Aiming
from jackhigh_play.session.company import Company
from jackhigh_play.session.dispatch import Dispatcher, Runner, Watcher, at_once
from jackhigh_play.session.events import (
    BetweenEnds,
    Failed,
    Finished,
    NotSaved,
    Paused,
    Played,
    TurnBegan,
)
from jackhigh_play.session.on_show import OnShow
from jackhigh_play.session.releasing import Releasing, Seat, seat_in
from jackhigh_play.showing.narration import side_names
from jackhigh_play.venues import SKIP_TRIALS


class TurnFlow:
    """What a session does by itself, once it is started.

    Without a `recorder` nothing is saved. `notice` is a warning to show at the start.
    """

    def __init__(self, match: Match, recorder: Recorder | None = None, notice: str = "") -> None:
        self.match, self.recorder, self.notice = match, recorder, notice
        self.names = side_names(match.players)
        self.people = frozenset(people_in(match.players))
        self.computers_only = not self.people
        self.mixed_sides = {
            s for s, _ in self.people if not all(p.person for p in match.players[s])
        }
        """Those that have both a person and a computer."""
        self.paused = self.halted = self.stuck = self.between_ends = self.finished = False
        self.calls: set[Side] = set()
        """The sides on which a person is asked to call the computers' shots."""
        self.quick = False
        """Whether the toss, the mat and the first jack are done for the players."""
        self.rematch: Callable[[], object] | None = None
        """Begins the same game again, if whoever holds the session can."""
        self.turn = 0
        """It rises as each turn begins, and is the same when the game is resumed."""
        self.company: Company | None = None
        """Only a hosted game has any."""
        self.storing = False
        """Whether an action has been chosen, and is not yet in the record."""
        self.on_show = OnShow(0, match.game, len(match.actions), match.states[-1])
        self.playing: tuple[State, Choice] | None = None
        """The shot that is on its way, or has only just stopped."""
        self.hurrying = False
        """Whether views should show play at once, until a person is up or the end is over."""
        self.clock: float | None = None
        """The seconds played, once a view has called `tick`. Until then the match reckons them."""
        self.unsaved = ""
        """Why the last attempt to save failed, if it did."""
        self.sheet: Callable[[], Sheet | None] = lambda: None
        """Gives the score of a Daily or a drill, which is not the game's own."""
        self._skipping = False
        self._dispatcher = Dispatcher()
        self.blame = partial(blame, f"sport '{match.game.sport.name}'")
        """Inside it, a plugin's error is put down to the sport."""
        self.releasing = Releasing(match)
        self.aiming = Aiming(match, self._dispatcher, self.releasing)
        self._fumble = swing_note.read(recorder.path, match.steps) if recorder else None
        if self._fumble and not notice:
            self.notice = msg("the game stopped in the middle of a swing, so that ball is fumbled")

    @property
    def aim(self) -> Aim | None:
        """The shot in hand, while a person is up or is `calling`."""
        return self.aiming.aim

    @property
    def seat(self) -> Seat:
        """The one that is up."""
        return seat_in(self.match.state)

    @property
    def calling(self) -> bool:
        """Whether the shot in hand is a call, which a computer team-mate will try to play."""
        return self.aim is not None and not self.match.up.person

    @property
    def at_rest(self) -> bool:
        """Whether nothing more will happen until a person acts."""
        return self.aim is not None or self.between_ends or self.finished

    @property
    def in_trials(self) -> bool:
        """Whether these are trial ends, which `skip_trials` would cut short."""
        game, state = self.match.game, self.match.state
        return not state.over and any(shot.name == SKIP_TRIALS for shot in game.shots(state))

    @property
    def seconds_played(self) -> float:
        """On the clock of a timed game."""
        return self.match.clock if self.clock is None else self.clock

    def watch(self, watcher: Watcher) -> None:
        """Have a view told of every event from now on."""
        self._dispatcher.watchers.append(watcher)

    def unwatch(self, watcher: Watcher) -> None:
        """Tell a view no more, and wait for it no longer."""
        with suppress(ValueError):
            self._dispatcher.watchers.remove(watcher)
        self.let_go(watcher)

    def hold(self, watcher: Watcher) -> None:
        """Keep play from its next step until `let_go`, so that a view can show the last."""
        self._dispatcher.holders.add(watcher)

    def let_go(self, watcher: Watcher) -> None:
        """Play goes on when the last view that held it lets go."""
        self._dispatcher.holders.discard(watcher)
        self._dispatcher.run()

    def start(self, runner: Runner = at_once) -> None:
        """Let the computer play until a person is up or the game is over."""
        self._dispatcher.runner = runner
        self._dispatcher.then(self._next_turn)

    def _next_turn(self) -> None:
        match, dispatcher = self.match, self._dispatcher
        skipping, self._skipping = self._skipping, False
        fumble, self._fumble = self._fumble, None
        self.turn, self.playing = match.steps + 1, None
        if not match.state.over:
            self._show()
        if skipping and self.in_trials:
            self._play(Choice(SKIP_TRIALS))
        elif fumble:
            self._play(*fumble)
        elif match.state.over:
            self.finished, self.hurrying = True, False
            if self.recorder:
                self.recorder.close()
            dispatcher.emit(Finished())
        elif self._is_formality():
            dispatcher.work(self._usual, self._play_formality, self._stick)
        elif match.up.person or self._wants_call():
            self.hurrying = False
            dispatcher.emit(TurnBegan(match.up))
            dispatcher.then(self.aiming.open)
        elif self.paused:
            self.halted = True
            dispatcher.emit(Paused())
        else:
            dispatcher.emit(TurnBegan(match.up))
            self._think()

    def _show(self, after: tuple[State, Outcome] | None = None) -> None:
        """Put the match's state on show, or the head that an action left."""
        match, old = self.match, self.on_show
        if after or old.state != match.state or old.game is not match.game:
            state = after[1].head if after else match.state
            self.on_show = OnShow(old.serial + 1, match.game, len(match.actions), state, after)

    def _is_formality(self) -> bool:
        """In a quick game, a step that throws nothing, or any before the first scoring ball."""
        state = self.match.state
        if not self.quick or state.phase == "play" or self._is_tactical():
            return False
        return not (state.card and self.match.game.shots(state)[0].thrown)

    def _is_tactical(self) -> bool:
        """Whether the step is a call that a side's people always make, such as a power play."""
        return any(shot.tactical for shot in self.match.game.shots(self.match.state))

    def _usual(self) -> Choice:
        with self.blame():
            return self.match.aiming_game().candidates(self.match.state)[0].choice

    def _play_formality(self, choice: Choice) -> None:
        timed = self.match.up.person and self.releasing.mode_of(self.seat) == "timed"
        release = dict.fromkeys(TIMED, 0.0) if timed else None
        self._dispatcher.then(partial(self._play, choice, release, shown=False))

    def _wants_call(self) -> bool:
        """Only a ball that counts is called. The mat, the circle and the toss are left to them."""
        match, state = self.match, self.match.state
        if state.to_play in self.mixed_sides and state.phase != "play" and self._is_tactical():
            return True
        if self.hurrying or state.to_play not in self.calls or self.in_trials:
            return False
        return any(shot.thrown for shot in match.game.shots(state))

    def _think(self) -> None:
        self._dispatcher.work(self.match.think, self._play_when_free, self._stick)

    def _play_when_free(self, choice: Choice) -> None:
        self._dispatcher.then(self._next_turn if self._skipping else partial(self._play, choice))

    def _play(
        self,
        choice: Choice,
        release: Values | None = None,
        *,
        manual: bool = False,
        shown: bool = True,
    ) -> None:
        match, before = self.match, self.match.state
        self.playing, self.storing = (before, choice) if shown else None, True
        asked = shown and (match.up.person or self._wants_call())
        failed = self._carry_on if asked else self._stick

        def play() -> Action:
            with self.blame():
                return match.play(choice, manual=manual, release=release, clock=self.clock)

        def film(action: Action) -> tuple[Motion | None, str]:
            if self.company and self.recorder:
                self.recorder.sync()
            if action.delivery is None:
                return None, ""
            with self.blame():
                motion = match.game.motion(before, action.delivery)
                return motion, self.aiming.ground.comment(before, motion, self.aiming.gives_figures)

        def played(action: Action) -> None:
            self.save()
            if not shown:
                self.storing = False
                self._dispatcher.then(self._next_turn)
                return
            self._dispatcher.work(
                partial(film, action), lambda seen: self._tell(before, action, *seen), failed
            )

        self._dispatcher.work(play, played, failed)

    def _tell(self, before: State, action: Action, motion: Motion | None, ground: str) -> None:
        self.storing = False
        self.aiming.remember(before, action, motion)
        outcome = action.outcome
        counted = bool(outcome.end and before.jack and not outcome.state.over)
        if counted or action.choice.shot == SKIP_TRIALS:
            self.aiming.traces.clear()
        waits = counted and not self.computers_only
        self._show((before, outcome))
        self._dispatcher.emit(Played(self.match, before, action, motion, waits, ground))
        self._dispatcher.then(self._wait_between_ends if waits else self._next_turn)

    def _wait_between_ends(self) -> None:
        self.between_ends, self.hurrying = True, False
        self._dispatcher.emit(BetweenEnds())

    def _stick(self, error: JackhighError) -> None:
        self.stuck, self.storing = True, False
        self._dispatcher.emit(Failed(error))

    def _carry_on(self, error: JackhighError) -> None:
        """A shot may be played before its forecast has come to refuse it."""
        self.storing = False
        refused = self.match.state.to_play if isinstance(error, IllegalChoice) else None
        self._dispatcher.then(self._next_turn)
        self._dispatcher.emit(Failed(error, refused))

    def save(self) -> None:
        """Bring the record up to date, or else say why not in `unsaved`."""
        was, self.unsaved = self.unsaved, ""
        try:
            if self.recorder:
                self.recorder.save()
                swing_note.clear(self.recorder.path)
        except (OSError, JackhighError) as error:
            self.unsaved = str(getattr(error, "strerror", None) or error)
            if not was:
                self._dispatcher.emit(NotSaved(self.unsaved))
