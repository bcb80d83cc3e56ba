"""Chromium plays at the real server. No test may leave an error in a page's console."""

import asyncio
import functools
import re
from pathlib import Path
from unittest.mock import patch

import pytest
from browser_support import (
    AXE,
    CHROMIUM,
    DESKTOP,
    PHONE,
    Device,
    chromium,
    needed,
    play_out,
    play_to,
    relay,
)
from host_support import host, until
from online_support import beside_a_host, join, reads

from jackhigh import Registry, read_record
from jackhigh_club.links import Link
from jackhigh_club.members import Members
from jackhigh_play.protocol.online import Challenged, ClubView, Wish
from jackhigh_play.session.ground_reading import GroundReading

NO_BROWSER, NO_AXE = needed(CHROMIUM, "Chromium"), needed(AXE.exists(), "axe-core, from npm,")
pytestmark = [pytest.mark.slow, pytest.mark.skipif(bool(NO_BROWSER), reason=NO_BROWSER)]

EXAMPLES = Path(__file__).parents[2] / "docs" / "examples"
PATIENCE = 300
HOSTILE = "<img src=x onerror=a()>", "{name}$&</script>"
LISTENING = """() => { window.tones = 0;
OscillatorNode = class extends OscillatorNode { start(at) { tones++; super.start(at); } } }"""


class SharedBrowser:
    """One Chromium, and the event loop that it belongs to. Calling it opens a link on a device."""

    def __init__(self, runner, browser):
        self.runner, self._browser, self._devices = runner, browser, []

    async def __call__(self, link, kind=PHONE, **options):
        self._devices.append(await Device.at(self._browser, link, kind, **options))
        return self._devices[-1]

    async def run(self, test):
        try:
            async with asyncio.timeout(PATIENCE):
                await test
        finally:
            devices, self._devices = self._devices, []
            for device in devices:
                await device.page.context.close()
            assert [error for device in devices for error in device.errors] == []


@pytest.fixture(scope="module")
def visit():
    with asyncio.Runner() as runner:
        opening = chromium()
        yield SharedBrowser(runner, runner.run(opening.__aenter__()))
        runner.run(opening.__aexit__(None, None, None))


@pytest.fixture(autouse=True)
def same_luck(monkeypatch):
    monkeypatch.setattr("jackhigh_play.setup.matches.random_seed", lambda: 1)


def in_its_loop(test):
    @functools.wraps(test)
    def run(**given):
        given["visit"].runner.run(given["visit"].run(test(**given)))

    return run


async def seated(hosted, visit, *table, kind=PHONE, **options):
    """Ann in a browser, and Bob with none."""
    links = hosted.table(*table, **{"release": "timed", **options})
    ann = await (await visit(links["a"], kind)).take("Ann")
    return ann, await hosted.seat(links["b"], name="Bob")


def lateness(hosted):
    return hosted.session.releasing.last_feel([("a", 0)]).swing.lateness


def cut(hosted):
    for guest in list(hosted.club.guests):
        guest.hang_up()


@in_its_loop
async def test_two_phones_and_a_spectator_go_through_a_game_to_its_rematch(visit, tmp_path):
    async with host() as hosted:
        links = hosted.table("bowls", {"ends": 1, "bowls": 2}, "timed")
        ann = await (await visit(links["a"])).take("Ann")
        bob = await (await visit(links["b"])).take()
        fan = await visit(links["watch"], DESKTOP)
        await fan.says("#go", "You are watching")
        await play_out(ann, bob)
        await fan.reaches("finished")
        record = read_record(hosted.last.record)
        assert [seats[0].name for seats in record.header.players.values()] == ["Ann", "Red"]
        assert all(action.release for action in record.actions if action.delivery)
        for device in (ann, bob, fan):
            assert await device.text("#result .figure") == "{a} – {b}".format(**record.state.score)
        winner, name = {"a": (ann, "Ann"), "b": (bob, "Red")}[record.state.winner]
        assert await winner.text("#result h2") == "You win!"
        assert await fan.text("#result h2") == f"{name} wins"

        await fan.button("The deciding shots").click()
        await fan.says("#prompt, #toasts", re.compile("Moment 1 of|No one shot"))
        await play_out(fan)
        await ann.button("Menu").tap()
        async with ann.page.expect_download() as download:
            await ann.button("Save the game's record").tap()
        await (await download.value).save_as(tmp_path / "mine.jsonl")
        assert read_record(tmp_path / "mine.jsonl").state == record.state
        await ann.button("Close").tap()

        await ann.button("Say something").tap()
        await ann.button("Good game").tap()
        await bob.says("#toasts", "Ann: “Good game!”")
        while await ann.offer() == "Rematch":
            await ann.page.tap("#go", force=True)
        await bob.says("#news", "Ann would like a rematch")
        while await bob.offer() == "Rematch":
            await bob.page.tap("#go", force=True)
        for device in (ann, fan):
            await device.page.locator("#result").wait_for(state="hidden")
            assert await device.page.locator(".score").all_inner_texts() == ["0", "0"]


@in_its_loop
async def test_a_swing_is_timed_by_its_events_and_outlives_its_socket(visit):
    async with host() as hosted:
        ann, bob = await seated(hosted, visit)
        await play_to("Swing", ann, bob)
        assert (await ann.page.title()).startswith("● Your turn")
        # All three presses are made before the host can have answered the first.
        await ann.page.focus("#open-menu")
        await ann.swing(0.08, -0.04)
        await until(lambda: hosted.session.releasing.last_feel([("a", 0)]))
        assert lateness(hosted) == pytest.approx((0.08, -0.04), abs=0.002)
        await ann.says("#live", "heavy")

        await play_to("Swing", ann, bob)
        played, obey = hosted.session.match.steps, hosted.club.hear

        async def cut_after_one(guest, message):
            del hosted.club.hear
            await obey(guest, message)
            guest.hang_up()

        hosted.club.hear = cut_after_one
        await ann.swing(-0.1, -0.1)
        await until(lambda: hosted.session.match.steps > played)
        assert lateness(hosted) == pytest.approx((-0.1, -0.1), abs=0.02)
        assert hosted.session.match.steps == played + 1


@in_its_loop
async def test_a_reload_in_mid_swing_keeps_the_seat_and_gives_no_second_swing(visit):
    async with host() as hosted:
        ann, bob = await seated(hosted, visit)
        await play_to("Swing", ann, bob)
        played = hosted.session.match.steps
        # Or on a slow machine the swing would run out before the page had gone.
        await ann.page.evaluate("() => { window.setTimeout = () => 0 }")
        while not hosted.session.aiming.swinging:
            if await ann.offer() == "Swing":
                await ann.page.tap("#go")
            await asyncio.sleep(0.05)
        await ann.page.reload()
        await ann.says("#live", "fumbled")
        assert hosted.session.match.steps == played + 1
        await play_to("Swing", ann, bob)
        played = hosted.session.match.steps
        await ann.page.reload()
        await ann.reaches("aiming")
        await ann.page.context.set_offline(True)
        await ann.says("#offline", "Not connected")
        await ann.page.keyboard.press("Space")
        await ann.page.context.set_offline(False)
        await ann.says("#go", "Swing")
        assert hosted.session.match.steps == played

        await play_to("Practise the swing", ann)
        played = hosted.session.match.steps
        await ann.page.evaluate("document.querySelector('#meter .feel').textContent = ''")
        while await ann.text("#meter .feel") != "Fumbled":
            await ann.page.tap("#go")
        assert hosted.session.match.steps == played


@in_its_loop
async def test_a_restart_is_said_and_survived_and_a_lost_move_is_not_silent(visit):
    async with host() as hosted:
        ann, bob = await seated(hosted, visit, release="auto")
        await play_to("Deliver", ann, bob)
        played, table, heard = hosted.session.match.steps, hosted.last, []

        async def swallow(guest, message):
            heard.append(message)

        hosted.club.hear = swallow
        while not heard:
            await ann.step()
        await ann.says("#go", "Sending")
    await ann.says("#offline", "Not connected. Your move will be sent")
    async with host(port=hosted.port) as hosted:
        hosted.last = table
        await ann.says("#toasts", "Your last move did not reach the host.")
        assert await ann.text("#offline") == ""
        assert hosted.session.match.steps == played
        while hosted.session.match.steps == played:
            await ann.step()


@in_its_loop
async def test_a_finger_and_the_keys_aim_choose_and_resign(visit):
    async with host() as hosted:
        ann, bob = await seated(hosted, visit, "bowls")
        session, keys = hosted.session, ann.page.keyboard
        while not (session.aim and session.aim.state.phase == "play" and session.seat[0] == "a"):
            await play_to("Swing", ann, bob)
            if session.aim.state.phase != "play":
                await ann.swing()
                await until(lambda: session.match.state.jack or session.seat[0] == "b")
        await play_to("Swing", ann)

        async def changed(part, act):
            before = part(session.aim.choice)
            await act
            await until(lambda: part(session.aim.choice) != before)
            await ann.says("#prompt", "Your turn")
            return before, part(session.aim.choice)

        (x, y), (u, v) = await changed(lambda c: c.at, keys.press("ArrowLeft"))
        assert (u < x, v) == (True, pytest.approx(y, abs=1e-3))
        await ann.says("#live", re.compile(r"Marker: \d+ cm left, 0 cm"))
        (x, y), (u, v) = await changed(
            lambda c: c.at, ann.touch((200, 560), (220, 540), (230, 530))
        )
        assert u - x == pytest.approx(v - y, abs=1e-3)
        assert u > x
        hands = await changed(lambda c: c.controls["hand"], ann.page.tap("#hand"))
        assert set(hands) == {"forehand", "backhand"}
        await ann.says("#hand", hands[1])
        await changed(lambda c: c.shot, ann.button("Drive").tap())
        assert session.aim.shot.title == "Drive"

        await keys.press("m")
        await ann.button("Set weight and line by hand").tap()
        await ann.says("#prompt", "m/s")
        slow, fast = await changed(lambda c: c.controls["speed"], ann.touch((200, 600), (200, 540)))
        assert fast > slow
        await keys.press("m")
        await ann.page.get_by_label("Feet and inches").check()
        await ann.says("#prompt", "ft/s")
        await ann.button("Resign").tap()
        await ann.button("No").tap()
        assert not session.match.resigned
        await keys.press("m")
        await ann.button("Resign").tap()
        await ann.button("Yes").tap()
        await ann.says("#result", "Bob wins")


@in_its_loop
async def test_the_mouse_drags_with_one_move_in_flight_behind_a_proxys_path(visit):
    async with host() as hosted, relay(hosted.port, "/club") as proxy:
        links = hosted.table(release="auto")
        ann = await (await visit(Link(proxy.address, links["a"].token), DESKTOP)).take()
        await play_to("Deliver", ann, await hosted.seat(links["b"]))
        moves, let_in, obey = [], asyncio.Event(), hosted.club.hear

        async def slowly(guest, message):
            moves.append(message.values)
            await let_in.wait()
            await obey(guest, message)

        hosted.club.hear = slowly
        head = await ann.page.locator("#head").bounding_box()
        x, y = head["x"] + head["width"] / 2, head["y"] + head["height"] / 2
        await ann.page.mouse.move(x, y)
        await ann.page.mouse.down()
        await ann.page.mouse.move(x + 60, y - 30, steps=12)
        await ann.page.mouse.up()
        let_in.set()
        await until(
            lambda: moves[1:] and hosted.session.aim.choice.at == pytest.approx(moves[-1], abs=1e-3)
        )
        (x, y), (u, v) = moves
        assert u - x == pytest.approx(2 * (v - y))
        assert u > x


@in_its_loop
async def test_a_phone_plays_the_terminal(visit):
    async with beside_a_host() as (hosted, terminal):
        links = hosted.table(settings={"target": 1})
        ann = await (await visit(links["a"])).take("Ann")
        await join(terminal, links["b"])
        client = terminal.screen.client
        await ann.says("#sides", "Bob")
        while await ann.stage() != "finished":
            await ann.step()
            if client.view.shot:
                await terminal.send("space")
        await reads(terminal, "It is in your saved games")
        assert await ann.text("#result .figure") == "{a} – {b}".format(**client.view.board.score)
        assert {action.side for action in read_record(hosted.last.record).actions} == {"a", "b"}


@in_its_loop
async def test_a_ball_runs_with_its_sound_and_no_later_view_spoils_it(visit):
    async with host() as hosted:
        links = hosted.table("petanque", release="auto")
        players = [await hosted.seat(links[side]) for side in "ab"]
        small = PHONE | {"viewport": {"width": 320, "height": 480}}
        fan = await visit(links["watch"], small, reduced_motion="no-preference")
        await fan.page.evaluate(LISTENING)
        await fan.button("Show the measures").tap()
        # A hidden tab has no frames.
        await fan.page.evaluate(
            """() => { window.held = []; window.frames_ = requestAnimationFrame;
            window.requestAnimationFrame = draw => held.push(draw) }"""
        )
        while len(hosted.session.match.state.balls) < 2:
            for player in players:
                if player.go:
                    await player.step()
            await asyncio.sleep(0.01)
        await fan.reaches("playing")
        assert await fan.page.locator(".pip.spent").count() == 0
        await fan.page.evaluate(
            "() => { requestAnimationFrame = frames_; held.map(d => frames_(d)) }"
        )
        await fan.page.locator(".pip.spent").first.wait_for()
        await play_to(None, fan)
        assert await fan.page.locator(".pip.spent").count() == 2
        assert await fan.page.evaluate("tones") > 0

        await fan.button("Mute").tap()
        await fan.page.evaluate("tones = 0")
        await fan.button("Last shot again").tap()
        await fan.page.wait_for_selector("#game.following")
        await fan.reaches("waiting")
        assert await fan.page.evaluate("tones") == 0


@in_its_loop
async def test_the_line_about_the_ground_goes_at_the_next_end_and_at_a_resignation(visit):
    said = "The ground took it."
    with patch.object(GroundReading, "comment", return_value=said):
        async with host() as hosted:
            settings = {"ends": 3, "bowls": 2}
            ann, bob = await seated(hosted, visit, "bowls", settings, release="auto")
            await play_to("Next end", ann, bob)
            assert said in await ann.text("#news")
            await bob.until(lambda: bob.go == "go_on")
            await bob.step()
            await ann.says("#stage-line", "End 2")
            await ann.page.wait_for_selector("#game[data-stage=waiting], #game[data-stage=aiming]")
            assert said not in await ann.text("#news")

            while said not in await ann.text("#news"):
                await ann.step()
                await (bob.step() if bob.go else asyncio.sleep(0.03))
            await until(lambda: "resign" in bob.view.commands)
            while bob.view.stage != "finished":
                await bob.do("resign")
            await ann.reaches("finished")
            assert await ann.text("#news") == ""
            assert await ann.page.locator("#sides .up").count() == 0


@in_its_loop
async def test_calls_power_plays_and_a_team_mates_shot_come_from_the_view(visit):
    settings = {"format": "pairs", "ends": 1, "bowls": 1, "scorer": "consistency", "powerplays": 1}
    async with host() as hosted:
        ann, bob = await seated(
            hosted, visit, "bowls", settings, release="auto", a=("simple:club", "Ann")
        )
        await play_to("Confirm", ann, bob)
        await ann.page.keyboard.press("m")
        await ann.button("Call shots").tap()
        called = False
        while await ann.stage() != "finished":
            offer = await ann.offer()
            called |= offer == "Call it"
            if offer == "Confirm" and await ann.button("No power play").is_visible():
                # In the last end it is offered first, and so Bob takes his.
                await ann.button("No power play").tap()
                await ann.page.wait_for_selector("[aria-pressed=true]:text-is('No power play')")
            if offer:
                await ann.step(offer)
            if bob.go:
                await bob.step()
        end = hosted.session.match.state.card[0]
        assert (called, end.doubled) == (True, ("b",))
        await ann.page.keyboard.press("c")
        cells = await ann.page.locator("#sheet td").all_inner_texts()
        assert cells[:2] == [str(end.score["a"]), f"{end.score['b']} (×2)"]


@pytest.mark.parametrize(("sport", "settings"), [("bocce", {"target": 1}), ("boccia", {"ends": 1})])
@in_its_loop
async def test_a_plugins_sport_is_played_by_the_keyboard_alone(visit, sport, settings):
    async with host(Registry([EXAMPLES / sport / f"jackhigh_{sport}.py"])) as hosted:
        links = hosted.table(sport, settings, "either", b=("simple:club",))
        ann = await visit(links["a"], DESKTOP | {"viewport": {"width": 800, "height": 540}})
        await ann.button("Play").wait_for()
        for key in ("Tab", "Tab", "Space", "Shift+Tab", "Shift+Tab", "Space"):
            await ann.page.keyboard.press(key)
        await play_to("Deliver", ann)
        await play_out(ann)
        assert read_record(hosted.last.record).state.over
        assert sport.title() in await ann.page.title()
        head = await ann.page.get_attribute("#head", "aria-label")
        assert re.search(r"(Blue|Club), [\d.]+ [cm]?m, counts", head)


@in_its_loop
async def test_a_hostile_name_stays_text_everywhere(visit):
    async with host() as hosted:
        link = hosted.club_link()
        rival = hosted.visit(link, intent="take", name=HOSTILE[1])
        await rival.first(ClubView)
        ann = await (await visit(link)).take(HOSTILE[0])
        await ann.says("#member", f"Welcome, {HOSTILE[0]}")
        await ann.button("Bocce").tap()
        await ann.page.get_by_label(f"Challenge {HOSTILE[1]}").tap()
        await ann.says("#sides", HOSTILE[0])
        bob = await hosted.seat(Link(link.address, ann.page.url.partition("#")[2]), rival.key)
        await bob.do("remark", 0)
        await ann.says("#toasts", HOSTILE[1])
        await play_to("Swing", ann, bob)
        await bob.do("resign")
        await ann.says("#result", HOSTILE[1])
        await ann.page.tap("#leave")
        await ann.says("#own-games", f"Won by {HOSTILE[0]}")
        assert await ann.page.locator("img[src=x], body script").count() == 0
        assert await ann.page.evaluate("document.documentElement.scrollWidth") == 390


@in_its_loop
async def test_a_member_plays_the_daily_declines_adds_a_device_and_is_removed(visit):
    async with host() as hosted:
        link = hosted.club_link()
        rival = hosted.visit(link, intent="take", name="Bob")
        await rival.first(ClubView)
        ann = await visit(link)
        await ann.page.get_by_label("Your name").fill("bob")
        await ann.button("Play").tap()
        await ann.says("#invitation-error", "already has a member")
        await ann.take("Ann")
        assert "#" not in ann.page.url

        mate = await until(lambda: rival.all(ClubView)[-1].others)
        rival.remote.send(Wish("challenge", "bowls", "quick", mate[0].id))
        await rival.first(Challenged)
        await ann.says("#own-games", "Bob challenges you")
        assert (await ann.page.title()).startswith("● Your turn")
        await ann.button("Decline").tap()
        await ann.page.get_by_text("You have no game yet").wait_for()
        await ann.page.goto(str(Link(hosted.address, rival.all(Challenged)[0].link)))
        await ann.says("#notice", "no longer at the club")
        await ann.page.get_by_role("link", name="Back to the club").tap()

        await ann.page.get_by_role("switch").check()
        await ann.page.get_by_role("link", name="Play the Daily").tap()
        await play_to("Deliver", ann)
        await play_out(ann)
        score = await ann.text("#sides .score")
        assert await ann.text("#result .figure") == f"{score} out of 25"
        await ann.page.go_back()
        await ann.says("#scores .own", re.compile(f"Ann.*on auto.*{score} / 25"))

        await ann.button("Add another device").tap()
        laptop = await (await visit(await ann.page.input_value("#sheet input"), DESKTOP)).take()
        await laptop.says("#member", "Welcome, Ann")
        await laptop.button("Start").click()
        await laptop.says("#sides", "Ann")
        Members(hosted.club.database).remove(mate[0].id)
        for device in (ann, laptop):
            await device.page.locator("#notice").get_by_text("link").wait_for()


@pytest.mark.skipif(bool(NO_AXE), reason=NO_AXE)
@in_its_loop
async def test_axe_finds_nothing_on_any_screen(visit):
    async with host() as hosted:
        links = hosted.table(release="either")
        ann = await visit(links["a"])
        await ann.button("Practise the swing").tap()
        await ann.says("#lesson .feel", "Fumbled")
        assert await ann.faults_of_access() == []
        await ann.take("Ann")
        bob = await hosted.seat(links["b"])
        await play_to("Swing", ann, bob)
        assert await ann.faults_of_access() == []
        await ann.page.keyboard.press("m")
        assert await ann.faults_of_access() == []
        await bob.do("resign")
        await ann.page.keyboard.press("Escape")
        await ann.reaches("finished")
        assert await ann.faults_of_access() == []
        await ann.page.goto(str(hosted.club_link()))
        await ann.take("Ann")
        assert await ann.faults_of_access() == []
        await ann.page.goto(str(Link(hosted.address, "0" * 32)))
        await ann.says("#notice", "This link does not work any more")
        assert await ann.faults_of_access() == []
        await ann.page.evaluate("document.querySelector('#notice img').removeAttribute('alt')")
        assert [fault for fault, _ in await ann.faults_of_access()] == ["image-alt"]
