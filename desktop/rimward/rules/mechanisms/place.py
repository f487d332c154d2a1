"""Where a rule is kept, which decides what it can do."""

from enum import StrEnum

from rimward.frozen import frozen
from rimward.rules.characters.item import ItemKind
from rimward.rules.mechanisms.rule import Rules
from rimward.rules.rulebook import Rulebook


class Bearer(StrEnum):
    """A kind of thing that has rules."""

    TALENT = "talent"
    POWER = "power"
    UPGRADE = "upgrade"
    ITEM = "item"
    ATTACHMENT = "attachment"
    MOD = "mod"
    EFFECT = "effect"


@frozen
class Place:
    """A thing with its `rules`. `kind` and `skill` are those of the item which it is, or is a part of."""

    book: Rulebook
    bearer: Bearer
    rules: Rules = ()
    kind: ItemKind | None = None
    skill: str = ""

    @property
    def is_learned(self) -> bool:
        """Whether it can keep count of its uses, and hold a committed die."""
        return self.bearer in (Bearer.TALENT, Bearer.POWER, Bearer.UPGRADE)

    @property
    def is_part(self) -> bool:
        return self.bearer in (Bearer.ATTACHMENT, Bearer.MOD)

    @property
    def is_weapon(self) -> bool:
        return self.kind is ItemKind.WEAPON

    @property
    def has_ranks(self) -> bool:
        """A mod's ranks are the times that it is installed."""
        return self.bearer in (Bearer.TALENT, Bearer.UPGRADE, Bearer.MOD)

    @property
    def can_extend(self) -> bool:
        return self.bearer in (Bearer.TALENT, Bearer.UPGRADE)
