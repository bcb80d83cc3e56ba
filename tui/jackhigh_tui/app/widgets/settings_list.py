"""A list of settings, changed with the arrows or by typing."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import ClassVar, NamedTuple

from textual.binding import Binding, BindingType
from textual.content import Content
from textual.message import Message
from textual.widgets.option_list import Option

from jackhigh import Setting
from jackhigh.messages import joined, laid_out, msg, rule_name
from jackhigh.values import Frozen, Value
from jackhigh_play.setup.specification import source_of
from jackhigh_play.showing.narration import figure, in_words, shown_names, stock_name
from jackhigh_play.steps import is_layout, stepped
from jackhigh_tui.app.widgets.choices import Choices
from jackhigh_tui.app.widgets.dialogs import Ask, Choose
from jackhigh_tui.app.wording import MUTED, lines, said, sentence, styled

CHANGE = Binding.Group(msg("change"), compact=True)
LABEL_WIDTH = 20
VALUE_WIDTH = 18


@dataclass(frozen=True)
class SettingRow:
    """A setting and its value. `label` is an id, which stands in for the setting's name."""

    setting: Setting
    value: Value
    label: str = ""
    choices: Mapping[str, tuple[str, str]] = field(default_factory=Frozen)
    """The title of each choice, and a line about it, where those are known."""

    @property
    def name(self) -> str:
        return self.setting.name

    @property
    def title(self) -> str:
        return sentence(in_words(self.label or self.setting.name))

    def about(self, choice: str) -> tuple[str, str]:
        return self.choices.get(choice, (in_words(choice), ""))


class LinkRow(NamedTuple):
    """A row that leads somewhere, or does something."""

    name: str
    title: str
    help: str
    remark: str = ""


class SettingsList(Choices):
    """Its rows are settings, links, and headings that cannot be chosen."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "step(-1)", CHANGE.description, group=CHANGE),
        Binding("right", "step(1)", CHANGE.description, group=CHANGE),
        Binding("enter", "select", msg("open")),
    ]

    @dataclass
    class Followed(Message):
        name: str

    def __init__(self, changed: Callable[[str, Value], None]) -> None:
        """`changed` is called at once. After a message, the next key could meet the old rows."""
        super().__init__()
        self._changed = changed
        self._rows: list[SettingRow | LinkRow | Content] = []

    @property
    def row(self) -> SettingRow | LinkRow | None:
        row = None if self.highlighted is None else self._rows[self.highlighted]
        return None if isinstance(row, Content) else row

    @property
    def about(self) -> Content:
        """What there is to say of the marked row."""
        if isinstance(row := self.row, SettingRow):
            return _about(row)
        return lines(styled(row.title, rest="b"), row.help) if row else Content()

    def show(self, rows: Sequence[SettingRow | LinkRow | Content], marked: str = "") -> None:
        """The mark goes to the row of that name, or else keeps to its own if it can."""
        marked = marked or (self.row.name if self.row else "")
        self._rows = list(rows)
        self.set_options(
            Option(row, disabled=True) if isinstance(row, Content) else Option(_prompt(row))
            for row in rows
        )
        places = {row.name: n for n, row in enumerate(rows) if not isinstance(row, Content)}
        self.highlighted = places.get(marked, min(places.values(), default=None))

    def action_step(self, presses: int) -> None:
        if isinstance(row := self.row, SettingRow):
            self._change(row, stepped(row.setting, row.value, presses))

    def on_option_list_option_selected(self) -> None:
        if (row := self.row) is None or not self.screen.is_active:
            return
        if isinstance(row, LinkRow):
            self.post_message(self.Followed(row.name))
            return
        setting = row.setting
        if isinstance(row.value, bool):
            self._change(row, not row.value)
        elif setting.choices:
            choose = Choose(row.title, {c: row.about(c) for c in setting.choices}, str(row.value))
            self.app.push_screen(choose, lambda choice: self._change(row, choice or row.value))
        else:
            values = {setting.name: row.value}
            self.app.push_screen(
                Ask(row.title, [setting], values, lambda new: self._change(row, new[setting.name]))
            )

    def _change(self, row: SettingRow, value: Value) -> None:
        if value != row.value:
            self._changed(row.setting.name, value)


def _about(row: SettingRow) -> Content:
    setting, unit = row.setting, row.setting.unit
    parts = [lines(styled(row.title, rest="b"), setting.help)]
    title, summary = row.about(str(row.value))
    if summary:
        parts.append(lines(styled(title, rest="b $text-primary"), summary))
    facts = []
    if math.isfinite(setting.high - setting.low):
        span = msg("From {low} to {high}", low=figure(setting.low), high=figure(setting.high, unit))
        if setting.official:
            low, high = figure(setting.official[0]), figure(setting.official[1], unit)
            span = msg("{span}, and usually {low} to {high}", span=span, low=low, high=high)
        layout = "{span} ({rule})." if setting.rule else "{span}."
        facts.append(laid_out(layout, span=span, rule=rule_name(setting.rule)))
    if setting.basis:
        basis = joined(": ", (in_words(setting.basis), source_of(setting)))
        value = figure(setting.default, unit)
        facts.append(msg("Default {value} ({basis}).", value=value, basis=basis))
    return Content("\n\n").join([*parts, lines(*facts).stylize(MUTED)])


def _prompt(row: SettingRow | LinkRow) -> Content:
    if isinstance(row, LinkRow):
        remark = said(row.remark).center(VALUE_WIDTH)
        return Content.assemble(
            (f"{said(row.title):<{LABEL_WIDTH + 2}}", "b"), remark, (" »", "dim")
        )
    unit = "" if row.setting.unit in row.setting.name.split("_") else row.setting.unit
    free = isinstance(row.value, str) and not row.setting.choices and not is_layout(row.setting)
    if free:
        text = shown_names({"a": stock_name(str(row.value))})["a"]
    else:
        text = row.about(str(row.value))[0] if row.setting.choices else figure(row.value, unit)
    return Content.assemble(
        f"{said(row.title):<{LABEL_WIDTH}}",
        ("  " if free else "◂ ", "dim"),
        (said(text).center(VALUE_WIDTH), "b"),
        ("" if free else " ▸", "dim"),
    )
