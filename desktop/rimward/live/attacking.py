"""Choosing the weapon and the target of the attack that is being set up."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace

from rimward.errors import Refusal
from rimward.queries.characters import find_character
from rimward.queries.checks import ready_check, repaired
from rimward.queries.combat import aimed_plan, target, weapons_at_hand
from rimward.queries.encounters import hidden_ids, running_encounter
from rimward.queries.ground import ship_of, ships_in, sides_of, situated
from rimward.queries.vehicles import crewed_by, find_vehicle
from rimward.rules.characters import totals
from rimward.rules.characters.character import Character
from rimward.rules.checks.plan import Approach, CheckPlan
from rimward.rules.combat.aiming import in_reach, why_out_of_reach
from rimward.rules.combat.attack import Attack, AttackWeapon
from rimward.rules.combat.ground import band
from rimward.rules.combat.in_hand import is_idle
from rimward.rules.vehicles.crew import crew
from rimward.rules.vehicles.critical_hits import why_out
from rimward.rules.vehicles.piloting import likely_zone
from rimward.rules.vehicles.vehicle import Affects, Vehicle
from rimward.storage.campaign import Campaign


def is_up(one: Character | Vehicle) -> bool:
    return not why_out(one) if isinstance(one, Vehicle) else totals.standing(one) > 0


def first_attack(weapon: AttackWeapon) -> Attack:
    """An attack on somebody who is on the same spot, as all are until the GM moves them."""
    return Attack((weapon,), band(0, for_vehicles=bool(weapon.vehicle)))


class AttackChoices:
    """Who attacks and whom they could, with each attacker's latest choices as the likely next ones."""

    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        self.attacker: str | None = None
        # Those who can be attacked, foes first.
        self.others: tuple[str, ...] = ()
        self._latest: dict[str, CheckPlan] = {}
        # The vehicle that each attacker was in when their choices were made.
        self._aboard: dict[str, str | None] = {}
        # The foe that each attacker's vehicle had the advantage over then.
        self._tailing: dict[str, str | None] = {}
        # A target who was picked by hand need not be among the others. One who falls is given up, unless
        # picked while down.
        self._picked: str | None = None
        self._picked_down: str | None = None

    def remember(self, plan: CheckPlan) -> None:
        """A zone that was only suggested is suggested afresh, as shields and the advantage change."""
        attack, craft = plan.attack, find_vehicle(self._campaign, plan.target)
        if attack and craft:
            ship = find_vehicle(self._campaign, attack.weapons[0].vehicle)
            if attack.zone is likely_zone(ship, craft):
                plan = replace(plan, attack=replace(attack, zone=None))
        self._latest[str(plan.approach.who)] = plan

    def start(self, plan: CheckPlan, others: Sequence[str]) -> None:
        """Takes up an attack that was described elsewhere."""
        self.attacker, self.others, self._picked = str(plan.approach.who), tuple(others), plan.target
        self._aboard.pop(self.attacker, None)
        self._tailing[self.attacker] = self._tailed_by(self.attacker)
        self.remember(plan)

    def mark_rolled(self, plan: CheckPlan) -> None:
        """Drops Aim, Destiny and hand-made changes, which were for that one roll, and a weapon that idles."""
        assert plan.attack
        attacker = find_character(self._campaign, str(plan.approach.who))
        if attacker and is_idle(attacker, plan.attack.weapons[0].id):
            self.remember(CheckPlan(Approach(attacker.id), target=plan.target))
        else:
            self.remember(CheckPlan(plan.approach, target=plan.target, attack=replace(plan.attack, aim=0)))

    def follow_a_player(self, who: str, aimed_at: str | None) -> None:
        """Takes note of an attack that was rolled on a phone, perhaps at another target than the screen's."""
        if not (plan := self._latest.get(who)) or not plan.attack:
            self._latest[who] = CheckPlan(Approach(who), target=aimed_at)
        elif aimed_at == plan.target:
            self.mark_rolled(plan)
        else:
            self.mark_rolled(replace(plan, target=aimed_at, attack=plan.attack.at_another))

    def pick_target(self, plan: CheckPlan, chosen: str) -> CheckPlan:
        """The plan aimed at somebody else, without what belonged to the old target."""
        assert plan.attack
        self._picked = chosen
        self._picked_down = None if is_up(target(self._campaign, chosen)) else chosen
        attack = plan.attack.at_another
        plan = replace(plan, target=chosen)
        return aimed_plan(self._campaign, plan, in_reach(situated(self._campaign, plan, attack)))

    def people(self) -> list[Character]:
        """Those who can be attacked, and a target who was picked from elsewhere."""
        ids = dict.fromkeys((*self.others, self._picked))
        found = (find_character(self._campaign, who) for who in ids if who and who != self.attacker)
        return [each for each in found if each]

    def likely_plan(self) -> CheckPlan:
        """The attacker's latest choices, fitted to what is stored now. Refuses if no attack can be made."""
        attacker = find_character(self._campaign, self.attacker) if self.attacker else None
        if not attacker:
            raise Refusal("Choose who acts, to attack.")
        at_hand = {each.id: each for each in weapons_at_hand(self._campaign, attacker.id)}
        if not at_hand:
            raise Refusal(f"{attacker.name} has no weapon.")
        first = next(iter(at_hand.values()))
        self._forget_on_boarding_or_leaving(attacker.id)
        self._turn_to_the_tailed(attacker.id)
        plan = self._latest.get(attacker.id, CheckPlan(Approach(attacker.id)))
        plan = repaired(self._campaign, plan) or plan
        attack = plan.attack or first_attack(first)
        held = tuple(at_hand[each.id] for each in attack.weapons if each.id in at_hand) or (first,)
        attack = replace(attack, weapons=held)
        if not self._is_still_a_target(plan.target, held[0].vehicle):
            plan = replace(plan, target=self._likely_target(attacker, held[0]))
            attack = attack.at_another
        elif all(each.id != attack.ally for each in self.people()):
            attack = replace(attack, ally=None)
        if not plan.attack:
            attack = self._in_range(plan, attack, at_hand.values())
        # A weapon whose figures allow no attack must not keep the others out of reach.
        *earlier, last = attack, *(Attack((each,)) for each in at_hand.values())
        for tried in earlier:
            with suppress(Refusal):
                return self._aimed(plan, tried)
        return self._aimed(plan, last)

    def _forget_on_boarding_or_leaving(self, who: str) -> None:
        fight = running_encounter(self._campaign)
        ship = ship_of(self._campaign, fight, who) if fight else None
        now = ship.id if ship else None
        if self._aboard.get(who, now) != now:
            self._latest.pop(who, None)
        self._aboard[who] = now

    def _tailed_by(self, who: str) -> str | None:
        fight = running_encounter(self._campaign)
        ship = ship_of(self._campaign, fight, who) if fight else None
        gains = [each.other for each in ship.affected(Affects.ADVANTAGE) if each.rounds] if ship else []
        return gains[-1] if gains else None

    def _turn_to_the_tailed(self, who: str) -> None:
        """Aims at a foe once, as the advantage over it is gained."""
        foe, plan = self._tailed_by(who), self._latest.get(who, CheckPlan(Approach(who)))
        if foe and foe not in (self._tailing.get(who), plan.target):
            self._latest[who] = replace(plan, target=foe, attack=plan.attack and plan.attack.at_another)
        self._tailing[who] = foe

    def _in_range(self, plan: CheckPlan, attack: Attack, weapons: Iterable[AttackWeapon]) -> Attack:
        """The attack with the first weapon that reaches its target, where the fight says how far that is."""
        tried = (
            replace(attack, weapons=(each,)) for each in weapons if each.vehicle == attack.weapons[0].vehicle
        )
        sides = sides_of(self._campaign, plan, attack)
        known = sides.range if sides else None
        return next(
            (e for e in tried if known and not why_out_of_reach(replace(e, range=known))),
            attack,
        )

    def ships(self, people: Sequence[str]) -> list[Vehicle]:
        """The vehicles that these people crew. In the attacker's fight, only those that take part."""
        fight, crewed = running_encounter(self._campaign), crewed_by(self._campaign, people)
        if not (fight and fight.part(self.attacker)):
            return crewed
        taking_part = ships_in(self._campaign, fight)
        return [each for each in crewed if each in taking_part]

    def _aimed(self, plan: CheckPlan, attack: Attack) -> CheckPlan:
        attack = situated(self._campaign, plan, attack)
        return ready_check(self._campaign, aimed_plan(self._campaign, plan, in_reach(attack))).plan

    def _is_still_a_target(self, chosen: str | None, own_ship: str | None) -> bool:
        people = self.people()
        ships = (
            *self.ships([each.id for each in people]),
            find_vehicle(self._campaign, self._picked),
        )
        targets: list[Character | Vehicle] = [
            *people,
            *(each for each in ships if each and each.id != own_ship),
        ]
        return any(each.id == chosen and (is_up(each) or each.id == self._picked_down) for each in targets)

    def _likely_target(self, attacker: Character, weapon: AttackWeapon) -> str | None:
        """The id of the first foe who stands. A vehicle's weapon turns to a vehicle first."""
        foes = [each.id for each in self.people() if is_up(each) and not (each.is_pc and attacker.is_pc)]
        fight, hidden = running_encounter(self._campaign), hidden_ids(self._campaign)
        # The players' attack on one whom they have not seen would be left out of their log.
        foes = [each for each in foes if each not in hidden or not attacker.is_pc]
        are_aboard = fight and all(ship_of(self._campaign, fight, each) for each in foes)
        ships = self.ships(foes) if weapon.vehicle or are_aboard else []
        return next(
            iter([each.id for each in ships if is_up(each) and attacker.id not in crew(each)] + foes), None
        )
