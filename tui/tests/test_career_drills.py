"""Drills: what a ball scores, what may not be done, and the personal best."""

import re
from dataclasses import replace

import pytest
from app_driver import driving, in_a_loop, make_app
from career_support import REGISTRY
from fake_coach import FakeCoach, advice
from samples import RECORDS

from jackhigh import Choice, IllegalChoice, Registry
from jackhigh_play.analysis import review
from jackhigh_play.analysis.review import Grade
from jackhigh_play.career import drill_book, weakness
from jackhigh_play.career.codes import Challenge, read_code
from jackhigh_play.career.drills import UNREAD, DrillMatch, most
from jackhigh_play.career.marking import BEST, Mark, grouping_words
from jackhigh_tui.app.widgets.score_dialog import ScoreDialog
from jackhigh_tui.cli import main

SPORTS = [REGISTRY.sport(name) for name in ("bowls", "petanque")]
DRILLS = [(sport, drill) for sport in SPORTS for drill in sport.practice_drills]


def prepared(challenge, release="timed"):
    match = DrillMatch(REGISTRY, challenge, "Jo", release, 1)
    match.prepare()
    return match


def match_of(sport, name, balls=None, release="timed"):
    sport = REGISTRY.sport(sport)
    drill = next(drill for drill in sport.practice_drills if drill.name == name)
    return prepared(Challenge(sport, replace(drill, shots=drill.shots[:balls]), 1), release)


def played(match, speed=0.0, angle=0.0):
    for task in match.tasks:
        match.play(task.shot, release={"speed": speed, "angle": angle})
    return match


@pytest.mark.slow
@pytest.mark.parametrize(("sport", "drill"), DRILLS, ids=lambda each: each.name)
def test_a_true_hand_scores_well_unless_the_ground_must_be_read(sport, drill):
    match = played(match_of(sport.name, drill.name))
    assert match.state.over
    if match.game.living_ground:
        assert match.result.figure <= (UNREAD + 1) * len(drill.shots)
    else:
        assert match.result.figure >= 0.7 * most(drill)
        assert sum(played(match_of(sport.name, drill.name), 3, 3).points) < 0.4 * most(drill)


def test_weight_control_counts_only_the_length():
    wide, heavy = (played(match_of("bowls", "weight", 1), *e).marks[0] for e in ((0, 2), (2, 0)))
    assert wide.right > 0.5
    assert wide.points == BEST
    assert heavy.points == 0
    assert heavy.words.endswith("m long")


def test_a_ball_is_measured_from_the_mark_and_not_from_the_aim():
    match = match_of("bowls", "draw", 1)
    (x, y), task = match.tasks[0].shot.at, match.tasks[0].shot
    match.play(replace(task, at=(x, y - 1)), manual=True)
    assert match.marks == [Mark(0.0, -1.0, 2, "1 m short")]


@pytest.mark.parametrize(
    ("shot", "controls", "reason"),
    [
        ("yard-on", {}, "the shot for this bowl is: drive"),
        ("drive", {"hand": "backhand"}, "sets 'hand' to forehand"),
        ("drive", {"speed": 4.0}, "assisted delivery"),
    ],
)
def test_an_easier_shot_is_refused_and_costs_no_ball(shot, controls, reason):
    match = match_of("bowls", "drive")
    session = match.session
    session.start()
    session.aiming.choose(Choice(shot, match.tasks[0].shot.at, controls))
    with pytest.raises(IllegalChoice, match=reason):
        session.deliver()
    with pytest.raises(IllegalChoice, match="no coach"):
        session.aiming.ask_coach()
    assert match.marks == []


def test_each_ball_opens_as_the_drill_sets_it_and_keeps_the_free_controls():
    session = match_of("bowls", "drive", release="auto").session
    session.start()
    session.aiming.turn(session.aim.dials[1])
    hands = []
    for _ in range(3):
        hands.append(session.aim.choice.controls["hand"])
        session.deliver()
    assert hands == ["forehand", "forehand", "backhand"]
    assert session.aim.choice.controls["power"] == 8.5


def test_only_a_higher_score_is_a_new_best_and_each_release_keeps_its_own():
    def page(release="timed"):
        return drill_book.STORE.read().page("bowls", "draw", release)

    def round_of(release, speed=0.0):
        return played(match_of("bowls", "draw", 2, release), speed)

    assert not round_of("exact").result.line
    assert "on auto" in round_of("auto").result.line
    assert page() == drill_book.DrillScores()
    poor, good, again = (round_of("timed", speed) for speed in (1.0, 0.0, 1.0))
    assert [each.result.news[-1] for each in (poor, good, again)] == [
        "★ Your first score",
        f"★ A personal best, up from {sum(poor.points)}!",
        f"Your best is {sum(good.points)}",
    ]
    assert page().best.marks == good.marks
    assert (page().played, page("auto").played) == (3, 1)


def test_a_damaged_book_is_reported_and_kept():
    drill_book.STORE.path.parent.mkdir(parents=True)
    drill_book.STORE.path.write_text("[")
    assert "damaged" in played(match_of("bowls", "draw", 1)).result.news[-1]
    assert drill_book.STORE.path.read_text() == "["


@pytest.mark.slow
def test_a_code_gives_a_friend_the_same_strange_ground_on_which_they_set_no_best():
    mine = played(match_of("bowls", "reading"))
    theirs = played(prepared(read_code(REGISTRY, mine.result.line)))
    assert theirs.game.settings == mine.game.settings
    assert theirs.result.news == ("Level with your friend", "A friend's ground sets no best")
    assert prepared(replace(mine.challenge, number=2)).game.settings != mine.game.settings


def test_the_marker_stays_where_it_was_put_for_that_hand():
    match = match_of("bowls", "draw", release="auto")
    session, offsets = match.session, []
    session.start()
    session.aiming.nudge(0, 3)
    for task in match.tasks[:5]:
        offsets.append(round(session.aim.choice.at[1] - task.shot.at[1], 6))
        session.deliver()
    assert offsets[0] > 0
    assert offsets == [offsets[0], offsets[0], 0, 0, offsets[0]]


def test_a_fumble_does_not_move_the_middle_of_a_grouping():
    marks = [Mark(-0.2, -0.5, 3), Mark(-0.2, -0.4, 3), Mark(-0.2, -0.3, 3), Mark(-0.2, -0.4, 3)]
    words = grouping_words([*marks, Mark(2.0, 6.0, 0)], SPORTS[0].practice_drills[0])
    assert words == "Half within 10 cm of their middle, which is 40 cm short and 20 cm left."


@pytest.mark.parametrize(
    ("shot", "best", "reading", "hand", "part", "drill"),
    [
        ("draw", 0.5, -0.09, 7, "reading", "reading"),
        ("draw", 0.8, -0.09, 4, "hand", "draw"),
        ("yard-on", 0.5, -0.01, 9, "hand", "drive"),
        ("draw", 0.8, -0.01, 7, "choice", None),
        ("draw", 0.8, -0.01, None, "choice", None),
    ],
)
def test_a_review_suggests_training_for_the_weakest_part(shot, best, reading, hand, part, drill):
    choice = Choice(shot, (0.0, 30.0))
    figures = {"played": advice(choice, 0.5), "best": advice(choice, best)}
    unlucky = Grade(index=0, number=1, end=1, side="a", after=0.0, reading=reading, **figures)
    remedy = weakness.after_review(SPORTS[0], [unlucky], hand)
    assert (remedy.part, remedy.drill and remedy.drill.name) == (part, drill)
    assert weakness.after_review(REGISTRY.sport("bocce"), [unlucky], hand) is None


@pytest.mark.parametrize("hand", [None, 3])
def test_the_review_command_says_what_to_train_and_never_blames_luck(monkeypatch, capsys, hand):
    monkeypatch.setattr(Registry, "coach", lambda _: FakeCoach(own=0.6))
    monkeypatch.setattr(review, "own_hand", lambda *_: hand)
    with pytest.raises(SystemExit, match="0"):
        main(["review", str(RECORDS / "bowls-v1.jsonl")])
    # Every shot in that record is the first on offer, which this coach rates highest.
    advised = re.findall(r".*, try the .*", capsys.readouterr().out)
    assert advised == ["For a steadier hand, try the drill “Draw to three lengths”."] * bool(hand)


@pytest.mark.slow
@in_a_loop
async def test_a_drill_is_played_from_the_menu_to_its_best(monkeypatch):
    first = SPORTS[0].practice_drills[0]
    short = replace(first, title="[b]Draw", shots=first.shots[:1])
    monkeypatch.setattr(SPORTS[0], "practice_drills", (short,))
    async with driving(make_app(REGISTRY)) as player:
        await player.choose("Drills")
        await player.press("enter")
        await player.until(lambda: player.screen.host.session.aim)
        await player.press("h", "x", "space")
        assert "sets 'hand' to forehand" in player.notices
        assert "Bowl 1 of 1 · draw, forehand, to 23.5 m" in player.text
        await player.send("x", "space")
        await player.until(lambda: isinstance(player.screen, ScoreDialog))
        await player.press()
        assert "Your first score" in player.text
        await player.press("escape")
        score = drill_book.STORE.read().page("bowls", "draw", "auto").best.score
        await player.until(lambda: f"{score} of 5" in player.text)
        assert "[b]Draw" in player.text
