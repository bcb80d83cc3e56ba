"""The manual's links lead somewhere, and the README leads to all of it."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
README, PAGES = ROOT / "README.md", sorted(ROOT.glob("docs/*.md"))


def prose(page):
    return re.sub(r"(?s)```.*?```", "", page.read_text("utf-8"))


def links(page):
    return re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose(page))


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def broken(page):
    targets = ((page.parent / (file or page.name), anchor) for file, anchor in links(page))
    return [
        (path.name, anchor)
        for path, anchor in targets
        if not path.exists() or (anchor and anchor not in anchors(path))
    ]


@pytest.mark.parametrize("page", [README, *PAGES], ids=lambda page: page.name)
def test_every_link_leads_to_a_file_and_a_heading(page):
    assert broken(page) == []


def test_a_lost_file_or_heading_is_found(tmp_path):
    page = tmp_path / "page.md"
    page.write_text("# A title\n[one](#a-title) [two](#gone) [three](gone.md)\n", "utf-8")
    assert broken(page) == [("page.md", "gone"), ("gone.md", "")]


def test_the_readme_links_every_page():
    assert set(PAGES) <= {ROOT / file for file, _ in links(README)}
