"""Spending XP. Each purchase changes the sheet and writes its own entry in the ledger."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from rimward.errors import Refusal
from rimward.frozen import frozen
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
OUTSIDE_PRICE = 10
HIGHEST_BY_TALENT = 6
THRESHOLD_OF = {"BR": Stat.WOUND_THRESHOLD, "WIL": Stat.STRAIN_THRESHOLD}


@frozen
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

    The first one is free, and gifts do not count. A universal one is never `outside` the career.
    """
    step = _next_specialization(character)
    return STEP_PRICE[Bought.SPECIALIZATION] * step + OUTSIDE_PRICE * outside if step > 1 else 0


def _next_specialization(character: Character) -> int:
    return sum(not each.is_gift for each in character.specializations) + 1


def paid(character: Character, priced: PricedPurchase, on: date) -> Character:
    """Writes a purchase in the ledger, or refuses it."""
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
    return replace(paid(character, priced, on), ranks=character.ranks | {skill: priced.purchase.step})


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
    return with_starting_characteristic(
        paid(character, next_characteristic(character, book, key), on), key, 1
    )


def _raised_by(talent: Talent) -> dict[str, int]:
    raising = (each for each in talent.rules if each.does is Does.CHARACTERISTIC and not each.is_optional)
    return {each.what or talent.choice: each.amount.n * talent.ranks for each in raising}


def check_characteristics(before: Character, after: Character, book: Rulebook) -> None:
    """Refuses a talent that takes a characteristic past its limit. Gear and injuries do not count."""
    for key, each in book.characteristic.items():
        was, now = (sum(_raised_by(t).get(key, 0) for t in sheet.talents) for sheet in (before, after))
        if now > was and after.characteristics[key] + now > HIGHEST_BY_TALENT:
            raise Refusal(f"A talent raises {each.name} to {HIGHEST_BY_TALENT} at most.")


def buy_talent(character: Character, book: Rulebook, talent: Talent, row: int, on: date) -> Character:
    """Spends XP on a talent from a `row` of a tree that the app lacks, or on a further rank of it."""
    name = clean_name(talent.name, "A talent's name")
    owned = next((each for each in character.talents if each.is_rank_of(talent)), None)
    if owned and not talent.ranked:
        raise Refusal(f"{character.name} has {owned.name}, which has no ranks.")
    if owned:
        bought = replace(owned, ranks=owned.ranks + 1)
        talents = tuple(bought if each is owned else each for each in character.talents)
    else:
        bought = replace(talent, name=name, id=new_id(), ranks=1, used=0)
        talents = (*character.talents, bought)
    check_characteristics(character, replace(character, talents=talents), book)
    priced = PricedPurchase(
        f"{bought.name}, row {row}", talent_price(row), Purchase(Bought.TALENT, bought.id, row)
    )
    return replace(paid(character, priced, on), talents=talents)


def bought_career_skills(character: Character) -> set[str]:
    return {key for entry in character.ledger if entry.purchase for key in entry.purchase.skills}


def skills_gained(character: Character, skills: Sequence[str]) -> tuple[str, ...]:
    """Those of the skills that were not career skills from the start."""
    from_the_start = set(character.career_skills) - bought_career_skills(character)
    return tuple(key for key in skills if key not in from_the_start)


def with_career_skills(character: Character, skills: Sequence[str]) -> Character:
    return replace(character, career_skills=tuple(dict.fromkeys((*character.career_skills, *skills))))


def has_bought_force(character: Character) -> bool:
    return any(entry.purchase and entry.purchase.force for entry in character.ledger)


def buy_specialization(
    character: Character,
    specialization: Specialization,
    skills: Sequence[str],
    on: date,
    *,
    outside: bool,
    force: bool = False,
) -> Character:
    """Spends XP on a specialization. With `force` it gives Force rating 1 to one who starts from none."""
    name = clean_name(specialization.name, "A specialization's name")
    if any(
        points_to(each, specialization) or points_to(specialization, each)
        for each in character.specializations
    ):
        raise Refusal(f"{character.name} has {name} already.")
    rating, is_gift = character.bases.get(Stat.FORCE_RATING, 0), specialization.is_gift
    force = force and (rating < 1 or has_bought_force(character))
    purchase = Purchase(
        Bought.SPECIALIZATION,
        specialization.key,
        0 if is_gift else _next_specialization(character),
        skills_gained(character, skills),
        force,
    )
    price = 0 if is_gift else specialization_price(character, outside=outside)
    priced = PricedPurchase(f"Specialization: {name}{', granted' * is_gift}", price, purchase)
    return replace(
        with_career_skills(paid(character, priced, on), skills),
        specializations=(*character.specializations, replace(specialization, name=name)),
        bases=character.bases | ({Stat.FORCE_RATING: max(rating, 1)} if force else {}),
    )
