"""Which laws a sport's slot can hold."""

from jackhigh.contracts.game import Sport
from jackhigh.contracts.mechanism import Mechanism
from jackhigh.errors import fold
from jackhigh.registry.loading import Plugin


def law_of(plugin: Plugin) -> Mechanism:
    assert isinstance(plugin.offer, Mechanism)
    return plugin.offer


def laws_of_kind(plugins: list[Plugin], kind: str) -> tuple[dict[str, Plugin], dict[str, Plugin]]:
    """Those of the built-in kind, then those of a plugin's own kind of the same name."""
    laws = [p for p in plugins if p.kind == kind and isinstance(p.offer, Mechanism)]
    contracts = tuple({_contract(p.offer) for p in laws if p.source.built_in})
    built_in = {p.name: p for p in laws if isinstance(p.offer, contracts)}
    return built_in, {p.name: p for p in laws if not isinstance(p.offer, contracts)}


def laws_for(plugins: list[Plugin], sport: Sport, kind: str) -> dict[str, Plugin]:
    """An outside sport has its own kind, if its default is of that."""
    built_in, own = laws_of_kind(plugins, kind)
    ours = any(p.offer is sport and p.source.built_in for p in plugins)
    return own if sport.slots[kind] in own and not ours else built_in or own


def namesake(plugins: list[Plugin], new: Plugin) -> Plugin | None:
    """The plugin that has the name of a new one already."""
    built_in, own = laws_of_kind(plugins, new.kind)
    rivals = [plugin for plugin in plugins if plugin.kind == new.kind]
    if built_in:
        is_own = new in laws_of_kind([*plugins, new], new.kind)[1].values()
        rivals = list((own if is_own else built_in).values())
    return next((rival for rival in rivals if fold(rival.name) == fold(new.name)), None)


def _contract(law: object) -> type:
    """The class that defines its kind."""
    return next(cls for cls in reversed(type(law).__mro__) if "kind" in vars(cls))
