"""The player's own settings, which apply at once and are kept in `config.toml`."""

from dataclasses import replace

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content
from textual.widgets import Static

from jackhigh import Setting
from jackhigh.errors import within
from jackhigh.languages import LANGUAGES
from jackhigh.messages import YOU, msg, pmsg, use_language, use_units
from jackhigh.values import Value
from jackhigh_play.config import (
    ANIMATIONS,
    SYSTEM,
    config_path,
    language_meant,
    player_name,
    write_setting,
)
from jackhigh_tui.app.page import Page
from jackhigh_tui.app.services import PACES
from jackhigh_tui.app.theme import THEMES, use_theme
from jackhigh_tui.app.widgets.key_bar import KeyBar
from jackhigh_tui.app.widgets.settings_list import SettingRow, SettingsList
from jackhigh_tui.app.wording import styled

HELP = {
    "release": msg("Where your errors come from, in each game that you start or continue."),
    "units": msg("For lengths and speeds. A figure from the laws stays as they give it."),
    "animation": msg("How quickly a delivery is shown."),
    "theme": msg("The colours. Each is adjusted until all of it is easy to read."),
    "language": msg("Of all that you read. Others in your game each have their own."),
}
SPEEDS = {
    "real": msg("As long as it really takes."),
    "instant": msg("Only where it stops."),
}
CHOICES: dict[str, dict[str, tuple[str, str]]] = {
    "release": {
        "timed": (pmsg("a release", "timed"), msg("From the timing of your own swing.")),
        "auto": (pmsg("a release", "automatic"), msg("From chance. One press plays the ball.")),
        "exact": (pmsg("a release", "exact"), msg("No errors at all, so a game is only practice.")),
    },
    "units": {
        "metric": (msg("metric"), msg("Metres and centimetres.")),
        "imperial": (msg("imperial"), msg("Feet and inches.")),
    },
    "animation": {
        name: (
            pmsg("setting", name),
            SPEEDS.get(name) or msg("At most {n:g} seconds.", n=PACES[name].longest),
        )
        for name in ANIMATIONS
    },
    "theme": {name: (name, "") for name in THEMES},
    "language": {
        SYSTEM: (pmsg("a language", "system"), msg("The one that your computer asks for.")),
        **{code: (language.name, "") for code, language in LANGUAGES.items()},
    },
}


class NameSetting(Setting):
    def parse(self, given: object) -> str:
        with within(self.name):
            return player_name(given)


class SettingsScreen(Page):
    def __init__(self) -> None:
        super().__init__()
        self.form = SettingsList(self._change)

    def compose(self) -> ComposeResult:
        yield Static(classes="heading")
        yield Horizontal(self.form, Static(id="about"), id="sheet")
        yield Static(id="where")
        yield KeyBar()

    def on_mount(self) -> None:
        self._show()

    def _show(self) -> None:
        self.query_one(".heading", Static).update(styled(msg("Settings")))
        where = msg("Kept in {file}", file=str(config_path()))
        self.query_one("#where", Static).update(styled(where))
        self.refresh_bindings()
        name = NameSetting("name", YOU, msg("Shown on the scoreboard of each new game."))
        values = vars(self.app.config) | {"theme": self.app.theme}
        rows: list[SettingRow | Content] = [SettingRow(name, values["name"])]
        for key, choices in CHOICES.items():
            setting = Setting(key, "", HELP[key], choices=tuple(choices))
            label = "speed" if key == "animation" else ""
            rows += Content(), SettingRow(setting, values[key], label, choices)
        self.form.show(rows)

    def on_option_list_option_highlighted(self) -> None:
        self.query_one("#about", Static).update(self.form.about)

    def _change(self, name: str, value: Value) -> None:
        app = self.app
        app.config = replace(app.config, **{name: value})  # type: ignore[arg-type]
        use_units(app.config.units)
        use_language(language_meant(app.config.language))
        if name == "theme":
            use_theme(app, app.config.theme)
        self._show()
        with app.showing_errors():
            write_setting(name, str(value))
