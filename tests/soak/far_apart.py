"""One game between two network namespaces, over a line with 150 ms of delay and jitter each way.

python tests/soak/far_apart.py

It needs Linux, with `unshare` and `ip`. Both namespaces are its own, and go when it ends.
"""

import asyncio
import json
import os
import random
import subprocess
import sys
import tempfile
from collections import Counter

from soak_line import BadLine, FarPlayer

from jackhigh_club.addresses import PORT
from jackhigh_club.links import Link

DELAY, JITTER = 0.150, 0.060
NEAR, FAR = "10.9.0.1", "10.9.0.2"
HOST = f"""
echo ready; read line; ip address add {FAR}/24 dev far; ip link set far up
until ip link show far | grep -q "state UP"; do sleep 0.1; done  # The kernel may take a second.
exec "$0" -m jackhigh_tui host petanque --set ends=2 --listen 0.0.0.0 --release timed --json
"""


async def play(links):
    """How many balls left the hand in each way."""
    rng, tones = random.Random(0), Counter()
    address = await BadLine(FAR, PORT, lambda: max(rng.gauss(DELAY, JITTER), 0)).start()

    def player(side):
        def note(view):
            if view.play and view.play.motion and view.turn in found.played:
                tones[view.feel.tone] += 1

        found = FarPlayer(Link(address, Link.parse(links[side]).token), note)
        return found

    players = [player(side) for side in "ab"]
    staying = [asyncio.create_task(player.stay()) for player in players]
    await asyncio.gather(*(player.play(rng, pace=1) for player in players))
    for task in staying:
        task.cancel()
    return tones


def main():
    with subprocess.Popen(
        ["unshare", "--net", "sh", "-c", HOST, sys.executable],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
    ) as host:
        try:
            host.stdout.readline()
            for command in (
                "link set lo up",
                f"link add near type veth peer name far netns {host.pid}",
                f"address add {NEAR}/24 dev near",
                "link set near up",
            ):
                subprocess.run(["ip", *command.split()], check=True)
            host.stdin.close()
            links = json.loads(host.stdout.readline())
            assert Link.parse(links["a"]).address == f"http://{FAR}:{PORT}"
            tones = asyncio.run(asyncio.wait_for(play(links), 900))
        finally:
            host.terminate()
    print(f"Balls played dead on their marks, as the host judged them: {dict(tones)}")
    return int(set(tones) != {"sweet"})


if __name__ == "__main__":
    if sys.argv[1:] == ["inside"]:
        sys.exit(main())
    with tempfile.TemporaryDirectory() as home:
        inside = ["unshare", "--map-root-user", "--net", sys.executable, __file__, "inside"]
        sys.exit(subprocess.run(inside, env=os.environ | {"JACKHIGH_HOME": home}).returncode)
