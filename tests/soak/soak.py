"""Random ends under an umpire's eye, kills of a session and of a host, and random input.

python tests/soak/soak.py [--ends N] [--kills N] [--restarts N] [--inputs N] [--seed N] [--fan N]

With none of the first four it does them all.
The work comes in cases, each made from its own seed: --seed, and the numbers after it.
A fault is printed with the command that plays its case again.
"""

import argparse
import faulthandler
import os
import signal
import sys
import tempfile
import time
from collections import Counter
from contextlib import contextmanager, suppress
from functools import partial
from itertools import count
from threading import Event, Thread

import soak_games
import soak_host
import soak_inputs
import soak_kills
from soak_conditions import BOCCIA

from jackhigh import Registry
from jackhigh.testing.findings import found

HANG = 180.0
"""Seconds of CPU that no case needs, even if it has to compile an engine."""
REPORT_EVERY = 10
WHOLE = {"kills": 1000, "restarts": 200, "inputs": 100_000, "ends": 1_000_000}


@contextmanager
def watched(command):
    """End the run if a case hangs. The engines let go of the GIL, so a thread can do it."""
    done, deadline = Event(), time.process_time() + HANG

    def watch():
        while not done.wait(1):
            if time.process_time() > deadline:
                print(f"FAULT: it hangs\n  again: {command}", flush=True)
                faulthandler.dump_traceback(sys.__stderr__)  # The app has taken sys.stderr.
                os._exit(1)

    watcher = Thread(target=watch)
    watcher.start()
    try:
        yield
    finally:
        done.set()
        watcher.join()


def soak(case, unit, wanted, first_seed, flags):
    """Run cases until `wanted` of the unit are done, or Ctrl-C. Gives the number that failed."""
    tally = Counter()
    try:
        for seed in count(first_seed):
            if tally[unit] >= wanted:
                break
            command = f"python tests/soak/soak.py {flags} --seed {seed}"
            with watched(command):
                faults = list(dict.fromkeys(found(case(seed, tally))))
            tally.update({"cases": 1, "cases that failed": bool(faults)})
            if faults:
                print(*(f"FAULT: {fault}" for fault in faults), f"  again: {command}", sep="\n")
                tally[unit] += 1  # So that a run of nothing but faults still ends.
            if tally["cases"] % REPORT_EVERY == 0:
                print(f"{tally[unit]:,} of {wanted:,} {unit}", flush=True)
    finally:
        for name, number in sorted(tally.items()):
            print(f"{number:>12,} {name}")
        print(f"{sum(os.times()[:4]) / 60:.1f} minutes of CPU so far", flush=True)
    return tally["cases that failed"]


def main(arguments=None):
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    for unit, usual in WHOLE.items():
        parser.add_argument(f"--{unit}", type=int, help=f"{usual:,} in a whole soak")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--fan", type=int, default=1000, help="ends played as arrays, to each game")
    given, registry = parser.parse_args(arguments), Registry([BOCCIA])

    wanted = {unit: n for unit in WHOLE if (n := getattr(given, unit)) is not None} or WHOLE
    cases = {
        "kills": partial(soak_kills.faults, registry),
        "restarts": partial(soak_host.faults, registry),
        "inputs": partial(soak_inputs.faults, registry),
        "ends": lambda seed, tally: soak_games.faults(registry, seed, given.fan, tally),
    }
    failed = 0
    for unit, number in wanted.items():
        flags = f"--{unit} 1" + f" --fan {given.fan}" * (unit == "ends")
        failed += soak(cases[unit], unit, number, given.seed, flags)
    return int(failed > 0)


if __name__ == "__main__":
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with tempfile.TemporaryDirectory() as home, suppress(KeyboardInterrupt):
        os.environ["JACKHIGH_HOME"] = home  # Your own plugins would change what a seed plays.
        sys.exit(main())
    sys.exit("stopped early")
