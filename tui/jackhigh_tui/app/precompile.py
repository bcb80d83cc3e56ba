"""A script that fills one sport's cache of compiled code: `precompile.py SPORT [PLUGIN...]`.

It is run by its path, so that it does not import the app. It ends when its input does, so it
cannot outlive the app.
"""

import os
import sys
import threading

from jackhigh import Registry


def _compile(sport: str, *plugins: str) -> None:
    try:
        Registry(plugins).game(sport).prepare()
    finally:
        os._exit(0)  # The app meets any error again, and shows it.


if __name__ == "__main__":
    threading.Thread(target=_compile, args=sys.argv[1:], daemon=True).start()
    sys.stdin.read()
    os._exit(0)
