"""`jackhigh host` and `jackhigh club`, as they are typed."""

import asyncio
import json
import os
import signal
import subprocess
import sys
from contextlib import closing
from subprocess import PIPE

import psutil
import pytest
from host_support import BOCCE, Visitor, in_a_loop, play_out

from jackhigh import read_record
from jackhigh_club.addresses import LOOPBACK, listening
from jackhigh_club.database import Database
from jackhigh_club.links import Link, new_token
from jackhigh_club.members import Members
from jackhigh_play.protocol.online import Welcome

STOCK_NAMES = ["Blue", "Red"]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("host bowls --release soon", "either"),
        ("host --set ends=3", "name the sport"),
        ("host bowls --seat c=7", "--seat"),
        ("host bowls --seat b=nobody", "--seat"),
        ("host --listen the-wifi", "--listen needs an address"),
        ("host --public-url bowls.example.org", "--public-url"),
        ("club", "nothing has been hosted"),
    ],
)
def test_bad_options_get_one_sentence(run, line, words):
    (only,) = run(line, 2).err.splitlines()
    assert words in only


def test_a_port_in_use_gets_one_sentence(run):
    with listening(LOOPBACK, 0) as first:
        (only,) = run(f"host --port {first.getsockname()[1]}", 2).err.splitlines()
    assert "already in use" in only


@pytest.mark.slow
@in_a_loop
async def test_it_prints_its_links_serves_on_loopback_and_stops_when_asked(run, home):
    line = "-m jackhigh_tui host bocce --set target=1 --release auto --port 0 --json --plugin"
    command = [sys.executable, *line.split(), BOCCE]
    french = os.environ | {"LANGUAGE": "fr"}
    with subprocess.Popen(command, stdout=PIPE, stderr=PIPE, env=french) as host:
        try:
            links = json.loads(await asyncio.to_thread(host.stdout.readline))
            assert set(links) == {"a", "b", "watch", "club"}
            process = psutil.Process(host.pid)  # psutil 6 renamed the method.
            listeners = (getattr(process, "net_connections", None) or process.connections)("inet")
            assert {each.laddr.ip for each in listeners} == {LOOPBACK}
            assert "1-a, 1-b" in run("club").out
            assert "no game '9'" in run("club --new-link 9-a", 2).err
            assert "no member 'Ann'" in run("club --remove Ann", 2).err
            assert "no member 'Ann'" in run("club --new-link Ann", 2).err
            with closing(Database()) as database:
                ann = Members(database).add("Ann", new_token())
                phone = Visitor(Link.parse(run("club --new-link ann").out), intent="take")
                await phone.first(Welcome)
                assert Members(database).with_key(phone.key) == ann
            await phone.leave()
            links["b"] = run("club --new-link 1-b").out
            players = [Visitor(Link.parse(links[side]), intent="take") for side in "ab"]
            for each in players:
                await each.until(lambda each=each: each.is_open)
            await play_out(*players)
            await asyncio.gather(*(each.leave() for each in players))
        finally:
            host.send_signal(signal.SIGTERM)
        assert host.communicate() == (b"", b"")
    (record,) = home.rglob("*.jsonl")
    assert read_record(record).state.over
    # Stored in English, a stock name is read in each guest's own language.
    assert [seats[0].name for seats in read_record(record).header.players.values()] == STOCK_NAMES
