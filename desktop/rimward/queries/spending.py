"""What is left of a roll to spend, what it can buy, and for whom."""

from rimward.errors import Refusal
from rimward.frozen import frozen
from rimward.queries.campaigns import overview, rulebook
from rimward.queries.characters import find_character, head_count, party, scene
from rimward.queries.encounters import ally_ids, fighters, hidden_ids, running_encounter
from rimward.queries.log import entry
from rimward.queries.turn import as_it_stands
from rimward.queries.vehicles import crewed_by, find_vehicle
from rimward.rules.characters import totals
from rimward.rules.characters.character import Character
from rimward.rules.checks.destiny import Side
from rimward.rules.checks.record import Attempt, RollKind, RollRecord
from rimward.rules.checks.spending import must_flip, payment, pip_spends, setting_of, would_matter
from rimward.rules.checks.spends import Aim, Spend
from rimward.rules.text import within
from rimward.rules.vehicles.crew import crew, piloting_skill
from rimward.rules.vehicles.vehicle import Vehicle
from rimward.storage.campaign import Campaign


@frozen
class SpendOption:
    """A spend that a roll can pay for.

    `likely` are those whom it would fall on, the likeliest first. With `has_choice` it can be anybody.
    """

    spend: Spend
    paid: str
    likely: tuple[Character, ...]
    has_choice: bool
    # The Destiny point that it flips.
    flips: Side | None


def attempt(campaign: Campaign, entry_id: str, who: int) -> Attempt:
    """One roller's part of a logged roll. `who` counts the entry's rollers from 0."""
    record = entry(campaign, entry_id).record
    if record is None or record.kind in (RollKind.SESSION, RollKind.RACE):
        raise Refusal("That entry is not a roll.")
    within(who + 1, 1, len(record.attempts), "The roller's place")
    return record.attempts[who]


def unspent(campaign: Campaign, entry_id: str, who: int) -> str:
    """The symbols that a roller has left to spend, as letters such as `xaa`."""
    return attempt(campaign, entry_id, who).unspent


def spend_options(campaign: Campaign, record: RollRecord, who: int) -> list[SpendOption]:
    """The spends that a roller can pay for, first those that need no Triumph or Despair to stand in."""
    roller = record.attempts[who]
    if not roller.unspent:
        return []
    sheet = find_character(campaign, roller.character_id or "")
    # Loose dice, which have no name, count as the players'.
    with_pcs = (sheet.is_pc or sheet.id in ally_ids(campaign)) if sheet else not roller.name
    allies, opponents = sides(campaign, record, roller, with_pcs)
    own = (sheet,) if sheet else ()
    likely = {
        Aim.ROLLER: own,
        Aim.NEXT_ALLY: allies,
        Aim.ALLY: allies + own,
        Aim.ROLLER_OR_ALLY: own + allies,
        Aim.OPPONENT: opponents,
    }
    has_others = head_count(campaign) > len(own)
    found = []
    fight = running_encounter(campaign)
    is_fighting = bool(fight and any(each.id == roller.character_id for each in fighters(campaign, fight)))
    usual = rulebook(campaign).spends(setting_of(roller, is_fighting=is_fighting))
    for spend in (*pip_spends(sheet), *usual):
        paid = payment(spend.cost, roller.unspent)
        has_choice = has_others and spend.aim not in (Aim.ROLLER, Aim.NEXT_ALLY)
        if spend.aim is Aim.ROLLER:
            possible = not sheet or would_matter(spend, sheet, roller)
        else:
            possible = has_choice or bool(likely[spend.aim])
        flips = (Side.LIGHT if with_pcs else Side.DARK) if must_flip(spend, roller) else None
        if paid and possible and (not flips or overview(campaign).destiny.can_spend(flips)):
            found.append(SpendOption(spend, paid, likely[spend.aim], has_choice, flips))
    return sorted(found, key=lambda option: option.paid != option.spend.cost)


def vehicle_of(campaign: Campaign, who: str, roller: Attempt) -> Vehicle | None:
    """The vehicle that takes a spend's system strain for one of its crew. None if that is in doubt."""
    ships = crewed_by(campaign, [who])
    if who == roller.character_id and (occasion := roller.occasion):
        fired = [each for each in ships if occasion.weapon.startswith(each.id)]
        flown = [each for each in ships if each.pilot == who and piloting_skill(each) == occasion.skill]
        ships = fired or flown or ships
    return ships[0] if len(ships) == 1 else None


def sides(
    campaign: Campaign, record: RollRecord, roller: Attempt, with_pcs: bool
) -> tuple[tuple[Character, ...], tuple[Character, ...]]:
    """The roller's allies and opponents who are at hand and on their feet. Those of this roll come first."""
    fight = running_encounter(campaign)
    fighting = fighters(campaign, fight) if fight else ()
    side, unseen = {each.id: each.with_pcs for each in fighting}, hidden_ids(campaign)
    side |= {each.id: each.is_pc for each in party(campaign) + scene(campaign) if each.id not in side}
    with_pcs = side.get(roller.character_id or "", with_pcs)
    target = roller.attack.target if roller.attack else None
    if fight and fight.duty and (rolled := as_it_stands(campaign, fight.duty.entry)):
        target = fight.duty.foe if rolled.record == record else target
    ship = find_vehicle(campaign, target) if target else None
    against = [*(crew(ship) if ship else [target]), roller.opponent_id]
    if record.kind is RollKind.CONTEST:
        against += [each.character_id for each in record.attempts]

    def sheets(ids: list[object]) -> tuple[Character, ...]:
        others = (each for each in dict.fromkeys(ids) if each != roller.character_id and each not in unseen)
        found = (find_character(campaign, each) for each in others if isinstance(each, str))
        return tuple(each for each in found if each and totals.standing(each))

    friends = [each for each in side if side[each] == with_pcs]
    foes = [each for each in side if side[each] != with_pcs]
    return sheets([*roller.helper_ids, *friends]), sheets([*against, *foes])
