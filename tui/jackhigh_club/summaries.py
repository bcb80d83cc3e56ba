"""A stored table in a line or two, for a list or an invitation."""

from jackhigh import Registry
from jackhigh.errors import plain
from jackhigh.messages import joined, msg
from jackhigh_club.tables import StoredSeat, StoredTable
from jackhigh_play.protocol.online import GameSummary, Invitation
from jackhigh_play.showing.narration import stock_name

GAME_PAGE, DAILY_PAGE = "game.", "daily."
"""A member's links to the club's own pages begin so."""


def summary_of(registry: Registry, table: StoredTable, seat: StoredSeat | None) -> GameSummary:
    """For whoever has that seat, or with none for a spectator."""
    progress, others = table.progress, [s for s in table.seats.values() if s != seat]
    up = next((s for s in table.seats.values() if progress.up in s.places), None)
    challenged = bool(
        seat and seat.key_hash is None and table.challenger not in (None, seat.member)
    )
    # A computer that is up plays as soon as somebody opens the game.
    yours = bool(seat) and not table.finished and (up in (seat, None) or challenged)
    if asking := [s for s in others if s.wants_rematch and seat]:
        words = msg("{name} would like a rematch", name=_shown(asking[0].name))
    elif progress.winner:
        words = msg("Won by {name}", name=_shown(progress.names[progress.winner]))
    elif table.finished:
        words = msg("Finished")
    elif challenged:
        words = msg("{name} challenges you", name=_shown(others[0].name))
    elif yours:
        words = msg("Your turn")
    else:
        words = msg("Waiting for {name}", name=_shown(up.name)) if up else msg("In play")
    return GameSummary(
        link=f"{GAME_PAGE}{table.id}" if table.challenger else "",
        sport=title_of(registry, table),
        names={side: _shown(name) for side, name in progress.names.items()},
        score=progress.score,
        words=words,
        your_turn=yours,
        finished=table.finished,
        may_decline=challenged and not table.finished,
    )


def invitation_to(registry: Registry, table: StoredTable, seat: StoredSeat) -> Invitation:
    """For a seat that is still to be taken."""
    own = seat.places[0][0]
    rivals = [_shown(name) for side, name in table.progress.names.items() if side != own]
    about = msg("You are invited to play {name}.", name=joined(", ", rivals))
    about = about if rivals else msg("You are invited to play.")
    title, either = title_of(registry, table), table.release == "either"
    return Invitation("game", title, about, _shown(seat.name), either)


def title_of(registry: Registry, table: StoredTable) -> str:
    """Of its sport, whose plugin may have been taken away."""
    sport = registry.sports.get(table.sport)
    return sport.title if sport else plain(table.sport)


def _shown(name: str) -> str:
    return stock_name(plain(name))
