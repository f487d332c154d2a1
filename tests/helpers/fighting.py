"""Combatants made from a few figures, and attacks with dice that fall as a test says."""

from rimward.live.attacking import AttackChoices
from rimward.operations.attacks import roll_attack
from rimward.operations.characters import add_character
from rimward.operations.encounter_ships import add_ship
from rimward.operations.encounters import add_encounter, add_in_person
from rimward.operations.fights import claim_slot, next_turn, roll_initiative, start_encounter
from rimward.queries.campaigns import rulebook
from rimward.queries.characters import character
from rimward.queries.checks import ready_check
from rimward.queries.combat import aimed_plan
from rimward.queries.encounters import able, running_encounter
from rimward.rules.characters import totals
from rimward.rules.characters.character import Character, Kind
from rimward.rules.characters.item import Item, ItemKind
from rimward.rules.characters.stats import Stat
from rimward.rules.characters.talent import Talent
from rimward.rules.characters.weapon import Weapon, parse_qualities
from rimward.rules.checks.plan import Approach, CheckPlan
from rimward.rules.combat.aiming import weapons_of
from rimward.rules.combat.attack import Attack
from rimward.rules.combat.ranges import Range
from rimward.rules.rolling.throwing import Throwing


def weapon(qualities="", skill="RANGLT", damage=6, critical=3, reach=Range.EXTREME, name="Gun"):
    figures = Weapon(skill, damage, skill == "MELEE", critical, reach, parse_qualities(qualities))
    return Item(name, ItemKind.WEAPON, weapon=figures)


def fighter(campaign, name, *items, kind=Kind.PC, stats=None, **fields):
    """Brawn 2, Agility 3, soak 3 and thresholds of 12, unless `stats` says otherwise."""
    stats = dict(stats or {})
    if ranks := stats.pop("adversary", 0):
        fields["talents"] = (Talent("Adversary", ranks=ranks),)
    sheet = Character(name, kind, characteristics={"BR": 2, "AG": 3}, items=items, **fields)
    figures = {"soak": 3, "wound_threshold": 12, "strain_threshold": 12} | stats
    return add_character(campaign, totals.with_totals(sheet, {Stat(k): n for k, n in figures.items()})).id


def minions(campaign, *items, size=3, **fields):
    stats = {"wound_threshold": 6}
    return fighter(campaign, "Guards", *items, kind=Kind.MINION, stats=stats, group_size=size, **fields)


def plan_of(campaign, who, target, band=Range.SHORT, weapons=1, **declared):
    held = weapons_of(character(campaign, who), rulebook(campaign))[:weapons]
    return aimed_plan(campaign, CheckPlan(Approach(who), target=target), Attack(held, band, **declared))


def pool_of(campaign, *attack, **declared):
    return str(ready_check(campaign, plan_of(campaign, *attack, **declared)).pools[0].pool)


def attack(campaign, who, target, symbols, **declared):
    return roll_attack(campaign, plan_of(campaign, who, target, **declared), Throwing((symbols,))).id


def fight_of(campaign, *npcs, ships=(), first=0):
    """Starts a fight of the party with these, in which the one at `first` in that list has the turn."""
    fight = add_encounter(campaign, "Fight")
    for each in npcs:
        add_in_person(campaign, fight.id, each)
    for each in ships:
        add_ship(campaign, fight.id, each)
    start_encounter(campaign, fight.id)
    present = running_encounter(campaign).combatants
    roll_initiative(campaign, Throwing(tuple("9s" if at == first else "1s" for at in range(len(present)))))
    claim_slot(campaign, present[first].id)
    return fight.id


def turn_of(campaign, who):
    """Plays on until this one has the turn again."""
    next_turn(campaign)
    while who not in (fight := running_encounter(campaign)).turns.candidates(able(campaign, fight)):
        next_turn(campaign)
    claim_slot(campaign, who)


def likely(campaign, who, target):
    """The attack that the screen would offer."""
    choices = AttackChoices(campaign)
    choices.attacker, choices.others = who, (target,)
    return ready_check(campaign, choices.pick_target(choices.likely_plan(), target))
