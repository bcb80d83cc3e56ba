"""What a person has to read the ground by, as a game goes on."""

from jackhigh import Match, Side, State
from jackhigh.scene import Motion
from jackhigh_play.protocol.views import Trace
from jackhigh_play.session.aim import Aim
from jackhigh_play.showing.ground_words import commentary, run_remark
from jackhigh_play.showing.traces import Traces, Track, track_of


class GroundReading:
    """All of it comes from what balls really did. On level, still ground it stays empty."""

    def __init__(self, match: Match) -> None:
        self._match, self._traces = match, Traces(match)
        self._tracks: dict[Track, list[Trace]] = {}
        self._remarked: dict[tuple[Side | None, Track], tuple[int, int]] = {}
        self.remark = ""
        """For this turn, a run that has just shown itself."""

    def traces_for(self, aim: Aim) -> list[Trace]:
        """Both sides' last balls on the hand and in the direction of a shot, newest first."""
        return self._tracks.get(track_of(aim.game, aim.state, aim.choice), [])

    def comment(self, before: State, motion: Motion, figures: bool) -> str:
        """For the session: what the ground did to the ball that has just been played."""
        game, trace = self._match.game, self._traces.latest(motion)
        thrown = game.sport.words.ball if motion.bodies[-1].side else game.sport.words.jack
        return commentary(trace, thrown, game.scene(before).reach, figures=figures) if trace else ""

    def look(self) -> None:
        """For the session: catch up as a person's turn opens. It may be slow."""
        state = self._match.state
        self._tracks, self.remark = self._traces.by_track(), ""
        # A call allows for nothing, so the advice is kept for the person's own ball.
        for track, traces in self._tracks.items() if self._match.up.person else ():
            if track == Track(state.direction, state.phase, "point", track.hand):
                found = run_remark(traces, self._match.game.scene(state).reach, track.hand)
                if found and found[0] != self._remarked.get((state.to_play, track)):
                    self._remarked[state.to_play, track], self.remark = found
                    return
