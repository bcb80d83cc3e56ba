"""Checks of a sport: each format is played at random, and its referee is checked."""

from collections.abc import Iterator
from itertools import islice

from jackhigh.contracts.game import Game, Sport
from jackhigh.match import Action, Match
from jackhigh.records import parse_record, whole_record
from jackhigh.registry import Registry
from jackhigh.state import State
from jackhigh.testing import conventions, heads, services, unread
from jackhigh.testing.findings import found
from jackhigh.testing.plugin_lint import PluginLinter
from jackhigh.testing.random_play import play, seated
from jackhigh.testing.refereeing import RefereeChecker, state_faults
from jackhigh.values import Frozen, Values

# The slower checks run on the opening actions, and then on a stride that no end's length divides.
OPENING, STRIDE = 12, 23


def sport_faults(registry: Registry, sport: Sport) -> Iterator[str]:
    faults = list(conventions.declaration_faults(sport)) or list(unread.misnamed(registry, sport))
    with unread.lookups() as looked_up:
        for form in () if faults else sport.formats:
            faults += _format_faults(registry, sport, {"format": form.name})
    yield from faults or unread.unread_in_sport(sport, looked_up)


def _format_faults(registry: Registry, sport: Sport, settings: Values) -> list[str]:
    game = registry.game(sport.name, settings)
    return (
        list(PluginLinter(game).faults())
        or list(found(conventions.start_faults(game)))
        or list(found(_opening_faults(registry, game)))
        or game_faults(registry, sport.name, settings)
        or list(found(heads.forced_faults(game)))
    )


def _opening_faults(registry: Registry, game: Game) -> Iterator[str]:
    """The mistakes that would otherwise show later on, as something else."""
    match, aimed = seated(registry, game, 0), False
    for before, action in islice(play(match), OPENING):
        faults = [*conventions.held_faults(before), *conventions.held_faults(action.outcome.head)]
        faults = faults or list(conventions.step_faults(match.game, before, action))
        if before.phase == "play" and not aimed:
            faults, aimed = [*faults, *conventions.aim_faults(match.game, before)], True
        if faults:
            yield from faults
            return
    unread.try_traits(game)


def game_faults(
    registry: Registry,
    sport: str,
    settings: Values = Frozen(),
    seed: int = 0,
    actions: int | None = None,
) -> list[str]:
    """What goes wrong in one random game, or its first `actions`. Play stops at a fault."""
    where = ", ".join([sport, *(f"{key}={value}" for key, value in settings.items())])
    return list(found(_play(registry, sport, settings, seed, actions), where))


def _play(
    registry: Registry, sport: str, settings: Values, seed: int, actions: int | None
) -> Iterator[str]:
    game = registry.game(sport, settings)
    match, checker = seated(registry, game, seed), RefereeChecker(game)
    faults = list(state_faults(game, match.start)) or list(heads.head_faults(game, match.start))
    steps = enumerate(islice(play(match), actions))
    while not faults and (step := next(steps, None)):
        index, (before, action) = step
        where = f"action {index + 1} ({action.choice.shot})"
        faults = list(found(checker.faults(before, action), where))
        if not faults and (index < OPENING or index % STRIDE == 0):
            faults = list(found(_service_faults(match, before, action), where))
    yield from dict.fromkeys(faults or [*_repeat_faults(match), *_record_faults(match)])


def _service_faults(match: Match, before: State, action: Action) -> Iterator[str]:
    game = match.game
    yield from services.candidate_faults(game, before)
    for state in (before, action.outcome.head):
        yield from services.scene_faults(game, state)
    if action.delivery:
        yield from services.motion_faults(game, before, action.delivery, action.outcome)
    if action.intended and before.phase == "play":
        yield from services.batch_faults(game, before, action.intended)
    if before.jack and before.phase == "play":
        if action.intended:
            yield from services.across_faults(game, before, action.intended)
        yield from services.position_faults(match.registry, game, before)


def _repeat_faults(match: Match) -> Iterator[str]:
    game = match.registry.game(match.game.sport.name, match.game.settings)
    again = Match(match.registry, game, match.players, match.seed)
    for number, action in enumerate(match.actions, 1):
        if again.state.to_play != action.side or again.play(action.choice) != action:
            yield (
                f"the same seed and choices gave another game at action {number}; take all chance "
                "from `rng` and `Delivery.luck`, and keep nothing between calls"
            )
            return


def _record_faults(match: Match) -> Iterator[str]:
    record = parse_record(whole_record(match))
    if (record.header.start, record.actions) != (match.start, tuple(match.actions)):
        yield "a record does not read back as it was played; use tuples, not lists, in states"
