"""Two browsers in one game each read their own language, and the French fits a small phone."""

import pytest
from browser_support import CHROMIUM, PHONE, Device, chromium, needed
from host_support import host, in_a_loop

REASON = needed(CHROMIUM, "Chromium")
pytestmark = [pytest.mark.slow, pytest.mark.skipif(bool(REASON), reason=REASON)]

SMALL = PHONE | {"viewport": {"width": 360, "height": 640}}
CUT_OFF = """() => [...document.querySelectorAll("button, a, p, h1, h2, h3, label, span")]
    .filter(each => each.checkVisibility() && each.innerText && !each.closest(".unseen, #kinds"))
    .filter(each => each.getBoundingClientRect().right > innerWidth + 1
        || each.clientWidth && each.scrollWidth > each.clientWidth + 1)
    .map(each => each.innerText)"""
"""The kinds of shot are a strip that scrolls."""


@in_a_loop
async def test_each_browser_has_its_own_language_and_french_fits(registry):
    async with host(registry) as hosted, chromium() as browser:
        links = hosted.table("petanque", {"target": 1, "boules": 1})
        french = await Device.at(browser, links["a"], SMALL, locale="fr-CA")
        english = await (await Device.at(browser, links["b"], locale="en-GB")).take()
        await french.says("#invitation-about", "jouer contre Rouge")
        cut = set(await french.page.evaluate(CUT_OFF))
        await french.button("Jouer").click()
        await french.says("#stage-line", "mène 1")
        await english.says("#stage-line", "end 1")
        while await french.stage() != "finished":
            cut |= set(await french.page.evaluate(CUT_OFF))
            if await french.offer() not in (None, "Revanche"):
                await french.page.keyboard.press("Space")
            await english.step()
        await french.says("#result", "Victoire pour")
        await english.says("#result", "Game to")
        cut |= set(await french.page.evaluate(CUT_OFF))
        await french.page.click("#open-menu")
        cut |= set(await french.page.evaluate(CUT_OFF))
        member = await Device.at(browser, hosted.club_link(), SMALL, locale="fr-FR")
        await member.page.get_by_label("Votre nom").fill("Marius")
        await member.button("Jouer").click()
        await member.says("#club", "Bienvenue, Marius")
        cut |= set(await member.page.evaluate(CUT_OFF))
    assert (cut, french.errors) == (set(), [])
