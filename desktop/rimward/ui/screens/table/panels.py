"""The card in the middle of the Table, which shows a check, an attack or free dice."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from rimward import operations
from rimward.errors import Refusal
from rimward.queries.characters import party, scene
from rimward.rules.checks.modifier import Change
from rimward.rules.checks.plan import CheckPlan
from rimward.rules.rolling.pool import Pool
from rimward.rules.rolling.throwing import Throwing
from rimward.ui.kit.widgets.chip import Chip
from rimward.ui.kit.widgets.layout import Card, column
from rimward.ui.parts.check.draft import CheckDraft
from rimward.ui.parts.check.panel import CheckPanel
from rimward.ui.parts.check.pool_row import RollButtons
from rimward.ui.parts.context import Context
from rimward.ui.parts.rolls.view import RollView

if TYPE_CHECKING:
    from rimward.ui.parts.check.free import FreeDice
    from rimward.ui.parts.combat.attack import AttackPanel


class RollPanels(Card):
    """Shows one of the three panels at a time. The screen lays out the `chips` that switch them."""

    # The id of the character who is about to roll, or None.
    leader_changed = Signal(object)

    def __init__(self, context: Context, rolls: RollView) -> None:
        self.check = CheckPanel(context, rolls.roll)
        self._panels = column(self.check)
        super().__init__(self._panels)
        self.context, self.campaign, self.rolls = context, context.campaign, rolls
        self.check.draft.changed.connect(self._mark_leader)
        self._free: FreeDice | None = None
        self._attack: AttackPanel | None = None
        self._shown: QWidget = self.check
        self._attack_chip = Chip("Attack", tip="Attack without an encounter", on_click=self._toggle_attack)
        self._attack_chip.set_chosen(False)
        if not context.game.has_combat_rules:
            self._attack_chip.hide()
        self._free_chip = Chip(
            "Free dice", tip="Roll any dice, with no character", on_click=self._toggle_free
        )
        self._free_chip.set_chosen(False)
        clear = Chip("Clear", tip="Drop the helpers and modifiers", on_click=self.clear)
        self.chips = clear, self._attack_chip, self._free_chip

    def refresh(self) -> None:
        if self._free:
            self._free.set_pool(self._free.pool)
        if self._attack and (who := self._attack.attacker):
            self._attack.set_attacker(who, self._at_hand(who))

    @property
    def buttons(self) -> RollButtons:
        """The roll buttons of whichever panel is showing."""
        panels = (each for each in (self._free, self._attack) if each and each is self._shown)
        return next(panels, self.check).row.buttons

    @property
    def _with_a_check(self) -> "AttackPanel | CheckPanel":
        return self._attack if self._attack and self._attack is self._shown else self.check

    @property
    def draft(self) -> CheckDraft:
        """The attack that is showing, or else the check."""
        return self._with_a_check.draft

    def roll(self, throwing: Throwing) -> None:
        self._with_a_check.roll(throwing)

    def start_check(self, plan: CheckPlan) -> None:
        if plan.attack:
            self._attack_panel().start(plan, self._at_hand(str(plan.approach.who)))
        else:
            self.check.draft.set_plan(plan)
            self._show(self.check)

    def start_attack(self, who: str | None = None) -> None:
        who = who or self.leader()
        self._attack_panel().set_attacker(who, self._at_hand(who))
        self._mark_leader()

    def leader(self) -> str:
        who = self._marked()
        if not isinstance(who, str):
            raise Refusal("Choose a character first.")
        return who

    def _at_hand(self, who: str) -> list[str]:
        """The party and the scene, with the other side first."""
        pcs, npcs = ([each.id for each in side(self.campaign)] for side in (party, scene))
        return npcs + pcs if who in pcs else pcs + npcs

    def _attack_panel(self) -> "AttackPanel":
        from rimward.ui.parts.combat.attack import AttackPanel

        if not self._attack:
            self._attack = AttackPanel(self.context, self.rolls)
            self._attack.draft.changed.connect(self._mark_leader)
            self._panels.addWidget(self._attack)
        self._show(self._attack)
        return self._attack

    def start_free(self, pool: Pool | None = None) -> None:
        from rimward.ui.parts.check.free import FreeDice

        if not self._free:
            self._free = FreeDice(self.context, self._roll_free)
            self._panels.addWidget(self._free)
        self._free.set_pool(pool or self._free.pool)
        self._show(self._free)

    def lead(self, who: str) -> None:
        self.check.lead(who)
        self._show(self.check)

    def add(self, change: Change) -> None:
        self.draft.add(change)
        self._show(self._with_a_check)

    def clear(self) -> None:
        if self._free_chip.isChecked():
            self.start_free(Pool())
        elif self._attack and self._attack is self._shown:
            self._attack.clear()
        else:
            self.check.clear()

    def _toggle_free(self) -> None:
        if self._free_chip.isChecked():
            self._show(self.check)
        else:
            self.start_free()

    def _toggle_attack(self) -> None:
        if self._attack is self._shown:
            self._show(self.check)
        else:
            self.start_attack()

    def _show(self, panel: QWidget) -> None:
        self._shown.setVisible(self._shown is panel)
        self._shown = panel
        panel.show()
        self._free_chip.set_chosen(panel is self._free)
        self._attack_chip.set_chosen(panel is self._attack)
        self._mark_leader()

    def _marked(self) -> object:
        attacking = self._attack and self._attack is self._shown and self._attack.attacker
        return attacking or self.check.draft.plan.approach.who

    def _mark_leader(self) -> None:
        self.leader_changed.emit(None if self._free_chip.isChecked() else self._marked())

    def _roll_free(self, throwing: Throwing) -> None:
        assert self._free
        self.rolls.roll(partial(operations.rolls.roll_free, self.campaign, self._free.pool, throwing))
