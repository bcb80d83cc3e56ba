"""The rows of a turn's menu, which the terminal and the 3D window each draw in their own way."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from jackhigh.messages import msg
from jackhigh_play.protocol.views import SeatView


class MenuRow(NamedTuple):
    """A dial has a `value`, and `act` takes its step. Any other row has its `key`, or none."""

    label: str
    act: Callable[..., object]
    key: str = ""
    value: str = ""
    help: str = ""


def menu_rows(
    view: SeatView,
    own: Iterable[MenuRow],
    keys: Mapping[str, str],
    ask: Callable[..., object],
    offer: Callable[[str, Sequence[MenuRow]], object],
) -> Iterator[MenuRow]:
    """The view's, with a client's `own` before those that cannot be taken back.

    `keys` are by command. `offer` puts a question, with its answers as rows.
    """
    for item in (item for item in view.menu if not item.question):
        give = partial(ask, item.command, *item.values)
        yield MenuRow(item.label, give, keys.get(item.command, ""), item.value, item.help)
    if view.company and view.company.remarks and "remark" in view.commands:
        remarks = enumerate(view.company.remarks)
        sayings = [MenuRow(words, partial(ask, "remark", place)) for place, words in remarks]
        yield MenuRow(msg("say something"), partial(offer, msg("Say"), sayings))
    yield from own
    for item in (item for item in view.menu if item.question):
        yes = MenuRow(msg("yes"), partial(ask, item.command, *item.values))
        answers = MenuRow(msg("no"), lambda: None), yes
        yield MenuRow(item.label, partial(offer, item.question, answers))
