"""Using a talent or a Force power from a phone. What falls on anybody else waits for the GM."""

from collections.abc import Iterator, Sequence
from functools import partial

from rimward.live.phones.listing import remark
from rimward.live.phones.opening import choosing, opened, opening, tick, yes_or_no
from rimward.live.phones.questions import AskedRoll
from rimward.live.phones.seat import NOW, Seat
from rimward.live.phones.wording import bits, button, drawn, pool_bits, side_by_side
from rimward.operations.belongings import commit_dice, roll_force
from rimward.operations.offers import use
from rimward.queries.characters import find_character, party
from rimward.queries.checks import find_target
from rimward.queries.offers import likely_picks, needs_a_pick, plan_of
from rimward.rules.characters import totals
from rimward.rules.characters.talent import ForcePower, Learned
from rimward.rules.checks.plan import Approach, CheckPlan
from rimward.rules.log import Entry
from rimward.rules.mechanisms.does import TO_A_VEHICLE, Does
from rimward.rules.mechanisms.offer_words import offer_words, price_words
from rimward.rules.mechanisms.offers import Offer, offers_to_use
from rimward.rules.mechanisms.rule import Whom
from rimward.rules.mechanisms.when import Moment
from rimward.rules.players.phone import PhoneButton, PhonePart, Reply, Say
from rimward.rules.rolling.dice import Die
from rimward.rules.rolling.pool import MAX_DICE, Pool
from rimward.rules.rolling.throwing import Throwing
from rimward.rules.text import listed
from rimward.rules.vehicles.crew import crew
from rimward.rules.vehicles.vehicle import Vehicle


def own_offers(seat: Seat) -> Iterator[Offer]:
    """What can be used by itself. A reroll or a Parry would be wasted here, so it waits for its roll."""
    for offer in offers_to_use(seat.sheet):
        is_stance = offer.moment in (Moment.OWN, Moment.AGAINST) and any(e.rule.lasts for e in offer.results)
        if offer.moment is Moment.USE or is_stance or offer.result(Does.CHECK):
            yield offer


def use_buttons(seat: Seat, offers: Sequence[Offer]) -> Iterator[PhoneButton]:
    """A button for each way to use one talent. It sets up its check, or opens to show the price."""
    for offer in offers:
        words = f"Use {offer.holder.name}" if len(offers) == 1 else f"Use: {offer_words(offer, seat.book)}"
        is_own = all(each.rule.whom is Whom.OWNER for each in offer.results)
        if is_own and (plan := plan_of(seat.campaign, offer)):
            yield button(words, seat.press(partial(seat.set_up, plan), "check", offer.id))
        else:
            yield button(f"{words}…", opening(seat, ("use", offer.id)))


def open_offer(seat: Seat, offers: Sequence[Offer]) -> Offer | None:
    return next((each for each in offers if opened(seat).subject == ("use", each.id)), None)


def within_sight(seat: Seat, offer: Offer) -> dict[str, str]:
    """The names, by id, of those whom an offer can fall on: of the party, its vehicles and the fight."""
    if not needs_a_pick(offer):
        return {}
    seen, pcs = seat.in_sight, {each.id for each in party(seat.campaign)}
    return {
        each.id: seat.known_as(each)
        for each in likely_picks(seat.campaign, offer)
        if (not pcs.isdisjoint(crew(each)) if isinstance(each, Vehicle) else each.id in seen)
    }


def use_parts(seat: Seat, offer: Offer, names: dict[str, str]) -> Iterator[PhonePart]:
    """What an open offer does and costs, how often to pay, whom it is for, and the press that uses it."""
    campaign, now = seat.campaign, opened(seat)
    times, picked = min(now.times, offer.most), [each for each in now.ticked if each in names]
    yield Say("text", drawn(offer_words(offer, seat.book, times) or offer.holder.name))
    if terms := " · ".join(filter(None, [offer.situation, price_words(offer, times)])):
        yield remark(terms)
    if offer.most > 1:
        amounts = range(1, offer.most + 1)
        yield side_by_side(button(f"×{n}", choosing(seat, times=n), chosen=n == times) for n in amounts)
    words, run = (
        f"Use {offer.holder.name}" + f" ×{times}" * (times > 1),
        partial(use, campaign, seat.who, offer.id),
    )
    if not needs_a_pick(offer):
        yield yes_or_no(seat, "Use it", seat.step(words, partial(run, times), offer.id))
        return
    most = 1 if offer.result(*TO_A_VEHICLE) else offer.people
    ticks = [tick(seat, name, who, most) for who, name in names.items()]
    yield side_by_side(ticks) if ticks else remark("Nobody is in sight for this. Tell the GM whom you mean.")

    def stands() -> bool:
        owner = find_character(campaign, seat.who)
        can_pay = owner and any(each.id == offer.id for each in offers_to_use(owner))
        return bool(can_pay) and all(find_target(campaign, each) for each in picked)

    wish = ""
    if picked:
        words += f" on {listed([names[each] for each in picked])}"
        wish = seat.wish(words, partial(run, times, picked), offer.id, picked, stands=stands)
    yield yes_or_no(seat, "Ask the GM", wish)


def force_buttons(seat: Seat, entry: Learned, wanting: set[str]) -> Iterator[PhoneButton]:
    """Rolling for a power, and committing and releasing dice. `wanting` has the ids that a die would help."""
    free, may_commit = totals.free_force_dice(seat.sheet), entry.id in wanting
    if isinstance(entry, ForcePower) and free:
        yield force_roll(seat, entry)
        # A die for what is done by hand stays with the power, unless an upgrade has a use for it.
        may_commit |= not any(each.committed or each.id in wanting for each in entry.upgrades)
    for verb, more, is_offered in (("Commit", 1, may_commit and free), ("Release", -1, entry.committed)):
        if is_offered:
            change = partial(commit_dice, seat.campaign, seat.who, entry.id, more)
            press = seat.step(f"{verb} a die for {entry.name}", change, entry.id, entry.committed)
            yield button(f"{verb} a die", press)


def force_roll(seat: Seat, power: ForcePower | None) -> PhoneButton:
    """Puts the free Force dice on the first tab, for a power or by themselves."""
    campaign, free = seat.campaign, totals.free_force_dice(seat.sheet)
    pool, power_id = Pool((Die.FORCE,) * min(free, MAX_DICE)), power.id if power else None

    def roll(_plan: CheckPlan, throwing: Throwing) -> Entry:
        return roll_force(campaign, seat.who, power_id, next(iter(throwing.real), None))

    def stands() -> bool:
        owner = find_character(campaign, seat.who)
        return bool(owner and totals.free_force_dice(owner) == free)

    def set_up() -> Reply:
        title, plans = power.name if power else "The Force", {seat.who: CheckPlan(Approach(seat.who))}
        place = "own", seat.who
        seat.desk.ask(
            AskedRoll(title, place, plans, roll, pool=pool, place=place, stands=stands, is_own=True)
        )
        return Reply(tab=NOW)

    words = bits(f"Roll {power.name}" if power else "Roll the Force", pool_bits(pool))
    return button(words, seat.press(set_up, "force", power_id))
