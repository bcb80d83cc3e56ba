"""What each worker of a benchmark loads once. A script's own caches cannot be sent to one."""

from functools import cache

from jackhigh import Registry


@cache
def registry():
    return Registry()


@cache
def game_of(sport, settings=()):
    return registry().game(sport, dict(settings))
