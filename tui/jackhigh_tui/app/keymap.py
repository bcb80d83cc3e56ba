"""The keys in force: the player's own, and the defaults that those leave free."""

from collections.abc import Mapping
from itertools import chain, count

from textual.keys import Keys, key_to_character

from jackhigh.errors import JackhighError, fold, pick, quoted, within
from jackhigh.messages import msg, pmsg
from jackhigh.typed_files import table
from jackhigh_play.config import config_path
from jackhigh_tui.app.keys import EVERYWHERE, KEYS, RETIRED, TOGETHER
from jackhigh_tui.app.terminal_keys import SHORT_NAMES, event_name, why_not_sent

MODIFIERS = ("alt", "ctrl", "shift", "super")
SPARES = ("full_stop", "semicolon", "apostrophe")
"""For an action whose every default is taken. The function keys come after these."""
RESERVED = {"ctrl+q": msg("it quits"), "ctrl+p": msg("it opens the command palette")}
"""Textual takes these before any screen sees them."""


class Keymap:
    """Every action has a key that works, and that one comes first in `keys`."""

    def __init__(self, own: Mapping[str, str]) -> None:
        self.keys = {id: [event_name(key) for key in keys.split(",")] for id, keys in own.items()}
        for id in KEYS:
            if id not in own:
                self.keys[id] = self._free_defaults(id)
        for id in KEYS:
            if all(_why_unusable(id, key) for key in self.keys[id]):
                self.keys[id] += self._capitals(id) or self._free_defaults(id) or [self._spare(id)]
            self.keys[id].sort(key=lambda key: bool(_why_unusable(id, key)))
        self.warnings = [
            msg(
                "{file}: keys: {action}: {key} may not work, because {fault}. "
                "The key for {action} is {working}.",
                file=config_path().name,
                action=id,
                key=quoted(key),
                fault=fault,
                working=quoted(self.keys[id][0]),
            )
            for id in own
            for key in self.keys[id]
            if (fault := _why_unusable(id, key))
        ]

    @property
    def changes(self) -> dict[str, str]:
        """What differs from the defaults, as Textual takes it."""
        listed = {id: ",".join(keys) for id, keys in self.keys.items()}
        return {id: keys for id, keys in listed.items() if keys != KEYS[id].keys}

    def uses(self, key: str) -> bool:
        return any(key in keys for keys in self.keys.values())

    def beside(self, id: str | None) -> set[str]:
        """The keys of the other actions that share a screen with this one."""
        others = {other for screen in TOGETHER if id in screen for other in screen} - {id}
        return {key for other, keys in self.keys.items() if other in others for key in keys}

    def _free_defaults(self, id: str) -> list[str]:
        taken = self.beside(id)
        return [key for key in KEYS[id].keys.split(",") if key not in taken]

    def _capitals(self, id: str) -> list[str]:
        """What the player meant by shift and a letter."""
        shifted = (key.removeprefix("shift+").upper() for key in self.keys[id])
        taken = self.beside(id)
        return [key for key in shifted if len(key) == 1 and key.isupper() and key not in taken]

    def _spare(self, id: str) -> str:
        taken = self.beside(id)
        return next(key for key in chain(SPARES, (f"f{n}" for n in count(2))) if key not in taken)


def _why_unusable(id: str, key: str) -> str:
    return RESERVED[key] if key in RESERVED and id not in EVERYWHERE else why_not_sent(key)


def read_keys(given: object) -> dict[str, str]:
    """The table of keys in `config.toml`, checked. Only the player's own keys can clash."""
    keymap, retired = {}, set(map(fold, RETIRED))
    if isinstance(given, Mapping):
        given = {action: keys for action, keys in given.items() if fold(action) not in retired}
    for action, keys in table(given, KEYS).items():
        with within(action):
            if not isinstance(keys, str):
                raise JackhighError(
                    msg('must be a key in quotes, such as "d", not {given}', given=quoted(keys))
                )
            keymap[action] = ",".join(_parse_key(key.strip()) for key in keys.split(","))
    for screen in TOGETHER:
        owners: dict[str, str] = {}
        for action in (id for id in screen if id in keymap):
            for key in keymap[action].split(","):
                owner = owners.setdefault(key_to_character(key) or key, action)
                if owner != action:
                    raise JackhighError(
                        msg(
                            "{one} and {other} would both be on {key}",
                            one=owner,
                            other=action,
                            key=quoted(key),
                        )
                    )
    return keymap


def _parse_key(given: str) -> str:
    """A key as Textual names it."""
    if len(given) == 1 and given.isprintable():
        return given
    *modifiers, key = given.lower().split("+")
    if not key or not key.isprintable():
        raise JackhighError(
            msg('{given} is not a key; write "comma" or "plus" for those', given=quoted(given))
        )
    if not key_to_character(key):
        named = (k.value for k in Keys if k.value.isalnum() and len(k.value) > 1)
        key = pick(key, [*named, *SHORT_NAMES], pmsg("keyboard", "key"))
    return "+".join([*sorted(pick(word, MODIFIERS, msg("modifier")) for word in modifiers), key])
