"""Talents, abilities and Force powers."""

from dataclasses import dataclass, field
from enum import StrEnum

from rimward.rules.characters.grants import Grants
from rimward.rules.limits import identity, number


class Uses(StrEnum):
    ANY = "any"
    ONCE_AN_ENCOUNTER = "encounter"
    ONCE_A_SESSION = "session"


@dataclass(frozen=True)
class Talent:
    """Its `grants` count once for each rank. `source_key` is set if it came from another program's file."""

    name: str
    id: str = identity()
    ranks: int = number(1, 1, 20)
    text: str = ""
    is_ability: bool = False
    strain_cost: int = number(0, 0, 99)
    uses: Uses = Uses.ANY
    used: bool = False
    grants: Grants = field(default_factory=Grants)
    source_key: str = ""

    @property
    def is_spent(self) -> bool:
        return self.used and self.uses is not Uses.ANY


@dataclass(frozen=True)
class Upgrade:
    name: str
    id: str = identity()
    ranks: int = number(1, 1, 20)
    text: str = ""


@dataclass(frozen=True)
class ForcePower:
    """`committed` Force dice keep the power running, and cannot be rolled meanwhile."""

    name: str
    id: str = identity()
    text: str = ""
    upgrades: tuple[Upgrade, ...] = ()
    committed: int = number(0, 0, 20)
    source_key: str = ""
