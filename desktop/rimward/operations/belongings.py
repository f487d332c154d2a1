"""The lists on a sheet: talents, Force powers, items, effects, Obligation and Duty."""

from dataclasses import fields, replace
from enum import StrEnum
from functools import partial
from typing import Any, TypeAlias, cast

from rimward.errors import Refusal
from rimward.operations.characters import edit_character
from rimward.operations.log import write_entry
from rimward.queries.campaigns import rulebook
from rimward.queries.characters import character
from rimward.queries.library import catalogue, user_library
from rimward.rules.characters import totals
from rimward.rules.characters.character import Character, ObligationOrDuty, with_item, with_learned
from rimward.rules.characters.effect import Effect
from rimward.rules.characters.item import Item
from rimward.rules.characters.learned import with_choice
from rimward.rules.characters.stats import Stat
from rimward.rules.characters.talent import ForcePower, Learned, Talent
from rimward.rules.checks.record import Attempt, RollKind, RollRecord
from rimward.rules.combat.wear import reloaded
from rimward.rules.definitions.renaming import renamed, with_renamed_upgrades
from rimward.rules.limits import new_id
from rimward.rules.log import Entry, EntryKind
from rimward.rules.mechanisms.occasion import Occasion
from rimward.rules.mechanisms.when import Fact
from rimward.rules.rolling.dice import Die
from rimward.rules.rolling.pool import Pool
from rimward.rules.rolling.roll import throw_or_enter
from rimward.rules.trade.market import own_copy
from rimward.rules.trees.placing import after_an_edit
from rimward.rules.trees.tree import COPIED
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
        entry = renamed(old, cast(Any, entry), user_library(campaign))
    if old and isinstance(entry, ForcePower):
        entry = with_renamed_upgrades(old, entry)
    if old and isinstance(entry, Talent) and entry.key != old.key:
        entry = _as_in_the_library(campaign, entry)
    entries = tuple(entry if each is old else each for each in entries) if old else (*entries, entry)
    _check_commitment(owner, _committed(entry) - _committed(old))
    if isinstance(entry, Item) and entry.is_worn and not (old and old.is_worn):
        entries = tuple(
            replace(each, equipped=False) if each.is_worn and each is not entry else each for each in entries
        )
    if not old:
        _store(campaign, owner, sheet_list, entries, f"Give {owner.name} {entry.name.strip()}")
        return
    changed = [each.name for each in fields(entry) if getattr(entry, each.name) != getattr(old, each.name)]
    _store(campaign, owner, sheet_list, entries, f"Change {owner.name}'s {old.name}", f"{entry.id} {changed}")


def choose(
    campaign: Campaign, character_id: str, talent: Talent, key: str, *, is_counted: bool = False
) -> None:
    """Sets a talent's choice. If that `is_counted` in a characteristic already, the score stays as it is."""
    owner, book = character(campaign, character_id), rulebook(campaign)
    with campaign.step(f"Change {owner.name}'s {talent.name}"):
        save_belonging(campaign, character_id, SheetList.TALENTS, with_choice(talent, key, book))
        if is_counted:
            scores = {key: totals.characteristic(owner, key).value}
            keep = partial(totals.with_scores, scores=scores, lowest=book.game.lowest_characteristic)
            edit_character(campaign, character_id, "characteristics", keep)


def _as_in_the_library(campaign: Campaign, talent: Talent) -> Talent:
    """A talent that has been given the name of a library entry takes its rules and text, if it has none."""
    kept = catalogue(campaign).find("talents", talent.key) or talent
    rules = kept.own_rules if talent.own_rules is None else talent.own_rules
    return replace(talent, own_rules=rules, text=talent.text or kept.text)


def _committed(entry: object) -> int:
    upgrades = entry.upgrades if isinstance(entry, ForcePower) else ()
    return sum(each.committed for each in (entry, *upgrades) if isinstance(each, Learned))


def _check_commitment(owner: Character, more: int) -> None:
    if more > 0 and more > totals.free_force_dice(owner):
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
            campaign,
            owner.id,
            sheet_list,
            lambda old: after_an_edit(old, replace(old, **{sheet_list.value: entries})),
        )


def give_from_library(campaign: Campaign, character_id: str, entry: Talent | Item) -> None:
    """Gives a character a copy of a library entry.

    A talent that is owned already gains a rank; spare armour is not put on.
    """
    owner = character(campaign, character_id)
    with campaign.step(f"Give {owner.name} {entry.name}"):
        if isinstance(entry, Item):
            save_belonging(campaign, owner.id, SheetList.ITEMS, own_copy(owner, entry))
        elif owned := next((each for each in owner.talents if each.is_rank_of(entry)), None):
            save_belonging(campaign, owner.id, SheetList.TALENTS, replace(owned, ranks=owned.ranks + 1))
        else:
            save_belonging(
                campaign,
                owner.id,
                SheetList.TALENTS,
                replace(entry, id=new_id(), ranks=1, source_key=COPIED + entry.key),
            )


def commit_dice(campaign: Campaign, character_id: str, entry_id: str, more: int) -> None:
    """Commits Force dice to a power, an upgrade or a talent, or with a negative number releases them."""
    owner = character(campaign, character_id)
    _check_commitment(owner, more)

    def change(entry: Learned) -> Learned:
        return replace(entry, committed=max(entry.committed + more, 0)) if entry.id == entry_id else entry

    edit_character(campaign, owner.id, "Force dice", lambda old: with_learned(old, change))


def renew(campaign: Campaign, character_id: str, entry_id: str) -> None:
    """Makes a talent or an upgrade that has been used ready again."""

    def change(entry: Learned) -> Learned:
        return replace(entry, used=0) if entry.id == entry_id else entry

    edit_character(campaign, character_id, "talents", lambda old: with_learned(old, change))


def reload(campaign: Campaign, character_id: str, item_id: str) -> None:
    owner = character(campaign, character_id)
    if not (item := SheetList.ITEMS.entry(owner, item_id)):
        raise Refusal(f"{owner.name} no longer has that weapon.")
    with campaign.step(f"Reload {item.name}"):
        edit_character(campaign, owner.id, "gear", lambda old: with_item(old, reloaded(item)))


def roll_force(
    campaign: Campaign, character_id: str, power_id: str | None = None, real: str | None = None
) -> Entry:
    """Throws the Force dice that are not committed, for a power or by themselves.

    `real` is what real dice show.
    """
    owner = character(campaign, character_id)
    if not (free := totals.free_force_dice(owner)):
        raise Refusal(f"{owner.name} has no free Force dice.")
    power: ForcePower | None = SheetList.POWERS.entry(owner, power_id)
    roll = throw_or_enter(Pool((Die.FORCE,) * free), campaign.random, real)
    occasion = Occasion(facts=(Fact.POWER,), joined=(power.id,)) if power else None
    record = RollRecord(RollKind.FREE, (Attempt(owner.name, roll, owner.id, occasion=occasion),))
    title = f"{owner.name} · {power.name if power else 'The Force'}"
    with campaign.step(f"Roll {title}"):
        return write_entry(
            campaign, Entry(EntryKind.ROLL, campaign.clock(), title, record=record, about=(owner.id,))
        )
