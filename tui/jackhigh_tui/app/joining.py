"""From a link, or from a game that has been set up, to its screen."""

from collections.abc import Awaitable, Callable, Coroutine
from contextlib import closing
from dataclasses import replace
from functools import partial
from typing import Any, Concatenate, ParamSpec, TypeVar
from urllib.parse import urlsplit

from jackhigh import JackhighError
from jackhigh.errors import within
from jackhigh.messages import YOU, msg
from jackhigh_club.database import WATCH, Database
from jackhigh_club.links import Link
from jackhigh_club.remote import NOT_UNDERSTOOD, Unreachable, peek
from jackhigh_club.tables import Tables
from jackhigh_play.config import player_name, write_setting
from jackhigh_play.protocol.online import ClubView, Invitation, Welcome
from jackhigh_play.session import Session
from jackhigh_play.showing.narration import stock_name
from jackhigh_tui.app.hosted_game import HostedGame
from jackhigh_tui.app.screens.club import ClubScreen
from jackhigh_tui.app.screens.setup import SetupScreen
from jackhigh_tui.app.services import Services
from jackhigh_tui.app.widgets.dialogs import Busy, Choose, Dialog, TypedAnswer
from jackhigh_tui.app.widgets.link_dialog import LinkDialog, ShownLink
from jackhigh_tui.app.wording import sentence
from jackhigh_tui.online import link_book
from jackhigh_tui.online.line import HostLine
from jackhigh_tui.online.link_book import OWN, KeptLink, OwnTable

T = TypeVar("T")
P = ParamSpec("P")
REACHING = msg("Waiting for the host…")
STARTING = msg("Getting ready to host… A sport's first start takes half a minute.")
WHO_FOR = {
    "network": (
        msg("Yes, open it to this network"),
        msg("For a friend on the same Wi-Fi. Only those with a link get in."),
    ),
    "here": (
        msg("No, keep it to this machine"),
        msg("For another terminal here, or a tunnel of your own."),
    ),
}


class _GaveUp(Exception):
    """The player backed out of a dialog."""


def _way_in(
    steps: Callable[Concatenate["Joining", P], Awaitable[None]],
) -> Callable[Concatenate["Joining", P], None]:
    """A method that runs on a worker, unless another is under way."""

    def begin(joining: "Joining", /, *args: P.args, **kwargs: P.kwargs) -> None:
        async def run() -> None:
            try:
                await steps(joining, *args, **kwargs)
            except JackhighError as error:
                joining._app.say(sentence(error.message), "error")
            except _GaveUp:
                pass
            finally:
                joining._busy = False

        if not joining._busy:
            joining._busy = True
            joining._app.call_later(joining._app.run_worker, run, group="joining")

    return begin


class Joining:
    """Each way in may ask questions, and ends on a screen or in one sentence."""

    def __init__(self, app: Services) -> None:
        self._app, self._busy = app, False
        self._invitations: dict[int, dict[str, str]] = {}
        """By table and seat, the others' tokens. Only their hashes are stored."""

    async def _answer(self, dialog: Dialog[T]) -> T:
        if (answer := await self._app.push_screen_wait(dialog)) is None:
            raise _GaveUp
        return answer

    async def _waiting(self, words: str, job: Callable[[], Coroutine[Any, Any, T]]) -> T:
        outcome = await self._answer(Busy(words, job))
        if isinstance(outcome, JackhighError):
            raise outcome
        return outcome[0]

    async def _ask_name(self) -> str:
        def checked(typed: str) -> str:
            with within(msg("name")):
                return player_name(typed)

        question = msg("What should the others call you?")
        return await self._answer(TypedAnswer(msg("Your name"), question, checked))

    async def _own_name(self) -> str:
        app = self._app
        if app.config.name == YOU:
            app.config = replace(app.config, name=await self._ask_name())
            with app.showing_errors():
                write_setting("name", app.config.name)
        return app.config.name

    @_way_in
    async def join(self, link: Link | None) -> None:
        if link is None:
            question = msg("Paste the link that you were sent.")
            link = await self._answer(TypedAnswer(msg("Join"), question, Link.parse))
        key, kept = _key_for(link.address), KeptLink(link.address, link.token)
        found = await self._waiting(REACHING, partial(peek, link, key))
        to = found.to if isinstance(found, Invitation) else ""
        name = await self._own_name() if to in ("game", "club") else ""
        while True:
            try:
                return await self._enter(link, key, kept, name)
            except JackhighError as error:
                if to != "club" or isinstance(error, Unreachable):
                    raise
                self._app.say(error.message, "warning")  # Another member may have the name.
            name = await self._ask_name()

    @_way_in
    async def reopen(self, kept: KeptLink) -> None:
        app, address, key = self._app, kept.address, _key_for(kept.address)
        try:
            if own := kept.own:
                own.network = await self._network() if own.network is None else own.network
                serve = partial(app.own_host.serve, own.port, network=bool(own.network))
                await self._waiting(STARTING, serve)
                address = app.own_host.address
            await self._enter(Link(address, kept.token), key, kept)
        except JackhighError as error:
            if _is_members_page(kept):
                raise
            keep, forget = (msg("Keep the link"), sentence(error.message)), (msg("Forget it"), "")
            choice = Choose(msg("It did not open"), {"keep": keep, "forget": forget})
            if await self._answer(choice) == "forget":
                with link_book.STORE.changing() as book:
                    book.forget(kept)
                app.links_changed()

    async def _enter(self, link: Link, key: str, kept: KeptLink, name: str = "") -> None:
        app = self._app
        line = HostLine(link, key, intent="take", name=name, auto=app.config.release != "timed")
        try:
            inside = await self._waiting(REACHING, partial(self._let_in, line, kept))
            if isinstance(inside, ClubView):
                with link_book.STORE.changing() as book:
                    book.keep(KeptLink(link.address))
        except BaseException:
            line.close()
            raise
        if isinstance(inside, ClubView):
            app.push_screen(ClubScreen(line, inside))
        else:
            instead = isinstance(app.screen, SetupScreen)  # The player may have left it meanwhile.
            app.routes.play_hosted(inside, daily=inside.is_daily, instead=instead)

    async def _let_in(self, line: HostLine, kept: KeptLink) -> HostedGame | ClubView:
        if not isinstance(welcome := await line.next_message(), Welcome):
            raise JackhighError(NOT_UNDERSTOOD)
        if welcome.to == "club":
            while not isinstance(view := await line.next_message(), ClubView):
                pass
            return view
        invitation = partial(self._show_invitation, kept) if kept.own else None
        noted = None if _is_members_page(kept) else kept
        game = HostedGame(self._app, line, welcome, noted, invitation)
        await game.first_view()
        return game

    @_way_in
    async def invite(self, sport: str) -> None:
        await self._own_name()
        self._app.engines.prefer(sport)
        self._app.push_screen(SetupScreen(sport, inviting=True))

    async def _network(self) -> bool | None:
        """Whether to open the host to it. None if another process is the host, and has chosen."""
        host = self._app.own_host
        if host.is_elsewhere:
            return None
        question = Choose(msg("Let the local network reach this game?"), WHO_FOR)
        return host.is_on_network or await self._answer(question) == "network"

    @_way_in
    async def host(self, session: Session) -> None:
        app, host = self._app, self._app.own_host
        if not session.people:
            raise JackhighError(msg("a hosted game needs at least one person"))
        ports = (link.own.port for link in link_book.STORE.read().links if link.own)
        network, port = await self._network(), host.port_for_new_game(next(ports, 0))

        async def start() -> None:
            await app.engines.compiled(session.match.game.sport.name)
            await host.serve(port, network=bool(network))

        await self._waiting(STARTING, start)
        with closing(Database()) as database:
            tables = Tables(database)
            tokens = tables.links(table := tables.add(session, "either"))
        seat = min(table.seats.values(), key=lambda seat: seat.name != app.config.name)
        port = urlsplit(host.address).port or port
        kept = KeptLink(OWN, tokens.pop(seat.label), OwnTable(table.id, port, network))
        self._invitations[table.id] = tokens
        with link_book.STORE.changing() as book:
            book.keep(kept)
        await self._enter(Link(host.address, kept.token), _key_for(OWN), kept)
        self._show_invitation(kept)

    def _show_invitation(self, kept: KeptLink) -> None:
        app, own = self._app, kept.own
        assert own
        tokens = self._invitations.setdefault(own.id, {})

        def replaced(label: str) -> Link:
            with closing(Database()) as database:
                tokens[label] = Tables(database).replace_link(own.id, label)
                return Link(database.address, tokens[label])

        with app.showing_errors(), closing(Database()) as database:
            seats = table.seats if (table := Tables(database).get(own.id)) else {}
            titles = {s.label: msg("For {name}", name=stock_name(s.name)) for s in seats.values()}
            if len(seats) == 2:
                titles = dict.fromkeys(titles, msg("For your friend"))
            titles[WATCH] = msg("To watch")
            if not tokens and (mine := database.target_of(kept.token)):
                others = (label for label in titles if label != mine.leads_to)
                tokens.update({label: database.issue(label, own.id) for label in others})
            links = [
                ShownLink(titles[label], Link(database.address, token), partial(replaced, label))
                for label, token in tokens.items()
                if label in titles
            ]
            while_open = msg("They can play only while Jackhigh is open here. The game waits.")
            app.push_screen(LinkDialog(msg("Invitation"), links, while_open, msg("Go to the game")))


def _key_for(address: str) -> str:
    """It is stored before any seat is bound to it."""
    with link_book.STORE.changing() as book:
        return book.key_for(address)


def _is_members_page(kept: KeptLink) -> bool:
    """The club lists its own games, so the book need not."""
    return "." in kept.token
