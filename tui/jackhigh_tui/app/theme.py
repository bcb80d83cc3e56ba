"""The app's own theme. Textual's are offered beside it."""

from textual.theme import BUILTIN_THEMES, Theme

THEME = Theme(
    name="jackhigh",
    primary="#5fb878",
    secondary="#7fe3e0",
    accent="#ffd45e",
    warning="#f2a63b",
    error="#f0705c",
    success="#7ed491",
    foreground="#e6ebe3",
    background="#0d1412",
    surface="#141e1a",
    panel="#1b2923",
    variables={"block-cursor-foreground": "#0d1412", "footer-background": "#1b2923"},
)
THEME_NAMES = (THEME.name, *BUILTIN_THEMES)
