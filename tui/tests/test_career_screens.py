"""The menu, the tour and the stats, as a returning player meets them."""

import json
from dataclasses import replace

import pytest
from app_driver import driving, in_a_loop, make_app
from career_support import PLUGIN, REGISTRY, SPORT, match_of, save, standing_now
from fake_coach import FakeCoach

from jackhigh import Registry
from jackhigh_play.analysis import review
from jackhigh_play.career import hand_book, ledger, tour, trends
from jackhigh_play.career.circuit import circuit
from jackhigh_play.setup import matches
from jackhigh_tui.app.screens.game import GameScreen
from jackhigh_tui.cli import main

pytestmark = pytest.mark.slow

CUP = circuit(SPORT)[0]


def played_out(seed=1, miss=None):
    """With a `miss`, each press is so many seconds from its mark."""
    session = matches.resume(REGISTRY, save(match_of(seed, level=6), (0, 11), over=False))
    session.releasing.use("timed" if miss else "auto")
    hand_book.attend(session, session.match.players["a"][0].name)
    session.start()
    while not session.finished:
        session.press(0.0) if session.aim else session.go_on()
        for mark in session.releasing.swing.marks if session.releasing.swing else ():
            session.press(mark - miss)


@in_a_loop
async def test_two_presses_play_the_last_sport_at_the_level_of_the_rating():
    save(match_of(1), (12, 0))
    async with driving(make_app(REGISTRY)) as player:
        await player.until(lambda: "Your rating is" in player.text)
        await player.press("enter", "enter")
        match = player.screen.host.match
        assert match.game.sport is SPORT
        assert match.players["b"][0].level == standing_now().level > 3


@in_a_loop
async def test_a_tour_game_is_two_presses_away_and_its_result_leads_back():
    draw = tour.enter(SPORT, CUP)
    save(match_of(draw.game_seed, draw.rival), (12, 5))
    app = make_app(REGISTRY)
    app.config = replace(app.config, name="[b]Jo")
    async with driving(app) as player:
        await player.until(lambda: "Village Cup, final" in player.text)
        await player.press("enter")
        assert "[b]Jo" in player.text
        await player.press("enter")
        assert isinstance(player.screen, GameScreen)
        match, path = player.screen.host.match, player.screen.host.session.recorder.path
        await player.press("escape")
        path.unlink(missing_ok=True)
        ledger.STORE.path.unlink()
        save(match_of(match.seed, match.players["b"][0].level), (11, 11), over=False)
        await player.send("enter")
        await player.until(lambda: "This game is rated" in player.notices)
        player.app.clear_notifications()
        await player.play_out()
        won = "You win" in player.text
        assert "Rating " in player.text
        assert ("Village Cup is yours" if won else "second in the Village Cup") in player.text
        await player.press("enter")
        assert "The Club League is open" in player.text


@in_a_loop
async def test_the_arrows_and_enter_withdraw_from_an_event():
    tour.enter(SPORT, CUP)
    async with driving(make_app(REGISTRY)) as player:
        player.app.routes.tour("bocce")
        await player.press()
        await player.press("down", "enter")
        await player.press("enter")
        assert tour.STORE.read().unfinished(SPORT, CUP)
        assert "▶ Semi-final" in player.text
        await player.press("down", "enter")
        await player.press("down", "enter")
    assert not tour.STORE.read().unfinished(SPORT, CUP)


@in_a_loop
async def test_damaged_files_are_reported_and_play_goes_on():
    save(match_of(1), (12, 0))
    tour.enter(SPORT, CUP)
    for store in (ledger.STORE, tour.STORE):
        store.path.write_text("[")
    async with driving(make_app(REGISTRY)) as player:
        await player.until(lambda: player.notices.count("damaged:") == 2)
        player.app.clear_notifications()
        await player.choose("Tour")
        await player.press("enter")
    assert ledger.STORE.path.read_text() == tour.STORE.path.read_text() == "["


@in_a_loop
async def test_the_stats_screen_reviews_new_games(monkeypatch):
    monkeypatch.setattr(Registry, "coach", lambda _: FakeCoach())
    played_out()
    async with driving(make_app(REGISTRY)) as player:
        await player.until(lambda: "Your rating is" in player.text)
        await player.choose("Stats")
        assert "Played 1, won 0, lost 1" in player.text
        assert player.text.count("no game has been reviewed") == 1  # Level ground has no reading.


def test_the_command_gives_each_sport_and_reviews_a_game_once(monkeypatch, capsys):
    def run(*words):
        with pytest.raises(SystemExit, match="0"):
            main(["stats", "--plugin", str(PLUGIN), *words])
        return capsys.readouterr().out

    fake = FakeCoach()
    monkeypatch.setattr(Registry, "coach", lambda _: fake)
    played_out()
    assert json.loads(run("--json"))["bocce"]["trends"] == {}
    report = json.loads(run("--json", "--review"))
    assert list(report) == list(REGISTRY.sports)
    assert report["bocce"]["games"] == {
        "played": 1,
        "won": 0,
        "lost": 1,
        "rated": 1,
        "unreviewed": 0,
    }
    assert report["bocce"]["rating"]["value"] == round(standing_now().rating.value, 1)
    assert list(report["bocce"]["trends"]) == ["choice", "execution"]
    fake.advised.clear()
    assert f"Bocce: {standing_now().rating.words}, provisional" in run("bocce")
    assert fake.advised == []


@in_a_loop
async def test_the_hands_level_is_shown_in_place_of_execution(monkeypatch, capsys):
    monkeypatch.setattr(Registry, "coach", lambda _: FakeCoach())
    monkeypatch.setattr(review, "ENOUGH", 4)  # These games are an end or two long.
    for seed, miss in enumerate((0.1, 0.01)):
        played_out(seed, miss)
    with pytest.raises(SystemExit, match="0"):
        main(["stats", "bocce", "--plugin", str(PLUGIN)])
    found = trends.trends(trends.STORE.read(), "bocce")
    shaky, steady = sorted(found["hand"].games)
    assert shaky < 3 < 8 < steady
    async with driving(make_app(REGISTRY)) as player:
        player.app.routes.stats("bocce")
        await player.until(lambda: f"level {hand_book.level():.0f} of 10" in player.text)
        printed = capsys.readouterr().out
        assert f"level {steady:.1f}" in printed
        assert "xecution" not in printed + player.text
    assert "execution" in found


@pytest.mark.parametrize(
    ("games", "lately", "before"),
    [([1], 1, None), ([1, 2, 4], 4, 2), ([9, 9, *[1] * 5, *[3] * 5], 3, 1)],
)
def test_a_trend_compares_the_last_games_with_as_many_before(games, lately, before):
    assert trends.Trend.of(games) == trends.Trend(games, lately, before)
