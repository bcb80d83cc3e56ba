"""The app itself: its start and end, and the keys that work everywhere."""

from collections.abc import Iterator
from functools import partial
from typing import Any, ClassVar

from textual import events
from textual.await_complete import AwaitComplete
from textual.binding import Binding, BindingType
from textual.dom import DOMNode
from textual.filter import LineFilter
from textual.geometry import Size
from textual.screen import Screen
from textual.widget import AwaitMount

from jackhigh import Registry
from jackhigh.messages import laid_out, msg, pmsg, use_language, use_units
from jackhigh_play.config import Config, language_meant
from jackhigh_play.session import Session
from jackhigh_tui.app import keys, suspending
from jackhigh_tui.app.page import BaseScreen, Page
from jackhigh_tui.app.router import Router
from jackhigh_tui.app.screens.menu import MenuScreen
from jackhigh_tui.app.services import Services
from jackhigh_tui.app.terminal_keys import on_main_keys, other_case
from jackhigh_tui.app.theme import CONTRAST, use_theme
from jackhigh_tui.app.widgets.dialogs import pick
from jackhigh_tui.app.widgets.palette import CommandPalette, PaletteLine

SMALLEST = Size(40, 12)
"""A smaller terminal shows a corner of this. Textual cannot lay text out in no columns."""
UNLISTED = ("go", "back")
"""Keys that a page's menu leaves out, since they are among those that work it."""


def _at_least_smallest(size: Size) -> Size:
    return Size(*map(max, size, SMALLEST))


class JackhighApp(Services):
    TITLE = "Jackhigh"
    CSS_PATH = "app.tcss"
    ALLOW_SELECT = False  # Textual's selection fails on a widget that has just gone, as notices do.
    ENABLE_COMMAND_PALETTE = False
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (110, "-wide")]  # noqa: RUF012
    VERTICAL_BREAKPOINTS = [(0, "-low"), (40, "-tall")]  # noqa: RUF012
    BINDINGS: ClassVar[list[BindingType]] = [
        keys.bind("help", "screen.help", show=True),
        keys.bind("back", "screen.back", show=True),
        keys.bind("palette"),
        Binding("ctrl+p", "palette", show=False, priority=True),
        Binding(suspending.KEY, "suspend", show=False, priority=True),
    ]

    def __init__(self, registry: Registry, config: Config, first: Session | None = None) -> None:
        use_language(language_meant(config.language))
        super().__init__(registry, config)
        self.routes, self._first = Router(self), first
        use_theme(self, config.theme)
        self.stylesheet.set_variables(self.get_css_variables())

    def on_mount(self) -> None:
        use_units(self.config.units)
        self.set_keymap(self.keymap.changes)
        self.push_screen(MenuScreen())
        session, self._first = self._first, None
        if session:
            self.routes.play(session)
        self.opening(self.routes)
        for warning in (*self.registry.warnings, *self.keymap.warnings):
            self.say(warning, severity="warning")
        first = [session.match.game.sport.name] if session else []
        self.call_after_refresh(self.run_worker, partial(self.engines.compile_all, *first))

    def refresh_css(self, animate: bool = True) -> None:
        """Textual's would parse all the CSS twice more at the start, for the same colours."""
        before = self.theme_variables
        if self.get_css_variables() != before:
            super().refresh_css(animate)

    def get_line_filters(self) -> list[LineFilter]:
        return [*super().get_line_filters(), CONTRAST]

    async def on_unmount(self) -> None:
        self.close_games()
        await self.engines.close()
        await self.viewer.close()
        await self.own_host.close()
        use_units("metric")

    def close_games(self) -> list[str]:
        """Why each game that is still not saved is not."""
        for session in self.games:
            session.close()
        return [session.unsaved for session in self.games if session.unsaved]

    @property
    def size(self) -> Size:
        return _at_least_smallest(super().size)

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Resize):
            event.size = event.virtual_size = event.container_size = _at_least_smallest(event.size)
        if isinstance(event, events.InputEvent) and not event.is_forwarded:
            await self._screen_mounted()
            if isinstance(event, events.Key):
                key, event.character = on_main_keys(event.key, event.character)
                event.key = self._despite_caps_lock(key)  # A field still gets what was typed.
            if isinstance(self.screen, BaseScreen) and self.screen.intercept(event):
                return
        await super().on_event(event)

    async def on_key(self) -> None:
        """A key comes back here from the screen that it was sent to, which may have changed."""
        await self._screen_mounted()

    async def _screen_mounted(self) -> None:
        """A screen is on top, and would be given input, before its widgets exist."""
        while not self.screen.is_mounted and not self.failure:
            await AwaitMount(self.screen, [self.screen])

    def _despite_caps_lock(self, key: str) -> str:
        """The letter in its other case, if only that has a meaning here."""
        if (other := other_case(key)) is None:
            return key
        active = self.screen.active_bindings
        if key in active or other not in active:
            return key
        return key if key in self.keymap.beside(active[other].binding.id) else other

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "palette":
            return isinstance(self.screen, Page)
        return action != "suspend" or self.suspends_by_key

    def action_suspend(self) -> None:
        suspending.suspend(self)

    def pop_screen(self) -> AwaitComplete:
        self._leave()
        return super().pop_screen()

    def switch_screen(self, screen: Screen[Any] | str) -> AwaitComplete:
        self._leave()
        return super().switch_screen(screen)

    async def _replace_screen(self, screen: Screen[Any]) -> Screen[Any]:
        """Textual's would take the widgets from under a screen that is still being mounted."""
        await AwaitMount(screen, [screen])
        return await super()._replace_screen(screen)

    def _leave(self) -> None:
        if isinstance(self.screen, BaseScreen):
            self.screen.leave()

    @property
    def failure(self) -> Exception | None:
        """The error that stopped the app, if one did."""
        return self._exception

    def _fatal_error(self) -> None:
        """Textual's prints pages of local variables. Whoever ran the app reports its `failure`."""
        self.panic()

    def action_palette(self) -> None:
        def chosen(command: PaletteLine | None) -> None:
            if command:
                self.call_later(command.run)

        self.push_screen(CommandPalette(list(self._commands())), chosen)

    def action_menu(self) -> None:
        """What the page's shortcuts do, as a list."""
        found = [line for id, line in self._on_page().items() if id not in UNLISTED]
        if found and isinstance(self.screen, Page):
            titles = [(line.title, "") for line in found]
            pick(self, pmsg("of a page", "Menu"), titles, lambda place: found[place].run())

    def _on_page(self) -> dict[str, PaletteLine]:
        """By the id of its key, each thing that the page can do just now."""
        page, found = self.screen, {}
        for node, binding, *_ in page.active_bindings.values():
            if (id := binding.id or "") in keys.KEYS and keys.KEYS[id].label:
                title = laid_out(
                    "{label:cap} ({key})", label=binding.description, key=self.key_for(id)
                )
                run = partial(self._run_on, page, binding.action, node)
                found[id] = PaletteLine(title, keys.KEYS[id].help, run)
        return found

    def _commands(self) -> Iterator[PaletteLine]:
        yield from self._on_page().values()
        yield PaletteLine(
            msg("Settings"), msg("Name, language, release, units and more"), self.routes.settings
        )
        if suspending.POSSIBLE:
            yield PaletteLine(
                msg("Suspend"), msg("Go to the shell; fg comes back"), self.action_suspend
            )
        yield PaletteLine(msg("Quit"), msg("A game is always saved"), self.exit)

    async def _run_on(self, page: Screen[Any], action: str, node: DOMNode) -> None:
        if page.is_active:
            await self.run_action(action, node)
