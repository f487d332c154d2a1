"""The state of the table as players see it."""

from rimward.frozen import frozen
from rimward.rules.checks.destiny import Destiny
from rimward.rules.rolling.pool import Pool


@frozen
class PublicSlot:
    is_pc: bool
    is_current: bool
    name: str


@frozen
class TurnOrder:
    round: int
    slots: tuple[PublicSlot, ...]


@frozen
class PublicToken:
    name: str
    with_pcs: bool
    is_up: bool
    is_in_cover: bool


@frozen
class PublicSpot:
    """One spot of the ground. Each of its `groups` is one who stands alone, or several who are engaged."""

    name: str
    groups: tuple[tuple[PublicToken, ...], ...]


@frozen
class PickUp:
    """The dice that a player is to pick up for the check on offer."""

    name: str
    skill: str
    pool: Pool


@frozen
class PublicCampaign:
    """What players see of the campaign. `session` names the one that is running, if any is."""

    name: str
    session: str
    destiny: Destiny
