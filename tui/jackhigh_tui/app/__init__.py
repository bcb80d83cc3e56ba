"""The Textual app."""

from jackhigh_tui.app.launch import Launch, run

__all__ = ["Launch", "run"]
