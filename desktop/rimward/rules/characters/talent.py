"""Talents, abilities and Force powers."""

from dataclasses import dataclass, field
from enum import StrEnum

from rimward.rules.characters.grants import Grants
from rimward.rules.definitions.keys import Defined, give_key, key_of, own_key, points_to
from rimward.rules.limits import identity, number

DEDICATION = "DEDI"


class Uses(StrEnum):
    ANY = "any"
    ONCE_AN_ENCOUNTER = "encounter"
    ONCE_A_SESSION = "session"


@dataclass(frozen=True)
class Talent:
    """A talent or ability: a definition in the library, or a character's copy of one with the same `key`.

    Its `grants` count once for each rank. `source_key` is set if it came from another program's file.
    """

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
    key: str = ""
    # What its owner chose with it, such as the characteristic that Dedication raises.
    choice: str = ""

    def __post_init__(self) -> None:
        give_key(self, self.key or key_of(Defined.TALENTS, self.name))

    def is_rank_of(self, other: "Talent") -> bool:
        """Whether gaining `other` adds a rank to this one."""
        return points_to(self, other) and self.choice == other.choice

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
    """A Force power with its upgrades.

    `committed` Force dice keep it running, and cannot be rolled meanwhile.
    """

    name: str
    id: str = identity()
    text: str = ""
    upgrades: tuple[Upgrade, ...] = ()
    committed: int = number(0, 0, 20)
    source_key: str = ""
    key: str = ""

    def __post_init__(self) -> None:
        give_key(self, self.key or own_key(self.name))
