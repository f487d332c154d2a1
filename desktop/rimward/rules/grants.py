"""What a talent, an item or an effect does to its owner."""

from dataclasses import dataclass, field
from enum import StrEnum

from rimward.rules.modifier import Change, Modifier


class Stat(StrEnum):
    """A total on the sheet. In the d20 game the wound threshold is a character's health."""

    WOUND_THRESHOLD = "wound_threshold"
    STRAIN_THRESHOLD = "strain_threshold"
    SOAK = "soak"
    MELEE_DEFENCE = "melee_defence"
    RANGED_DEFENCE = "ranged_defence"
    FORCE_RATING = "force_rating"
    ENCUMBRANCE_THRESHOLD = "encumbrance_threshold"
    # Ranks in the talents that combat asks about, so that no rule has to find a talent by its name.
    ADVERSARY = "adversary"
    PARRY = "parry"
    REFLECT = "reflect"

    @property
    def label(self) -> str:
        return self.value.replace("_", " ").capitalize()


@dataclass(frozen=True)
class CheckGrant:
    """Applies to checks of any of the `skills` or `characteristics`; with neither, to all checks."""

    change: Change
    amount: int = 1
    skills: tuple[str, ...] = ()
    characteristics: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        Modifier(self.change, self.amount)

    def applies(self, skill: str | None, characteristic: str) -> bool:
        everything = not self.skills and not self.characteristics
        return everything or skill in self.skills or characteristic in self.characteristics


@dataclass(frozen=True)
class Grants:
    """`links` gives a skill another characteristic. Skills and characteristics go by their keys."""

    checks: tuple[CheckGrant, ...] = ()
    stats: dict[Stat, int] = field(default_factory=dict)
    characteristics: dict[str, int] = field(default_factory=dict)
    links: dict[str, str] = field(default_factory=dict)

    def __bool__(self) -> bool:
        return bool(self.checks or self.stats or self.characteristics or self.links)
