"""Who sits in a seat."""

from dataclasses import dataclass

from jackhigh.errors import pick
from jackhigh.levels import HIGHEST, LOWEST, level_of, named, nearest_skill, parse_ability
from jackhigh.registry import Registry
from jackhigh.values import PERSON, READINGS, SKILLS, Ability, Reading, Skill, Style


@dataclass(frozen=True, slots=True)
class Player:
    name: str
    brain: str
    """An opponent's name, or "person"."""
    skill: Skill
    reading: Reading = "learns"
    """What a computer makes of the ground. A person's hints read it in this way too."""
    level: float = 0.0
    """From 1 to 10, and then `skill` is the nearest of the four. Left out, it is that skill's."""
    style: Style = ""

    def __post_init__(self) -> None:
        # A 1.0 script may change the skill alone, with `dataclasses.replace`.
        if not LOWEST <= self.level <= HIGHEST or nearest_skill(self.level) != self.skill:
            object.__setattr__(self, "level", level_of(self.skill) if self.skill in SKILLS else 0.0)

    @property
    def ability(self) -> Ability:
        """The skill, or the level where that lies between two."""
        return named(self.level) if self.level else self.skill

    def __str__(self) -> str:
        """As `parse` reads it."""
        ability = self.ability if isinstance(self.ability, str) else f"{self.level:g}"
        return f"{self.brain}:{ability}" + f":{self.reading}" * (self.reading != "learns")

    @property
    def person(self) -> bool:
        return self.brain == PERSON

    @classmethod
    def parse(cls, text: str, registry: Registry) -> "Player":
        """Read `BRAIN:SKILL[:READING]`. A bare skill is `textbook`, and a bare brain is `club`."""
        brains = (*registry.opponents, PERSON)
        brain, colon, rest = text.partition(":")
        given, read, reading = rest.partition(":")
        if not colon:
            word = (
                text if text.strip()[:1].isdigit() else pick(text, (*SKILLS, *brains), "opponent")
            )
            brain, given = (word, "club") if word in brains else ("textbook", word)
        brain, ability = pick(brain, brains, "opponent"), parse_ability(given)
        title = ability.title() if isinstance(ability, str) else f"Level {ability:g}"
        return cls(
            "You" if brain == PERSON else title,
            brain,
            nearest_skill(ability),
            pick(reading, READINGS, "reading") if read else "learns",
            level_of(ability),
        )
