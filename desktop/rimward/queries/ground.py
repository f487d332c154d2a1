"""Who and what is on an encounter's ground, and what that makes of an attack."""

from dataclasses import replace

from rimward.frozen import frozen
from rimward.queries.characters import find_character, party
from rimward.queries.encounters import Fighter, fighter, fighters, running_encounter
from rimward.queries.vehicles import find_vehicle, fleet
from rimward.rules.characters import totals
from rimward.rules.checks.plan import CheckPlan
from rimward.rules.combat.attack import Attack
from rimward.rules.combat.encounter import Encounter
from rimward.rules.combat.ground import PARTY, Ground, Place
from rimward.rules.combat.manoeuvres import COVER, PRONE, has
from rimward.rules.combat.ranges import Range
from rimward.rules.combat.short_names import short_names
from rimward.rules.mechanisms.does import Does
from rimward.rules.vehicles.crew import crew
from rimward.rules.vehicles.critical_hits import why_out
from rimward.rules.vehicles.flying import manoeuvres_to_fly
from rimward.rules.vehicles.vehicle import Vehicle
from rimward.storage.campaign import Campaign

_THE_PARTY = "The party"


@frozen
class Token:
    """Somebody on foot, a vehicle with its `crew`, or in a prepared encounter the party."""

    id: str
    name: str
    place: Place
    with_pcs: bool
    is_up: bool = True
    is_unseen: bool = False
    is_in_cover: bool = False
    is_a_vehicle: bool = False
    crew: tuple[str, ...] = ()


def ships_in(campaign: Campaign, fight: Encounter) -> list[Vehicle]:
    present = (each for each in fleet(campaign) if each.id not in fight.vehicles_gone)
    return [each for each in present if each.id in fight.vehicles or fight.part(each.owner)]


def ship_of(campaign: Campaign, fight: Encounter, who: object) -> Vehicle | None:
    """The vehicle of the encounter that somebody is aboard. One that they pilot comes first."""
    ships = [each for each in ships_in(campaign, fight) if who in crew(each)]
    return min(ships, key=lambda each: (bool(why_out(each)), each.pilot != who), default=None)


def stands_as(campaign: Campaign, fight: Encounter, who: str) -> str:
    """The id that has somebody's place: their vehicle's, or their own."""
    return ship.id if (ship := ship_of(campaign, fight, who)) else who


def tokens(campaign: Campaign, fight: Encounter) -> list[Token]:
    ground, present, ships = fight.ground, fighters(campaign, fight), ships_in(campaign, fight)
    pcs = {each.id for each in party(campaign)}
    aboard = {who for each in ships for who in crew(each)}
    found = [] if fight.running or aboard >= pcs else [Token(PARTY, _THE_PARTY, ground.place(PARTY), True)]
    found += [
        Token(
            e.id, e.sheet.name, ground.place(e.id), e.with_pcs, e.is_up, e.part.is_unseen, has(e.sheet, COVER)
        )
        for e in present
        if e.id not in aboard
    ]
    for ship in ships:
        seated = [each for each in present if each.id in crew(ship)]
        token = Token(
            ship.id,
            ship.name,
            ground.place(ship.id),
            any(each.with_pcs for each in seated) or not pcs.isdisjoint(crew(ship)),
            not why_out(ship),
            bool(seated) and all(each.part.is_unseen for each in seated),
        )
        found.append(replace(token, is_a_vehicle=True, crew=crew(ship)))
    return found


def groups_on(ground: Ground, everybody: list[Token], spot: int) -> list[list[Token]]:
    """Those on a spot: each who stands alone, and each melee, also one that was only set for a pair."""
    here = [each for each in everybody if each.place.spot == spot]
    melees: dict[str, object] = {each.id: each.place.melee or each.id for each in here}
    people = {each.id for each in here if each.is_up and not each.is_a_vehicle}
    for pair in ground.pairs:
        if pair.range is Range.ENGAGED and people >= {pair.one, pair.other}:
            old, new = melees[pair.one], melees[pair.other]
            melees = {who: new if melee == old else melee for who, melee in melees.items()}
    found: dict[object, list[Token]] = {}
    for each in here:
        found.setdefault(melees[each.id], []).append(each)
    return list(found.values())


@frozen
class Sides:
    """The two ends of an attack in the running fight, as the ids that have their places."""

    fight: Encounter
    attacker: str
    target: str
    for_vehicles: bool

    @property
    def range(self) -> Range | None:
        return self.fight.ground.between(self.attacker, self.target, for_vehicles=self.for_vehicles)


def sides_of(campaign: Campaign, plan: CheckPlan, attack: Attack) -> Sides | None:
    """None unless both are in the running fight."""
    fight, who, target = running_encounter(campaign), str(plan.approach.who), plan.target
    if not (fight and target and fight.part(who)):
        return None
    if not fight.part(target) and all(each.id != target for each in ships_in(campaign, fight)):
        return None
    one, other = (stands_as(campaign, fight, each) for each in (who, target))
    ends = (who, target) if one == other else (one, other)
    return Sides(fight, *ends, bool(attack.weapons[0].vehicle))


def engaged(campaign: Campaign, fight: Encounter, who: str) -> list[Fighter]:
    """Those who stand, and are engaged with somebody."""
    near = fight.ground.engaged_with(who)
    return [each for each in fighters(campaign, fight) if each.id in near and each.is_up]


def situated(campaign: Campaign, plan: CheckPlan, attack: Attack) -> Attack:
    """The attack with the range, the cover and the ally in the way that the running fight gives it."""
    if not (sides := sides_of(campaign, plan, attack)):
        return replace(attack, is_forced=False)
    ours = fighter(campaign, sides.fight, who := str(plan.approach.who)).with_pcs
    allies = (
        e.id for e in engaged(campaign, sides.fight, sides.target) if e.with_pcs is ours and e.id != who
    )
    # Until somebody has a place, the range is only a guess, and gives way to the weapon's reach.
    known = sides.range
    return replace(
        attack, range=known or attack.range, cover=False, ally=next(allies, None), is_forced=bool(known)
    )


def manoeuvres_to_reach(
    campaign: Campaign, fight: Encounter, who: str, spot: int, other: str | None = None
) -> int:
    """What it takes somebody on foot, or a vehicle, to get to a spot, and there to engage an `other`.

    One who is prone gets up first. On foot, each move that ends on difficult terrain counts twice.
    """
    start = fight.ground.place(who).spot
    if ship := find_vehicle(campaign, who):
        return manoeuvres_to_fly(ship, abs(spot - start))
    if other and other in fight.ground.engaged_with(who):
        return 0
    ours = next((each.with_pcs for each in fighters(campaign, fight) if each.id == who), True)
    is_held = any(each.with_pcs is not ours for each in engaged(campaign, fight, who))
    stops = [start] * is_held + list(range(spot, start, 1 if spot < start else -1)) + [spot] * bool(other)
    sheet = find_character(campaign, who)
    difficult = () if sheet and any(totals.in_force(sheet, Does.IGNORES_TERRAIN)) else fight.ground.difficult
    return bool(sheet and has(sheet, PRONE)) + len(stops) + sum(each in difficult for each in stops)


def names_in(campaign: Campaign, fight: Encounter) -> dict[str, list[str]]:
    """By id, the name of each combatant and vehicle, from its longest form to its shortest."""
    named = {each.id: (each.sheet.name, each.sheet.is_pc) for each in fighters(campaign, fight)}
    named |= {each.id: (each.name, False) for each in ships_in(campaign, fight)} | {
        PARTY: (_THE_PARTY, False)
    }
    forms = short_names(dict(named.values()))
    return {who: forms[name] for who, (name, _) in named.items()}
