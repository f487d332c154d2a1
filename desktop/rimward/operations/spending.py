"""Spending a roll's symbols. What was spent is kept with the roll."""

from collections import Counter
from dataclasses import replace
from functools import partial

from rimward.errors import Refusal
from rimward.operations.characters import edit_character
from rimward.operations.consequences import following
from rimward.operations.destiny import spend_destiny
from rimward.operations.injuries import injure_if_felled
from rimward.operations.log import write_entry
from rimward.operations.turn_counts import pay_next_with
from rimward.queries.characters import character
from rimward.queries.encounters import aliases
from rimward.queries.log import entry, is_amended
from rimward.queries.spending import attempt, spend_options, vehicle_of
from rimward.rules.checks.record import Spent
from rimward.rules.checks.spending import affected, spend_effect, spend_words
from rimward.rules.checks.spends import FREE_MANOEUVRES, FREE_PILOTING, MISHAPS, Aim, Spend
from rimward.rules.combat.turn import Payment
from rimward.rules.rolling.dice import Symbol
from rimward.rules.text import clean_text
from rimward.rules.vehicles.crew import crew
from rimward.storage.campaign import Campaign


def spend(campaign: Campaign, entry_id: str, who: int, symbols: str, words: str) -> None:
    """Pays exactly these symbol letters, such as `aa` or `x`, from one roller's result."""
    roller, rolled = attempt(campaign, entry_id, who), entry(campaign, entry_id)
    assert rolled.record
    words = clean_text(" ".join(words.split()), "What the symbols buy")
    if not symbols or not words:
        raise Refusal("Choose the symbols to spend, and say what they buy.")
    if lacking := Counter(symbols) - Counter(roller.unspent):
        raise Refusal(f"This roll has too little {Symbol(next(iter(lacking))).label} left for that.")
    if is_amended(campaign, entry_id):
        raise Refusal("That roll was changed afterwards. Spend from the changed roll.")
    paid = replace(roller, spent=(*roller.spent, Spent(symbols, words)))
    with campaign.step("Spend symbols"):
        write_entry(campaign, replace(rolled, record=rolled.record.with_attempt(who, paid)))


def buy(campaign: Campaign, entry_id: str, who: int, usual: Spend, target: str | None = None) -> None:
    """Pays for one of the usual spends and applies it. Without a `target` it falls on the likely one."""
    roller, record = attempt(campaign, entry_id, who), entry(campaign, entry_id).record
    assert record
    option = next((each for each in spend_options(campaign, record, who) if each.spend == usual), None)
    if option is None:
        raise Refusal("This roll cannot buy that now.")
    # The effect's name goes with a sheet to its player.
    giver = (
        "The GM" if entry(campaign, entry_id).is_secret else aliases(campaign).get(roller.name, roller.name)
    )
    effect = spend_effect(usual, giver, option.paid)
    sheets = (character(campaign, target),) if target and option.has_choice else option.likely[:1]
    if effect and usual.aim is Aim.NEXT_ALLY:
        sheets = option.likely
        effect = replace(effect, shared_by=tuple(each.id for each in sheets))
    if not sheets and option.has_choice:
        raise Refusal("Choose whom it is for.")
    first = sheets[0] if sheets else None
    is_for_a_ship = usual.system_strain or usual.key in MISHAPS
    ship = vehicle_of(campaign, first.id, roller) if first and is_for_a_ship else None
    whom = ship or first
    words = spend_words(usual, whom.name if whom else roller.name or "The roller", first)
    words += ", to be marked by hand" if is_for_a_ship and not ship else ""
    words += f", and a {option.flips} Destiny point flips" if option.flips else ""
    aboard = (ship.id, *crew(ship)) if ship else ()
    with following(campaign, words, entry_id, who, [*aboard, *(each.id for each in sheets)]):
        spend(campaign, entry_id, who, option.paid, words)
        if option.flips:
            spend_destiny(campaign, option.flips)
        if usual.key in FREE_MANOEUVRES and first:
            pay_next_with(campaign, first.id, Payment.NOTHING, spares_the_ship=usual.key == FREE_PILOTING)
        if ship:
            # Late, as the Table starts without it.
            from rimward.operations.vehicle_spends import suffer_spend

            suffer_spend(campaign, ship, usual, roller, entry_id)
        for sheet in sheets:
            edit_character(campaign, sheet.id, "effects", partial(affected, spend=usual, effect=effect))
            injure_if_felled(campaign, sheet, parent_id=entry_id)
