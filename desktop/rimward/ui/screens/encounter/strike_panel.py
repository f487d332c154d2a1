"""A turn in the d20 game: any check, or an attack with a weapon and then its damage."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import cast

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout

from rimward.operations.strikes import roll_damage, roll_strike
from rimward.queries.characters import character, find_character
from rimward.queries.encounters import fighters, running_encounter
from rimward.queries.turn import has_struck
from rimward.rules.characters import totals
from rimward.rules.characters.character import Character
from rimward.rules.characters.item import Item
from rimward.rules.checks.plan import Approach, CheckPlan
from rimward.rules.combat.damage_dice import damage_pool
from rimward.rules.log import Entry
from rimward.rules.rolling.throwing import Throwing
from rimward.rules.vehicles.duties import Duty
from rimward.storage.notice import Topic
from rimward.ui.kit.widgets.chip import Choices
from rimward.ui.kit.widgets.fields import LineField
from rimward.ui.kit.widgets.layout import STRETCH, boxed, row
from rimward.ui.kit.widgets.picker import Option, Picker
from rimward.ui.kit.widgets.room import is_small
from rimward.ui.kit.widgets.runs import quiet, strong
from rimward.ui.kit.widgets.text import Label, set_tip
from rimward.ui.parts.check.pool_row import RollButtons
from rimward.ui.parts.check.real_dice import Roller
from rimward.ui.parts.context import Context
from rimward.ui.parts.editors.words import summary
from rimward.ui.parts.rolls.view import RollView
from rimward.ui.screens.encounter.turn_panel import TurnCheck

_OUR_OWN = "Rimward does not have this game's combat rules. An attack is a check, and then the weapon's dice."


class StrikePanel(TurnCheck):
    """With a weapon the check is an attack: against a difficulty, or opposed by the target."""

    topics = (*TurnCheck.topics, Topic.ENCOUNTERS, Topic.LOG)

    def __init__(self, context: Context, rolls: RollView) -> None:
        super().__init__(context, rolls)
        self._rolls = rolls
        self._others: Sequence[str] = ()
        # By attacker: the id of the weapon, which is empty for no attack, and of the target.
        self._weapons: dict[object, str] = {}
        self._targets: dict[object, str] = {}
        self._is_opposed, self._dice_of = False, ""
        self._weapon = Picker("Weapon", self._weapon_options, self._take_up)
        self._target = Picker("Target", self._target_options, self.set_target)
        self._at = Label("at", ink="quiet")
        self._way = Choices({"Action check": False, "Opposed roll": True}, self._set_way)
        self._dice = LineField("Damage dice", lambda _: None, placeholder="2d6+1")
        self._dice.setFixedWidth(110)
        self._hit = Label(size=15, bold=True)
        self.damage = RollButtons(
            self._roll_damage, lambda: [Roller("Damage", damage_pool(self._dice.text()))], "Roll damage"
        )
        self.damage.real.setAccessibleName("Real damage")
        self._struck = boxed(row((self._hit, 1), self._dice, self.damage))
        layout = cast(QBoxLayout, self.layout())
        layout.insertLayout(0, row(self._weapon, self._at, self._target, (self._way, 100), STRETCH, gap=6))
        layout.addWidget(self._struck)
        self._our_own = Label(_OUR_OWN, ink="quiet", size=11)
        layout.addWidget(self._our_own)
        set_tip(self._weapon, _OUR_OWN)
        self.draft.changed.connect(self._show_attack)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._our_own.setHidden(is_small(self))

    @property
    def _attacker(self) -> object:
        return self.draft.plan.approach.who

    @property
    def target(self) -> str | None:
        standing = [each.id for each in self._people() if totals.standing(each)]
        if not self._in_hand():
            return super().target
        chosen = self._targets.get(self._attacker)
        return chosen if chosen in standing else next(filter(self._is_a_foe, standing), None)

    def _is_a_foe(self, who: str) -> bool:
        fight = running_encounter(self.campaign)
        sides = {each.id: each.with_pcs for each in (fighters(self.campaign, fight) if fight else ())}
        return sides.get(who) != sides.get(str(self._attacker))

    def _people(self) -> list[Character]:
        return [
            sheet
            for each in self._others
            if each != self._attacker and (sheet := find_character(self.campaign, each))
        ]

    def _carried(self) -> list[Item]:
        sheet = find_character(self.campaign, self._attacker) if isinstance(self._attacker, str) else None
        return [each for each in sheet.items if each.weapon and each.carried] if sheet else []

    def _in_hand(self) -> Item | None:
        """The weapon that was chosen, or at first the one on top.

        Another skill than its own is no attack. One that has no skill goes with any.
        """
        chosen, skill = self._weapons.get(self._attacker), self.draft.plan.approach.skill
        fitting = (each for each in self._carried() if each.weapon and each.weapon.skill in (skill, ""))
        return next((each for each in fitting if chosen in (None, each.id)), None)

    def start(self, plan: CheckPlan, duty: Duty | None = None) -> None:
        held = self._in_hand()
        if held and held.weapon and not held.weapon.skill and plan.item is None:
            self._weapons[plan.approach.who] = ""
        super().start(plan, duty)

    def _weapon_options(self) -> list[Option[str]]:
        weapons = (
            Option(each.name, each.id, [quiet(summary(each, self.context.book), 11)])
            for each in self._carried()
        )
        return [*weapons, Option("No attack", "")]

    def _target_options(self) -> list[Option[str]]:
        return [Option(each.name, each.id) for each in self._people() if totals.standing(each)]

    def set_attacker(self, attacker: str | None, others: Sequence[str]) -> None:
        is_new, self._others = attacker != self._attacker, others
        super().set_attacker(attacker, others)
        if attacker and (is_new or attacker not in self._weapons):
            self._take_up(self._weapons.get(attacker, next((each.id for each in self._carried()), "")))

    def _take_up(self, weapon_id: str) -> None:
        self._weapons[self._attacker], plan = weapon_id, self.next_plan()
        weapon = next((each.weapon for each in self._carried() if each.id == weapon_id), None)
        skill = weapon.skill if weapon and weapon.skill in self.context.book.skill else plan.approach.skill
        self.draft.set_plan(
            replace(plan, approach=Approach(plan.approach.who, skill), item=weapon_id or None)
        )
        self._set_way(self._is_opposed)

    def set_target(self, target: str) -> None:
        if not self._in_hand():
            super().set_target(target)
            return
        self._targets[self._attacker] = target
        self._set_way(self._is_opposed)

    def _set_way(self, is_opposed: bool) -> None:
        self._is_opposed, plan = is_opposed, self.next_plan()
        if self._in_hand():
            resisting = plan.opponent or plan.approach
            self.draft.set_plan(
                replace(
                    plan, opponent=replace(resisting, who=self.target) if is_opposed and self.target else None
                )
            )

    def rolling(self) -> Callable[[CheckPlan, Throwing], Entry]:
        if not (asked := self._weapon_and_target()):
            return super().rolling()

        def roll(plan: CheckPlan, throwing: Throwing) -> Entry:
            # The GM may have changed either since asking for it.
            now = self._weapon_and_target() if self._attacker == plan.approach.who else None
            weapon, target = now or asked
            return roll_strike(self.campaign, plan, target, weapon, throwing)

        return roll

    def _weapon_and_target(self) -> tuple[str, str] | None:
        weapon, target = self._in_hand(), super().target or self.target
        return (weapon.id, target) if weapon and target else None

    def mark_rolled(self, plan: CheckPlan) -> None:
        super().mark_rolled(plan)
        self._set_way(self._is_opposed)

    def _roll_damage(self, throwing: Throwing) -> None:
        self._rolls.roll(lambda: roll_damage(self.campaign, self._dice.text(), throwing))

    def refresh(self) -> None:
        super().refresh()
        fight = running_encounter(self.campaign)
        strike = fight.strike if fight and fight.strike and has_struck(self.campaign, fight.strike) else None
        self._struck.setVisible(strike is not None)
        self.buttons = self.damage if strike else self.row.buttons
        if strike and strike.entry != self._dice_of:
            self._dice_of = strike.entry
            self._dice.set_value(strike.dice)
            self._hit.setText(f"{strike.weapon} hits {character(self.campaign, strike.target).name}")

    def _show_attack(self) -> None:
        weapon, target = self._in_hand(), find_character(self.campaign, self.target or "")
        self._weapon.set_value(weapon.id if weapon else "", weapon.name if weapon else quiet("No attack"))
        self._target.set_value(self.target or "", strong(target.name) if target else quiet("Nobody"))
        self._way.set_value(self.draft.plan.opponent is not None)
        for part in (self._at, self._target, self._way):
            part.setVisible(weapon is not None)
