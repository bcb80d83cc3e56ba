"""The head in docs/research.md."""

from pathlib import Path

from jackhigh import Registry, read_position

DOCS = Path(__file__).parents[2] / "docs"

if __name__ == "__main__":
    game, state = read_position(DOCS / "examples/last_bowl.toml", Registry())
    picture = game.scene(state)._repr_svg_()
    (DOCS / "images/notebook-head.svg").write_text(picture + "\n", encoding="utf-8")
