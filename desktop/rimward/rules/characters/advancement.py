"""Spending XP. Each purchase changes the sheet and writes its own entry in the ledger."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date

from rimward.errors import Refusal
from rimward.rules.characters import gate
from rimward.rules.characters.character import Character
from rimward.rules.characters.ledger import Bought, LedgerEntry, Purchase, available
from rimward.rules.characters.stats import Stat
from rimward.rules.characters.talent import Talent
from rimward.rules.definitions.keys import points_to
from rimward.rules.definitions.origins import Specialization
from rimward.rules.limits import new_id
from rimward.rules.mechanisms.does import Does
from rimward.rules.rulebook import Rulebook
from rimward.rules.text import clean_name, within

TALENT_ROWS = 5
HIGHEST_RANK_AT_CREATION = 2
# What each further step adds to the price.
STEP_PRICE = {Bought.CHARACTERISTIC: 10, Bought.RANK: 5, Bought.TALENT: 5, Bought.SPECIALIZATION: 10}
THRESHOLD_OF = {"BR": Stat.WOUND_THRESHOLD, "WIL": Stat.STRAIN_THRESHOLD}


@dataclass(frozen=True)
class PricedPurchase:
    """Something that XP could buy. `obstacle` says why it cannot be bought at any price."""

    name: str
    price: int
    purchase: Purchase
    obstacle: str = ""
    # Whether the obstacle is the level gate, which a later level lifts.
    is_locked: bool = False


def next_rank(character: Character, book: Rulebook, skill: str, *, creating: bool = False) -> PricedPurchase:
    rank, highest = character.ranks.get(skill, 0) + 1, HIGHEST_RANK_AT_CREATION if creating else 5
    name, obstacle = f"{book.skill[skill].name} {rank}", ""
    level = gate.opens_at(book, rank)
    is_locked = rank <= highest and level > character.level
    if rank > highest:
        obstacle = f"XP buys ranks up to {highest}{' at creation' if creating else ''}."
    elif is_locked:
        obstacle = f"{name} opens at level {level}."
    price = STEP_PRICE[Bought.RANK] * rank + (0 if skill in character.career_skills else 5)
    return PricedPurchase(name, price, Purchase(Bought.RANK, skill, rank), obstacle, is_locked)


def next_characteristic(character: Character, book: Rulebook, key: str) -> PricedPurchase:
    value = character.characteristics[key] + 1
    return PricedPurchase(
        f"{book.characteristic[key].name} {value}",
        STEP_PRICE[Bought.CHARACTERISTIC] * value,
        Purchase(Bought.CHARACTERISTIC, key, value),
        "XP buys a characteristic up to 5." if value > 5 else "",
    )


def talent_price(row: int) -> int:
    return STEP_PRICE[Bought.TALENT] * within(row, 1, TALENT_ROWS, "A talent's row")


def specialization_price(character: Character, *, outside: bool) -> int:
    """The XP that the character's next specialization costs.

    The first one is free. A universal specialization is never `outside` the career.
    """
    owned = len(character.specializations)
    return STEP_PRICE[Bought.SPECIALIZATION] * (owned + 1) + 10 * outside if owned else 0


def _paid(character: Character, priced: PricedPurchase, on: date) -> Character:
    if priced.obstacle:
        raise Refusal(priced.obstacle)
    if priced.price > max(left := available(character.ledger), 0):
        raise Refusal(f"{priced.name} costs {priced.price} XP, and {character.name} has {left:,}.")
    entry = LedgerEntry(on, -priced.price, priced.name, priced.purchase)
    return replace(character, ledger=(*character.ledger, entry))


def buy_rank(
    character: Character, book: Rulebook, skill: str, on: date, *, creating: bool = False
) -> Character:
    priced = next_rank(character, book, skill, creating=creating)
    return replace(_paid(character, priced, on), ranks=character.ranks | {skill: priced.purchase.step})


def with_starting_characteristic(character: Character, key: str, by: int) -> Character:
    """Changes a starting characteristic `by` so much.

    The thresholds are fixed from Brawn and Willpower as they are at creation, so they move too.
    """
    bases = dict(character.bases)
    if threshold := THRESHOLD_OF.get(key):
        bases[threshold] = bases.get(threshold, 0) + by
    values = character.characteristics | {key: character.characteristics[key] + by}
    return replace(character, characteristics=values, bases=bases)


def buy_characteristic(character: Character, book: Rulebook, key: str, on: date) -> Character:
    """Spends XP to raise a characteristic by one, which is done only at creation."""
    paid = _paid(character, next_characteristic(character, book, key), on)
    return with_starting_characteristic(paid, key, 1)


def _raised_by(talent: Talent) -> dict[str, int]:
    raising = (each for each in talent.rules if each.does is Does.CHARACTERISTIC and not each.is_optional)
    return {each.what or talent.choice: each.amount.n * talent.ranks for each in raising}


def buy_talent(character: Character, book: Rulebook, talent: Talent, row: int, on: date) -> Character:
    """Spends XP on a talent from a `row` of its tree. One that the character has already gains a rank."""
    name = clean_name(talent.name, "A talent's name")
    owned = next((each for each in character.talents if each.is_rank_of(talent)), None)
    if owned:
        bought = replace(owned, ranks=owned.ranks + 1)
        talents = tuple(bought if each is owned else each for each in character.talents)
    else:
        bought = replace(talent, name=name, id=new_id(), ranks=1, used=0)
        talents = (*character.talents, bought)
    for key in _raised_by(bought).keys() & book.characteristic.keys():
        # Gear and injuries do not count towards this limit.
        raised = sum(_raised_by(each).get(key, 0) for each in talents)
        if character.characteristics[key] + raised > 6:
            raise Refusal(f"A talent raises {book.characteristic[key].name} to 6 at most.")
    priced = PricedPurchase(
        f"{bought.name}, row {row}", talent_price(row), Purchase(Bought.TALENT, bought.id, row)
    )
    return replace(_paid(character, priced, on), talents=talents)


def bought_career_skills(character: Character) -> set[str]:
    return {key for entry in character.ledger if entry.purchase for key in entry.purchase.skills}


def buy_specialization(
    character: Character, specialization: Specialization, skills: Sequence[str], on: date, *, outside: bool
) -> Character:
    name = clean_name(specialization.name, "A specialization's name")
    if any(
        points_to(each, specialization) or points_to(specialization, each)
        for each in character.specializations
    ):
        raise Refusal(f"{character.name} has {name} already.")
    from_the_start = set(character.career_skills) - bought_career_skills(character)
    gained = tuple(key for key in skills if key not in from_the_start)
    purchase = Purchase(Bought.SPECIALIZATION, specialization.key, len(character.specializations) + 1, gained)
    priced = PricedPurchase(
        f"Specialization: {name}", specialization_price(character, outside=outside), purchase
    )
    return replace(
        _paid(character, priced, on),
        specializations=(*character.specializations, replace(specialization, name=name)),
        career_skills=tuple(dict.fromkeys((*character.career_skills, *skills))),
    )
