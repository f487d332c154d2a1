"""The controls that declare an attack: weapons, target, range and circumstances."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from rimward.live.attacking import is_up
from rimward.queries.attack_odds import odds_with
from rimward.queries.checks import find_target
from rimward.queries.combat import weapons_at_hand
from rimward.queries.encounters import acting, running_encounter
from rimward.queries.ground import ships_in, situated
from rimward.queries.vehicles import crewed_by, find_vehicle, vehicle, vehicles_in_play
from rimward.rules.characters import totals
from rimward.rules.characters.character import Character, Kind
from rimward.rules.characters.weapon import QualityKey
from rimward.rules.checks.plan import CheckPlan
from rimward.rules.combat.aiming import MAX_AIM, in_reach, why_out_of_reach
from rimward.rules.combat.attack import Attack, AttackWeapon
from rimward.rules.combat.ranges import Range
from rimward.rules.combat.short_names import name_within
from rimward.rules.text import listed, percent
from rimward.rules.vehicles import gunnery
from rimward.rules.vehicles.piloting import shields
from rimward.rules.vehicles.vehicle import Vehicle, Zone
from rimward.ui.kit.widgets.chip import Chip, Choices
from rimward.ui.kit.widgets.layout import row
from rimward.ui.kit.widgets.picker import Option, Picker
from rimward.ui.kit.widgets.runs import BREAK, Run, Words, quiet, strong
from rimward.ui.kit.widgets.text import Label, set_tip
from rimward.ui.parts.bestiary.options import stock_vehicle_options
from rimward.ui.parts.check.draft import CheckDraft
from rimward.ui.parts.check.options import character_options
from rimward.ui.parts.combat.stance import StancePicker

_LONGEST_NAME = 14


def state_words(one: Character | Vehicle) -> str:
    if isinstance(one, Vehicle):
        return gunnery.state_words(one)
    standing = totals.standing(one)
    if one.kind is Kind.MINION:
        return f"{standing} of {one.group_size} standing"
    return f"{one.wounds}/{totals.wound_limit(one)} wounds" if standing else "incapacitated"


def figures(weapon: AttackWeapon) -> str:
    stats = weapon.stats
    critical = [f"Crit {stats.critical}"] if stats.critical else []
    reach = gunnery.band_name(stats.range) if weapon.vehicle else stats.range
    arcs = [f"fires {listed(weapon.arcs)}"] if weapon.arcs else []
    return " · ".join([f"Damage {stats.damage}", *critical, reach, *map(str, stats.qualities), *arcs])


class Declaration:
    """The controls of an attack, as two rows for the owner to lay out: `who` and `how`.

    `declare` takes the fields of the attack that change.
    """

    def __init__(
        self,
        draft: CheckDraft,
        others: Callable[[], Sequence[Character]],
        declare: Callable[..., object],
        set_target: Callable[[str], object],
    ) -> None:
        self._draft, self._others, self._declare = draft, others, declare
        self._name = Label(size=15, bold=True)
        self._weapon = Picker("Weapon", self._weapons, lambda weapon: self._set_weapons(weapons=(weapon,)))
        self._target = Picker("Target", self._targets, set_target)
        self._second = Picker[AttackWeapon | None]("Second weapon", self._second_weapons, self._set_second)
        self._ally = Picker[str | None]("Ally in the melee", self._allies, lambda who: declare(ally=who))
        set_tip(self._ally, "An ally is engaged with the target: harder, and a Despair hits the ally")
        self._cover = Chip(
            "Cover",
            tip="The target is in cover: ranged defence 1",
            on_click=lambda: declare(cover=not self._attack.cover),
        )
        self._aim = Chip(
            name="Aim",
            tip="A Boost each time, twice at most",
            on_click=lambda: declare(aim=(self._attack.aim + 1) % (MAX_AIM + 1)),
        )
        self._stun = Chip(
            "Stun",
            tip="Strain in place of wounds, at short range at most",
            on_click=lambda: declare(stun=not self._attack.stun),
        )
        self._autofire = Chip(
            "Auto-fire",
            name="Use Auto-fire",
            tip="One harder, and each 2 Advantage buy another hit",
            on_click=lambda: declare(autofire=not self._attack.autofire),
        )
        self.how = Choices({each.capitalize(): each for each in Range}, lambda band: declare(range=band))
        self._zone = Picker("Zone", self._zones, lambda zone: declare(zone=zone))
        set_tip(
            self._zone,
            "Up to silhouette 4 the target chooses; of a larger one, the attacker's position decides",
        )
        bearings = [Option(each.capitalize(), each) for each in Zone]
        self._bearing = Picker("The target lies", lambda: bearings, lambda zone: declare(bearing=zone))
        self._stances = (
            StancePicker(draft.context, "Own stance", whose="Own"),
            StancePicker(draft.context, "Their stance", whose="Target"),
        )
        for chip in (
            self._cover,
            self._aim,
            self._stun,
            self._autofire,
            self._ally,
            self._second,
            self._bearing,
            self._zone,
            *self._stances,
        ):
            self.how.flow.addWidget(chip)
        self.how.flow.setSpacing(4)
        at = Label("at", ink="quiet")
        self.who = row(self._name, self._weapon, at, self._target, gap=6)
        # A player's file has nobody to aim at, so the target's defence is a Setback by hand.
        for part in (at, self._target) if draft.context.for_player else ():
            part.hide()
        draft.changed.connect(self._show)

    @property
    def _attack(self) -> Attack:
        assert self._draft.plan.attack
        return self._draft.plan.attack

    def _set_weapons(self, weapons: tuple[AttackWeapon, ...]) -> None:
        attack = self._attack
        # One who puts a blade away for a blaster has seldom stayed within arm's reach.
        drawn = attack.weapons[0].stats.is_melee and not weapons[0].stats.is_melee
        band = Range.SHORT if drawn else attack.range
        self._declare(attack=in_reach(replace(attack, weapons=weapons, range=band)))

    def _set_second(self, weapon: AttackWeapon | None) -> None:
        self._set_weapons((self._attack.weapons[0], weapon) if weapon else self._attack.weapons[:1])

    def _weapons(self) -> list[Option[AttackWeapon]]:
        held = weapons_at_hand(self._draft.context.campaign, str(self._draft.plan.approach.who))
        plan = self._draft.plan
        return [
            Option(
                each.name,
                each,
                [*self._odds(plan, replace(self._attack, weapons=(each,))), quiet(figures(each), 11)],
            )
            for each in held
        ]

    def _odds(self, plan: CheckPlan, attack: Attack) -> list[Run]:
        context = self._draft.context
        odds = (
            odds_with(context.campaign, plan, attack)
            if context.settings.now.show_odds and plan.target
            else None
        )
        if not odds:
            return []
        more = (
            f"{odds.mean_damage:.1f} damage · {percent(odds.critical)} critical · {percent(odds.fell)} fells"
        )
        placed = situated(context.campaign, plan, attack)
        is_far = not placed.weapons[0].stats.is_melee and bool(why_out_of_reach(placed))
        return [
            Words("out of range" * is_far, "bad", size=11),
            BREAK,
            strong(f"{percent(odds.hit)} hit", "accent_text", 11),
            Words(more, size=11),
            BREAK,
        ]

    def _as_a_target(self, one: Character | Vehicle) -> Option[str]:
        attack = self._attack.at_another
        odds = self._odds(replace(self._draft.plan, target=one.id), attack) if is_up(one) else []
        return Option(one.name, one.id, [quiet(state_words(one), 12), *odds])

    def _zones(self) -> list[Option[Zone]]:
        craft = vehicle(self._draft.context.campaign, self._draft.plan.target or "")
        defence = shields(craft)
        return [
            Option(zone.capitalize(), zone, [quiet(f"defence {defence.get(zone, 0)}", 12)])
            for zone in gunnery.zones(craft)
        ]

    def _second_weapons(self) -> list[Option[AttackWeapon | None]]:
        held = weapons_at_hand(self._draft.context.campaign, str(self._draft.plan.approach.who))
        return [
            Option("One weapon only", None),
            *(Option[AttackWeapon | None](e.name, e, [quiet(figures(e), 11)]) for e in held if not e.vehicle),
        ]

    def _people(self) -> list[Option[str]]:
        return [Option(each.name, each.id, [quiet(state_words(each), 12)]) for each in self._others()]

    def _targets(self) -> list[Option[str]]:
        near = [self._as_a_target(each) for each in self._others()]
        without = {self._draft.plan.approach.who, *(each.value for each in near)}
        campaign, own = self._draft.context.campaign, self._attack.weapons[0].vehicle
        fight = running_encounter(campaign)
        at_hand = ships_in(campaign, fight) if fight else crewed_by(campaign, [each.value for each in near])
        ships = [self._as_a_target(each) for each in at_hand if each.id != own]
        others = (each for each in vehicles_in_play(campaign) if each not in at_hand and each.id != own)
        far = [Option(each.name, each.id, [quiet(state_words(each), 12)]) for each in others]
        context = self._draft.context
        rest = character_options(context, without, stock=True) + stock_vehicle_options(context)
        return (ships + near if own else near + ships) + far + rest

    def _allies(self) -> list[Option[str | None]]:
        people = [each for each in reversed(self._people()) if each.value != self._draft.plan.target]
        return [Option("Nobody", None), *(Option[str | None](each.label, each.value) for each in people)]

    def _show(self) -> None:
        plan, attack = self._draft.plan, self._attack
        first, second = attack.weapons[0], next(iter(attack.weapons[1:]), None)
        names = {e.id: name_within(e.name, _LONGEST_NAME, is_a_pc=e.is_pc) for e in self._others()}
        self._name.setText(self._draft.check.leader.name)
        self._weapon.set_value(first, first.name)
        set_tip(self._weapon, figures(first))
        campaign = self._draft.context.campaign
        target, ship = find_target(campaign, plan.target), find_vehicle(campaign, first.vehicle)
        self._zone.set_value(attack.zone, (attack.zone or "").capitalize())
        self._bearing.set_value(attack.bearing, quiet("Lies"), attack.bearing)
        now = acting(campaign)
        self._stances[0].show_vehicle(ship)
        self._stances[1].show_vehicle(find_vehicle(campaign, plan.target))
        self.how.chips[Range.ENGAGED].set_runs("Close" if ship else "Engaged")
        self._target.set_value(plan.target, strong(target.name) if target else quiet("Choose a target"))
        self._second.set_value(second, f"+ {second.name}" if second else "+ Weapon")
        self._ally.set_value(
            attack.ally, f"Past {names[attack.ally]}" if attack.ally in names else "Into melee"
        )
        self._aim.set_runs("Aim" + (f" ×{attack.aim}" if attack.aim else ""))
        self.how.set_value(attack.range)
        ranged = not (first.stats.is_melee or ship or attack.zone)
        for chip, chosen, possible in (
            (self._cover, attack.cover, ranged),
            # In their own turn, aiming is a manoeuvre.
            (self._aim, attack.aim, attack.aim or not (now and now.id == plan.approach.who)),
            (self._bearing, False, first.arcs),
            (
                self._stun,
                attack.stun,
                any(weapon.stats.rating(QualityKey.STUN_SETTING) for weapon in attack.weapons),
            ),
            (self._autofire, attack.autofire, first.stats.rating(QualityKey.AUTOFIRE)),
            (self._ally, attack.ally, ranged and not self._draft.context.for_player),
            (self._second, second, not ship),
            (self._zone, False, attack.zone),
        ):
            chip.set_chosen(bool(chosen))
            chip.setVisible(bool(possible))
