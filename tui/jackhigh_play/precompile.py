"""A script that fills one sport's cache of compiled code: `precompile.py PARENT SPORT [PLUGIN...]`.

It is run by its path, so that it does not import the app. If it fails, the app meets the same
error again and shows it.
"""

import gc
import os
import sys

from jackhigh import Registry
from jackhigh_play.children import end_with

if __name__ == "__main__":
    parent, sport, *plugins = sys.argv[1:]
    end_with(int(parent))
    gc.disable()  # Collecting would take a twentieth of the time.
    try:
        Registry(plugins).game(sport).prepare()
    finally:
        os._exit(0)  # The player is waiting, and there is nothing to tidy.
