"""A newcomer's first balls: at a bare jack on level ground, until they have the swing."""

from jackhigh import Action, Choice, Registry, Sport
from jackhigh.messages import joined, laid_out, msg, nmsg
from jackhigh_play.career.exercise import Exercise, Task, head_of, usual_jack
from jackhigh_play.career.marking import Mark, marked
from jackhigh_play.protocol.commands import control
from jackhigh_play.protocol.views import Score
from jackhigh_play.session.hand import ENOUGH

CLEAN, MOST_BALLS = ENOUGH, 12
"""It ends after enough balls with no fumble to judge a hand by, or after so many in all."""
RINGS = 5
"""In the reach of a good head."""
ADVICE = (
    msg("The first ▼ is for weight: early is light, and late is heavy."),
    msg("The second ▼ is for line."),
    msg("The marks move each time, so watch the bar."),
    "",
)
AFTER_A_FUMBLE = msg("Three taps of {go}: one to start, then one at each ▼.", go=control("go"))


class WarmUp(Exercise):
    """It is played with a timed release, and has no score."""

    title, about = msg("First, the swing"), ""  # The meter says what to press.

    def __init__(self, registry: Registry, sport: Sport, name: str) -> None:
        super().__init__(registry, registry.game(sport.name), name, "timed")
        self._clean = 0

    def set_tasks(self) -> list[Task]:
        game, words = self.game, self.game.sport.words
        (x, y), length = usual_jack(game)
        head = head_of(game, (x, y), (x, y + length))
        shot = Choice(game.candidates(head)[0].choice.shot, (x, y + length))
        task = msg("it is aimed at the {jack}, so just swing", jack=words.jack)
        titles = (
            msg("Practice {ball} {place}", ball=words.ball, place=place + 1)
            for place in range(MOST_BALLS)
        )
        return [Task(head, title, task, shot, scored=False) for title in titles]

    def mark(self, task: Task, action: Action) -> Mark:
        feel = self.session.releasing.last_feel(self.session.people)
        clean = feel is not None and feel.tone != "fumbled"
        self._clean += clean
        mark = marked(
            self.game, "near", self.game.scene(task.head).reach / RINGS, task.head, action
        )
        advice = ADVICE[(self._clean - 1) % len(ADVICE)] if clean else AFTER_A_FUMBLE
        words = joined(" ", (laid_out("{where:cap}.", where=mark.words), advice))
        return Mark(mark.right, mark.beyond, mark.points, words)

    @property
    def done(self) -> bool:
        return super().done or self._clean >= CLEAN

    def aim_words(self) -> str:
        if left := max(CLEAN - self._clean, 0):
            return nmsg("{n} clean swing to go", "{n} clean swings to go", left)
        return ""

    def finish(self) -> Score:
        hand, steady = self.session.releasing.hands[self.name], self._clean >= CLEAN
        return Score(
            figure=round(hand.level) if hand.known else None,
            unit=msg("is your hand's level, out of 10") if hand.known else "",
            news=(msg("★ You have the swing") if steady else msg("The swing will come"),),
            remark=msg("The level rises as your timing gets steadier.")
            if steady
            else msg("To play with no timing, set the release to auto in Settings."),
        )

    def again(self) -> "WarmUp":
        return WarmUp(self.registry, self.game.sport, self.name)
