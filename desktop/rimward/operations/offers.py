"""Taking what talents and powers offer: from the sheet, or once a roll is made."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from rimward.errors import Refusal
from rimward.operations.amendments import amend, follow_change
from rimward.operations.characters import edit_character
from rimward.operations.consequences import change_attempt, following
from rimward.operations.damage import change_health_by
from rimward.operations.destiny import spend_destiny
from rimward.operations.injuries import injure_if_felled
from rimward.operations.log import write_entry
from rimward.operations.paying import apply_results, pay
from rimward.operations.turn_counts import count_action
from rimward.operations.vehicles import record_harm
from rimward.queries.campaigns import rulebook
from rimward.queries.characters import character
from rimward.queries.chases import chase
from rimward.queries.encounters import running_encounter
from rimward.queries.ground import ships_in
from rimward.queries.log import entry, unamended_roll
from rimward.queries.offers import AfterOffer, needs_a_pick, offers_after, target_of
from rimward.queries.spending import attempt
from rimward.queries.vehicles import find_vehicle, fleet
from rimward.rules.checks import recording
from rimward.rules.checks.modifier import FIXED_SYMBOL, Change
from rimward.rules.checks.record import Attempt, Spent
from rimward.rules.checks.spending import affected, pip_spends
from rimward.rules.combat import harm
from rimward.rules.combat.hit import weapon_hit
from rimward.rules.combat.riposte import riposte
from rimward.rules.log import Entry, EntryKind
from rimward.rules.mechanisms.applying import as_used, mended
from rimward.rules.mechanisms.cost import Takes
from rimward.rules.mechanisms.does import TO_A_VEHICLE, TO_THE_RESULT, Does
from rimward.rules.mechanisms.offer_words import offer_words, price_words
from rimward.rules.mechanisms.offers import Offer, offers_to_use
from rimward.rules.rolling import roll as rolling
from rimward.rules.rolling.dice import Die
from rimward.rules.rolling.pool import Pool
from rimward.rules.text import counted, within
from rimward.rules.vehicles.crew import flown_by, piloting_skill
from rimward.rules.vehicles.critical_hits import current
from rimward.rules.vehicles.flying import pushed
from rimward.rules.vehicles.gunnery import damage_words
from rimward.rules.vehicles.vehicle import Vehicle
from rimward.storage.campaign import Campaign

POSITIVE_DICE = (Die.PROFICIENCY, Die.ABILITY, Die.BOOST)


def use(campaign: Campaign, who: str, offer_id: str, times: int = 1, picked: Sequence[str] = ()) -> Entry:
    """Uses a talent from the sheet: pays for it, and applies it to its owner or to those `picked`."""
    owner = character(campaign, who)
    offer = next((each for each in offers_to_use(owner) if each.id == offer_id), None)
    if offer is None:
        raise Refusal(f"{owner.name} cannot use that now.")
    within(times, 1, offer.most, f"The number of times that {offer.label} is paid for")
    _check_picks(offer, picked)
    text = ": ".join(filter(None, [price_words(offer, times), offer_words(offer, rulebook(campaign), times)]))
    # Of an NPC's line of this kind, players get only the title.
    title, text = (offer.names[0], text) if owner.is_pc else ("Talent", f"{offer.names[0]}. {text}")
    with campaign.step(f"Use {offer.names[0]}"):
        line = write_entry(
            campaign, Entry(EntryKind.DAMAGE, campaign.clock(), f"{owner.name} · {title}", text, about=(who,))
        )
        pay(campaign, offer, times)
        if offer.cost.takes is Takes.ACTION:
            count_action(campaign, who)
        apply_results(campaign, offer, [as_used(each) for each in offer.taken(times)], None, picked, line.id)
        _mend(campaign, offer, times, picked, line.id)
        _push(campaign, offer, times, _pushed_ship(campaign, offer), line.id)
    return line


def _check_picks(offer: Offer, picked: Sequence[str], roller: Attempt | None = None) -> None:
    if needs_a_pick(offer, roller) and not picked:
        raise Refusal(f"Choose whom {offer.label} is for.")


def _on_offer(campaign: Campaign, entry_id: str, who: int, offer_id: str) -> AfterOffer:
    attempt(campaign, entry_id, who)
    record = unamended_roll(campaign, entry_id).record
    assert record
    found = next((each for each in offers_after(campaign, record, who) if each.offer.id == offer_id), None)
    if found is None:
        raise Refusal("This roll does not offer that now.")
    return found


def take(campaign: Campaign, entry_id: str, who: int, offer_id: str, picked: Sequence[str] = ()) -> None:
    """Takes what a talent or power offers after one roller's roll, other than a reroll."""
    option, before = _on_offer(campaign, entry_id, who, offer_id), entry(campaign, entry_id)
    offer, roller = option.offer, attempt(campaign, entry_id, who)
    _check_picks(offer, picked, roller)
    if offer.result(Does.REROLL, Does.REROLL_DICE):
        raise Refusal(f"{offer.label} is a reroll.")
    ship = find_vehicle(campaign, target_of(roller))
    flown = _pushed_ship(campaign, offer, roller)
    touched = [offer.owner, roller.character_id, ship.pilot if ship else target_of(roller), *picked]
    touched += [flown.id] if flown else []
    with campaign.step(f"Use {offer.label}"):
        with following(campaign, offer.label, entry_id, who, touched):
            changed = change_attempt(campaign, entry_id, who, _with_offer(campaign, roller, option))
            _pay_pips(campaign, option)
            pay(campaign, offer)
            apply_results(campaign, offer, offer.results, target_of(roller), picked, entry_id)
            _mend(campaign, offer, 1, picked, entry_id)
            _push(campaign, offer, 1, flown, entry_id)
            _return_the_hit(campaign, entry_id, roller, offer, picked)
        if changed.record and before.record and changed.record.rolls != before.record.rolls:
            follow_change(campaign, before, entry(campaign, entry_id), who)


def carry_the_throw(campaign: Campaign, entry_id: str) -> None:
    """Spends the pip that a throw needs. One that would cost strain is the player's to choose."""
    record = entry(campaign, entry_id).record
    assert record
    option = next(
        (each for each in offers_after(campaign, record, 0) if each.offer.result(Does.REACHES)), None
    )
    if option is None:
        raise Refusal("The throw needs a Force pip to hit, and none can be spent.")
    if option.pip and option.pip != pip_spends(character(campaign, option.offer.owner))[0]:
        raise Refusal(
            f"The throw needs a pip that has a price. Pay it with {option.offer.label}, under the result."
        )
    take(campaign, entry_id, 0, option.offer.id)


def _with_offer(campaign: Campaign, roller: Attempt, option: AfterOffer) -> Attempt:
    """The roll with an offer's symbols spent, and with the symbols or the bonuses that it gives."""
    offer = option.offer
    gained = "".join(
        FIXED_SYMBOL.get(each.does, "") * each.amount
        for each in offer.results
        if isinstance(each.does, Change) and not each.rule.lasts
    )
    words = ": ".join(filter(None, [offer.label, offer_words(offer, rulebook(campaign))]))
    late = (
        each for each in offer.results if each.does in (*TO_THE_RESULT, Does.REACHES) and not each.rule.lasts
    )
    return replace(
        roller,
        roll=replace(roller.roll, pool=replace(roller.roll.pool, fixed=roller.roll.pool.fixed + gained)),
        spent=(*roller.spent, Spent(option.symbols, words, offer.id, gained)),
        bonuses=(*roller.bonuses, *(replace(recording.bonus(each), is_late=True) for each in late)),
    )


def _pay_pips(campaign: Campaign, option: AfterOffer) -> None:
    if not option.pip:
        return
    owner = character(campaign, option.offer.owner)
    if option.flips:
        spend_destiny(campaign, option.flips)
    ways = {each.cost: each for each in pip_spends(owner)}
    for pip in option.symbols:
        edit_character(campaign, owner.id, "strain", partial(affected, spend=ways[pip], effect=None))
    injure_if_felled(campaign, owner)


def _return_the_hit(
    campaign: Campaign, entry_id: str, roller: Attempt, offer: Offer, picked: Sequence[str]
) -> None:
    """Deals the hit that one who has parried makes in return, or the one that they send on."""
    if not roller.attack:
        return
    if offer.result(Does.STRIKE_BACK):
        if not roller.character_id:
            raise Refusal("There is nobody to hit back at.")
        attacker = character(campaign, roller.character_id)
        hit, victims = riposte(character(campaign, offer.owner), attacker, rulebook(campaign)), [attacker.id]
    elif offer.result(Does.REDIRECT):
        turned = next(each for each in reversed(roller.attack.dealt) if offer.holder.id in each.reactions)
        hit = weapon_hit(roller.attack.weapons[turned.weapon], turned.damage, set_to_stun=roller.attack.stun)
        victims = list(picked[:1])
    else:
        return
    for who in victims:
        change = partial(harm.struck, hit=harm.defended(character(campaign, who), hit))
        change_health_by(campaign, who, offer.names[0], change, entry_id)


def reroll(
    campaign: Campaign,
    entry_id: str,
    who: int,
    offer_id: str,
    positions: Sequence[int] = (),
    real: str | None = None,
) -> Entry:
    """Takes a talent's reroll: of the whole pool, or of the positive dice at these `positions`.

    With `real`, the dice were thrown at the table, and that is what all of them show now.
    """
    offer, old = _on_offer(campaign, entry_id, who, offer_id).offer, attempt(campaign, entry_id, who).roll
    some = offer.result(Does.REROLL_DICE)
    if not (some or offer.result(Does.REROLL)):
        raise Refusal(f"{offer.label} is not a reroll.")
    if some and real is None:
        within(len(set(positions)), 1, some.amount, "The number of dice to reroll")
        new, allowed = old, rerollable(old)
        for at in set(positions):
            if at not in allowed:
                raise Refusal("Only a positive die whose face is known can be rerolled.")
            new = rolling.reroll(new, at, rolling.throw(Pool((old.pool.dice[at],)), campaign.random))
    else:
        new = rolling.throw_or_enter(old.pool, campaign.random, real)
    what = counted(len(set(positions)), "die", "dice") if some and real is None else "rolled again"
    with campaign.step(f"Use {offer.label}"):
        # The dice come first, so that taking back what the old roll did leaves this payment alone.
        changed = amend(campaign, entry_id, who, new, "Reroll", what)
        pay(campaign, offer)
        roller = attempt(campaign, changed.id, who)
        paid = ": ".join(filter(None, [offer.label, price_words(offer)]))
        return change_attempt(campaign, changed.id, who, replace(roller, paid=(*roller.paid, paid)))


def rerollable(roll: rolling.Roll) -> list[int]:
    """The places of the positive dice whose faces are known."""
    dice = enumerate(zip(roll.pool.dice, roll.faces, strict=True))
    return [at for at, (die, face) in dice if die in POSITIVE_DICE and face is not None]


def _mend(campaign: Campaign, offer: Offer, times: int, picked: Sequence[str], parent_id: str) -> None:
    """Repairs the vehicles that were picked, if that is what the offer does."""
    for ship in (find_vehicle(campaign, each) for each in picked if offer.result(*TO_A_VEHICLE)):
        if ship:
            after = mended(ship, offer.taken(times))
            record_harm(
                campaign,
                after,
                "Repairs",
                f"{offer.holder.name}: less {damage_words(after, ship)}",
                parent_id,
            )


def _pushed_ship(campaign: Campaign, offer: Offer, roller: Attempt | None = None) -> Vehicle | None:
    """The vehicle whose top speed the offer raises, if that is what it does."""
    if not offer.result(Does.TOP_SPEED):
        return None
    fight = running_encounter(campaign)
    # In a chase one can fly a vehicle without a seat in it.
    chosen = (e.vehicle for e in chase(campaign).plans if e.approach.who == offer.owner and not fight)
    ships = [ship for each in chosen if (ship := find_vehicle(campaign, each))]
    ships += flown_by(offer.owner, (fight and ships_in(campaign, fight)) or fleet(campaign))
    if roller and roller.occasion:
        ships = [each for each in ships if piloting_skill(each) == roller.occasion.skill] or ships
    if not ships:
        raise Refusal(f"{character(campaign, offer.owner).name} is the pilot of no vehicle.")
    return ships[0]


def _push(campaign: Campaign, offer: Offer, times: int, ship: Vehicle | None, parent_id: str) -> None:
    for each in offer.taken(times):
        if ship and each.does is Does.TOP_SPEED:
            rounds = max(each.rounds, 1)
            after = pushed(ship, each.amount, rounds, in_a_fight=running_encounter(campaign) is not None)
            words = f"Top speed {current(after).speed} for {counted(rounds, 'round')}"
            record_harm(campaign, after, "Top speed", words, parent_id)
