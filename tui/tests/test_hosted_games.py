"""Games between people on other machines, through the real server."""

import asyncio
import gc
import sqlite3
import weakref
from unittest.mock import patch

import pytest
from host_support import host, in_a_loop, play_out, until, up, up_to_swing, with_bocce
from msgspec import structs

from jackhigh import JackhighError, read_record
from jackhigh.messages import render
from jackhigh.records import parse_record
from jackhigh_club import limits
from jackhigh_club.remote import LOST
from jackhigh_club.tables import Tables
from jackhigh_play.protocol.client import Client
from jackhigh_play.protocol.commands import Command
from jackhigh_play.protocol.online import (
    Fetch,
    GameRecord,
    GameSummary,
    Invitation,
    Moments,
    Welcome,
    Wording,
)
from jackhigh_play.protocol.views import Alert, SeatView
from jackhigh_play.saving.recorder import Recorder
from jackhigh_play.saving.skimming import skim_record
from jackhigh_play.session.aiming import Aiming

pytestmark = pytest.mark.slow
SHORT = {"target": 2}


async def both(hosted, settings=SHORT, **table):
    links = hosted.table(settings=settings, **table)
    ann, bob = [await hosted.seat(links[s], name=n) for s, n in (("a", "Ann"), ("b", "Bob"))]
    return links, ann, bob


async def cut(hosted, visitor):
    """Break a visitor's socket at the host, and wait until it is back."""
    welcomes = len(visitor.all(Welcome))
    for guest in list(hosted.club.guests):
        if guest.hello.key == visitor.key:
            guest.hang_up()
    await visitor.until(lambda: len(visitor.all(Welcome)) > welcomes)


@in_a_loop
async def test_two_people_and_a_spectator_see_one_game_to_its_record():
    async with host() as hosted:
        links, ann, bob = await both(hosted, release="timed")
        fan = await hosted.seat(links["watch"])
        ann.remote.send(Fetch("record"))
        await play_out(ann, bob)
        assert not ann.all(GameRecord)
        await fan.until(lambda: fan.view.stage == "finished")
        assert fan.view.board.score == ann.view.board.score == bob.view.board.score
        assert not any(view.commands for view in fan.all(SeatView))
        assert not any("hint" in view.commands for view in ann.all(SeatView))
        for what in ("record", "moments"):
            bob.remote.send(Fetch(what))
        record = parse_record((await bob.first(GameRecord)).lines.encode())
        assert dict(record.state.score) == ann.view.board.score
        assert [seats[0].name for seats in record.header.players.values()] == ["Ann", "Bob"]
        assert all(action.release for action in record.actions if action.delivery)
        shots = (await bob.first(Moments)).shots
        assert len(shots) <= 3
        assert all(shot.play.motion for shot in shots)


@in_a_loop
async def test_a_person_plays_the_computer_and_shares_a_side():
    async with host() as hosted:
        settings = {"format": "pairs", "ends": 1}
        links = hosted.table("bowls", settings, a=("Ann", "Amy"), b=("simple:club",))
        assert set(links) == {"a", "a2", "watch"}
        ann, amy = await hosted.seat(links["a"]), await hosted.seat(links["a2"])
        await play_out(ann, amy)
        players = {(a.side, a.player) for a in read_record(hosted.last.record).actions}
        assert len(players) == 4


@in_a_loop
async def test_a_link_is_not_used_up_by_looking_and_then_belongs_to_one_key():
    async with host() as hosted:
        links = hosted.table()
        assert "Blue" in (await hosted.visit(links["b"]).first(Invitation)).about
        bob = await hosted.seat(links["b"], name="Bob")
        with pytest.raises(JackhighError, match="Somebody else has taken"):
            await hosted.seat(links["b"])
        again = await hosted.seat(links["b"], bob.key, name="Mallory")
        assert again.opening.heading.names["b"] == "Bob"


@in_a_loop
async def test_each_sees_the_other_aim_speak_leave_and_return():
    async with host() as hosted:
        links, ann, bob = await both(hosted, release="timed")
        player = await up_to_swing(ann, bob)
        watcher, side = (bob, "a") if player is ann else (ann, "b")
        x, y = player.view.shot.target
        moved = (await player.do("point", x + 0.25, y)).shot.target
        assert moved != (x, y)
        await until(lambda: watcher.view.theirs and watcher.view.theirs.target == moved)
        assert watcher.view.shot is None
        for _ in range(3):
            await player.do("remark", 0)
        await watcher.do("remark", 99)
        assert [(a.speaker, "Well played" in a.text) for a in watcher.all(Alert)] == [(side, True)]

        def presence():
            return next(p.presence for p in watcher.view.company.people if not p.own)

        await player.leave()
        await until(lambda: presence() == "away")
        await hosted.seat(links[side], player.key)
        await until(lambda: presence() == "here")


@in_a_loop
async def test_nobody_plays_out_of_turn_or_from_the_bank():
    async with host() as hosted:
        links, ann, bob = await both(hosted)
        fan, player = await hosted.seat(links["watch"]), await up(ann, bob)
        for name in ("deliver", "confirm", "swing", "undo", "hint", "pause"):
            await (bob if player is ann else ann).do(name)
            await fan.do(name)
        await fan.do("resign")
        assert (hosted.session.match.steps, hosted.session.finished) == (0, False)


@in_a_loop
async def test_an_action_is_in_the_record_before_any_view_has_heard_it():
    async with host() as hosted:
        _, ann, bob = await both(hosted)
        early, played = [], 0
        for _ in range(6):
            player = await up(ann, bob)
            played += player.go != "go_on"
            number = player.asked + 1

            def check(sent, number=number, played=played):
                if sent.heard >= number:
                    early.append(len(read_record(hosted.last.record).actions) < played)

            guest, connection = next(
                pair
                for pair in hosted.club.live[1].result().guests.items()
                if pair[0].hello.key == player.key
            )
            connection.receive = lambda sent, guest=guest, check=check: (
                check(sent),
                guest.send(sent),
            )
            await player.step()
        assert early
        assert not any(early)


@in_a_loop
async def test_a_ball_that_cannot_be_stored_is_not_shown_and_is_played_again():
    async with host() as hosted:
        _, ann, bob = await both(hosted)
        player = await up(ann, bob)
        with patch.object(Recorder, "save", side_effect=OSError(28, "No space left on device")):
            player.ask(player.go)
            await until(lambda: any("cannot store" in why for why in player.line))
        assert "did not reach" in (await player.first(Alert)).text
        assert not any(view.play for view in player.all(SeatView))
        await (await up(ann, bob)).step()
        assert len(read_record(hosted.last.record).actions) == 1


@in_a_loop
async def test_a_break_in_mid_swing_costs_nothing_and_a_new_screen_fumbles():
    async with host() as hosted:
        links, ann, bob = await both(hosted, release="timed")
        player = await up_to_swing(ann, bob)
        marks = player.view.shot.swing.marks
        await player.do("swing", 0.0)
        await cut(hosted, player)
        assert player.all(Welcome)[-1].resumed
        for mark in marks:
            await player.do("swing", mark)
        assert player.view.feel.tone == "sweet"

        player = await up_to_swing(ann, bob)
        steps = hosted.session.match.steps
        await player.do("swing", 0.0)
        await player.leave()
        await until(lambda: len(hosted.club.guests) == 1)
        back = await hosted.seat(links["a" if player is ann else "b"], player.key)
        await until(lambda: hosted.session.match.steps > steps and back.view.feel)
        assert back.view.feel.tone == "fumbled"


@in_a_loop
async def test_a_client_that_missed_its_welcome_is_not_told_to_send_old_commands_again():
    async with host() as hosted:
        _, ann, _ = await both(hosted)
        ann.remote.hello = structs.replace(ann.remote.hello, resuming="from before a restart")
        for resumed in (False, True):
            await cut(hosted, ann)
            assert ann.all(Welcome)[-1].resumed == resumed


@in_a_loop
async def test_a_swing_that_is_never_finished_holds_up_nobody(monkeypatch):
    monkeypatch.setattr(limits, "SWING_SECONDS", -9)
    async with host() as hosted:
        _, ann, bob = await both(hosted, release="timed")
        player = await up_to_swing(ann, bob)
        player.ask("swing", 0.0)
        await until(lambda: player.view.feel)
        assert player.view.feel.tone == "fumbled"


@in_a_loop
async def test_after_a_restart_the_same_links_go_on_from_the_same_ball_and_swing():
    async with host() as hosted:
        links, ann, bob = await both(hosted, release="timed")
        for _ in range(3):
            await (await up_to_swing(ann, bob)).step()
        player = await up_to_swing(ann, bob)
        was, hosted.visitors = player.view, []
    await until(lambda: player.line[-1])
    player.ask("point", 0.0, 9.0)
    async with host(port=hosted.port) as again:
        again.visitors = [ann, bob]
        await until(lambda: player.view is not was and player.all(Alert) and player.view.shot)
        assert (player.view.turn, player.view.shot.swing) == (was.turn, was.shot.swing)
        assert player.view.board.scene.scene.bodies == was.board.scene.scene.bodies
        await until(lambda: not (ann.line[-1] or bob.line[-1]))
        await play_out(ann, bob)
        summary = await again.visit(links["a"], ann.key, intent="peek").first(GameSummary)
        assert (summary.finished, summary.score) == (True, ann.view.board.score)


@in_a_loop
async def test_a_peek_says_whose_turn_it_is_and_loads_nothing():
    async with host() as hosted:
        links, ann, bob = await both(hosted)
        player = await up(ann, bob)
    async with host(port=hosted.port) as again:
        for side, who in (("a", ann), ("b", bob)):
            summary = await again.visit(links[side], who.key, intent="peek").first(GameSummary)
            assert summary.your_turn == (who is player)
        assert not again.club.live


@in_a_loop
async def test_resigning_ends_the_record_and_a_rematch_needs_both():
    async with host() as hosted:
        _, ann, bob = await both(hosted)
        await (await up(ann, bob)).step()
        await up(ann, bob)
        assert next(item for item in ann.view.menu if item.command == "resign").question
        await ann.do("resign")
        await until(lambda: bob.view.stage == "finished")
        names = bob.opening.heading.names
        assert bob.view.prompt.side == "b"
        assert render(bob.view.prompt.why.text, names) == "The game was resigned by Ann"
        record = read_record(hosted.last.record)
        assert record.state.winner == skim_record(hosted.last.record)[1].winner == "b"
        assert record.resume(with_bocce()).state.over

        await bob.do("rematch")
        await until(lambda: any(p.wants_rematch for p in ann.view.company.people))
        assert ann.view.stage == "finished"
        ann.ask("rematch")
        await until(lambda: bob.view.stage != "finished" != ann.view.stage)
        assert len({welcome.game for welcome in bob.all(Welcome)}) == 2
        await play_out(ann, bob)
        assert bob.opening.heading.names == names


@in_a_loop
async def test_a_remark_or_a_resignation_that_crosses_a_change_of_turn_is_heard():
    async with host() as hosted:
        _, ann, bob = await both(hosted)
        old = (await up(ann, bob)).view.turn
        await (await up(ann, bob)).step()
        await up(ann, bob)
        assert hosted.session.turn != old
        ann.remote.send(Command(ann.asked + 1, old, "remark", (0,)))
        await until(lambda: any(alert.speaker == "a" for alert in bob.all(Alert)))
        ann.remote.send(Command(ann.asked + 2, old, "resign"))
        await until(lambda: bob.view.stage == "finished")


@pytest.mark.parametrize("sport", ["bowls", "petanque"])
@in_a_loop
async def test_a_resigned_game_opens_after_a_restart_that_cut_its_rematch_short(sport):
    async with host() as hosted:
        links, ann, bob = await both(hosted, {}, sport=sport)
        for _ in range(4):
            await (await up(ann, bob)).step()
        await up(ann, bob)
        board = (await bob.do("resign")).board
        for side in "ab":
            hosted.club.tables.ask_rematch(hosted.last.id, side)
    async with host(port=hosted.port) as again:
        back = await again.seat(links["a"], ann.key)
        assert (back.view.stage, back.view.prompt.side) == ("finished", "a")
        assert back.view.board.scene.scene.bodies == board.scene.scene.bodies
        back.ask("rematch")
        await until(lambda: back.view.stage != "finished")


@pytest.mark.parametrize(("release", "timed"), [("either", False), ("timed", True)])
@in_a_loop
async def test_auto_is_had_only_where_the_table_allows(release, timed):
    async with host() as hosted:
        links = hosted.table(release=release)
        ann, bob = await hosted.seat(links["a"], auto=True), await hosted.seat(links["b"])
        assert (ann.view.timed, bob.view.timed) == (timed, True)


@in_a_loop
async def test_a_guest_with_no_catalogue_is_sent_words_with_names_and_units():
    async with host() as hosted:
        links = hosted.table(settings=SHORT)
        ann = await hosted.seat(links["a"], name="Ann", words=Wording(units="imperial"))
        await play_out(ann, await hosted.seat(links["b"], name="Bob"))
        views = ann.all(SeatView)
        said = [v.text for view in views if view.play for v in view.play.commentary]
        assert any("Ann" in text or "Bob" in text for text in said)
        assert not any("Side " in text or text.template for text in said)
        gaps = [gap.distance for view in views for gap in view.board.gaps or ()]
        assert gaps
        assert all(gap.endswith(("in", "ft")) for gap in gaps)


@in_a_loop
async def test_a_game_that_everybody_has_left_leaves_memory(monkeypatch):
    monkeypatch.setattr(limits, "IDLE_SECONDS", 0.2)
    async with host() as hosted:
        _, ann, bob = await both(hosted, release="timed")
        await (await up_to_swing(ann, bob)).step()
        await up(ann, bob)
        session = weakref.ref(hosted.session)
        await asyncio.gather(ann.leave(), bob.leave())
        await until(lambda: not hosted.club.live)
        gc.collect()
        assert session() is None


@in_a_loop
async def test_a_full_host_frees_the_game_that_was_left_open_longest_and_it_comes_back(monkeypatch):
    monkeypatch.setattr(limits, "LIVE_TABLES", 2)
    monkeypatch.setattr(limits, "QUIET_SECONDS", 0)
    async with host() as hosted:
        _, ann, bob = await both(hosted)
        player, first = await up(ann, bob), hosted.last
        _, *second = await both(hosted)
        await up(*second)
        _, *third = await both(hosted)
        await up(*third)
        assert first.id not in hosted.club.live
        assert [len(each.all(Welcome)) for each in (ann, bob, *second)] == [1, 1, 1, 1]

        turn = player.view.turn
        player.ask(player.go)
        assert (await player.first(Alert)).text == LOST
        assert player.view.turn == turn
        await until(lambda: len(ann.all(Welcome)) == len(bob.all(Welcome)) == 2)
        await play_out(ann, bob)
        assert read_record(first.record).state.over
        assert len(hosted.club.live) == 2


@in_a_loop
async def test_a_fault_in_the_database_leaves_nobody_stuck():
    async with host() as hosted:
        _, ann, bob = await both(hosted)
        await up(ann, bob)
        with patch.object(Tables, "note", side_effect=sqlite3.OperationalError("locked")):
            ann.ask("resign")
            await until(lambda: any(ann.line))
        await until(lambda: ann.view.stage == bob.view.stage == "finished")
        assert hosted.club.tables.get(hosted.last.id).finished


@in_a_loop
async def test_a_new_name_is_in_the_other_sides_invitation():
    async with host() as hosted:
        links = hosted.table()
        await hosted.seat(links["b"], name="Bob")  # As long as "Red", which it replaces.
        assert "Bob" in (await hosted.visit(links["a"]).first(Invitation)).about


@in_a_loop
async def test_one_who_comes_during_the_other_sides_swing_has_the_release_that_they_chose():
    async with host() as hosted:
        links, ann, bob = await both(hosted, release="either")
        await (player := await up_to_swing(ann, bob)).do("swing", 0.0)
        for side, who in (("a", ann), ("b", bob)):
            again = await hosted.seat(links[side], who.key, auto=True)
            assert again.view.timed == (who is player)


@in_a_loop
async def test_a_late_press_on_the_result_does_not_deafen_the_rematchs_new_screen():
    async with host() as hosted:
        links = hosted.table(b=("simple:club",))
        await up(ann := await hosted.seat(links["a"]))
        await ann.do("resign")
        sent = len(ann.got)
        await ann.do("remark", 5)
        ann.ask("rematch")
        await until(lambda: len(ann.all(Welcome)) == 2 and ann.go)
        await ann.do("rematch")
        fresh = Client(ann.remote.send)
        for view in ann.got[sent:]:
            if isinstance(view, SeatView) and (fresh.is_open or view.opening):
                fresh.receive(view)
        fresh.ask("resign")
        assert fresh.asked > ann.view.heard
        await until(lambda: ann.view.stage == "finished")


@pytest.mark.parametrize("release", ["auto", "exact"])
@in_a_loop
async def test_a_rematch_is_not_on_the_layout_that_the_record_gave_away(release):
    async with host() as hosted:
        _, ann, bob = await both(hosted, {"venue": "club"}, sport="bowls", release=release)
        await up(ann, bob)
        await ann.do("resign")
        await until(lambda: bob.view.stage == "finished")
        ann.ask("rematch")
        bob.ask("rematch")
        await until(lambda: len(ann.all(Welcome)) == 2)
        records = hosted.last.record, hosted.club.tables.get(hosted.last.id).record
        assert len({read_record(each).header.settings["layout"] for each in records}) == 2


@in_a_loop
async def test_a_remark_or_a_resignation_during_the_other_sides_swing_is_answered():
    async with host() as hosted:
        _, ann, bob = await both(hosted, release="timed")
        await (player := await up_to_swing(ann, bob)).do("swing", 0.0)
        other = bob if player is ann else ann
        await other.do("remark", 0)
        assert (await other.do("resign")).stage == "waiting"
        remark, refusal = (each.text for each in other.all(Alert))
        assert "Well played!" in remark
        assert refusal == "Wait for the ball to stop"


@in_a_loop
async def test_a_shot_that_is_played_before_its_forecast_refuses_it_is_no_fault(caplog):
    async with host() as hosted:
        _, ann, bob = await both(hosted, {}, sport="petanque")
        while (player := await up(ann, bob)) and hosted.session.match.state.phase != "circle":
            await player.step()
        with patch.object(Aiming, "objection", ""):
            await player.do("point", 99.0, 1.0)
            await player.do("confirm")
        assert "circle must be inside the lane" in (await player.first(Alert)).text
        assert await up(ann, bob) is player
        assert not (bob if player is ann else ann).all(Alert)
        assert not caplog.records
