"""Ana and Bo, who are alike in all but what a test gives them, and lines of the command bar between them."""

from dataclasses import replace

from rimward.operations.attacks import deal_hit, roll_attack
from rimward.operations.characters import add_character, edit_character, set_in_scene
from rimward.operations.offers import take, use
from rimward.operations.rolls import roll_check
from rimward.operations.vehicles import add_vehicle
from rimward.queries.characters import character
from rimward.queries.checks import ready_check
from rimward.queries.command_line import command_of, vocabulary_of
from rimward.queries.log import entry
from rimward.queries.offers import offers_after
from rimward.rules.characters import totals
from rimward.rules.characters.character import Character, Kind
from rimward.rules.characters.stats import Stat
from rimward.rules.characters.talent import ForcePower, Talent, Upgrade
from rimward.rules.checks.plan import Approach, CheckPlan
from rimward.rules.combat.attack_record import AttackEffect, AttackEffectKind
from rimward.rules.combat.ranges import Range
from rimward.rules.mechanisms.offers import offers_to_use
from rimward.rules.rolling.throwing import Throwing
from rimward.rules.vehicles.vehicle import Mount, Vehicle
from tests.helpers.fighting import weapon

HIT = AttackEffect(AttackEffectKind.HIT)


def arms(qualities=""):
    """Four weapons of damage 6, the gun with these qualities."""
    return (
        weapon(qualities),
        weapon("Auto-fire, Blast 3", "RANGHVY", name="Rifle"),
        weapon("", "MELEE", 4, reach=Range.ENGAGED, name="Club"),
        weapon("", "LTSABER", reach=Range.ENGAGED, name="Sabre"),
    )


def learned(names):
    """Talents by their names. `Sense/Upgrade Ability+` is a power with an upgrade that holds a die."""
    talents, powers = [], []
    for name in filter(None, names.split(", ")):
        power, slash, rest = name.partition("/")
        upgrades = (Upgrade(each.rstrip("+"), committed=each.count("+")) for each in rest.split("/") if each)
        if slash:
            powers.append(ForcePower(power, upgrades=tuple(upgrades)))
        else:
            talents.append(Talent(name.rstrip("+"), committed=name.count("+")))
    return {"talents": tuple(talents), "powers": tuple(powers)}


class Duel:
    """Each has 2 in every characteristic, soak 2, thresholds of 20 and Force rating 3. Cy is Ana's friend."""

    def __init__(self, campaign, ana="", bo="", qualities="", **anas):
        self.campaign = campaign
        self.ids = {
            "ana": self._add("Ana", Kind.PC, {"items": arms(qualities)} | learned(ana) | anas),
            "bo": self._add("Bo", Kind.NEMESIS, {"items": arms()} | learned(bo)),
            "cy": self._add("Cy", Kind.PC, {}),
        }
        set_in_scene(campaign, self.ids["bo"], True)

    def _add(self, name, kind, fields):
        bases = {Stat.WOUND_THRESHOLD: 20, Stat.STRAIN_THRESHOLD: 20, Stat.FORCE_RATING: 3}
        return add_character(self.campaign, Character(name, kind, bases=bases, **fields)).id

    def launch(self, qualities=""):
        """Gives Ana the Hawk and Bo the Wasp, each of silhouette 3 with a cannon."""
        for who, name in (("ana", "Hawk"), ("bo", "Wasp")):
            mounts = (Mount("Cannon", weapon(qualities, "GUNN").weapon),)
            ship = Vehicle(name, pilot=self.ids[who], mounts=mounts, hull_trauma=5, system_strain=5)
            self.ids[name.lower()] = add_vehicle(self.campaign, ship).id
        return self

    ana = property(lambda self: character(self.campaign, self.ids["ana"]))
    bo = property(lambda self: character(self.campaign, self.ids["bo"]))
    cy = property(lambda self: character(self.campaign, self.ids["cy"]))

    def edit(self, who, **changes):
        edit_character(self.campaign, self.ids[who], "sheet", lambda old: replace(old, **changes))

    def total(self, who, which):
        return totals.stat(getattr(self, who), which).value

    def check(self, line, taking="", times=None, **changes):
        """The check of a line, `taking` the first offer with that name as often as it can be."""
        table = CheckPlan(Approach(self.ids["ana"]))
        command = command_of(self.campaign, line, vocabulary_of(self.campaign), table)
        assert not command.doubts, command.doubts[0]
        check = ready_check(self.campaign, replace(command.plans[0], **changes))
        if not taking:
            return check
        offer = next(each for each in check.brought.offers if taking in (*each.names, each.situation))
        return ready_check(self.campaign, check.plan.with_taken(offer, times or offer.most))

    def pool(self, line, taking="", **changes):
        pool = self.check(line, taking, **changes).pools[0].pool
        return f"{pool} {pool.fixed}".strip()

    def roll(self, line, symbols="s", taking="", **changes):
        plan = self.check(line, taking, **changes).plan
        return (roll_attack if plan.attack else roll_check)(self.campaign, plan, Throwing((symbols,))).id

    def hit(self, line, symbols="s", taking=""):
        deal_hit(self.campaign, roll := self.roll(line, symbols, taking), HIT)
        return roll

    def roller(self, roll):
        return entry(self.campaign, roll).record.attempts[0]

    def after(self, roll):
        return [each.offer for each in offers_after(self.campaign, entry(self.campaign, roll).record, 0)]

    def take(self, roll, *picked, at=0):
        take(self.campaign, roll, 0, self.after(roll)[at].id, [self.ids[each] for each in picked])

    def use(self, *picked, who="ana"):
        """Uses the first thing that they can, as often as it can be."""
        sheet = getattr(self, who)
        offer = offers_to_use(sheet)[0]
        use(self.campaign, sheet.id, offer.id, offer.most, [self.ids[each] for each in picked])
