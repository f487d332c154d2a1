"""What follows a player's attack, each part of which the GM applies with one click."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import cast

from rimward.errors import Refusal
from rimward.live.phones.seat import Seat
from rimward.live.phones.wishes import Tick, Wish
from rimward.live.phones.wording import bits, dim, list_row, pool_bits, symbol_bits
from rimward.operations.attacks import deal_critical, deal_hit, deal_quality
from rimward.operations.strikes import deal_dice, roll_its_dice
from rimward.queries.characters import character, find_character
from rimward.queries.checks import find_target
from rimward.queries.combat import harm_to_ship, rolled_attack, target
from rimward.queries.encounters import running_encounter
from rimward.queries.log import find_entry, has_lapsed
from rimward.queries.spending import attempt
from rimward.queries.turn import as_it_stands, has_struck
from rimward.rules.characters.character import Character
from rimward.rules.combat import harm
from rimward.rules.combat.attack_record import AttackEffect, AttackEffectKind
from rimward.rules.combat.damage_dice import damage_pool
from rimward.rules.combat.rolled_attack import RolledAttack
from rimward.rules.log import Entry
from rimward.rules.mechanisms.offer_words import price_words
from rimward.rules.players.phone import PhoneCard, PhonePart, Say
from rimward.rules.rolling.throwing import Throwing
from rimward.rules.text import phrase
from rimward.rules.vehicles.vehicle import Vehicle
from rimward.storage.campaign import Campaign

HIT = AttackEffect(AttackEffectKind.HIT)


def standing_attack(campaign: Campaign, entry_id: str) -> RolledAttack | None:
    """A rolled attack after any changes to its dice, if it, its victim and its fight are still there."""
    if has_lapsed(campaign, entry_id):
        return None
    rolled = as_it_stands(campaign, entry_id)
    declared = rolled.record.attempts[0].attack if rolled and rolled.record else None
    attack = rolled_attack(campaign, rolled.id) if rolled and declared and declared.target else None
    return attack if attack and find_target(campaign, attack.victim) else None


def hit_wish(seat: Seat, entry_id: str, warnings: str) -> Wish:
    campaign, live = seat.campaign, seat.live

    def now() -> RolledAttack:
        return cast(RolledAttack, standing_attack(campaign, entry_id))

    def working() -> str:
        rolled, victim = now(), target(campaign, now().victim)
        taken = (each for each in rolled.reactions(victim) if each.id in live.reactions(rolled.entry_id))
        hit = harm.defended(
            victim, rolled.hit(HIT), rolled.occasion, (r for each in taken for r in each.results)
        )
        after = harm.struck(victim, hit)
        if isinstance(victim, Character) and isinstance(after, Character):
            done = harm.harm_words(victim, after)
        else:
            done = harm_to_ship(campaign, cast(Vehicle, victim), cast(Vehicle, after))
        return phrase(f"{victim.name}: {hit.damage} {harm.working(victim, hit)}. That is {done}.", warnings)

    def deal() -> None:
        with live.reacting(now().entry_id) as taken:
            deal_hit(campaign, now().entry_id, HIT, reactions=taken)

    def ticks() -> list[Tick]:
        rolled = now()
        offers, taken = rolled.reactions(target(campaign, rolled.victim)), live.reactions(rolled.entry_id)
        return [
            Tick(
                f"{e.label} ({price_words(e)})",
                e.id in taken,
                partial(live.react, rolled.entry_id, e, offers),
            )
            for e in offers
        ]

    return Wish(
        seat.who,
        entry_id,
        "Apply the hit",
        deal,
        "Apply",
        lambda: bool((rolled := standing_attack(campaign, entry_id)) and HIT in rolled.effects),
        working,
        ticks,
    )


def effect_rows(seat: Seat, rolled: RolledAttack) -> Iterator[PhonePart]:
    """What an attack's symbols can still buy. What needs a choice of the GM's is only passed on."""
    campaign, key = seat.campaign, rolled.entry_id
    dealing: dict[AttackEffectKind, Callable[[Campaign, str, AttackEffect], object]] = {
        AttackEffectKind.CRITICAL: deal_critical,
        AttackEffectKind.QUALITY: deal_quality,
        **dict.fromkeys(
            (AttackEffectKind.LINKED, AttackEffectKind.AUTOFIRE, AttackEffectKind.SECOND), deal_hit
        ),
    }

    def stands(effect: AttackEffect) -> bool:
        return bool((now := standing_attack(campaign, key)) and now.entry_id == key and effect in now.effects)

    # Named already, or the symbols might go on something less before the hit is applied.
    for effect in rolled.within_reach if HIT in rolled.effects else ():
        cost = symbol_bits(rolled.cost(effect) or "")
        yield list_row(cost, rolled.label(effect), under=dim("Once the GM has applied the hit"))
    for effect in (each for each in rolled.effects if each != HIT):
        label, deal = rolled.label(effect), dealing.get(effect.kind)
        words = label if deal else f"{label}, which the GM sets up from the hit"
        grant = partial(deal, campaign, key, effect) if deal else str
        press = seat.wish(words, grant, key, effect, stands=partial(stands, effect))
        yield list_row(symbol_bits(rolled.cost(effect) or ""), label, press=press)


def damage_cards(seat: Seat) -> Iterator[PhoneCard]:
    """In the d20 game, the damage of the player's attack that has struck."""
    campaign, fight = seat.campaign, running_encounter(seat.campaign)
    strike = fight.strike if fight else None
    attack = (
        find_entry(campaign, strike.entry)
        if strike and strike.dice and has_struck(campaign, strike)
        else None
    )
    if not (strike and attack and attack.record and attack.readers in seat.viewer.audiences):
        return
    if attack.record.attempts[0].character_id != seat.who:
        return

    def store(throwing: Throwing) -> Entry:
        rolled = roll_its_dice(campaign, strike.dice, throwing)

        def stands() -> bool:
            now = as_it_stands(campaign, rolled.id)
            return bool(now and now.record and not now.record.attempts[0].is_applied and victim())

        def victim() -> Character | None:
            return find_character(campaign, strike.target)

        def now() -> Entry:
            return cast(Entry, as_it_stands(campaign, rolled.id))

        def working() -> str:
            total = attempt(campaign, now().id, 0).roll.tally.total
            return f"{total} to {character(campaign, strike.target).name}."

        deal = Wish(
            seat.who, rolled.id, "Apply the damage", lambda: deal_dice(campaign, now().id, strike.target)
        )
        seat.desk.wish(replace(deal, verb="Apply", stands=stands, for_gm=working))
        return rolled

    with suppress(Refusal):
        pool = damage_pool(strike.dice)
        buttons = seat.roll_buttons(
            pool, lambda way: seat.desk.roll_for(seat.who, partial(store, way)), strike.entry
        )
        parts = Say("title", bits(f"{strike.weapon} hits")), Say("pool", pool_bits(pool)), buttons
        yield PhoneCard(f"damage {strike.entry}", "Damage", parts, calling=True)
