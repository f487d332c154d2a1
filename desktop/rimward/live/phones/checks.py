"""The card of a roll that waits for a player: its pool and odds, their talents and Destiny, and Roll."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial

from rimward.errors import Refusal
from rimward.live.phones.aiming import own_choices
from rimward.live.phones.listing import told_row
from rimward.live.phones.questions import AskedRoll
from rimward.live.phones.seat import Seat
from rimward.live.phones.wishes import Tick, Wish
from rimward.live.phones.wording import bits, bold, button, dim, drawn, list_row, pool_bits, wide
from rimward.queries.characters import character, find_character
from rimward.queries.checks import chance_with, find_target, ready_check
from rimward.queries.encounters import aliases
from rimward.queries.for_players import public_campaign
from rimward.rules.checks.chips import counted_in
from rimward.rules.checks.destiny import Side
from rimward.rules.checks.plan import CheckPlan
from rimward.rules.checks.ready import ReadyCheck
from rimward.rules.checks.recording import skill_name
from rimward.rules.combat.aiming import why_out_of_reach
from rimward.rules.mechanisms.offer_words import brief_terms, offer_words, price_words
from rimward.rules.mechanisms.offers import Offer
from rimward.rules.mechanisms.when import Fact
from rimward.rules.players.aliases import fitted
from rimward.rules.players.phone import Numbers, PhoneCard, PhonePart, PhoneRow, Say
from rimward.rules.rolling.dice import Symbol
from rimward.rules.rolling.odds import success_chance
from rimward.rules.rolling.pool import Pool
from rimward.rules.rolling.throwing import Throwing
from rimward.rules.text import listed, percent

# A longer list is folded, or it would push Roll off the screen.
_BY_HAND_IN_VIEW = 80


def question_cards(seat: Seat) -> Iterator[PhoneCard]:
    for question in sorted(seat.desk.questions, key=lambda each: each.is_own):
        waiting = question.waiting(seat.campaign)
        if seat.who in waiting:
            yield _card(seat, question)
        elif seat.who in question.plans and waiting:
            names = listed([character(seat.campaign, each).name for each in waiting])
            yield PhoneCard(
                f"rest {question.id}", question.title, (Say("text", bits(f"Waiting for {names}.")),)
            )
        elif len(question.plans) == 1 and not (question.finish or question.is_secret):
            yield from _helping(seat, question)


def _card(seat: Seat, question: AskedRoll) -> PhoneCard:
    about = "" if question.pool else question.title
    title = "Your roll" if question.is_own else " · ".join(filter(None, ["The GM asks you", about]))
    title += " · in secret" * (question.is_secret or seat.campaign.in_secret)
    roll = partial(seat.desk.answer, question, seat.who)
    parts: list[PhonePart]
    try:
        if pool := question.pool:
            parts = [Say("title", bits(question.title)), Say("pool", pool_bits(pool))]
            parts.append(seat.roll_buttons(pool, roll, question.id))
        else:
            parts = list(_check_parts(seat, question, roll))
    except Refusal:
        # The cause may name what the player does not know of.
        parts = [Say("text", bits("This roll can no longer be made as it was set up."))]
    if question.is_own:
        parts.append(
            wide(button("Cancel", seat.press(partial(seat.desk.withdraw, question), "cancel", question.id)))
        )
    return PhoneCard(question.id, title, tuple(parts), calling=True)


def _check_parts(seat: Seat, question: AskedRoll, roll: Callable[[Throwing], object]) -> Iterator[PhonePart]:
    check = ready_check(seat.campaign, seat.desk.plan_of(question, seat.who))
    plan, pool, change = check.plan, check.pools[0].pool, partial(seat.desk.change_plan, question)
    is_initiative = Fact.INITIATIVE in plan.facts
    yield Say("title", bits(_title(seat, check)))
    if said := _circumstances(seat, check):
        yield Say("text", bits(dim(said)))
    if question.is_own:
        yield from own_choices(seat, question, check)
    yield Say("pool", pool_bits(pool) or bits(dim("No dice")))
    # An opponent's bonus could be worked out from the odds against it.
    has_odds = seat.desk.shows_odds and len(check.pools) == 1 and not is_initiative
    if has_odds:
        yield odds_figures(seat, pool)
    if seat.game.has_destiny:

        def chance() -> float:
            spent = replace(plan, destiny=plan.destiny | {Side.LIGHT})
            return success_chance(ready_check(seat.campaign, spent).pools[0].pool)

        flipped = replace(plan, destiny=plan.destiny ^ {Side.LIGHT})
        yield destiny_row(
            seat, plan.destiny, partial(change, flipped), chance if has_odds else None, question.id
        )
    yield from talent_rows(seat, check, change, question.id, has_odds=has_odds)
    if question.is_cleared or not _theirs(seat, check):
        yield seat.roll_buttons(pool, roll, question.id)
    elif any(each.key == question.id for each in seat.desk.wishes):
        yield wide(button("The GM may answer first…", ""))
    else:
        declare = seat.press(partial(seat.desk.wish, _clearing(seat, question)), "declare", question.id)
        yield wide(button("Declare the attack", declare, primary=True))


def _title(seat: Seat, check: ReadyCheck) -> str:
    plan, skill = check.plan, skill_name(check.leader)
    if plan.attack:
        return listed([each.name for each in plan.attack.weapons])
    if plan.opponent or Fact.INITIATIVE in plan.facts:
        return skill
    return f"{seat.game.difficulty_name(plan.difficulty)} {skill}"


def _circumstances(seat: Seat, check: ReadyCheck) -> str:
    plan, said = check.plan, []
    if target := find_target(seat.campaign, plan.target):
        said.append(f"At {seat.known_as(target)}" + (f", {plan.attack.range} range" if plan.attack else ""))
    if plan.opponent and check.opponent:
        sheet = find_character(seat.campaign, str(plan.opponent.who))
        said.append(f"Against {seat.known_as(sheet) if sheet else check.opponent.name}")
    if check.helped_by:
        said.append(
            f"Helped by {listed([seat.known_as(character(seat.campaign, each)) for each in plan.helpers])}"
        )
    said += [why_out_of_reach(plan.attack).rstrip(".")] if plan.attack else []
    said += [each.rstrip(".") for each in check.in_hand.warnings] if check.in_hand else []
    return fitted(". ".join(filter(None, said)), aliases(seat.campaign))


def odds_figures(seat: Seat, pool: Pool) -> Numbers:
    odds = seat.game.odds(pool)
    rare = ((odds.symbols.get(each, 0), each.label) for each in (Symbol.TRIUMPH, Symbol.DESPAIR))
    return Numbers(
        "figures", ((percent(odds.success), "Success"), *((percent(n), label) for n, label in rare if n))
    )


def destiny_row(
    seat: Seat,
    spent: frozenset[Side],
    switch: Callable[[], object],
    chance: Callable[[], float] | None,
    *what: object,
) -> PhoneRow:
    is_on = Side.LIGHT in spent
    if not (is_on or public_campaign(seat.campaign).destiny.can_spend(Side.LIGHT)):
        return list_row(dim("No light Destiny point is left"))
    right = ""
    # A pool at its limit cannot be upgraded.
    with suppress(Refusal):
        right = percent(chance()) if chance and not is_on else ""
    return list_row(
        "Spend Destiny", right=bold(right), press=seat.press(switch, "destiny", is_on, *what), chosen=is_on
    )


def talent_rows(
    seat: Seat, check: ReadyCheck, change: Callable[[CheckPlan], object], *what: object, has_odds: bool
) -> Iterator[PhonePart]:
    """What the player's own sheet counts, offers and leaves to be done by hand."""
    plan, sheet = check.plan, seat.sheet
    for offer in (each for each in check.brought.offers if each.owner == seat.who):
        times = min(plan.times_taken(offer.id), offer.most)
        chance = chance_with(seat.campaign, check, offer, 1) if has_odds and not times else None
        yield offer_row(seat, offer, times, partial(_take, change, plan, offer), *what, chance=chance)
    learned = {each.id for each in sheet.learned}
    own = learned | {each.id for each in sheet.holdings.items} | {each.id for each in sheet.effects}
    for counted in (each for each in counted_in(check, seat.book) if each.source.id in own):
        key, is_on = counted.source.id, counted.source.id not in plan.unticked
        switch = partial(change, replace(plan, unticked=plan.unticked ^ {key}))
        # Only the GM leaves out an injury or a heavy load.
        press = seat.press(switch, "count", key, is_on, *what) if key in learned else ""
        yield list_row(counted.source.label, dim(counted.words), press=press, chosen=is_on)
    names = {each.name for each in sheet.learned} | {each.name for each in sheet.effects}
    if by_hand := [
        each.name for each in check.brought.by_hand if each.owner == sheet.name and each.name in names
    ]:
        words, advice = ", ".join(by_hand), "Not counted, so tell the GM if it applies"
        if len(words) <= _BY_HAND_IN_VIEW:
            yield Say("small", bits(dim(f"{advice}: {words}")))
        else:
            yield told_row(f"{len(by_hand)} more on your sheet", advice, words)


def _take(change: Callable[[CheckPlan], object], plan: CheckPlan, offer: Offer, times: int) -> None:
    change(plan.with_taken(offer, times))


def offer_row(
    seat: Seat,
    offer: Offer,
    times: int,
    take: Callable[[int], object],
    *what: object,
    chance: float | None = None,
) -> PhoneRow:
    """An offer to tick. Each press pays once more, up to its ranks, and then leaves it again."""
    terms = [offer_words(offer, seat.book, times or 1), offer.situation, price_words(offer, times or 1)]
    return list_row(
        offer.label + f" ×{times}" * (times > 1),
        under=drawn(" · ".join(filter(None, terms)), "quiet"),
        right=bold("" if chance is None else percent(chance)),
        press=seat.press(partial(take, (times + 1) % (offer.most + 1)), "offer", offer.id, times, *what),
        chosen=bool(times),
    )


def _theirs(seat: Seat, check: ReadyCheck) -> list[Offer]:
    return [each for each in check.brought.offers if each.owner != seat.who]


def _clearing(seat: Seat, question: AskedRoll) -> Wish:
    """Lets the GM answer an attack with the target's talents, such as Dodge, before it is rolled."""
    desk = seat.desk

    def ticks() -> Iterator[Tick]:
        check = ready_check(seat.campaign, desk.plan_of(question, seat.who))
        for offer in _theirs(seat, check):
            times = check.plan.times_taken(offer.id)
            again = check.plan.with_taken(offer, (times + 1) % (offer.most + 1))
            words = f"{offer.label} ({brief_terms(offer, times or 1)})"
            yield Tick(words, bool(times), partial(desk.change_plan, question, again))

    target = find_target(seat.campaign, aimed := question.plans[seat.who].target)
    return Wish(
        seat.who,
        question.id,
        f"Attack {seat.known_as(target) if target else ''}",
        partial(setattr, question, "is_cleared", True),
        "Let them roll",
        lambda: question in desk.questions and question.plans[seat.who].target == aimed,
        ticks=lambda: list(ticks()),
    )


def _helping(seat: Seat, question: AskedRoll) -> Iterator[PhoneCard]:
    ((leader, plan),), desk = question.plans.items(), seat.desk
    if not seat.game.has_assistance or question.pool or plan.attack or seat.campaign.in_secret:
        return
    if seat.who in plan.cast or plan.approach.skill not in seat.book.skill or leader == seat.who:
        return

    def join() -> None:
        now = question.plans[leader]
        desk.change_plan(question, now.with_helpers((*now.helpers, seat.who)))

    name, skill = character(seat.campaign, leader).name, seat.book.skill[str(plan.approach.skill)].name
    press = seat.wish(
        f"Help {name} with {skill}", join, question.id, stands=lambda: question in desk.questions
    )
    parts = Say("text", bits(f"{name} is about to roll {skill}.")), wide(button("Offer to help", press))
    yield PhoneCard(f"help {question.id}", "", parts)
