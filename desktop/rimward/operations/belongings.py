"""The lists on a sheet: talents, Force powers, items, effects, Obligation and Duty."""

from dataclasses import fields, replace
from enum import StrEnum
from typing import Any, TypeAlias, cast

from rimward.errors import Refusal
from rimward.operations.characters import edit_character
from rimward.operations.injuries import injure_if_felled
from rimward.operations.log import write_entry
from rimward.queries.characters import character
from rimward.queries.library import library_entries
from rimward.rules.characters import totals
from rimward.rules.characters.character import Character, ObligationOrDuty
from rimward.rules.characters.effect import Effect
from rimward.rules.characters.grants import Stat
from rimward.rules.characters.item import Item
from rimward.rules.characters.talent import ForcePower, Talent, Uses
from rimward.rules.checks.record import Attempt, RollKind, RollRecord
from rimward.rules.combat.injuries import with_strain
from rimward.rules.definitions.renaming import renamed
from rimward.rules.limits import new_id
from rimward.rules.log import Entry, EntryKind
from rimward.rules.rolling.dice import Die
from rimward.rules.rolling.pool import Pool
from rimward.rules.rolling.roll import throw_or_enter
from rimward.storage.campaign import Campaign

Belonging: TypeAlias = Talent | ForcePower | Item | Effect | ObligationOrDuty


class SheetList(StrEnum):
    """A list on the sheet, by its field's name."""

    TALENTS = "talents"
    POWERS = "powers"
    ITEMS = "items"
    EFFECTS = "effects"
    OBLIGATIONS = "obligations"
    DUTIES = "duties"

    def of(self, sheet: Character) -> tuple[Any, ...]:
        entries: tuple[Any, ...] = getattr(sheet, self.value)
        return entries

    def entry(self, sheet: Character, entry_id: str | None) -> Any:
        return next((each for each in self.of(sheet) if each.id == entry_id), None)


def save_belonging(campaign: Campaign, character_id: str, sheet_list: SheetList, entry: Belonging) -> None:
    """Adds an entry to a list on a sheet, or replaces the one with its id.

    Putting on armour takes off any other.
    """
    owner = character(campaign, character_id)
    old, entries = sheet_list.entry(owner, entry.id), sheet_list.of(owner)
    if old and not isinstance(entry, ObligationOrDuty):
        entry = renamed(old, cast(Any, entry), library_entries(campaign))
    entries = tuple(entry if each is old else each for each in entries) if old else (*entries, entry)
    if isinstance(entry, ForcePower):
        _check_commitment(owner, entry.committed - (old.committed if old else 0))
    if isinstance(entry, Item) and entry.is_worn and not (old and old.is_worn):
        entries = tuple(
            replace(each, equipped=False) if each.is_worn and each is not entry else each for each in entries
        )
    if not old:
        _store(campaign, owner, sheet_list, entries, f"Give {owner.name} {entry.name.strip()}")
        return
    changed = [each.name for each in fields(entry) if getattr(entry, each.name) != getattr(old, each.name)]
    _store(campaign, owner, sheet_list, entries, f"Change {owner.name}'s {old.name}", f"{entry.id} {changed}")


def _check_commitment(owner: Character, more: int) -> None:
    if more > totals.free_force_dice(owner):
        rating = totals.stat(owner, Stat.FORCE_RATING).value
        raise Refusal(f"{owner.name} has Force rating {rating}, and cannot commit more dice than that.")


def remove_belonging(campaign: Campaign, character_id: str, sheet_list: SheetList, entry: Belonging) -> None:
    owner = character(campaign, character_id)
    entries = tuple(each for each in sheet_list.of(owner) if each.id != entry.id)
    _store(campaign, owner, sheet_list, entries, f"Remove {owner.name}'s {entry.name}")


def _store(
    campaign: Campaign,
    owner: Character,
    sheet_list: SheetList,
    entries: Any,
    step: str,
    field: str | None = None,
) -> None:
    with campaign.step(step, field):
        edit_character(
            campaign, owner.id, sheet_list, lambda old: replace(old, **{sheet_list.value: entries})
        )


def give_from_library(campaign: Campaign, character_id: str, entry: Talent | Item) -> None:
    """Gives a character a copy of a library entry.

    A talent that is owned already gains a rank; spare armour is not put on.
    """
    owner = character(campaign, character_id)
    with campaign.step(f"Give {owner.name} {entry.name}"):
        if isinstance(entry, Item):
            spare = entry.is_worn and any(each.is_worn for each in owner.items)
            copy = replace(entry, id=new_id(), source_key="", equipped=entry.equipped and not spare)
            save_belonging(campaign, owner.id, SheetList.ITEMS, copy)
        elif owned := next((each for each in owner.talents if each.is_rank_of(entry)), None):
            save_belonging(campaign, owner.id, SheetList.TALENTS, replace(owned, ranks=owned.ranks + 1))
        else:
            save_belonging(
                campaign, owner.id, SheetList.TALENTS, replace(entry, id=new_id(), ranks=1, source_key="")
            )


def use_talent(campaign: Campaign, character_id: str, talent_id: str) -> None:
    """Pays a talent's strain, and marks it if it can be used only once."""
    owner = character(campaign, character_id)
    talent: Talent | None = SheetList.TALENTS.entry(owner, talent_id)
    if talent is None:
        raise Refusal(f"{owner.name} no longer has that talent.")
    if talent.is_spent:
        raise Refusal(f"{talent.name} has been used this {talent.uses}.")
    with campaign.step(f"Use {talent.name}"):
        save_belonging(
            campaign, owner.id, SheetList.TALENTS, replace(talent, used=talent.uses is not Uses.ANY)
        )
        edit_character(campaign, owner.id, "strain", lambda old: with_strain(old, talent.strain_cost))
        injure_if_felled(campaign, owner)


def roll_force(campaign: Campaign, character_id: str, power: str = "The Force") -> Entry:
    """Throws the Force dice that are not committed."""
    owner = character(campaign, character_id)
    if not (free := totals.free_force_dice(owner)):
        raise Refusal(f"{owner.name} has no free Force dice.")
    roll = throw_or_enter(Pool((Die.FORCE,) * free), campaign.random, None)
    record = RollRecord(RollKind.FREE, (Attempt(owner.name, roll, owner.id),))
    entry = Entry(
        EntryKind.ROLL, campaign.clock(), f"{owner.name} · {power}", record=record, about=(owner.id,)
    )
    with campaign.step(f"Roll {entry.title}"):
        return write_entry(campaign, entry)
