"""The Daily, its codes, and a newcomer's first balls."""

import json
import operator
import random
import shutil
from dataclasses import replace
from datetime import date, timedelta
from itertools import combinations
from math import dist
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from app_driver import driving, in_a_loop, make_app
from career_support import PLUGIN, REGISTRY, SPORT
from made_up_language import escaped, pseudo_language

from jackhigh import Choice, IllegalChoice, JackhighError, Registry
from jackhigh.messages import render
from jackhigh_play.career import daily, hand_book
from jackhigh_play.career.codes import ALPHABET, Challenge, read_code
from jackhigh_play.career.daily import DailyAttempt, OwnDaily
from jackhigh_play.career.daily_match import HEADS, SIGHTERS, DailyMatch
from jackhigh_play.career.exercise import shared_line
from jackhigh_play.career.marking import Mark
from jackhigh_play.career.warm_up import CLEAN, MOST_BALLS, WarmUp
from jackhigh_play.protocol import wire
from jackhigh_play.protocol.client import Client
from jackhigh_play.protocol.views import SeatView
from jackhigh_play.session import Connection
from jackhigh_play.setup import matches
from jackhigh_tui.app.screens.exercise import ExerciseScreen
from jackhigh_tui.app.screens.game import GameScreen
from jackhigh_tui.app.widgets.score_dialog import ScoreDialog
from jackhigh_tui.cli import main

DAY, ONE = date(2026, 12, 31), timedelta(1)
BOWLS = REGISTRY.sport("bowls")
BAGS = Registry([PLUGIN.with_name("bean_bags.py")])
BAG_SPORT = next(s for name, s in BAGS.sports.items() if name not in REGISTRY.sports)


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(day=DAY)
    monkeypatch.setattr(daily, "date", SimpleNamespace(today=lambda: clock.day))
    return clock


def own(day=DAY, release="timed"):
    """In a sport that has no engine, no venue, and three balls a side."""
    match = OwnDaily(BAGS, Challenge.daily(BAG_SPORT, day), "Jo", release)
    match.prepare()
    return match


def play(match, balls=None, short=0.08):
    for task in match.tasks[len(match.marks) :][:balls]:
        x, y = task.head.jack.at
        match.play(Choice("toss", (x, y - short)), manual=True)
    return match


def streak(day=DAY):
    return daily.STORE.read().streak(BAG_SPORT.name, day)


def every_challenge():
    rng = random.Random(0)
    for sport in REGISTRY.sports.values():
        for drill in (None, *sport.practice_drills):
            for score in (None, 0, rng.randrange(61)):
                yield Challenge(sport, drill, rng.randrange(2**17), score, rng.random() < 0.5)


def test_a_code_survives_any_case_spaces_lookalikes_and_the_whole_line():
    for challenge in every_challenge():
        code = challenge.code
        line = shared_line(challenge, [0, 1, 2, 4, 5], 12)
        misread = code.replace("0", "o").replace("1", "l")
        for text in (code.lower(), " ".join(code), code.replace("-", ""), misread, f"Hi!\n{line}."):
            assert read_code(REGISTRY, text) == challenge


def test_any_one_wrong_character_or_swapped_pair_is_refused():
    for challenge in list(every_challenge())[::5]:
        code = challenge.code.replace("-", "")
        typos = {code[:n] + letter + code[n + 1 :] for n in range(10) for letter in ALPHABET}
        typos |= {code[:n] + code[n + 1] + code[n] + code[n + 2 :] for n in range(9)}
        for typo in typos - {code}:
            with pytest.raises(JackhighError, match="mistyped: check"):
                read_code(REGISTRY, typo)
    for text in ("", code[:-1], code + "7", "\x1b[2J", "語" * 10):
        with pytest.raises(JackhighError, match="not a code"):
            read_code(REGISTRY, text)
    with pytest.raises(JackhighError, match="a sport that you do not have"):
        read_code(REGISTRY, Challenge.daily(BAG_SPORT, DAY).code)


def test_a_date_gives_the_code_heads_and_humps_that_it_always_has():
    match = own()
    last = match.tasks[-1].head
    game = REGISTRY.game("bowls", {"relief": "humps", "weather": "wind", "layout": 5})
    state = game.start(np.random.default_rng(0))
    humps, wind = game.living_ground.survey(state).height.std(), game.scene(state).wind[0]
    assert match.challenge.code == "PQF9K-BG0E0"
    assert (last.jack.at, last.balls[0].at) == ((0.1, 6.467), (0.068, 6.659))
    assert (humps, wind) == pytest.approx((0.00574079522, 1.84775907))


@pytest.mark.slow
@pytest.mark.parametrize("sport", ["bowls", "petanque"])
def test_a_daily_owes_nothing_to_the_generator_that_numpy_may_change(sport, monkeypatch):
    def drawn(day=DAY):
        match = DailyMatch(REGISTRY, Challenge.daily(REGISTRY.sport(sport), day), "Jo", "timed")
        match.prepare()
        heads = [(task.head.jack, task.head.balls) for task in match.tasks]
        return match.game.living_ground.survey(match.start).height.tolist(), heads

    first, usual = drawn(), np.random.default_rng
    monkeypatch.setattr(np.random, "default_rng", lambda seed: usual([1, *np.ravel(seed)]))
    assert drawn() == first
    assert all(map(operator.ne, drawn(DAY + 6 * ONE), first))


@pytest.mark.slow
@pytest.mark.parametrize("sport", ["bowls", "petanque"])
def test_each_head_is_lost_as_it_lies_and_reading_and_hand_both_pay(sport):
    scores, kinds = np.zeros(3), set()
    for day in range(4):
        challenge = Challenge.daily(REGISTRY.sport(sport), DAY + day * ONE)
        (match := DailyMatch(REGISTRY, challenge, "Jo", "timed")).prepare()
        game = match.game
        for head, _, words, *_ in match.tasks[SIGHTERS:]:
            kinds.add(words)
            count = game.count(head)
            assert count.holder == "b"
            for one, another in combinations((head.jack, *head.balls), 2):
                assert dist(one.centre, another.centre) > one.radius + another.radius

            def leads(choice, reading, level, match=match, head=head):
                meant, rng = match.reading(reading).aim(head, choice), np.random.default_rng(0)
                return match.game.batch(head, match.game.scatter(head, meant, level, rng, 24)).lead

            ideas = [idea.choice for idea in game.candidates(head) if idea.choice.at]
            tried = {choice: leads(choice, "knows", 7) for choice in ideas}
            assert max(each.max() for each in tried.values()) > 0
            best = max(tried, key=lambda choice: tried[choice].mean())
            for place, player in enumerate((("knows", 7), ("sees", 7), ("knows", 2))):
                scores[place] += (leads(best, *player) + count.points).clip(0, 5).mean()
    assert scores[0] > 1.2 * max(scores[1:])
    assert len(kinds) >= 7


def test_leaving_takes_nothing_back_and_only_the_first_attempt_counts(clock):
    play(own(), SIGHTERS + 1, short=1.0)
    assert (daily.headline(BAG_SPORT.name), streak()) == ("Finish today's", 0)
    first = play(own())
    assert first.points[0] == 0
    assert len(first.actions) == HEADS - 1
    again = play(own())
    assert sum(again.points) > sum(first.points)
    assert again.result.line == first.result.line
    assert daily.headline(BAG_SPORT.name) == f"{sum(first.points)} of 25 today · 1 day running"
    assert read_code(BAGS, first.result.line).score == sum(first.points)


def test_of_two_copies_the_first_to_play_a_head_counts(clock):
    one, another = own(), own()
    play(one, SIGHTERS + 1, short=1.0)
    assert "Your first attempt" in play(another).result.news[-1]
    assert daily.STORE.read().attempt(BAG_SPORT.name, DAY).points == [0, *another.points[1:]]


def test_a_streak_survives_midnight_and_a_clock_put_back_but_is_not_mended_late(clock):
    begun = play(own(), 1)
    clock.day += ONE
    play(begun)
    play(own(clock.day))
    assert [streak(DAY + n * ONE) for n in range(4)] == [2, 2, 2, 0]
    clock.day += 2 * ONE
    play(own(clock.day))
    play(own(clock.day - ONE))
    assert streak(clock.day) == 1


def test_a_streak_that_the_puzzle_of_the_day_began_goes_on(home):
    shutil.copytree(Path(PLUGIN).parents[1] / "1.1.0/home", home)
    with daily.STORE.changing() as book:
        assert book.streak("petanque", date(2026, 12, 30)) == 1
        page = book.pages.setdefault("petanque", {})
        page[date(2026, 12, 30)] = DailyAttempt(date(2026, 12, 30), SIGHTERS, [0] * HEADS)
    assert daily.STORE.read().streak("petanque", DAY) == 2


def test_an_exact_release_plays_as_auto_and_the_line_says_so(clock):
    match = own(release="exact")
    assert (match.session.releasing.mode, match.practice) == ("auto", False)
    assert "/25 on auto" in play(match).result.line


@pytest.mark.parametrize(
    "text",
    [
        "[",
        json.dumps(
            {
                "version": 1,
                "data": {"pages": {"mine": {"2026-12-31": {"begun": "2026-12-31", "points": [9]}}}},
            }
        ),
    ],
)
def test_a_damaged_book_is_named_and_kept_and_the_daily_still_plays(text):
    daily.STORE.path.parent.mkdir(parents=True)
    daily.STORE.path.write_text(text)
    assert "daily.json: damaged" in play(own()).result.remark
    assert daily.headline(BOWLS.name) == "Five heads to win, in two minutes."
    assert daily.STORE.path.read_text() == text


def test_a_client_plays_it_whole_over_the_wire_in_its_own_language():
    match = DailyMatch(REGISTRY, replace(Challenge.daily(BOWLS, DAY), score=26), "Jo", "auto")
    match.prepare()
    writer, reader, sheets = wire.Writer(), wire.Reader(SeatView), []

    def receive(view):
        client.receive(reader.decode(writer.encode(view)))
        sheets.append(client.view.sheet)

    client = Client(lambda command: connection.send(command))
    (connection := Connection(match.session, [("a", 0)], receive)).open()
    match.session.start()
    with pytest.raises(IllegalChoice, match="must be played"):
        match.play(Choice("decline"))
    for _ in match.tasks:
        assert not {"hint", "idea", "manual", "undo"} & set(client.view.commands)
        client.ask("deliver")
    assert client.view.sheet.result.news == ("Your friend's 26 stands",)
    assert list(client.view.sheet.points) == match.points
    with pseudo_language():
        for sheet in sheets:
            for text in (sheet.title, sheet.task, sheet.words, sheet.remark, sheet.aim):
                assert escaped(render(text)) == []


def test_the_command_gives_the_figures_and_refuses_what_does_not_fit(capsys):
    def run(*words, status="0"):
        with pytest.raises(SystemExit, match=status):
            main(["daily", *words])
        out, err = capsys.readouterr()
        return json.loads(out) if status == "0" else err

    code = Challenge.daily(BOWLS, DAY).code
    fresh = {"date": "2026-12-31", "sport": "bowls", "code": code, "streak": 0, "score": None}
    assert run("bowls", "--date", str(DAY), "--json").items() >= fresh.items()
    assert not daily.STORE.path.exists()
    with daily.STORE.changing() as book:
        book.pages["bowls"] = {DAY: DailyAttempt(DAY, SIGHTERS, [3] * HEADS)}
    played = run("--code", code.lower(), "--json")
    assert (played["score"], played["streak"], played["to_beat"]) == (15, 1, None)
    assert run("--code", played["code"], "--json")["to_beat"] == 15
    for words, fault in (
        (["--date", "31/12/2026"], "YYYY-MM-DD"),
        (["--date", "0001-01-01"], "runs from 1970-01-01"),
        (["petanque", "--code", code], "is for bowls"),
        (["--code", code, "--date", "2026-01-01"], "not for that date"),
        (["--code", ""], "not a code"),
        (["bowls"], "needs a terminal"),
    ):
        assert fault in run(*words, status="2")


def swing(session, late):
    session.press(0.0)
    for place, mark in enumerate(session.releasing.swing.marks):
        session.press(mark + late * (-1) ** place)


@pytest.mark.parametrize("balls", [0, SIGHTERS, SIGHTERS + HEADS - 1])
def test_a_kill_in_a_swing_spends_the_ball_and_a_finished_swing_scores(balls):
    def stored():
        attempt = daily.STORE.read().attempt(BAG_SPORT.name, DAY)
        return attempt.sighters + len(attempt.points), attempt.points

    match = play(own(), balls)
    before = match.points
    match.session.start()
    match.session.press(0.0)
    assert stored() == (balls + 1, before + [0] * (balls >= SIGHTERS))
    assert len(own().marks) == (balls + 1) % (SIGHTERS + HEADS)
    match.mark = lambda *_: Mark(0.0, 0.0, 4)
    for mark in match.session.releasing.swing.marks:
        match.session.press(mark)
    assert stored() == (balls + 1, before + [4] * (balls >= SIGHTERS))


def test_a_second_copy_cannot_play_a_ball_whose_swing_was_begun():
    first, second = play(own(), SIGHTERS), own()
    second.mark = lambda *_: Mark(0.0, 0.0, 4)
    for match in (first, second):
        match.session.start()
    first.session.press(0.0)
    swing(second.session, 0.0)
    assert (second.points, daily.STORE.read().attempt(BAG_SPORT.name, DAY).points) == ([4], [0])


@pytest.mark.parametrize(("fumbles", "balls"), [(0, CLEAN), (2, CLEAN + 2), (99, MOST_BALLS)])
def test_practice_lasts_until_a_few_clean_swings_and_then_gives_the_hands_level(fumbles, balls):
    match = WarmUp(BAGS, BAG_SPORT, "Jo")
    hand_book.attend(match.session, "Jo")
    match.prepare()
    match.session.start()
    for ball in range(balls):
        assert match.result is None
        swing(match.session, 0.45 if ball < fumbles else 0.03)
    assert match.session.finished
    assert match.result.figure == round(hand_book.level())
    assert ("auto" in match.result.remark) == (balls == MOST_BALLS)


@pytest.mark.slow
@in_a_loop
@pytest.mark.parametrize("skipped", [False, True])
async def test_a_newcomer_goes_from_practice_balls_into_the_guided_game(skipped):
    async with driving(make_app(REGISTRY, release="timed")) as player:
        app = player.app
        await player.until(lambda: app.engines.is_compiled("bocce"))

        async def guided():
            app.routes.play(matches.lesson(REGISTRY, app.config, REGISTRY.game("bocce")))
            await player.press()

        await guided()
        assert "space starts the swing" in player.text
        assert "Three taps" not in player.text
        for _ in range(0 if skipped else CLEAN):
            await player.until(lambda: player.screen.exercise.session.aim)
            swing(player.screen.exercise.session, 0.03)
        if not skipped:
            await player.until(lambda: "your hand's level" in player.text)
        await player.press("escape" if skipped else "space")
        await player.until(lambda: isinstance(player.screen, GameScreen))
        await player.press("escape")
        await guided()
        assert isinstance(player.screen, ExerciseScreen) == skipped


@pytest.mark.slow
@in_a_loop
async def test_the_ground_is_said_to_have_moved_your_ball_and_not_side_as():
    async with driving(make_app(REGISTRY)) as player:
        player.app.routes.daily("petanque")
        await player.press()
        await player.press("space")
        await player.until(lambda: "space deliver" in player.text)
        await player.press("space")
        await player.until(lambda: "The ground" in player.text)
        assert "your boule" in player.text


@pytest.mark.slow
@in_a_loop
async def test_a_friends_code_is_played_to_a_line_that_is_copied_and_stays_on_the_screen():
    code = replace(Challenge.daily(SPORT, date.today()), score=0).code
    async with driving(make_app(REGISTRY)) as player:
        player.app.routes.daily("bocce")
        await player.press()
        await player.press("down", "enter", *code[:-1], "enter")
        assert "not a code" in player.text
        await player.press(code[-1], "enter")
        await player.until(lambda: "Sighter 1 of 3" in player.text)
        assert "0 to beat" in player.text
        for _ in range(SIGHTERS + HEADS):
            await player.until(lambda: "deliver" in player.screen.client.view.commands)
            await player.press("space")
        await player.until(lambda: isinstance(player.screen, ScoreDialog))
        await player.press()
        line = player.app.clipboard
        assert line[-11:] in player.text
        await player.press("space")
        await player.until(lambda: "Copy your line" in player.text)
        assert line[-11:] in player.text
        assert player.app.shared == [line]
