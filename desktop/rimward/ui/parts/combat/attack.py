"""One attack, from the choice of weapon to the last thing that its symbols buy."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import Signal

from rimward.errors import Refusal
from rimward.live.attacking import AttackChoices
from rimward.operations.attacks import roll_attack
from rimward.operations.ground import set_range
from rimward.operations.manoeuvres import set_cover
from rimward.queries.attack_odds import attack_odds
from rimward.queries.checks import check_odds, find_target
from rimward.queries.combat import aimed_plan, latest_attack
from rimward.queries.ground import Sides, sides_of
from rimward.queries.turn import attack_warnings
from rimward.rules.checks.plan import CheckPlan
from rimward.rules.combat.aiming import in_reach
from rimward.rules.combat.attack import Attack
from rimward.rules.combat.ranges import Range
from rimward.rules.rolling.throwing import Throwing
from rimward.storage.notice import Topic
from rimward.ui.kit.widgets.chip import Chip
from rimward.ui.kit.widgets.layout import STRETCH, boxed, column, row, rule
from rimward.ui.kit.widgets.room import is_small
from rimward.ui.kit.widgets.runs import strong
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


class AttackPanel(View):
    """The panel that declares an attack and rolls it.

    After a hit, its offer takes the place of the controls that set the attack up.
    """

    # Whether a rolled attack has now taken the place of the controls.
    review_changed = Signal(bool)
    topics = (Topic.CAMPAIGN, Topic.CHARACTERS, Topic.VEHICLES, Topic.LOG, Topic.ENCOUNTERS)

    def __init__(self, context: Context, rolls: RollView) -> None:
        super().__init__(context)
        self._rolls = rolls
        self._choices = AttackChoices(self.campaign)
        self._attack_seen: str | None = None
        self._reviewing = False
        self.draft = draft = CheckDraft(context, first_plan(context), self)
        declaration = Declaration(draft, self._choices.people, self._declare, self.set_target)
        self._hit = HitView(context, self._choices.people, lambda: self._review(False), rolls.roll)
        self._back = Chip("Last hit", tip="What it still offers", on_click=lambda: self._review(True))
        self.row = PoolRow(self.roll)
        self.buttons = self.row.buttons
        top = row(declaration.who, STRETCH, self._back, DestinySpending(draft), gap=6)
        self._warnings = Label(ink="bad", wrap=True)
        self._setup = boxed(
            column(top, declaration.how, ModifierBar(draft), self._warnings, STRETCH, rule(), self.row, gap=5)
        )
        self._nobody = Label(ink="quiet", wrap=True)
        self.setLayout(column(self._nobody, self._setup, self._hit, gap=0))
        draft.changed.connect(self._show)
        ask = self.buttons.offer_to_phones(
            context,
            lambda about: about.check(draft.plan, partial(roll_attack, self.campaign)),
            suits=lambda: draft.is_a_pcs,
        )
        draft.changed.connect(ask.follow)

    @property
    def attacker(self) -> str | None:
        return self._choices.attacker

    @property
    def target(self) -> str | None:
        return None if self._nobody.text() else self.draft.plan.target

    def set_attacker(self, attacker: str | None, others: Sequence[str]) -> None:
        """Sets who attacks. `others` are those who can be attacked, foes first."""
        if (attacker, tuple(others)) != (self.attacker, self._choices.others):
            # A hit that has not been applied stays in view, lest it be forgotten.
            if attacker != self.attacker and not self._hit.hit_waits:
                self._reviewing = False
            self._choices.attacker, self._choices.others = attacker, tuple(others)
            self.refresh_if_shown()

    def set_target(self, chosen: str) -> None:
        if self._work_out() and chosen != self.attacker:
            self._reviewing = False
            self.draft.set_plan(self._choices.pick_target(self.draft.plan, chosen))

    def start(self, plan: CheckPlan, others: Sequence[str]) -> None:
        """Sets up the plan's attack, in place of any offer."""
        self._choices.start(plan, others)
        self.refresh()
        self._review(False)

    def clear(self) -> None:
        """Drops all but the weapon, the target and the range."""
        plan = self.draft.plan
        if plan.attack:
            self._declare(
                CheckPlan(plan.approach, target=plan.target),
                Attack(plan.attack.weapons[:1], plan.attack.range),
            )

    def roll(self, throwing: Throwing) -> None:
        plan = self.draft.plan
        if self._reviewing and self._hit.hit_waits:
            raise Refusal("Apply the last hit first, or choose Next attack.")
        if self._nobody.text():
            raise Refusal(self._nobody.text())
        # After a target's click the focus is on its token, where Enter would put the hit aside.
        if isinstance(focus := self.window().focusWidget(), Chip) and not self.isAncestorOf(focus):
            self.setFocus()
        self._rolls.roll(lambda: roll_attack(self.campaign, plan, throwing))
        self._choices.mark_rolled(plan)
        self.refresh_if_shown()

    def refresh(self) -> None:
        rolled = latest_attack(self.campaign)
        if rolled and not find_target(self.campaign, rolled.victim):
            rolled = None
        waited = self._hit.hit_waits
        self._hit.set_attack(rolled)
        is_new, self._attack_seen = (
            bool(rolled and rolled.entry_id != self._attack_seen),
            rolled.entry_id if rolled else None,
        )
        if rolled and is_new and not self.context.live.gm_rolled_last:
            self._choices.follow_a_player(str(rolled.attempt.character_id), rolled.victim)
        # Undoing a hit brings its offer back too.
        if not rolled or is_new or self._hit.hit_waits > waited:
            # In a small window a miss takes their place too, which leaves room for its dice and spends.
            needs_room = is_small(self) and self.context.live.gm_rolled_last
            is_theirs = (
                rolled and (rolled.effects or needs_room) and rolled.attempt.character_id == self.attacker
            )
            # A player's attack must not take the place of another that the GM is setting up.
            self._reviewing = bool(is_theirs or (self._hit.hit_waits and self.context.live.gm_rolled_last))
        self._back.setVisible(bool(rolled and rolled.effects))
        self._back.set_runs(strong("Hit to apply", "accent_text") if self._hit.hit_waits else "Last hit")
        # The players go on seeing the last result until the GM changes something, or another attacks.
        at_rest = self.context.live.offered is None and self.draft.plan.approach.who == self.attacker
        self._work_out()
        if (at_rest or self._reviewing) and self.context.live.offered == self.draft.plan:
            self.context.live.offer(None)
        self._arrange()

    def _work_out(self) -> bool:
        """Shows the likely attack, or says why there is none."""
        try:
            plan = self._choices.likely_plan()
        except Refusal as refusal:
            self._nobody.setText(str(refusal))
            return False
        self._nobody.setText("")
        self.draft.set_plan(plan)
        return True

    def _declare(self, plan: CheckPlan | None = None, attack: Attack | None = None, **changes: Any) -> None:
        plan = plan or self.draft.plan
        attack = attack or plan.attack
        assert attack
        sides, new = sides_of(self.campaign, plan, attack), replace(attack, **changes)
        self.draft.set_plan(aimed_plan(self.campaign, plan, in_reach(new) if sides else new))
        if sides:
            self._tell_the_fight(sides, attack, changes)

    def _tell_the_fight(self, sides: Sides, old: Attack, changes: dict[str, Any]) -> None:
        """Range, cover and engagements are the fight's to remember, for whoever attacks next."""
        campaign = self.campaign
        if "range" in changes:
            set_range(
                campaign, sides.attacker, sides.target, changes["range"], for_vehicles=sides.for_vehicles
            )
        if "cover" in changes:
            set_cover(campaign, sides.target, changes["cover"])
        if "ally" in changes and (ally := changes["ally"] or old.ally):
            set_range(campaign, ally, sides.target, Range.ENGAGED if changes["ally"] else Range.SHORT)
        self.refresh_if_shown()

    def _review(self, reviewing: bool) -> None:
        self._reviewing = reviewing
        self._arrange()

    def _arrange(self) -> None:
        focus = self.window().focusWidget() or self.window()
        # After a roll by its shortcut, the focus is on the screen as a whole.
        had_focus = self.isAncestorOf(focus) or focus.isAncestorOf(self)
        arriving = self._reviewing and not self._hit.isVisible()
        has_changed = self._reviewing == self._hit.isHidden()
        self._hit.setVisible(self._reviewing)
        if arriving and had_focus and self.context.live.gm_rolled_last:
            self._hit.take_focus()
        self._setup.setVisible(not self._reviewing and not self._nobody.text())
        self._nobody.setVisible(not self._reviewing and bool(self._nobody.text()))
        if not self._reviewing and self.isAncestorOf(focus) and not focus.isVisibleTo(self):
            # Qt would send it out of the panel, and the next hit would not get it back.
            (self if self._nobody.text() else self.buttons.roll).setFocus()
        if has_changed:
            self.review_changed.emit(self._reviewing)

    def _show(self) -> None:
        check = self.draft.check
        self._choices.remember(check.plan)
        odds = check_odds(self.campaign, check) if self.context.settings.now.show_odds else None
        self.row.set_pools(
            check.pools, [check.leader.name], odds, attack_odds(self.campaign, check) if odds else None
        )
        self._warnings.setText(" ".join(attack_warnings(self.campaign, check.plan)))
        self._warnings.setVisible(bool(self._warnings.text()))
        self._arrange()
