"""One attack, from the choice of weapon to the last thing that its symbols buy."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from rimward.errors import Refusal
from rimward.operations.attacks import roll_attack
from rimward.operations.rolls import Throwing
from rimward.queries.characters import find_character
from rimward.queries.checks import check_odds, repaired
from rimward.queries.combat import aimed_plan, arms, find_target, latest_attack, target
from rimward.queries.vehicles import crewed_by, find_vehicle
from rimward.rules.characters import totals
from rimward.rules.characters.character import Character
from rimward.rules.characters.item import Range
from rimward.rules.checks.plan import Approach, CheckPlan
from rimward.rules.combat.aiming import in_reach
from rimward.rules.combat.attack import Attack
from rimward.rules.vehicles.crew import crew
from rimward.rules.vehicles.critical_hits import why_out
from rimward.rules.vehicles.vehicle import Vehicle
from rimward.storage.notice import Topic
from rimward.ui.kit.widgets.chip import Chip
from rimward.ui.kit.widgets.layout import STRETCH, boxed, column, row, rule
from rimward.ui.kit.widgets.text import Label
from rimward.ui.parts.check.destiny import DestinySpending
from rimward.ui.parts.check.draft import CheckDraft
from rimward.ui.parts.check.modifiers import ModifierBar
from rimward.ui.parts.check.panel import first_plan
from rimward.ui.parts.check.pool_row import PoolRow
from rimward.ui.parts.combat.declaring import Declaration
from rimward.ui.parts.combat.hit import HitView
from rimward.ui.parts.context import Context
from rimward.ui.parts.rolls.view import RollView
from rimward.ui.parts.view import View


def _is_up(one: Character | Vehicle) -> bool:
    return not why_out(one) if isinstance(one, Vehicle) else totals.standing(one) > 0


class AttackPanel(View):
    """After a hit, its offer takes the place of the controls that set the attack up."""

    topics = (Topic.CAMPAIGN, Topic.CHARACTERS, Topic.VEHICLES, Topic.LOG)

    def __init__(self, context: Context, rolls: RollView) -> None:
        super().__init__(context)
        self._rolls = rolls
        self.attacker: str | None = None
        self._others: Sequence[str] = ()
        # Each attacker's latest choices, which are likely to be the next ones too.
        self._habits: dict[str, CheckPlan] = {}
        # A target who was picked by hand need not be among the others. One who falls is given up, unless
        # picked while down.
        self._picked: str | None = None
        self._picked_down: str | None = None
        self._offer_seen: str | None = None
        self._reviewing = False
        self.draft = draft = CheckDraft(context, first_plan(context), self)
        declaration = Declaration(draft, self._others_here, self._declare, self.set_target)
        self._offer = HitView(context, self._others_here, lambda: self._review(False))
        self._back = Chip("Last hit", tip="What it still offers", on_click=lambda: self._review(True))
        self.row = PoolRow(self.roll)
        self.buttons = self.row.buttons
        top = row(declaration.who, STRETCH, self._back, DestinySpending(draft), gap=6)
        self._setup = boxed(
            column(top, declaration.how, ModifierBar(draft), STRETCH, rule(), self.row, gap=5)
        )
        self._nobody = Label(ink="quiet", wrap=True)
        self.setLayout(column(self._nobody, self._setup, self._offer, gap=0))
        draft.changed.connect(self._show)

    def set_attacker(self, attacker: str | None, others: Sequence[str]) -> None:
        """`others` are those who can be attacked, foes first."""
        if (attacker, tuple(others)) != (self.attacker, self._others):
            # A hit that has not been applied stays in view, lest it be forgotten.
            if attacker != self.attacker and not self._offer.hit_waits:
                self._reviewing = False
            self.attacker, self._others = attacker, tuple(others)
            self.refresh_if_shown()

    def set_target(self, chosen: str) -> None:
        if self._work_out() and chosen != self.attacker:
            self._reviewing, self._picked = False, chosen
            self._picked_down = None if _is_up(target(self.campaign, chosen)) else chosen
            self._declare(plan=replace(self.draft.plan, target=chosen), cover=False, ally=None, zone=None)

    def start(self, plan: CheckPlan, others: Sequence[str]) -> None:
        """Sets up the plan's attack, in place of any offer."""
        self.attacker, self._others = str(plan.approach.who), tuple(others)
        self._habits[self.attacker], self._picked = replace(plan, destiny=frozenset()), plan.target
        self.refresh()
        self._review(False)

    def clear(self) -> None:
        """Drops all but the weapon, the target and the range."""
        plan = self.draft.plan
        if plan.attack:
            self._declare(
                CheckPlan(plan.approach, target=plan.target), Attack(plan.attack.arms[:1], plan.attack.range)
            )

    def roll(self, throwing: Throwing) -> None:
        plan = self.draft.plan
        if self._reviewing and self._offer.hit_waits:
            raise Refusal("Apply the last hit first, or choose Next attack.")
        if self._nobody.text():
            raise Refusal(self._nobody.text())
        self._rolls.roll(lambda: roll_attack(self.campaign, plan, throwing))
        assert plan.attack
        # Aim, Destiny and whatever was changed by hand were for that one roll.
        self._habits[str(plan.approach.who)] = CheckPlan(
            plan.approach, target=plan.target, attack=replace(plan.attack, aim=0)
        )
        self.refresh_if_shown()

    def refresh(self) -> None:
        offer = latest_attack(self.campaign)
        if offer and not find_target(self.campaign, offer.victim):
            offer = None
        waited = self._offer.hit_waits
        self._offer.set_offer(offer)
        is_new, self._offer_seen = (
            bool(offer and offer.entry_id != self._offer_seen),
            offer.entry_id if offer else None,
        )
        # Undoing a hit brings its offer back too.
        if not offer or is_new or self._offer.hit_waits > waited:
            is_theirs = offer and offer.blows and offer.attempt.character_id == self.attacker
            self._reviewing = bool(is_theirs or self._offer.hit_waits)
        self._back.setVisible(bool(offer and offer.blows))
        # The players go on seeing the last result until the GM changes something, or another attacks.
        at_rest = self.context.offered is None and self.draft.plan.approach.who == self.attacker
        self._work_out()
        if (at_rest or self._reviewing) and self.context.offered == self.draft.plan:
            self.context.offer(None)
        self._arrange()

    def _others_here(self) -> list[Character]:
        ids = dict.fromkeys((*self._others, self._picked))
        found = (find_character(self.campaign, who) for who in ids if who and who != self.attacker)
        return [each for each in found if each]

    def _candidates(self, others: Sequence[Character], own: str | None) -> list[Character | Vehicle]:
        ships = (
            *crewed_by(self.campaign, [each.id for each in others]),
            find_vehicle(self.campaign, self._picked),
        )
        return [*others, *(each for each in ships if each and each.id != own)]

    def _work_out(self) -> bool:
        """Fits the attacker's choices to what is stored now. False if there is nobody who can attack."""
        attacker = find_character(self.campaign, self.attacker) if self.attacker else None
        at_hand = {arm.id: arm for arm in arms(self.campaign, attacker.id)} if attacker else {}
        self._nobody.setText(
            ""
            if at_hand
            else f"{attacker.name} has no weapon."
            if attacker
            else "Choose who acts, to attack."
        )
        if not attacker or not at_hand:
            return False
        first = next(iter(at_hand.values()))
        plan = self._habits.get(attacker.id, CheckPlan(Approach(attacker.id)))
        plan = repaired(self.campaign, plan) or plan
        attack = plan.attack or Attack((first,), Range.SHORT)
        held = tuple(at_hand[arm.id] for arm in attack.arms if arm.id in at_hand) or (first,)
        others = self._others_here()
        here = [each.id for each in others]
        candidates = self._candidates(others, held[0].vehicle)
        stays = any(
            each.id == plan.target and (_is_up(each) or each.id == self._picked_down) for each in candidates
        )
        foes = [each for each in others if _is_up(each) and not (each.is_pc and attacker.is_pc)]
        # A vehicle's weapon turns to a vehicle first.
        ships = crewed_by(self.campaign, [each.id for each in foes]) if held[0].vehicle else []
        likely = [each.id for each in ships if _is_up(each) and attacker.id not in crew(each)]
        chosen = plan.target if stays else next(iter(likely + [each.id for each in foes]), None)
        ally = attack.ally if stays and attack.ally in here else None
        attack = replace(
            attack, arms=held, ally=ally, cover=attack.cover and stays, zone=attack.zone if stays else None
        )
        # A weapon whose figures allow no attack must not keep the others out of reach.
        for tried in (attack, *(Attack((arm,)) for arm in at_hand.values())):
            try:
                self._declare(replace(plan, target=chosen), in_reach(tried))
            except Refusal as refusal:
                why = str(refusal)
            else:
                return True
        self._nobody.setText(why)
        return False

    def _declare(self, plan: CheckPlan | None = None, attack: Attack | None = None, **changes: Any) -> None:
        plan = plan or self.draft.plan
        attack = attack or plan.attack
        assert attack
        self.draft.set_plan(aimed_plan(self.campaign, plan, replace(attack, **changes)))

    def _review(self, reviewing: bool) -> None:
        self._reviewing = reviewing
        self._arrange()

    def _arrange(self) -> None:
        focus = self.window().focusWidget() or self.window()
        # After a roll by its shortcut, the focus is on the screen as a whole.
        had_focus = self.isAncestorOf(focus) or focus.isAncestorOf(self)
        arriving = self._reviewing and not self._offer.isVisible()
        self._offer.setVisible(self._reviewing)
        if arriving and had_focus:
            self._offer.take_focus()
        self._setup.setVisible(not self._reviewing and not self._nobody.text())
        self._nobody.setVisible(not self._reviewing and bool(self._nobody.text()))
        if not self._reviewing and self.isAncestorOf(focus) and not focus.isVisibleTo(self):
            # Qt would send it out of the panel, and the next hit would not get it back.
            (self if self._nobody.text() else self.buttons.roll).setFocus()

    def _show(self) -> None:
        check = self.draft.check
        self._habits[str(check.plan.approach.who)] = check.plan
        odds = check_odds(self.campaign, check) if self.context.settings.now.show_odds else None
        self.row.set_pools(check.pools, [check.leader.name], odds)
        self._arrange()
