"""The state of the table as players see it."""

from dataclasses import dataclass

from rimward.rules.checks.destiny import Destiny
from rimward.rules.rolling.pool import Pool


@dataclass(frozen=True)
class PublicSlot:
    is_pc: bool
    is_current: bool
    name: str


@dataclass(frozen=True)
class TurnOrder:
    round: int
    slots: tuple[PublicSlot, ...]


@dataclass(frozen=True)
class PublicToken:
    name: str
    with_pcs: bool
    is_up: bool
    is_in_cover: bool


@dataclass(frozen=True)
class PublicSpot:
    """One spot of the ground. Each of its `groups` is one who stands alone, or several who are engaged."""

    name: str
    groups: tuple[tuple[PublicToken, ...], ...]


@dataclass(frozen=True)
class PickUp:
    """The dice that a player is to pick up for the check on offer."""

    name: str
    skill: str
    pool: Pool


@dataclass(frozen=True)
class PublicCampaign:
    """What players see of the campaign. `session` names the one that is running, if any is."""

    name: str
    session: str
    destiny: Destiny
