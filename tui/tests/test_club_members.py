"""The club: its members, their challenges, the ladder and the Daily."""

from contextlib import closing
from datetime import date, timedelta
from types import SimpleNamespace

import pytest
from host_support import host, in_a_loop, play_out, until, up, up_to_swing

from jackhigh import JackhighError
from jackhigh_club import club, limits
from jackhigh_club.database import Database
from jackhigh_club.links import Link
from jackhigh_club.members import Members
from jackhigh_play.protocol.online import (
    Challenged,
    ClubView,
    DeviceLink,
    Invitation,
    Welcome,
    Wish,
)
from jackhigh_play.protocol.views import Alert

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def _prompt_sweeps(monkeypatch):
    monkeypatch.setattr(club, "SWEEP", 0.02)


async def member(hosted, name, link=None, key=None):
    visitor = hosted.visit(link or hosted.club_link(), key, intent="take", name=name)
    await visitor.first(ClubView)
    return visitor


def seen(visitor):
    return visitor.all(ClubView)[-1]


def page(visitor, sport):
    return next(each for each in seen(visitor).sports if each.id == sport)


async def granted(visitor, wish, kind=Challenged):
    before = len(visitor.all(kind))
    visitor.remote.send(wish)
    return (await visitor.until(lambda: visitor.all(kind)[before:]))[0]


def opening(hosted, visitor, link, **hello):
    return hosted.seat(Link(hosted.address, link), visitor.key, **hello)


async def one_end(*players):
    while not players[0].view.board.card:
        await (await up(*players)).step()
    await up(*players)


@in_a_loop
async def test_a_member_is_a_name_and_a_key_that_can_be_carried_once():
    async with host() as hosted:
        assert (await hosted.visit(hosted.club_link()).first(Invitation)).to == "club"
        ann = await member(hosted, "Zoé")
        for name, why in (("zoe ", "already has a member"), ("", "Give a name")):
            with pytest.raises(JackhighError, match=why):
                await member(hosted, name)
        assert seen(await member(hosted, "", Link(hosted.address, ""), ann.key)).name == "Zoé"
        link = Link.parse((await granted(ann, Wish("carry"), DeviceLink)).url)
        phone = await member(hosted, "", link)
        assert seen(phone).name == seen(await member(hosted, "", link, phone.key)).name == "Zoé"
        with pytest.raises(JackhighError, match="does not work"):
            await member(hosted, "", link)


@in_a_loop
async def test_a_link_for_another_device_lapses(monkeypatch):
    monkeypatch.setattr(limits, "DEVICE_LINK_SECONDS", -1)
    async with host() as hosted:
        made = await granted(await member(hosted, "Ann"), Wish("carry"), DeviceLink)
        with pytest.raises(JackhighError, match="lapsed"):
            await member(hosted, "", Link.parse(made.url))


@in_a_loop
async def test_a_challenge_is_played_watched_and_counted_once_on_the_ladder():
    async with host() as hosted:
        ann, bob, cat = [await member(hosted, name) for name in ("Ann", "Bob", "Cat")]
        link = (await granted(ann, Wish("challenge", "bocce", "full", member=2))).link
        (waiting,) = await until(lambda: seen(bob).own_games)
        assert (waiting.words, waiting.your_turn) == ("Ann challenges you", True)
        assert not seen(cat).to_watch
        first, second = [await opening(hosted, each, link, auto=True) for each in (ann, bob)]
        (game,) = await until(lambda: seen(cat).to_watch)
        assert not (await opening(hosted, cat, game.link)).view.seated
        await one_end(first, second)
        await first.do("resign")
        ladder = await until(lambda: page(cat, "bocce").ladder)
        assert [(rung.name, rung.games) for rung in ladder] == [("Bob", 1), ("Ann", 1)]
        assert ladder[0].rating > ladder[1].rating
    async with host(port=hosted.port) as again:
        await opening(again, ann, link)
        back = await member(again, "", Link(again.address, ""), cat.key)
        assert page(back, "bocce").ladder == ladder


@in_a_loop
async def test_a_game_that_is_declined_or_given_up_at_once_is_not_counted():
    async with host() as hosted:
        ann, bob = await member(hosted, "Ann"), await member(hosted, "Bob")
        wish = Wish("challenge", "bocce", "full", member=2)
        declined, resigned = [(await granted(ann, wish)).link for _ in range(2)]
        ann.remote.send(Wish("decline", link=resigned))
        bob.remote.send(Wish("decline", link=declined))
        await until(lambda: [game.link for game in seen(ann).own_games] == [resigned])
        players = [await opening(hosted, each, resigned) for each in (ann, bob)]
        await up(*players)
        await players[1].do("resign")
        await until(lambda: seen(ann).own_games[0].finished)
        assert not page(ann, "bocce").ladder


@in_a_loop
async def test_a_loss_to_a_strong_character_costs_less_than_one_to_a_weak_one():
    async with host() as hosted:
        for name, level in (("Ann", 1), ("Bob", 6)):
            one = await member(hosted, name)
            link = (await granted(one, Wish("challenge", "bocce", "full", level=level))).link
            await one_end(player := await opening(hosted, one, link, auto=True))
            await player.do("resign")
        await until(lambda: len(page(one, "bocce").ladder) == 2)
        assert [rung.name for rung in page(one, "bocce").ladder] == ["Bob", "Ann"]


@in_a_loop
async def test_a_member_names_only_what_is_offered_and_only_so_often(monkeypatch):
    monkeypatch.setattr(limits, "CHALLENGES", 1)
    async with host() as hosted:
        private, ann = hosted.table(), await member(hosted, "Ann")
        for wish in (
            Wish("challenge", "../x.py", "full", level=1),
            Wish("challenge", "bocce", "for ever", level=1),
            Wish("challenge", "bocce", "full", level=1e9),
            Wish("challenge", "bocce", "full", member=1),
        ):
            assert (await granted(ann, wish, Alert)).severity == "warning"
        await granted(ann, wish := Wish("challenge", "bocce", "full", level=1))
        assert "finish or resign" in (await granted(ann, wish, Alert)).text
        with pytest.raises(JackhighError, match="no longer at the club"):
            await opening(hosted, ann, f"game.{hosted.last.id}")
        assert await hosted.seat(private["a"], ann.key)


@in_a_loop
async def test_the_host_removes_a_member_and_replaces_the_link():
    async with host() as hosted:
        old = hosted.club_link()
        ann, eve = await member(hosted, "Ann", old), await member(hosted, "Eve", old)
        await granted(eve, Wish("challenge", "bocce", "full", member=1))
        await until(lambda: seen(ann).own_games)
        with closing(Database()) as database:
            members = Members(database)
            members.remove(members.named("eve"))
            new = Link(hosted.address, members.replace_link())
        with pytest.raises(JackhighError, match="does not work"):
            await eve.task
        await until(lambda: not (seen(ann).others or seen(ann).own_games))
        with pytest.raises(JackhighError, match="does not work"):
            await member(hosted, "Eve", old)
        assert seen(await member(hosted, "", old, ann.key)).name == "Ann"
        assert seen(await member(hosted, "Eve", new)).name == "Eve"


@in_a_loop
async def test_the_first_daily_counts_and_a_restart_in_mid_swing_takes_nothing_back(monkeypatch):
    async with host() as hosted:
        ann = await member(hosted, "Ann")
        player = await opening(hosted, ann, daily := page(ann, "petanque").daily)
        for _ in range(4):
            await (await up_to_swing(player)).step()
        await (await up_to_swing(player)).do("swing", 0.0)
        (kept,) = player.view.sheet.points
    async with host(port=hosted.port) as again:
        await play_out(player := await opening(again, ann, daily))
        first = player.view.sheet.points
        assert first[:2] == (kept, 0)
        line = player.view.sheet.result.line
        await player.leave()
        await until(lambda: not again.club.guests)
        again.club.sweep()
        screen = {"client": player.remote.hello.client, "resuming": player.remote.hello.resuming}
        back = await opening(again, ann, daily, **screen)
        assert back.view.sheet.result.line == line
        await back.leave()
        await until(lambda: not again.club.guests)
        await play_out(practice := await opening(again, ann, daily, auto=True))
        assert "practice" in practice.view.sheet.aim
        await practice.leave()
        monkeypatch.setattr(limits, "QUIET_SECONDS", 0)
        await until(lambda: not again.club.live)
        (score,) = page(
            await member(again, "", Link(again.address, ""), ann.key), "petanque"
        ).scores
        assert (score.name, score.points, score.auto) == ("Ann", first, False)


@in_a_loop
async def test_the_daily_is_todays_and_has_the_release_that_is_chosen_now(monkeypatch):
    async with host() as hosted:
        ann = await member(hosted, "Ann")
        timed = await opening(hosted, ann, daily := page(ann, "petanque").daily)
        await (await up_to_swing(timed)).step()
        await up(timed)
        await timed.leave()
        await until(lambda: len(hosted.club.guests) == 1)
        left_open = await opening(hosted, ann, daily, auto=True)
        assert (timed.view.timed, left_open.view.timed) == (True, False)
        assert left_open.view.sheet.task.startswith("Sighter 2")

        tomorrow = date.today() + timedelta(1)
        monkeypatch.setattr(club, "date", SimpleNamespace(today=lambda: tomorrow))
        later = await opening(hosted, ann, daily, auto=True)
        assert later.all(Welcome)[0].game != left_open.all(Welcome)[0].game
