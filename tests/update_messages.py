"""Brings every catalogue in step with the source, compiles it, and lists what is still to do.

python tests/update_messages.py
"""

import sys
from importlib.util import find_spec
from pathlib import Path
from typing import get_args

from typer import Context
from typer.main import get_command

from jackhigh import Registry
from jackhigh.languages import ENGLISH, LANGUAGES, OWN_PACKAGES
from jackhigh.living import ANY_LAYOUT
from jackhigh.settings import Basis
from jackhigh.testing.catalogues import CatalogueFiles, module_of
from jackhigh.testing.templates import Template, declared, in_source, terms
from jackhigh.values import PERSON, SIDES, SKILLS
from jackhigh_play import config, roster
from jackhigh_play.setup import pages, plan
from jackhigh_tui.app.screens import settings
from jackhigh_tui.commands import top_level
from jackhigh_tui.commands.command import HELP
from jackhigh_viewer3d import director

FORMS = ("sport", "format", "scoring", "scorer", "venue", "length", "opponent", "player", "skill")
FORMS += ("level", "style", "speed", "score", "in_hand")
FORMS += ("side A", "side B", "side A, player", "side B, player")
"""The app's forms make these names of rows and choices as they run."""
KEYBOARD = ("space", "esc", "tab", "enter", "shift", "alt", "ctrl", "del", "backspace", "home")
KEYBOARD += ("end", "pgup", "pgdn", "insert")
UNITS = ("mm", "cm", "m", "m/s", "in", "ft", "ft/s", "%")


def help_pages():
    """Of the commands for players, and the first paragraph of each of the others."""
    top = get_command(top_level.app)
    texts = ["Usage:", "Arguments", "Options", "Commands"]
    for name, command in {"": top, **top.commands}.items():
        first, *rest = command.help.split("\n\n")
        options = [each.help for each in command.get_params(Context(command)) if each.help]
        texts += [first] if name in top_level.IN_ENGLISH else [first, *rest, *options]
    return (
        Template(HELP, " ".join(text.split()), "", "cli.py") for text in texts if text[0] != "\b"
    )


def run_time_templates():
    """By package, what is looked up by a name that is data and that no plugin declares."""
    choices = (*SIDES, *SKILLS, PERSON, *get_args(Basis), *config.RELEASES, *config.ANIMATIONS)
    choices += (*roster.STYLES, plan.COMPUTER, plan.OWN, ANY_LAYOUT, pages.WHOSE, pages.EVERYONE)
    return {
        "jackhigh": [Template("unit", unit, "", "units.py") for unit in UNITS],
        "jackhigh_play": terms("setting", (*choices, *FORMS), "setup"),
        "jackhigh_tui": [
            *terms("setting", settings.CHOICES, "app/screens/settings.py"),
            *terms("keyboard", KEYBOARD, "app/services.py"),
            *help_pages(),
        ],
        "jackhigh_viewer3d": terms("camera", (director.FOLLOW, director.ORBIT), "director.py"),
    }


def catalogues(registry):
    """Of every package, in every language. A message is kept by the first package that has it."""
    specs = {name: spec for name in OWN_PACKAGES if (spec := find_spec(name))}
    named = run_time_templates()
    found = {Path(spec.origin): list(named.get(name, ())) for name, spec in specs.items()}
    for plugin in registry.plugins:
        if plugin.source.built_in:
            found.setdefault(module_of(plugin.source), []).extend(declared(plugin.offer))
    seen = set()
    for module, templates in found.items():
        own = [each for each in (*in_source(module), *templates) if each[:3] not in seen]
        seen |= {each[:3] for each in own}
        yield from (CatalogueFiles(module, code, own) for code in LANGUAGES if code != ENGLISH)


def main():
    every = list(catalogues(Registry()))
    known = {code: {} for code in LANGUAGES}
    for files in every:  # A message may have moved to another package.
        known[files.code] |= files.translations()
    for files in every:
        files.update(known[files.code])
    return "\n".join(fault for files in every for fault in files.faults()) or None


if __name__ == "__main__":
    sys.exit(main())
