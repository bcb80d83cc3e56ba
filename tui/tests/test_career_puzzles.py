"""Puzzles: the sets that ship, the verdict, the rating, and the queue of mistakes."""

import json
import math
import random
from collections import Counter
from dataclasses import replace
from datetime import date
from pathlib import Path
from types import SimpleNamespace

import msgspec
import numpy as np
import pytest
from app_driver import driving, in_a_loop, make_app
from career_support import REGISTRY, match_of
from fake_coach import FakeCoach, advice
from samples import HEADS, RECORDS

from jackhigh import Choice, JackhighError, Match, Player, Registry, Turn, position
from jackhigh.positions import bare_head
from jackhigh.records import whole_record
from jackhigh.records.reading import parse_record
from jackhigh_play.analysis import review
from jackhigh_play.analysis.review import Grade
from jackhigh_play.career import mistakes, puzzle_book
from jackhigh_play.career.contrast import Tries, reason, to_show
from jackhigh_play.career.puzzles import judge, puzzles_of
from jackhigh_play.career.solving import Sitting
from jackhigh_play.career.themes import TITLES, points_gained, theme_of, title_of
from jackhigh_tui.cli import main

SPORTS = [REGISTRY.sport(name) for name in ("bowls", "petanque")]
SPORT = SPORTS[0]
DAY = date(2026, 3, 1)
OLD_HOME = Path(__file__).parents[2] / "tests/releases/1.1.0/home"


class Knowing(FakeCoach):
    """The shots that it is told of win 60%, and any other `own`."""

    def __init__(self, *best, own=0.3, noise=0.005):
        super().__init__(own)
        self.best, self.noise = [choice.at for choice in best], noise

    def advise(self, turn, including=()):
        return [
            advice(c, 0.6 if c.at in self.best else self.own, noise=self.noise) for c in including
        ]


def page():
    return puzzle_book.STORE.read().page(SPORT.name)


def sitting(kind="next"):
    return Sitting.of(REGISTRY, SPORT, kind)


@pytest.mark.parametrize("sport", SPORTS, ids=lambda sport: sport.name)
def test_every_puzzle_opens_and_its_answer_can_be_played(sport):
    puzzles = puzzles_of(sport)
    assert len({puzzle.id for puzzle in puzzles}) == len(puzzles) >= 100
    assert len({str(puzzle.position["ball"][:2]) for puzzle in puzzles}) == len(puzzles)
    themes = Counter(puzzle.theme for puzzle in puzzles)
    assert len(themes) >= 4
    assert min(themes.values()) >= 10
    for puzzle in puzzles:
        game, state = puzzle.head(REGISTRY)
        assert game.checked(state, puzzle.best.choice).shot == puzzle.best.shot
        assert puzzle.theme in TITLES
        assert puzzle.margin >= 0.05


@pytest.mark.slow
@pytest.mark.parametrize("sport", SPORTS, ids=lambda sport: sport.name)
def test_in_each_theme_the_coach_calls_the_best_shot_right_and_the_plain_one_wrong(sport):
    puzzles = [puzzle for puzzle in puzzles_of(sport) if puzzle.skill == "international"]
    random.Random(0).shuffle(puzzles)
    for puzzle in {puzzle.theme: puzzle for puzzle in puzzles}.values():
        turn, (x, y), best = puzzle.turn(REGISTRY), puzzle.best.at, puzzle.best.choice
        offered = turn.game.candidates(turn.state)
        found = next(each.choice for each in offered if each.text == puzzle.found_by[0])
        assert theme_of(turn, best) == puzzle.theme
        assert judge(REGISTRY, puzzle, replace(best, at=(x + 0.001, y))).right
        assert judge(REGISTRY, puzzle, found).right
        verdict = judge(REGISTRY, puzzle, offered[0].choice)
        assert not verdict.right
    assert judge(REGISTRY, puzzle, offered[0].choice) == verdict


@pytest.mark.parametrize(
    ("ours", "theirs", "at", "through", "theme"),
    [
        ((-0.4, 29.0), (0.3, 29.0), (0.3, 29.0), 3.5, "take-out"),
        ((0.0, 29.9), (0.5, 29.0), (0.0, 29.0), 0.5, "trail"),
        ((0.0, 33.0), (-1.5, 29.0), (0.7, 29.0), 0.25, "way-in"),
    ],
)
def test_a_firm_shot_has_the_theme_of_what_it_moves(ours, theirs, at, through, theme):
    balls = [{"side": "a", "at": ours}, {"side": "b", "at": theirs}]
    head = {"sport": "bowls", "jack": (0.0, 29.0), "ball": balls, "in_hand": {"a": 1, "b": 0}}
    skills = dict.fromkeys("ab", "international")
    turn = Turn(*position(head, REGISTRY), skills, np.random.default_rng(0))
    assert theme_of(turn, Choice("yard-on", at, {"through": through})) == theme


@pytest.mark.slow
@pytest.mark.parametrize("sport", SPORTS, ids=lambda sport: sport.name)
def test_the_reason_against_the_plain_shot_holds_in_other_tries_and_the_rolls_show_it(sport):
    reasons = Counter()
    for puzzle in puzzles_of(sport)[::4]:
        turn = puzzle.turn(REGISTRY)
        game, state = turn.game, turn.state
        shots = game.candidates(state)[0].choice, puzzle.best.choice
        tries = [Tries(turn, shot) for shot in shots]
        reasons[found := reason(*tries)] += 1
        assert theme_of(turn, shots[0]) == "way-in"
        rng, count = np.random.default_rng(7), game.count(state)
        own, best = (
            game.batch(state, game.scatter(state, game.aim(state, shot), puzzle.skill, rng, 1000))
            for shot in shots
        )
        held = count.points * (1 if count.holder == "a" else -1)
        moved = np.linalg.norm(own.jack[:, :2] - state.jack.at, axis=1) > 0.3
        betters = [np.mean(points_gained(turn, heads) > 0) for heads in (own, best)]
        claims = {
            "trail": moved.mean() < 0.2,
            "kill": np.isnan(own.jack).mean() < 0.2,
            "jack-out": np.isnan(own.jack).mean() < 0.2,
            "blocked": np.mean(own.contacts > 0) > 0.5,
            "rarely": betters[0] < 0.2,
            "less often": betters[0] < betters[1],
            "risky": np.mean(own.lead < held) > np.mean(best.lead < held),
        }
        assert claims.get(found, True), (puzzle.id, found)
        heads = (game.deliver(state, each, rng).head for each in to_show(*tries, right=False))
        if not state.in_hand["b"] and state.in_hand["a"] == 1:
            mine, model = (head.score["a"] - head.score["b"] for head in heads)
            assert model > mine, puzzle.id
    assert len(reasons) >= 4


@pytest.mark.parametrize("sport", SPORTS, ids=lambda sport: sport.name)
@pytest.mark.parametrize("right", [False, True])
def test_a_newcomer_begins_on_small_heads_whose_answers_vary(sport, right):
    history, puzzles, seen = puzzle_book.PuzzleHistory(), puzzles_of(sport), []
    for _ in range(8):
        seen.append(puzzle := history.next_of(puzzles))
        history.attempts[puzzle.id] = puzzle_book.Attempt(puzzle_book.rating_of(puzzle), right, DAY)
    assert max(len(puzzle.position["ball"]) for puzzle in seen) <= 6
    for answers in ([p.theme for p in seen], [p.best.shot for p in seen]):
        assert max(Counter(answers).values()) <= 5
    assert len({puzzle.theme for puzzle in seen}) >= 3


def test_an_attempt_at_a_puzzle_that_has_gone_still_counts_as_it_did():
    with puzzle_book.STORE.changing() as book:
        book.page(SPORT.name).attempts["gone"] = puzzle_book.Attempt(1400, True, DAY)
        book.page(SPORT.name).latest["gone"] = True
    before, _ = sitting().keep(right=True)
    assert before == puzzle_book.START.after(1400, 1)


def test_only_a_first_attempt_is_rated():
    first = sitting()
    before, after = first.keep(right=False)
    assert after.value < before.value == puzzle_book.START.value
    assert first.keep(right=True) is None
    assert (page().ratings[-1], page().solved) == (after, 0)


@pytest.mark.slow
def test_a_puzzle_cannot_be_passed_over_and_missed_ones_come_back_last():
    seen = []
    for number, _ in enumerate(puzzles_of(SPORT)):
        now = sitting()
        assert now == sitting()
        seen.append(now.puzzle.id)
        now.keep(right=number != 1)
    assert len(set(seen)) == len(seen)
    assert sitting().puzzle.id == seen[1]
    sitting().keep(right=True)
    assert sitting().puzzle.id == seen[0]


def test_guessing_is_rated_as_guessing():
    puzzle = msgspec.structs.replace(puzzles_of(SPORT)[0], share_right=0.1)
    rating = puzzle_book.rating_of(puzzle)
    attempts = {str(n): puzzle_book.Attempt(rating, n % 10 == 5, DAY) for n in range(100)}
    assert puzzle_book.PuzzleHistory(attempts).ratings[-1].value == pytest.approx(1000, abs=60)


def test_a_damaged_set_or_book_is_named_and_kept(tmp_path, monkeypatch):
    first = sitting()
    puzzle_book.STORE.path.parent.mkdir(parents=True)
    puzzle_book.STORE.path.write_text("[")
    with pytest.raises(JackhighError, match=r"puzzles\.json: damaged"):
        first.keep(right=True)
    assert puzzle_book.STORE.path.read_text() == "["
    monkeypatch.setattr(SPORT, "puzzle_file", puzzle_book.STORE.path)
    with pytest.raises(JackhighError, match="the puzzles of 'bowls' cannot be read"):
        puzzles_of(SPORT)


def reviewed(sport, losses, *, over=True, practice=False):
    """A game at the club, in which a person's choices gave up so much chance each."""
    fresh = match_of(1, sport=sport)
    match = Match(REGISTRY, fresh.game, fresh.players, 1)
    head = replace(bare_head(match.game), to_play="a")
    header = SimpleNamespace(sport=sport, practice=practice)
    record = SimpleNamespace(header=header, state=SimpleNamespace(over=over), before=lambda _: head)
    best = advice(match.game.candidates(head)[0].choice, 0.6)
    grades = [
        Grade(
            index=n,
            number=n,
            end=1,
            side="a",
            played=replace(best, win_chance=0.6 - loss),
            best=best,
            after=0.5,
        )
        for n, loss in enumerate(losses)
    ]
    return mistakes.collect(record, match, grades)


@pytest.mark.parametrize("sport", ["bowls", "petanque"])
def test_the_worst_choices_of_a_finished_game_are_queued_once(sport):
    losses = 0.05, 0.3, 0.02, 0.1, 0.2
    assert reviewed(sport, losses, over=False) == reviewed(sport, losses, practice=True) == 0
    assert [reviewed(sport, losses), reviewed(sport, losses)] == [3, 0]
    queue = puzzle_book.STORE.read().page(sport).mistakes
    assert [puzzle.margin for puzzle in queue] == [0.3, 0.2, 0.1]


@pytest.mark.slow
@pytest.mark.parametrize("sport", HEADS)
def test_a_mistake_is_set_on_its_own_ground_and_costs_what_the_review_said(sport):
    fields = HEADS[sport] | {"end": 3, "direction": "down", "in_hand": {"a": 1, "b": 0}}
    fields |= {"score": {"a": 6, "b": 6}, "settings": {"venue": "village", "target": 7}}
    game, head = position(fields, REGISTRY)
    players = {"a": [Player("Ann", "person", 8.5)], "b": [Player("Bo", "simple", "club")]}
    match, (x, y) = Match(REGISTRY, game, players, 1, head), head.jack.at
    wasted = replace(game.candidates(head)[0].choice, at=(x, y - 2 * game.scene(head).reach))
    match.play(wasted)
    record = parse_record(whole_record(match))
    (grade,) = review.grades(record, match, REGISTRY.coach())
    assert mistakes.collect(record, match, [grade]) == 1
    now = Sitting.of(REGISTRY, game.sport, "mistake")
    marked = now.mark(wasted)
    assert (now.puzzle.turn(REGISTRY).level, marked.right) == (8.5, False)
    assert marked.best.win_chance - marked.answer.win_chance == pytest.approx(
        now.puzzle.margin, abs=0.06
    )
    assert now.mark(grade.best.choice).right

    # The question aims for the player. In practice they aim, so the marker opens with an allowance.
    true = match.game.aim(head, grade.best.choice).values
    question, practice = now.session("Ann"), now.practice("Ann")
    question.start()
    question.aiming.choose(grade.best.choice)
    practice.start()
    assert question.aim.delivery.values == pytest.approx(dict(true), abs=0.002)
    assert practice.aim.delivery.values == pytest.approx(dict(true), abs=0.02)
    assert practice.aim.choice.at != grade.best.choice.at or sport == "petanque"  # That is a tir.
    practice.close()


def test_a_mistake_that_an_earlier_release_queued_still_opens():
    puzzle_book.STORE.path.parent.mkdir(parents=True)
    puzzle_book.STORE.path.write_bytes((OLD_HOME / "career/puzzles.json").read_bytes())
    old = Sitting.of(REGISTRY, SPORTS[1], "mistake")
    session = old.session("Ann")
    session.start()
    assert (len(session.aim.state.balls), session.match.game.living_ground) == (4, None)
    old.keep(right=False)
    kept = puzzle_book.STORE.read().page("petanque")
    assert (kept.mistakes, kept.solved, len(kept.days)) == ([old.puzzle], 1, 1)


def test_the_review_command_queues_mistakes_once_and_survives_a_damaged_book(monkeypatch, capsys):
    def run():
        with pytest.raises(SystemExit, match="0"):
            main(["review", str(RECORDS / "bowls-v1.jsonl")])
        return "".join(capsys.readouterr())

    coach = FakeCoach(shots=lambda turn: turn.game.candidates(turn.state)[1:3])
    monkeypatch.setattr(Registry, "coach", lambda _: coach)
    assert "Mistakes added to your puzzles: 3" in run()
    assert "Mistakes added" not in run()
    assert len(page().mistakes) == 3
    puzzle_book.STORE.path.write_text("[")
    assert "Turning points" in run()
    assert puzzle_book.STORE.path.read_text() == "["


def test_a_mistake_comes_back_until_it_is_mended_and_is_never_rated(monkeypatch):
    reviewed("bowls", (0.3, 0.2))
    first, aside = sitting("mistake"), Choice("draw", (0.5, 30.0))
    for own, right in ((0.45, False), (0.55, True)):
        coach = Knowing(first.puzzle.best.choice, own=own)
        monkeypatch.setattr(Registry, "coach", lambda _, coach=coach: coach)
        assert first.mark(aside).right == right
    first.keep(right=False)
    assert sitting("mistake") != first
    sitting("mistake").keep(right=True)
    assert sitting("mistake") == first
    first.keep(right=True)
    assert (sitting("mistake"), page().mended, page().attempts) == (None, 2, {})


def test_noise_does_not_excuse_making_the_same_mistake_again(monkeypatch):
    reviewed("bowls", (0.05,))
    own = sitting("mistake")
    for chance, right in ((0.56, False), (0.58, True)):
        coach = Knowing(own.puzzle.best.choice, own=chance, noise=0.02)
        monkeypatch.setattr(Registry, "coach", lambda _, coach=coach: coach)
        assert own.mark(Choice("draw", (0.5, 30.0))).right == right


def test_the_commands_list_the_puzzles_and_hide_a_theme_until_it_is_answered(capsys):
    def run(*words):
        with pytest.raises(SystemExit, match="0"):
            main(words)
        return capsys.readouterr().out

    listed = json.loads(run("puzzles", "bowls", "--json"))["puzzles"]
    assert len(listed) == len(puzzles_of(SPORT))
    assert listed[0].keys() >= {"id", "sport", "theme", "position", "skill", "best"}
    assert listed[0]["best"].keys() == {"shot", "at", "controls"}
    first = sitting()
    title = title_of(first.puzzle.theme, SPORT)
    assert title not in run("puzzles")
    first.keep(right=True)
    assert run("puzzles").count(title) == 1
    stats = json.loads(run("stats", "--json"))["bowls"]
    assert (stats["puzzles"]["attempted"], stats["puzzles"]["solved"]) == (1, 1)
    assert [drill["best"] for drill in stats["drills"]] == [None] * len(SPORT.practice_drills)


@pytest.mark.slow
@in_a_loop
async def test_a_mistake_on_living_ground_says_that_the_ground_is_read():
    reviewed("petanque", (0.3,))
    async with driving(make_app(REGISTRY), (80, 24)) as player:
        player.app.routes.puzzle(Sitting.of(REGISTRY, SPORTS[1], "mistake"))
        await player.until(lambda: "Which shot" in player.text)
        assert "read for you." in player.text


@pytest.mark.slow
@in_a_loop
async def test_a_puzzle_is_answered_rolled_explained_and_then_played(monkeypatch):
    puzzle = sitting().puzzle
    title = title_of(puzzle.theme, SPORT)
    monkeypatch.setattr(Registry, "coach", lambda _: Knowing(puzzle.best.choice))
    async with driving(make_app(REGISTRY), (120, 40)) as player:
        player.app.routes.puzzles("bowls")
        await player.press()
        await player.press("enter")
        await player.until(lambda: "Which shot" in player.text)
        await player.press("h", "e", "p", "up")
        assert "Which shot" in player.text
        assert title not in player.text
        player.screen.pressed = math.inf
        await player.press("space")  # As if it were still held from the last screen.
        assert player.screen.marked is None
        await player.press("space")
        await player.until(lambda: "Puzzle rating" in player.text)
        assert title in player.text
        assert "yours 30%, the best 60%" in player.text
        assert player.screen.marked.reason in player.text
        assert [roll.best for roll in player.screen.marked.rolls] == [False, True]
        assert player.screen.area.board == player.screen.marked.rolls[-1].board
        await player.press("p")
        assert player.screen.host.match.practice
        assert player.screen.host.session.aim.choice.at == puzzle.best.at
    assert page().latest == {puzzle.id: False}
