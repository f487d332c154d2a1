"""A sheet as it leaves the campaign: in a player's file, an export or a printed sheet."""

from dataclasses import field, fields, replace
from typing import Any

from rimward.frozen import frozen
from rimward.rules.characters.character import Character, Kind, ObligationOrDuty
from rimward.rules.characters.credits import CreditEntry
from rimward.rules.characters.effect import Effect
from rimward.rules.characters.item import Item
from rimward.rules.characters.ledger import LedgerEntry
from rimward.rules.characters.stats import Stat
from rimward.rules.characters.talent import ForcePower, Talent
from rimward.rules.definitions.origins import Specialization
from rimward.rules.limits import identity
from rimward.rules.trees.tree import Tree


@frozen
class PlayerSheet:
    """The fields of a `Character` that its player sees. Any that is not listed here stays with the GM."""

    name: str
    kind: Kind = Kind.PC
    id: str = identity()
    concept: str = ""
    level: int = 1
    characteristics: dict[str, int] = field(default_factory=dict)
    ranks: dict[str, int] = field(default_factory=dict)
    linked: dict[str, str] = field(default_factory=dict)
    species: str = ""
    species_key: str = ""
    is_droid: bool = False
    career: str = ""
    career_key: str = ""
    specializations: tuple[Specialization, ...] = ()
    trees: tuple[Tree, ...] = ()
    career_skills: tuple[str, ...] = ()
    ledger: tuple[LedgerEntry, ...] = ()
    extra_picks: int = 0
    bases: dict[Stat, int] = field(default_factory=dict)
    adjustments: dict[Stat, int] = field(default_factory=dict)
    kept_totals: dict[Stat, int] = field(default_factory=dict)
    wounds: int = 0
    strain: int = 0
    effects: tuple[Effect, ...] = ()
    stimpacks: int = 0
    treated: bool = False
    group_size: int = 1
    group_skills: tuple[str, ...] = ()
    talents: tuple[Talent, ...] = ()
    powers: tuple[ForcePower, ...] = ()
    items: tuple[Item, ...] = ()
    credits: int = 0
    credit_ledger: tuple[CreditEntry, ...] = ()
    obligations: tuple[ObligationOrDuty, ...] = ()
    duties: tuple[ObligationOrDuty, ...] = ()
    morality: int | None = None
    conflict: int = 0
    motivation: str = ""
    story: str = ""
    notes: str = ""
    source_key: str = ""

    def as_character(self, onto: Character | None = None) -> Character:
        """A character with these fields, and the private ones of `onto`."""
        return replace(onto or Character(self.name), **_listed(self))


def _listed(sheet: Character | PlayerSheet) -> dict[str, Any]:
    return {each.name: getattr(sheet, each.name) for each in fields(PlayerSheet)}


def player_sheet(character: Character) -> PlayerSheet:
    return PlayerSheet(**_listed(character))
