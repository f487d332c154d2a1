"""A fight on a phone: the turn order, the ground, the player's turn, and answers to an attack on them."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial

from rimward.errors import Refusal
from rimward.live.phones.aiming import attack_rows
from rimward.live.phones.checks import offer_row
from rimward.live.phones.hits import HIT
from rimward.live.phones.seat import Seat
from rimward.live.phones.wording import bits, bold, button, dim, list_row, side_by_side, wide
from rimward.live.table import LiveTable
from rimward.operations.fights import claim_slot, next_turn
from rimward.operations.manoeuvres import make_manoeuvre
from rimward.queries.characters import find_character
from rimward.queries.checks import ready_check, repaired
from rimward.queries.combat import latest_attack
from rimward.queries.encounters import able, fighter, hidden_ids, running_encounter
from rimward.queries.for_players import public_ground, public_turn_order
from rimward.queries.ground import ship_of
from rimward.queries.log import entry
from rimward.rules.checks.ready import ReadyCheck
from rimward.rules.combat.encounter import Encounter
from rimward.rules.combat.manoeuvres import PRONE, Manoeuvre, has
from rimward.rules.mechanisms.offers import Offer
from rimward.rules.players.phone import Bit, PhoneCard, PhonePart, Say
from rimward.rules.players.table import PublicToken
from rimward.rules.text import counted, listed

_MANOEUVRES = (Manoeuvre.AIM, Manoeuvre.COVER, Manoeuvre.GUARD)


def reaction_cards(seat: Seat) -> Iterator[PhoneCard]:
    """Dodge while the GM sets an attack up, and Parry while its hit waits."""
    campaign, live = seat.campaign, seat.live
    plan = live.offered and repaired(campaign, live.offered)
    if plan and seat.who in (plan.target, plan.opponent and plan.opponent.who):
        with suppress(Refusal):
            yield from _before_the_roll(seat, ready_check(campaign, plan))
    rolled = seat.desk.shared(latest_attack) if seat.game.has_combat_rules else None
    if not (rolled and rolled.victim == seat.who and HIT in rolled.effects):
        return
    key, offers = rolled.entry_id, rolled.reactions(seat.sheet)
    if offers and entry(campaign, key).readers in seat.viewer.audiences:
        rows = (
            offer_row(seat, e, e.id in live.reactions(key), partial(_react, live, key, e, offers), key)
            for e in offers
        )
        said = Say(
            "text",
            bits(f"You are hit for {rolled.hit(HIT).damage} damage. Answer before the GM applies it."),
        )
        yield PhoneCard(f"hit {key}", "A hit on you", (said, *rows), calling=True)


def _react(live: LiveTable, entry_id: str, offer: Offer, offers: Sequence[Offer], _times: int) -> None:
    live.react(entry_id, offer, offers)


def _before_the_roll(seat: Seat, check: ReadyCheck) -> Iterator[PhoneCard]:
    plan = check.plan
    own = [each for each in check.brought.offers if each.owner == seat.who]
    if not own or not hidden_ids(seat.campaign).isdisjoint(plan.cast):
        return
    attacker = find_character(seat.campaign, str(plan.approach.who))
    name = seat.known_as(attacker) if attacker else check.leader.name
    said = Say("text", bits(f"{name} is about to {'attack' if plan.attack else 'roll against'} you."))
    rows = (
        offer_row(seat, e, plan.times_taken(e.id), partial(seat.live.offer_taken.tell, e), plan.approach)
        for e in own
    )
    yield PhoneCard(f"against {name}", "Before the roll", (said, *rows), calling=True)


def turn_cards(seat: Seat) -> Iterator[PhoneCard]:
    campaign, fight = seat.campaign, running_encounter(seat.campaign)
    if not (fight and seat.desk.shared(public_turn_order) and fight.part(seat.who)):
        return
    when = fight.id, fight.turns.round, fight.turns.current
    if fight.turns.acting == seat.who:
        # Once they have acted, a call would scroll their result out of view.
        calling = not fighter(campaign, fight, seat.who).part.turn.actions
        yield PhoneCard(f"turn {when[1:]}", "Your turn", tuple(_own_turn(seat, fight, when)), calling)
    elif not fight.turns.acting and seat.who in fight.turns.candidates(able(campaign, fight)):
        claim = seat.step("Take the slot", partial(claim_slot, campaign, seat.who), when)
        yield PhoneCard(
            f"slot {when[1:]}", "A slot for the party", (wide(button("I go now", claim, primary=True)),), True
        )


def _own_turn(seat: Seat, fight: Encounter, when: object) -> Iterator[PhonePart]:
    campaign, turn = seat.campaign, fighter(seat.campaign, fight, seat.who).part.turn
    if not turn.actions:
        yield from attack_rows(seat)
    if seat.game.has_combat_rules and not ship_of(campaign, fight, seat.who):
        moves = (*_MANOEUVRES, Manoeuvre.RISE if has(seat.sheet, PRONE) else Manoeuvre.PRONE, Manoeuvre.OTHER)
        used = f"{counted(turn.actions, 'action')} and {counted(turn.manoeuvres, 'manoeuvre')} used."
        yield Say("small", bits(dim(f"{used} A second manoeuvre costs 2 strain.")))
        yield side_by_side(
            button(e, seat.step(e, partial(make_manoeuvre, campaign, seat.who, e), when, turn.manoeuvres))
            for e in moves
        )

    def stands() -> bool:
        now = running_encounter(campaign)
        return bool(now and now.turns == fight.turns)

    yield wide(
        button("End my turn", seat.wish("End the turn", partial(next_turn, campaign), when, stands=stands))
    )


def fight_cards(seat: Seat) -> Iterator[PhoneCard]:
    if order := seat.desk.shared(public_turn_order):
        names = ((each.name or ("PC" if each.is_pc else "NPC"), each) for each in order.slots)
        slots = [
            bold(f"▸ {n}", "accent") if e.is_current else Bit(n, "" if e.is_pc else "quiet") for n, e in names
        ]
        said = bits(*(each for slot in slots for each in (dim("·"), slot)))[2:]
        yield PhoneCard("order", f"Round {order.round}", (Say("text", said),))
    if spots := seat.desk.shared(public_ground):
        rows = (
            list_row(
                bold(spot.name or f"Spot {at}"), under=" · ".join(map(_melee, spot.groups)) or dim("Nobody")
            )
            for at, spot in enumerate(spots, 1)
        )
        yield PhoneCard("ground", "The ground", tuple(rows))


def _melee(group: Sequence[PublicToken]) -> str:
    names = [
        each.name + (" (down)" if not each.is_up else " (in cover)" * each.is_in_cover) for each in group
    ]
    return listed(names) + ", engaged" * (len(names) > 1)
