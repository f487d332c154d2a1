"""Putting the ledger right, one entry at a time."""

from dataclasses import replace

from rimward.errors import Refusal
from rimward.rules.characters.advancement import (
    STEP_PRICE,
    bought_career_skills,
    with_starting_characteristic,
)
from rimward.rules.characters.character import Character
from rimward.rules.characters.ledger import Bought, LedgerEntry, Purchase


def _stored(character: Character, entry_id: str) -> LedgerEntry:
    entry = next((each for each in character.ledger if each.id == entry_id), None)
    if entry is None:
        raise Refusal("That entry is no longer in the ledger.")
    return entry


def corrected(character: Character, entry: LedgerEntry) -> Character:
    """Changes the entry with that id, and nothing that it bought."""
    old = _stored(character, entry.id)
    if old.purchase and entry.xp > 0:
        raise Refusal("A purchase cannot earn XP.")
    return replace(character, ledger=tuple(entry if each is old else each for each in character.ledger))


def refunded(character: Character, entry_id: str) -> Character:
    """Removes the entry and takes back what it bought, unless that has been taken off by hand since.

    Later steps of the same thing move down and are priced anew: without rank 2, rank 3 becomes rank 2.
    """
    entry = _stored(character, entry_id)
    without = replace(character, ledger=tuple(each for each in character.ledger if each is not entry))
    if not (purchase := entry.purchase):
        return without
    taken = _taken_back(without, purchase)
    if taken == without:
        return without
    return replace(taken, ledger=tuple(_moved_down(each, purchase) for each in taken.ledger))


def _taken_back(character: Character, purchase: Purchase) -> Character:
    key = purchase.key
    if purchase.what is Bought.TALENT:
        talents = (replace(each, ranks=each.ranks - (each.id == key)) for each in character.talents)
        return replace(character, talents=tuple(each for each in talents if each.ranks))
    if purchase.what is Bought.SPECIALIZATION:
        if all(each.key != key for each in character.specializations):
            return character
        lost = set(purchase.skills) - bought_career_skills(character)
        return replace(
            character,
            specializations=tuple(each for each in character.specializations if each.key != key),
            career_skills=tuple(each for each in character.career_skills if each not in lost),
        )
    values = character.ranks if purchase.what is Bought.RANK else character.characteristics
    others = [each.purchase for each in character.ledger if each.purchase and _alike(each.purchase, purchase)]
    # A step that was emptied by hand and bought again is paid for by the other entry.
    if values.get(key, 0) < max(purchase.step, 1) or purchase in others:
        return character
    if purchase.what is Bought.CHARACTERISTIC:
        return with_starting_characteristic(character, key, -1)
    return replace(character, ranks=values | {key: values[key] - 1})


def _alike(one: Purchase, other: Purchase) -> bool:
    return one.what is other.what and (one.key == other.key or one.what is Bought.SPECIALIZATION)


def _moved_down(entry: LedgerEntry, gone: Purchase) -> LedgerEntry:
    later = entry.purchase
    if not later or later.what is Bought.TALENT or not _alike(later, gone) or later.step <= gone.step:
        return entry
    stem, _, last = entry.reason.rpartition(" ")
    numbered = later.what is not Bought.SPECIALIZATION and last == str(later.step)
    return replace(
        entry,
        xp=min(entry.xp + STEP_PRICE[later.what], 0),
        reason=f"{stem} {later.step - 1}" if numbered else entry.reason,
        purchase=replace(later, step=later.step - 1),
    )
