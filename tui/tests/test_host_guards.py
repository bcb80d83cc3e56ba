"""What a host refuses, and what it keeps to itself."""

import asyncio
import json
import logging
import sqlite3
from contextlib import closing

import httpx
import pytest
from host_support import host, in_a_loop, play_out, until, up
from hypothesis import given
from hypothesis import strategies as st
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed, InvalidStatus

from jackhigh import JackhighError, read_record
from jackhigh_club import limits, serving
from jackhigh_club.addresses import LOOPBACK, listening
from jackhigh_club.database import Database
from jackhigh_club.guest import Guest
from jackhigh_club.links import Link, checked_address, new_token
from jackhigh_club.remote import hello_for
from jackhigh_club.tables import Tables
from jackhigh_club.workers import Workers
from jackhigh_play.protocol.online import VERSION, Beat, ClubView, Invitation, Wording
from jackhigh_play.protocol.wire import Writer

TOKEN = "0123456789abcdef" * 2
UNBOUNDED = {"max_size": None, "max_queue": None}


def hello(link, **more):
    return Writer().encode(hello_for(link, new_token(), **{"intent": "take", **more})).decode()


async def answers(link, *messages):
    """All that comes back before the host hangs up."""
    got = []
    async with connect(link.socket, proxy=None, max_size=None) as socket:
        try:
            for message in messages:
                await socket.send(message)
        except ConnectionClosed:
            pass
        try:
            while True:
                got.append(json.loads(await socket.recv()))
        except ConnectionClosed:
            return got


@pytest.mark.parametrize(
    "typed",
    [
        f"http://10.0.0.5:2113/#{TOKEN}",
        f"  <HTTP://10.0.0.5:2113/#{TOKEN.upper()}>.\n",
        f"Join me: http://10.0.0.5:2113#{TOKEN} and be quick",
        f"http://10.0.0.5:2113/#{TOKEN[:9]}\n  {TOKEN[9:]}",
    ],
)
def test_a_link_is_read_as_people_paste_it(typed):
    assert Link.parse(typed) == ("http://10.0.0.5:2113", TOKEN)


@pytest.mark.parametrize(
    "typed",
    ["", TOKEN, f"http://a/#{TOKEN[:-1]}", f"ftp://a/#{TOKEN}", f"http://a:99999/#{TOKEN}"],
)
def test_part_of_a_link_is_refused(typed):
    with pytest.raises(JackhighError, match="not a whole link"):
        Link.parse(typed)


@given(st.text(max_size=80))
def test_any_address_is_refused_or_makes_a_link_that_reads_back(text):
    try:
        link = Link(checked_address(f"https://{text}"), TOKEN)
    except JackhighError:
        return
    assert Link.parse(str(link)) == link


def test_a_port_in_use_is_named():
    with listening(LOOPBACK, 0) as first, pytest.raises(JackhighError, match="already in use"):
        listening(LOOPBACK, first.getsockname()[1])


def test_a_database_from_a_later_release_is_left_alone():
    with closing(Database()) as database:
        database.sql.execute("PRAGMA user_version = 99")
    with pytest.raises(JackhighError, match="later Jackhigh"):
        Database()
    with closing(sqlite3.connect(database.folder / "club.sqlite3")) as sql:
        assert sql.execute("PRAGMA journal_mode").fetchone() == ("wal",)
        assert sql.execute("PRAGMA user_version").fetchone() == (99,)


def test_a_guest_who_falls_behind_is_cut_off_and_costs_no_more_memory():
    guest = Guest(hello_for(Link("http://a", TOKEN), TOKEN))
    for _ in range(limits.BACKLOG):
        guest.send(Beat())
    assert not guest.leaving
    guest.send(Beat())
    assert guest.leaving


@pytest.mark.slow
class TestOnLoopback:
    @in_a_loop
    async def test_a_home_has_one_host(self):
        async with host() as first:
            with pytest.raises(JackhighError, match=f"already hosting, at {first.address}"):
                async with host():
                    pass

    @in_a_loop
    async def test_nothing_is_shown_without_a_link(self):
        async with host() as hosted:
            hosted.table()
            for token in ("", TOKEN, "game.1", "daily.bocce", "' OR 1=1 --"):
                (only,) = await answers(link := Link(hosted.address, token), hello(link))
                assert (only["type"], only["final"]) == ("refusal", True)

    @in_a_loop
    async def test_only_its_own_address_and_pages_are_answered(self):
        async with host(public="https://bowls.example.org/club") as hosted:
            link = hosted.table()["watch"]
            async with httpx.AsyncClient(trust_env=False) as web:
                for name, status in (("bowls.example.org", 200), ("other.example.org", 403)):
                    page = await web.get(hosted.address, headers={"Host": name})
                    assert page.status_code == status
                    assert "default-src 'none'" in page.headers["Content-Security-Policy"]
            for origin in (hosted.address, "https://bowls.example.org", None):
                async with connect(link.socket, origin=origin, proxy=None):
                    pass
            for origin in ("https://other.example.org", "http://127.0.0.1:1", "null"):
                with pytest.raises(InvalidStatus, match="403"):
                    await connect(link.socket, origin=origin, proxy=None)

    @in_a_loop
    async def test_no_token_or_key_is_stored_or_logged_and_no_view_has_a_secret(self, home, caplog):
        caplog.set_level(logging.INFO)
        async with host() as hosted:
            links = hosted.table("bowls", {"ends": 1, "venue": "club"}, b=("simple:club",))
            # With a bounded queue it would stop answering pings, in a game that took long.
            async with connect(links["watch"].socket, proxy=None, **UNBOUNDED) as fan:
                await fan.send(hello(links["watch"]))
                await play_out(ann := await hosted.seat(links["a"]))
                sent = ""
                while '"stage":"finished"' not in sent:
                    sent += await fan.recv()
            sent += b"".join(map(Writer().encode, ann.got)).decode()
            header = read_record(hosted.last.record).header
            secrets = header.seed, header.settings["layout"], hosted.last.marks
            assert not any(str(secret) in sent for secret in secrets)
            files = b"".join(path.read_bytes() for path in home.rglob("*") if path.is_file())
            for token in (ann.key, *(link.token for link in links.values())):
                assert token.encode() not in files
                assert token not in caplog.text

    @in_a_loop
    async def test_a_name_stays_text_and_is_not_the_other_players(self):
        async with host() as hosted:
            links = hosted.table()
            with pytest.raises(JackhighError, match="1 to 24 characters"):
                await hosted.seat(links["a"], name="x" * 25)
            await hosted.seat(links["a"], name="\x1b[2J{a}")
            bob = await hosted.seat(links["b"], name="\x1b[2J{A}")
            assert bob.opening.heading.names == {"a": r"\x1b[2J{a}", "b": "Red"}

    @pytest.mark.parametrize(("step", "word"), [(1, "older"), (-1, "newer")])
    @in_a_loop
    async def test_another_version_is_told_which_to_upgrade(self, step, word):
        async with host() as hosted:
            with pytest.raises(JackhighError, match=word):
                await hosted.seat(hosted.table()["a"], version=VERSION + step)

    @in_a_loop
    async def test_nonsense_floods_and_silence_are_cut_off_and_the_game_goes_on(self, monkeypatch):
        monkeypatch.setattr(limits, "HELLO_SECONDS", 0.3)
        async with host() as hosted:
            links = hosted.table(settings={"target": 1})
            ann, bob, watch = (
                await hosted.seat(links["a"]),
                await hosted.seat(links["b"]),
                links["watch"],
            )
            for junk in ("", "{", "[" * 2000, b"\xff", '{"type":"command"}', '{"version":1}'):
                assert (await answers(watch, junk))[-1]["type"] == "refusal"
                assert (await answers(watch, hello(watch), junk))[-1]["type"] == "refusal"
            assert await answers(watch, " " * limits.MESSAGE_BYTES + hello(watch)) == []
            assert await answers(watch) == []
            reader, writer = await asyncio.open_connection(LOOPBACK, hosted.port)
            writer.write(b"GET / HTTP/1.1\r\nHost: local")
            assert await reader.read() == b""
            writer.close()
            whole = '{"type":"command","number":1,"turn":0,"name":"whole"}'
            last = (await answers(watch, hello(watch), *[whole] * 60))[-1]
            assert (last["type"], last["final"]) == ("refusal", False)
            await play_out(ann, bob)
            assert read_record(hosted.last.record).state.over

    @pytest.mark.parametrize(
        ("limit", "most", "words"),
        [
            ("SOCKETS", 1, "is full"),
            ("SPECTATORS", 1, "as many spectators"),
            ("SOCKETS_EACH", 1, "too many windows"),
        ],
    )
    @in_a_loop
    async def test_one_too_many_is_told_so(self, monkeypatch, limit, most, words):
        monkeypatch.setattr(limits, limit, most)
        async with host() as hosted:
            link = hosted.table()["watch"]
            first = await hosted.seat(link)
            with pytest.raises(JackhighError, match=words):
                await hosted.seat(link, first.key)

    @in_a_loop
    async def test_a_full_host_says_so_in_the_guests_language(self, monkeypatch):
        monkeypatch.setattr(limits, "SOCKETS", 0)
        async with host() as hosted:
            with pytest.raises(JackhighError, match="est complet"):
                await hosted.seat(hosted.table()["a"], words=Wording(language="fr"))

    @in_a_loop
    async def test_a_silent_socket_gives_way_to_a_guest(self, monkeypatch):
        monkeypatch.setattr(limits, "SOCKETS", 1)
        monkeypatch.setattr(limits, "HELLO_SECONDS", 1000)
        async with host() as hosted:
            link = hosted.table()["a"]
            async with connect(link.socket, proxy=None) as silent:
                assert (await hosted.seat(link)).view.seated
                await silent.wait_closed()

    @in_a_loop
    async def test_games_in_memory_and_on_the_disk_are_bounded(self, monkeypatch):
        monkeypatch.setattr(limits, "LIVE_TABLES", 1)
        monkeypatch.setattr(limits, "OPEN_TABLES", 2)
        async with host() as hosted:
            await hosted.seat(hosted.table()["a"])
            with pytest.raises(JackhighError, match="is full"):
                await hosted.seat(hosted.table()["a"])
            with pytest.raises(JackhighError, match="2 unfinished games"):
                hosted.table()

    @in_a_loop
    async def test_a_new_link_from_another_process_unseats_whoever_had_the_old_one(self):
        async with host() as hosted:
            links = hosted.table()
            ann, wrong = await hosted.seat(links["a"]), await hosted.seat(links["b"], name="Eve")
            await (await up(ann, wrong)).step()
            with closing(Database()) as database:
                link = Link(hosted.address, Tables(database).replace_link(hosted.last.id, "b"))
            with pytest.raises(JackhighError, match="does not work any more"):
                await wrong.task
            assert await hosted.visit(link).first(Invitation)
            await hosted.seat(link, name="Bob")
            await until(lambda: ann.opening.heading.names["b"] == "Bob")
            assert len(read_record(hosted.last.record).actions) == 1

    @in_a_loop
    async def test_a_damaged_record_spoils_one_game_and_names_no_file(self, home):
        async with host() as hosted:
            links = hosted.table()
            hosted.last.record.write_text("{}\n")
            with pytest.raises(JackhighError, match="cannot open this game") as refusal:
                await hosted.seat(links["a"])
            assert home.name not in str(refusal.value)
            await asyncio.gather(*(hosted.seat(link) for link in hosted.table().values()))


@in_a_loop
async def test_a_guest_who_hangs_up_too_soon_neither_stops_the_host_nor_fills_its_log(caplog):
    """The errors, and the task that repeats them, are as asyncio has them on Windows."""
    loop, gone = asyncio.get_running_loop(), OSError(22, "network name is no longer available")
    accept, failures = loop.sock_accept, [gone, ConnectionAbortedError()]
    task = "<Task finished coro=<IocpProactor.accept.<locals>.accept_coro() done>>"

    async def failing_at_first(listener):
        if failures:
            raise failures.pop()
        return await accept(listener)

    loop.sock_accept = failing_at_first
    async with host() as hosted:
        assert await hosted.visit(hosted.club_link()).first(Invitation)
        assert not failures
        loop.call_exception_handler({"message": "at once", "exception": gone, "future": task})
        loop.call_exception_handler({"message": "later", "exception": ConnectionResetError()})
        loop.call_exception_handler({"message": "a fault", "exception": OSError()})
    assert [record.message for record in caplog.records if record.name == "asyncio"] == ["a fault"]


@in_a_loop
async def test_a_message_for_a_socket_that_uvicorn_has_just_closed_is_no_fault(monkeypatch, caplog):
    """As when a phone goes to sleep, and leaves a ping unanswered."""
    made, protocol = [], serving._QuicklyCompressed
    begin = protocol.connection_made
    monkeypatch.setattr(protocol, "connection_made", lambda *a: (made.append(a[0]), begin(*a)))
    async with host() as hosted:
        # Chance decides whether the host first learns of it by sending or by listening.
        for name in "ABCDEFGHIJ":
            await hosted.visit(hosted.club_link(), intent="take", name=name).first(ClubView)
        for guest in hosted.club.guests:
            guest.send(Beat())
        for each in made:
            each.keepalive_timeout()
        await until(lambda: not hosted.club.guests)
    assert [record.message for record in caplog.records if record.levelno >= logging.ERROR] == []


@in_a_loop
async def test_a_host_that_stops_drops_the_aims_that_were_waiting(registry):
    workers = Workers(registry)
    waiting = workers.run("aims", list)
    workers.close()
    await asyncio.wait([waiting])
    assert waiting.cancelled()
