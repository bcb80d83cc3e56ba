"""The browser's page and scripts, as far as they can be checked with no browser."""

import asyncio
import dataclasses
import json
import re
from urllib.request import ProxyHandler, Request, build_opener

import numpy as np
import pytest
from host_support import host, in_a_loop

import jackhigh
from jackhigh import scene
from jackhigh_club.page import STATIC, page_in
from jackhigh_club.page_words import LABELS, WORDS
from jackhigh_play.protocol import commands, online, overlays, swing, views, wire

PAGES = STATIC.with_name("pages")
SCRIPTS = "\n".join(path.read_text("utf-8") for path in STATIC.rglob("*.js"))
TEMPLATES = "\n".join(path.read_text("utf-8") for path in PAGES.glob("*.html"))


def test_every_word_is_used_and_every_word_that_is_used_exists():
    assert set(re.findall(r'\bsay\("(\w+)"', SCRIPTS)) == set(WORDS)
    assert set(re.findall(r"\blabel\.(\w+)", TEMPLATES)) == set(LABELS)


def test_every_element_that_a_script_finds_is_on_the_page():
    found = set(re.findall(r'\b(?:find|write|input|canvas)\("([\w-]+)"', SCRIPTS))
    assert len(found) > 50
    assert found <= set(re.findall(r'\bid="([\w-]+)"', page_in("en")))


def test_the_scripts_types_are_the_protocols():
    modules = scene, commands, online, overlays, swing, views, wire, jackhigh
    types = re.findall(r"interface (\w+) \{(.*?)\n\}", (PAGES / "protocol.d.ts").read_text(), re.S)
    assert len(types) > 40
    for name, body in types:
        known = name.replace("SceneBody", "Body")
        kind = next(getattr(module, known) for module in modules if hasattr(module, known))
        declared = set(re.findall(r"^  (\w+)\??:", body, re.M))
        if dataclasses.is_dataclass(kind):
            assert declared <= {field.name for field in dataclasses.fields(kind)}, name
        else:
            assert declared - {"type"} <= set(kind.__struct_fields__), name
            assert re.findall(r'type: "(\w+)"', body) in ([], [kind.__struct_config__.tag]), name


def test_it_names_no_sport_and_no_other_host():
    everything = SCRIPTS + TEMPLATES + "".join(path.read_text() for path in STATIC.glob("*.css"))
    assert not re.findall(r"bowl|boule|p[eé]tanque|bocc|https?://", everything, re.I)
    # A proxy may put the page under a path.
    assert not re.findall(r'(?:href|src)="/', page_in("en"))


@pytest.mark.slow
@in_a_loop
async def test_every_file_is_served_with_its_type_under_a_strict_policy():
    def fetch(path):
        request = Request(f"{hosted.address}/{path}", headers={"Accept-Language": "de, fr;q=0.8"})
        with build_opener(ProxyHandler({})).open(request) as answer:
            return answer.headers, answer.read().decode()

    async with host() as hosted:
        headers, page = await asyncio.to_thread(fetch, "")
        assert '<html lang="fr">' in page
        assert "unsafe" not in headers["Content-Security-Policy"]
        paths = set(re.findall(r'"(static/[^"]+)"', page))
        assert len(paths) == len(list(STATIC.rglob("*.*")))
        types = {"js": "text/javascript", "css": "text/css", "svg": "image/svg+xml"}
        for path in paths:
            headers, _ = await asyncio.to_thread(fetch, path)
            assert headers.get_content_type() == types[path.rpartition(".")[2]]


def test_a_browser_is_sent_every_other_point_of_the_slopes():
    heights = np.arange(35.0).reshape(5, 7)
    slopes = scene.GroundMap((0, 0), (4, 6), heights, heights, heights)
    whole = scene.Scene(
        low=(0, 0), high=(4, 6), origin=(0, 0), focus=(2, 5), reach=1, slopes=slopes
    )
    for say, step in ((None, 1), (str, 2)):
        sent = json.loads(wire.Writer(say).encode(views.SharedScene(whole)))["ground"][0]
        assert (sent["high"], sent["height"]) == ([4, 6], heights[::step, ::step].tolist())
