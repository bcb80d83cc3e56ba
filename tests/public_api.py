"""The public API as data, which `write_release.py` stores for each release."""

import inspect
import json
import re
from dataclasses import fields, is_dataclass
from importlib import import_module
from pathlib import Path

import typer

from jackhigh_tui.commands.top_level import app

MANUAL = Path(__file__).parents[1] / "docs/plugin-reference.md"


def documented():
    """The manual's two tables: each module's names, and some classes' public members."""
    names, members, module = {}, {}, ""
    section = MANUAL.read_text(encoding="utf-8").partition("## The public API")[2]
    for row in re.findall(r"^\|.*`.*\|$", section, re.M):
        first, *_, last = (re.findall(r"`([\w.]+)", cell) for cell in row.split("|")[1:-1])
        if row.count("|") == 3:
            members[first[0]] = last
        else:
            module = first[0] if first else module
            names.setdefault(module, []).extend(last)
    return names, members


def withheld():
    """The members that the manual names as exceptions, each with its class."""
    sentence = re.search(r"The exceptions serve .*", MANUAL.read_text(encoding="utf-8"))[0]
    return re.findall(r"`(\w+)\.(\w+)`", sentence)


def parameters(function):
    """Each as "name", with a * in front if it must be named, and a ? after if it has a default."""
    return [
        "*" * (p.kind is p.KEYWORD_ONLY) + p.name + "?" * (p.default is not p.empty)
        for p in inspect.signature(function).parameters.values()
    ]


def described(value, only=None):
    if inspect.isfunction(value):
        return {"parameters": parameters(value)}
    if not inspect.isclass(value) or not value.__module__.startswith("jackhigh"):
        return {}
    own = [base for base in value.__mro__ if base.__module__.startswith("jackhigh")]
    names = {name for base in own for name in (*vars(base), *inspect.get_annotations(base))}
    names |= {field.name for field in fields(value)} if is_dataclass(value) else set()
    names -= {name for owner, name in withheld() if owner in (base.__name__ for base in own)}
    members = {
        name: parameters(member)
        if inspect.isroutine(member := getattr(value, name, None)) and callable(member)
        else None
        for name in sorted(only or names)
        if not name.startswith("_")
    }
    found = {"members": members, "abstract": sorted(getattr(value, "__abstractmethods__", ()))}
    return found if issubclass(value, Exception) else found | {"parameters": parameters(value)}


def commands(command, path="jackhigh"):
    flags = [word for p in command.params for word in p.opts if word.startswith("-")]
    found = {path: {"members": dict.fromkeys(sorted(flags))}}
    for name, inner in getattr(command, "commands", {}).items():
        found |= commands(inner, f"{path} {name}")
    return found


def public_api():
    names, members = documented()
    found = commands(typer.main.get_command(app))
    for module, listed in names.items():
        for name in listed:
            value = getattr(import_module(module), name)
            found[f"{module}.{name}"] = described(value, members.get(name))
    return found


if __name__ == "__main__":
    entries = (f"{json.dumps(name)}: {json.dumps(entry)}" for name, entry in public_api().items())
    print("{\n" + ",\n".join(entries) + "\n}")
