"""A blank sheet, and a new character of the d20 game."""

from dataclasses import replace
from datetime import date

from rimward.errors import Refusal
from rimward.rules.characters.character import Character, Kind, valid_character
from rimward.rules.characters.item import Item, ItemKind
from rimward.rules.characters.ledger import LedgerEntry
from rimward.rules.characters.levels import picks_left
from rimward.rules.characters.stats import Stat
from rimward.rules.characters.weapon import FISTS, UNARMED
from rimward.rules.rulebook import Rulebook
from rimward.rules.text import counted

USUAL_HEALTH = 10
_USUAL_STRAIN = 10


def blank(who: Character, book: Rulebook) -> Character:
    """Starts a sheet for free entry.

    It has the thresholds of an average person, so that the first wound does not fell them.
    """
    who = replace(who, edits_freely=who.is_pc)
    if not book.game.has_combat_rules:
        return replace(who, bases={Stat.WOUND_THRESHOLD: USUAL_HEALTH})
    wounds = 5 if who.kind is Kind.MINION else 12
    return as_kind(replace(who, bases={Stat.WOUND_THRESHOLD: wounds}), who.kind, book)


def as_kind(who: Character, kind: Kind, book: Rulebook) -> Character:
    """Makes the character another kind. Whoever starts to track strain gets a threshold for it."""
    who = replace(who, kind=kind)
    if who.has_strain and book.game.has_strain:
        usual = _USUAL_STRAIN + who.characteristics.get("WIL", book.game.usual_characteristic)
        return replace(who, bases={Stat.STRAIN_THRESHOLD: usual} | who.bases)
    return who


def d20_character(who: Character, book: Rulebook, on: date) -> Character:
    """Makes a d20 character, with the XP of its level so that awards count on from there."""
    who = valid_character(who, book)
    if (left := picks_left(who, book)) < 0:
        raise Refusal(f"That is {counted(-left, 'expertise pick')} more than level {who.level} gives.")
    xp = book.level_xp[who.level - 1]
    return replace(who, ledger=(LedgerEntry(on, xp, f"Started at level {who.level}"),) if xp else ())


def unarmed(damage: int = 0, critical: int = 0) -> Item:
    """The item that stands for bare fists, or for the claws that take their place."""
    weapon = replace(FISTS, damage=damage, critical=critical or FISTS.critical)
    return Item("Unarmed", ItemKind.WEAPON, weapon=weapon, key=UNARMED)
