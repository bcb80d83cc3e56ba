"""Inviting, joining and the club, by the app's keys, against the real server."""

import asyncio
import json
import stat
import subprocess
import sys
from contextlib import asynccontextmanager
from dataclasses import replace
from unittest.mock import AsyncMock, Mock, patch

import pytest
from app_driver import driving, make_app
from host_support import host, in_a_loop, until, up, up_to_swing, with_bocce
from online_support import arrive, beside_a_host, challenger, join, reads
from slow_line import slow_line
from textual import events
from websockets.asyncio.server import serve

from jackhigh import Registry, read_record
from jackhigh.folders import games_folder
from jackhigh_club import remote
from jackhigh_club.addresses import LOOPBACK, listening
from jackhigh_club.links import Link, new_token, qr_squares
from jackhigh_play.config import config_path
from jackhigh_play.protocol.commands import Command
from jackhigh_play.protocol.online import GameRecord, Invitation, Welcome
from jackhigh_play.protocol.views import Alert, SeatView
from jackhigh_play.protocol.wire import Writer
from jackhigh_play.saving.received import own_seats
from jackhigh_tui.app.screens.menu import MenuScreen
from jackhigh_tui.app.theme import use_theme
from jackhigh_tui.app.widgets import swing_controls
from jackhigh_tui.cli import main
from jackhigh_tui.online import link_book, own_host

pytestmark = pytest.mark.slow


def free_port():
    with listening(LOOPBACK, 0) as listener:
        return listener.getsockname()[1]


async def play_on(player, friend, done):
    """Each takes the shot on offer, the app by its key."""
    screen, client = player.screen, player.screen.client

    def is_up():
        open_now = client.view.commands
        return "go_on" in open_now or (screen.may_play() and {"deliver", "confirm"} & {*open_now})

    while True:
        await player.until(lambda: done() or is_up() or friend.go not in (None, "go_on"))
        if done():
            return
        if is_up():
            before = client.view.turn
            player.app.post_message(events.Key("space", " "))
            await player.until(lambda before=before: client.view.turn != before or not is_up())
        else:
            await friend.step()


@in_a_loop
async def test_a_guest_with_no_plugin_plays_a_whole_game_keeps_it_and_has_a_rematch(registry):
    async with beside_a_host(registry, name="You") as (hosted, player):
        links = hosted.table(settings={"target": 1})
        ann = await hosted.seat(links["a"], name="[b]Ann")
        await player.choose("Play a friend", "Join")
        await reads(player, "Paste the link")
        await player.press("x", "enter")
        assert "not a whole link" in player.text
        player.app.post_message(events.Paste(f"Come and play!\n{links['b']}\n"))
        await player.press("enter")
        await reads(player, "call you")
        await player.press(*"Bob", "enter")
        await arrive(player)
        assert 'name = "Bob"' in config_path().read_text()
        assert "[b]Ann is here" in player.text
        await player.press("question_mark")
        assert "Help · Bocce" in player.text
        await player.press("escape")

        screen = player.screen
        await play_on(player, ann, lambda: ann.view.stage == "finished")
        await reads(player, "It is in your saved games")
        assert "Review" not in player.text
        [path] = games_folder().glob("*.jsonl")
        record = read_record(path)
        assert (record.state.score, own_seats(record.header)) == (ann.view.board.score, {("b", 0)})
        await player.press("up", "space")
        await reads(player, "for the result")
        await ann.do("rematch")
        await reads(player, "Ann would like a rematch")
        await player.press("space")
        await player.send("enter")
        await player.until(lambda: screen not in player.app.screen_stack)
        await arrive(player)
        assert not player.screen.client.view.board.card
        assert list(games_folder().glob("*.jsonl")) == [path]
    assert stat.S_IMODE(link_book.STORE.path.stat().st_mode) == 0o600 or sys.platform == "win32"


@in_a_loop
async def test_the_marker_and_a_swing_wait_for_no_answer_and_a_broken_line_is_shown(monkeypatch):
    monkeypatch.setattr(swing_controls, "FRAME", 0.25)
    monkeypatch.setattr(swing_controls, "now", lambda: 1000.0)
    async with beside_a_host(release="timed") as (hosted, player), slow_line(hosted.port) as line:
        links = hosted.table(release="timed")
        ann, bob = await hosted.seat(links["a"]), await hosted.seat(links["b"])
        while await up_to_swing(ann, bob) is ann:
            await ann.step()
        with link_book.STORE.changing() as book:
            book.keys[line.address] = bob.key
        await join(player, Link(line.address, links["b"].token))
        assert "Your turn" in player.text

        line.flowing.clear()
        rink, (weight, mark) = player.screen.area.rink, bob.view.shot.swing.marks
        for _ in range(60):
            player.app.post_message(events.Key("down", None))
        await player.press("left")
        aimed = rink.picture.target
        assert aimed[0] > hosted.session.aim.choice.at[0]
        for seconds in (0.0, weight + 0.04, mark):
            press = events.Key("space", " ")
            press.time = 1000 + seconds
            player.app.post_message(press)
            await player.settle()
            assert "weight ▼" in player.text
        assert hosted.session.releasing.swing is None
        assert player.screen.client.asked == 5

        line.cut()
        await reads(player, "Reconnecting…")
        line.flowing.set()
        await reads(player, "a touch heavy")
        assert "Reconnecting" not in player.text
        assert player.screen.client.view.feel.swing.lateness == pytest.approx((0.04, 0), abs=1e-6)
        assert hosted.session.match.actions[-1].choice.at == pytest.approx(aimed, abs=1e-3)


@in_a_loop
async def test_a_burst_of_commands_is_spread_out_to_what_a_host_allows():
    sent, waits, outbox = [], [], asyncio.Queue()
    for number in range(400):
        outbox.put_nowait(Command(number, 1, "shot"))

    async def send(line, text):
        sent.append(line)
        if outbox.empty():
            raise remote.WebSocketException

    loop, sleep = Mock(time=lambda: 100 + sum(waits)), AsyncMock(side_effect=waits.append)
    with patch.object(remote, "asyncio", Mock(get_running_loop=lambda: loop, sleep=sleep)):
        await remote._send_all(Mock(send=send), outbox)
    assert len(sent) == 400
    assert 10 < sum(waits) < 11


@in_a_loop
async def test_the_other_sides_aim_a_remark_the_windows_own_socket_and_resigning():
    async with beside_a_host() as (hosted, player):
        links = hosted.table()
        ann = await hosted.seat(links["a"])
        await join(player, links["b"])
        await play_on(player, ann, lambda: ann.go and ann.view.shot and ann.view.shot.target)
        aimed = (await ann.do("nudge", 2, 0)).shot.target
        await player.until(lambda: player.screen.area.rink.picture.target == aimed)
        assert player.screen.area.rink.picture.aimer == "a"

        heard = []
        window = player.screen.host.window_line(heard.append)
        await until(lambda: any(isinstance(each, SeatView) and each.seated for each in heard))
        window.close()

        await player.pick("say something")
        await player.press("down", "enter")
        assert (await ann.first(Alert)).text == "Bob: “Bad luck.”"
        await player.pick("resign")
        await player.press("enter")
        assert not hosted.session.finished
        await player.pick("resign")
        await player.press("down", "enter")
        await reads(player, "Blue wins")
        assert "resigned by Bob" in player.text


@in_a_loop
async def test_a_spectator_sees_each_ball_in_turn_catches_up_and_keeps_nothing():
    async with beside_a_host(animation="real") as (hosted, player):
        links = hosted.table()
        ann, bob = [await hosted.seat(links[side]) for side in "ab"]
        await join(player, links["watch"])
        screen, shown, running = player.screen, [], asyncio.Event()

        async def present(board, play):
            shown.append(board.in_hand)
            await running.wait()

        screen.area.present, screen.area.linger = present, AsyncMock()
        for _ in range(7):
            await (await up(ann, bob)).step()
        await up(ann, bob)
        await ann.do("resign")
        await player.until(lambda: screen.client._latest.stage == "finished")
        assert len(shown) == 1
        assert "resigned" not in player.text
        running.set()
        await reads(player, "Red wins")
        assert 1 < len(shown) < 5
        assert shown[-1] == screen.area.board.in_hand == ann.view.board.in_hand
        assert "Rematch" not in player.text
    assert (list(games_folder().glob("*")), link_book.STORE.read().links) == ([], [])


@in_a_loop
async def test_leaving_the_set_up_as_its_game_opens_leaves_the_menu_beneath():
    async with beside_a_host() as (_, player):
        await player.press("left")
        await player.choose("Play a friend", "Invite")
        await reads(player, "Invite a friend")
        player.screen.action_start()
        player.screen.action_back()
        await reads(player, "Replace this link")
        assert isinstance(player.app.screen_stack[1], MenuScreen)


@in_a_loop
async def test_continue_lists_a_game_only_while_it_needs_the_player():
    async with beside_a_host() as (hosted, player):
        links = hosted.table()
        ann = await hosted.seat(links["a"], name="Ann")
        await join(player, links["b"])
        await play_on(player, ann, lambda: ann.view.shot)
        await player.press("escape")
        menu = player.screen
        await player.until(lambda: menu.lists.linked)
        assert "Continue" not in player.text
        await player.choose("Play a friend")
        assert "Waiting for Ann" in player.text
        await player.press("escape")

        await ann.do("resign")
        player.app.links_changed()
        await reads(player, "Won by Bob")
        await player.choose("Continue")
        await reads(player, "It is in your saved games")
        await player.press("left", "enter")
        await player.until(lambda: player.screen is menu and not menu.lists.linked)
        assert len(list(games_folder().glob("*.jsonl"))) == 1


def code_on(player):
    """The squares of the QR code on the screen, with its border, by their true colours."""
    region, rows = player.screen.query_one("QrCode").region, []
    for strip in player.strips[region.y : region.bottom]:
        cells = [(c, style) for text, style, _ in strip.crop(region.x, region.right) for c in text]
        tops = [style.color if character == "▀" else style.bgcolor for character, style in cells]
        for colours in (tops, [style.bgcolor for _, style in cells]):
            inks = {"#ffffff": "0", "#000000": "1"}
            rows.append("".join(inks[colour.triplet.hex] for colour in colours))
    return rows


@in_a_loop
async def test_inviting_starts_a_host_and_continuing_starts_it_again_for_the_same_link(monkeypatch):
    monkeypatch.setattr(own_host, "PORT", free_port())
    app = make_app(with_bocce())
    app.config = replace(app.config, name="Ann")
    async with driving(app) as player:
        await player.press("left")
        await player.choose("Play a friend", "Invite")
        await reads(player, "Invite a friend")
        assert player.screen.plan.sport == "bocce"
        await player.press("space")
        await reads(player, "local network")
        await player.press("down", "enter")
        await reads(player, "only while Jackhigh")
        first = Link.parse(app.clipboard)
        assert str(first) in player.text
        for theme in ("textual-light", "jackhigh"):
            use_theme(app, theme)
            await player.settle()
            squares, blank = [f"0000{row}0000" for row in qr_squares(first)], ["0" * 41]
            assert code_on(player) == blank * 4 + squares + blank * 5
        await player.choose("Replace this link")
        await player.press("down", "enter")
        link = Link.parse(app.clipboard)
        assert link != first
        await player.press("enter")
        assert "Red has not joined yet" in player.text
        await player.pick("the invitation")
        assert str(link) in player.text
    assert not app.own_host.is_running

    monkeypatch.setattr(own_host, "PORT", free_port())
    async with driving(make_app(with_bocce())) as player:
        await reads(player, "only while Jackhigh is open")
        await player.press("enter")
        await arrive(player)
        assert (await remote.peek(link, new_token())).about == "You are invited to play Ann."
        with pytest.raises(remote.JackhighError, match="does not work any more"):
            await remote.peek(first, new_token())


@in_a_loop
async def test_the_host_opens_to_the_network_only_if_told_and_a_taken_port_is_named(registry):
    child = Mock(returncode=None, stdout=Mock(readline=AsyncMock(return_value=b"{}")))
    child.wait, hosting, port = AsyncMock(), own_host.OwnHost(registry), free_port()
    with patch.object(asyncio, "create_subprocess_exec", AsyncMock(return_value=child)) as start:
        for network in (False, False, True, False):
            await hosting.serve(port, network=network)
        listens = [word for call in start.call_args_list for word in call.args if "listen" in word]
        assert listens == ["--listen=127.0.0.1", "--listen=0.0.0.0"]
        await hosting.close()
        with listening(LOOPBACK, port):
            assert hosting.port_for_new_game(port) != port
            with pytest.raises(remote.JackhighError, match=f"need port {port}"):
                await hosting.serve(port, network=False)


@in_a_loop
async def test_a_member_joins_is_challenged_challenges_and_plays_the_daily():
    async with beside_a_host(name="Ann") as (hosted, player):
        club = hosted.club_link()
        await hosted.visit(club, intent="take", name="ann").first(Welcome)
        player.app.routes.join(club)
        await reads(player, "already has a member called")
        await player.press(*"Bob", "enter")
        await arrive(player)
        screen = player.screen
        await player.choose("Challenge a member", "ann is here")
        await player.send("enter")
        await reads(player, "ann has not joined yet")
        await player.press("escape")
        await player.choose("Play the computer")
        await player.send("enter", "enter")
        await player.until(lambda: hasattr(player.screen, "host"))
        await arrive(player)
        await player.press("escape")
        await player.until(lambda: len(screen.view.own_games) == 2)

        await player.choose("Today's Daily")
        await player.until(lambda: hasattr(player.screen, "host"))
        await arrive(player)
        await play_on(player, Mock(go=None), lambda: "Done" in player.text)
        score = sum(player.app.screen_stack[-2].client.view.sheet.points)
        await player.press("enter")
        await reads(player, f"Today's Daily  {score} of 25")
        assert " 1 Bob " in player.text
        await player.press("escape")
        await player.choose("Play a friend", "The club")
        await arrive(player)
        assert player.screen.view.name == "Bob"


@in_a_loop
async def test_a_challenge_is_under_continue_and_can_be_declined():
    async with beside_a_host() as (hosted, player):
        await join(player, club := hosted.club_link())
        await challenger(hosted, club)
        await player.press("escape")
        await reads(player, "Ann challenges you")
        assert "▶ Continue" in player.text
        await player.choose("Play a friend", "The club")
        await arrive(player)
        await player.choose("Ann 0", "Decline")
        await player.until(lambda: not player.screen.view.own_games)


@asynccontextmanager
async def mock_host(*lines):
    """It invites whoever peeks, and sends any other guest these lines."""

    async def attend(socket):
        peeking = json.loads(await socket.recv()).get("intent") == "peek"
        for line in [Writer().encode(Invitation("game", "Bowls", ""))] if peeking else lines:
            await socket.send(line, text=True)
        await socket.wait_closed()

    async with serve(attend, LOOPBACK, 0) as server:
        yield Link(f"http://{LOOPBACK}:{server.sockets[0].getsockname()[1]}", new_token())


@in_a_loop
async def test_a_host_that_sends_nonsense_gets_a_sentence_and_writes_no_file():
    async with beside_a_host() as (hosted, player):
        links = hosted.table()
        ann, bob = await hosted.seat(links["a"]), await hosted.seat(links["b"])
        await up(ann, bob)
        true = Writer().encode(await bob.do("whole"))
        welcome, view = Writer().encode(Welcome("game", "1")), json.loads(true)
        view["board"]["score"] = {"a": 0}
        async with mock_host(welcome, json.dumps(view)) as link:
            player.app.routes.join(link)
            await reads(player, "cannot show")
            assert isinstance(player.screen, MenuScreen)

        async with mock_host(welcome, json.dumps(json.loads(true) | {"stage": "swinging"})) as link:
            await join(player, link)
            await player.press("escape")
            assert isinstance(player.screen, MenuScreen)

        player.app.clear_notifications()
        shout = Alert("[@click=app.quit]\x1b]52;c;eA==\x07")
        unfinished = GameRecord(hosted.last.record.read_text())
        more = [Writer().encode(each) for each in (unfinished, *[shout] * 200)]
        async with mock_host(welcome, true, *more, b"[" * 5000) as link:
            await join(player, link)
            await player.until(lambda: "cannot show" in player.screen.client.down)
            assert r"[@click=app.quit]\x1b]52" in player.notices
            assert "not of a finished game" in player.notices
            assert len(player.notices.splitlines()) < 30
            await player.press("space", "right", "escape")
    assert not list(games_folder().glob("*"))


@in_a_loop
async def test_join_refuses_in_one_sentence_before_it_needs_a_terminal(capsys, monkeypatch):
    monkeypatch.setattr("jackhigh_tui.cli.stoppable", lambda: patch.dict({}))
    monkeypatch.setattr("jackhigh_tui.commands.join.Registry", Mock(Registry))

    async def refusal(link):
        def run():
            with pytest.raises(SystemExit, match="2"):
                main(["join", str(link)])

        await asyncio.to_thread(run)
        return " ".join(capsys.readouterr().err.split())

    async with host() as hosted:
        links = hosted.table()
        await hosted.seat(links["a"])
        assert "not a whole link" in await refusal(hosted.address)
        assert "does not work any more" in await refusal(Link(hosted.address, new_token()))
        assert "Somebody else has taken this seat" in await refusal(links["a"])
        assert "needs a terminal" in await refusal(links["b"])
        await hosted.seat(links["b"])
        with patch.object(remote, "VERSION", 99):
            assert "older than yours" in await refusal(links["watch"])
    assert "cannot be reached" in await refusal(links["b"])
    assert not link_book.STORE.path.exists()


def test_the_menu_opens_without_the_commands_the_server_or_a_socket():
    code = "import sys, jackhigh_tui.cli, jackhigh_tui.app.launch; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"typer", "starlette", "uvicorn", "websockets", "segno"} & set(modules)
