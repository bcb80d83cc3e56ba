import asyncio
import re
from pathlib import Path

import pytest
from app_driver import driving, make_app

from jackhigh import Player, read_record
from jackhigh_play.analysis import review
from jackhigh_play.analysis.arena import Pairing, play_game
from jackhigh_tui.app.screens.game import GameScreen

pytestmark = pytest.mark.slow


@pytest.fixture
def path(registry, tmp_path):
    players = Player.parse("simple:county", registry), Player.parse("county", registry)
    settings = registry.game("petanque", {"target": 2}).settings
    return Path(play_game(Pairing("petanque", settings, players, records=tmp_path), 0).record)


def test_a_review_opens_on_the_costliest_shot_and_lets_the_player_try_it(registry, path):
    async def look_back():
        async with driving(make_app(registry)) as player:
            player.app.routes.review(path)
            await player.until(lambda: getattr(player.screen, "chosen", None))
            await player.settle()
            screen = player.screen
            first, second = review.costliest(screen.grades)[:2]
            assert screen.chosen == first
            assert re.search("A sound shot|Better was|It came off", player.text)
            assert f"end {first.end}  {-first.cost:>4.0%}" in player.text
            assert "execution" not in player.text
            await player.press("down", "p")
            await player.settle()
            assert isinstance(player.screen, GameScreen)
            assert player.screen.host.match.state == read_record(path).before(second.index)
            await player.press("escape", "space")
            await player.settle()
            assert screen.area.shown == read_record(path).actions[second.index].outcome.head
            await player.press("tab")
            await player.choose("Figures")
            assert "success" in player.text

    asyncio.run(look_back())
