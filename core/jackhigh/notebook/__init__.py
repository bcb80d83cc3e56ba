"""For Jupyter. Scenes, states and matches draw themselves, and `table` gives the rest as data."""

from jackhigh.notebook.tables import table

__all__ = ["table"]
