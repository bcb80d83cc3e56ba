"""Small windows over a screen: read something, choose one thing, or type some values."""

import re
from collections.abc import Awaitable, Callable, Mapping, Sequence
from time import monotonic
from typing import Any, ClassVar, Generic, TypeVar

from textual import events, work
from textual.app import App, ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.content import Content
from textual.screen import ModalScreen
from textual.widget import Widget
from textual.widgets import Button, Input, OptionList, Static

from jackhigh import JackhighError, Setting, Values
from jackhigh.errors import fold
from jackhigh.messages import joined, msg, pmsg
from jackhigh.values import Value
from jackhigh_play.showing.narration import figure, in_words, shown_names, stock_name
from jackhigh_tui.app.keys import bind
from jackhigh_tui.app.page import BaseScreen
from jackhigh_tui.app.widgets.choices import Choices
from jackhigh_tui.app.wording import MUTED, lines, said, sentence, styled

T = TypeVar("T")

DIALOG_WIDTH = 65
"""The columns of text that fit in a dialog."""


class Dialog(BaseScreen[T | None], ModalScreen[T | None], Generic[T]):
    """Dismissed with None if the player backs out."""

    BINDINGS: ClassVar[list[BindingType]] = [bind("back", "dismiss")]

    def __init__(self, heading: str, hint: str) -> None:
        super().__init__()
        self._heading, self._hint = heading, hint

    def frame(self, box: Widget) -> Widget:
        box.add_class("dialog")
        box.border_title, box.border_subtitle = styled(self._heading), styled(self._hint)
        return box


class Notice(Dialog[None]):
    BINDINGS: ClassVar[list[BindingType]] = [bind("go", "dismiss")]

    def __init__(self, heading: str, text: Content) -> None:
        super().__init__(heading, msg("esc closes"))
        self.text = text

    def compose(self) -> ComposeResult:
        yield self.frame(VerticalScroll(Static(self.text)))


class ButtonDialog(Dialog[str]):
    """Dismissed with the id of one of its `buttons`. The first of its `#wishes` has the focus."""

    AUTO_FOCUS = "#wishes Button"
    BINDINGS: ClassVar[list[BindingType]] = [
        ("left", "along(-1)"),
        ("right", "along(1)"),
        ("up", "app.focus_previous"),
        ("down", "app.focus_next"),
        bind("go", "choose"),
    ]

    def __init__(self, heading: str, hint: str) -> None:
        super().__init__(heading, hint)
        self.pressed = monotonic()

    def intercept(self, event: events.InputEvent) -> bool:
        """The presses that hurried the last ball must not take the result away unseen."""
        return self.is_a_slip(event)

    def action_along(self, step: int) -> None:
        (self.focus_next if step > 0 else self.focus_previous)(self.AUTO_FOCUS)

    def action_choose(self) -> None:
        if self.focused:
            self.dismiss(self.focused.id)

    def on_button_pressed(self, event: Button.Pressed) -> None:
        self.dismiss(event.button.id)


def buttons(labels: Mapping[str, str]) -> list[Button]:
    return [Button(styled(label), id=id, compact=True) for id, label in labels.items()]


class Choose(Dialog[str]):
    """One of some names, each with a title and a line about it."""

    BINDINGS: ClassVar[list[BindingType]] = [bind("go", "choose"), ("tab", "dismiss")]

    def __init__(self, heading: str, options: Mapping[str, tuple[str, str]], now: str = "") -> None:
        super().__init__(heading, msg("enter chooses"))
        self._options, self._now = options, now

    def compose(self) -> ComposeResult:
        prompts = [
            lines(styled(title, rest="b"), about) if about else styled(title)
            for title, about in self._options.values()
        ]
        options = Choices(*prompts)
        if self._now in self._options:
            options.highlighted = list(self._options).index(self._now)
        yield self.frame(options)

    def action_choose(self) -> None:
        self.query_one(Choices).action_select()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.dismiss(list(self._options)[event.option_index])


def pick(
    app: App[Any],
    heading: str,
    options: Sequence[tuple[str, str]],
    then: Callable[[int], object],
    now: int = 0,
) -> None:
    """Have the player `Choose`, and afterwards give `then` the place of their choice."""

    def picked(place: str | None) -> None:
        if place is not None:
            app.call_later(then, int(place))

    named = {str(place): option for place, option in enumerate(options)}
    app.push_screen(Choose(heading, named, str(now)), picked)


class _OneLine(Input):
    def _on_paste(self, event: events.Paste) -> None:
        """Textual's would keep only the first line."""
        event.text = " ".join(event.text.split())


class TypedAnswer(Dialog[T]):
    """It stays open while `read` raises an error for what was typed."""

    def __init__(self, heading: str, question: str, read: Callable[[str], T]) -> None:
        super().__init__(heading, msg("enter accepts · esc cancels"))
        self._question, self._read = question, read

    def compose(self) -> ComposeResult:
        with self.frame(Vertical()):
            yield Static(styled(self._question))
            yield from (_OneLine(compact=True, max_length=1000), Static(id="objection"))

    def on_input_submitted(self, event: Input.Submitted) -> None:
        try:
            self.dismiss(self._read(event.value))
        except JackhighError as error:
            self.query_one("#objection", Static).update(styled(sentence(error.message)))


class Busy(Dialog[tuple[T] | JackhighError]):
    """Dismissed with what its job gives, or raises. Backing out cancels the job."""

    DEFAULT_CSS = "Busy Static { text-align: center; }"

    def __init__(self, words: str, job: Callable[[], Awaitable[T]]) -> None:
        super().__init__("", msg("esc cancels"))
        self._words, self._job = words, job

    def compose(self) -> ComposeResult:
        yield self.frame(Static(styled(self._words)))

    @work
    async def on_mount(self) -> None:
        try:
            self.dismiss((await self._job(),))
        except JackhighError as error:
            self.dismiss(error)


class Ask(Dialog[None]):
    """Typed values for some settings. It stays open while they, or `accept`, raise an error."""

    BINDINGS: ClassVar[list[BindingType]] = [
        ("up", "app.focus_previous"),
        ("down", "app.focus_next"),
    ]

    def __init__(
        self,
        heading: str,
        settings: Sequence[Setting],
        values: Values,
        accept: Callable[[dict[str, Value]], object],
    ) -> None:
        super().__init__(heading, msg("enter accepts · esc cancels"))
        self._settings, self._accept = settings, accept
        self._values = [values.get(s.name, s.default) for s in settings]

    def compose(self) -> ComposeResult:
        with self.frame(Vertical()):
            for setting, value in zip(self._settings, self._values, strict=True):
                with Horizontal(classes="field"):
                    yield Static(styled(in_words(setting.name)), classes="label")
                    yield Input(_as_typed(setting, value), compact=True, max_length=1000)
                    unit = setting.unit and pmsg("unit", setting.unit)
                    choices = joined(" / ", map(in_words, setting.choices))
                    yield Static(styled(unit or choices), classes="unit")
            yield Static(id="about")
            yield Static(id="objection")

    def on_descendant_focus(self) -> None:
        for setting, field in zip(self._settings, self.query(Input), strict=True):
            if field.has_focus:
                self.query_one("#about", Static).update(styled(setting.help, rest=MUTED))

    def on_input_submitted(self) -> None:
        fields = zip(self._settings, self._values, self.query(Input), strict=True)
        try:
            self._accept({s.name: _field_value(s, value, field) for s, value, field in fields})
        except JackhighError as error:
            self.query_one("#objection", Static).update(styled(error.message))
        else:
            self.dismiss()


def _as_typed(setting: Setting, value: Value) -> str:
    if isinstance(value, str) and not setting.choices:
        return said(shown_names({"a": stock_name(value)})["a"])
    return said(figure(value))


def _field_value(setting: Setting, value: Value, field: Input) -> Value:
    """What a field holds. Left untouched, it keeps the digits that were not shown."""
    if field.value == _as_typed(setting, value):
        return value
    try:
        return setting.parse(_in_english(setting, field.value))
    except JackhighError:
        field.focus()
        raise


def _in_english(setting: Setting, typed: str) -> Value:
    """As `Setting.parse` reads it. A box holds one number, so a comma in it is a decimal one."""
    if type(setting.default) in (int, float) and re.fullmatch(r"\s*[-+]?\d*,\d+\s*", typed):
        return typed.replace(",", ".")
    choices = (True, False) if isinstance(setting.default, bool) else setting.choices
    return next((each for each in choices if fold(said(figure(each))) == fold(typed)), typed)
