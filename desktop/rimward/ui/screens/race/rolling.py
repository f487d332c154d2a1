"""The pool that is to be rolled next, with Destiny and dice added by hand."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QWidget

from rimward.errors import Refusal
from rimward.operations.races import NO_EXTRAS, Extras
from rimward.queries.campaigns import overview
from rimward.queries.checks import ready_check
from rimward.rules.checks.builder import build_pool
from rimward.rules.checks.check import BuiltPool
from rimward.rules.checks.destiny import Side
from rimward.rules.checks.plan import Approach, CheckPlan, Extra
from rimward.rules.race.engine import NeedsCheck, NeedsD100
from rimward.rules.race.state import Race
from rimward.rules.rolling.dice import Symbol
from rimward.ui.kit.widgets.chip import Chip
from rimward.ui.kit.widgets.layout import STRETCH, Flow, boxed, column, row, scrolling
from rimward.ui.kit.widgets.runs import Glyph
from rimward.ui.kit.widgets.text import Label
from rimward.ui.parts.check.draft import CheckDraft
from rimward.ui.parts.check.modifiers import ModifierBar
from rimward.ui.parts.check.odds import OddsView
from rimward.ui.parts.check.pool_row import PoolChip
from rimward.ui.parts.context import Context


class NextRoll(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        # Only what is added to it, taken or left out counts: the race builds the check itself.
        self.draft = CheckDraft(context, self._blank(), self, offers=False)
        self.pool, self._odds = PoolChip(21), OddsView()
        self._odds.chart.hide()
        self._destiny = {
            side: Chip(
                Glyph(Symbol[side.name], 13),
                side.capitalize(),
                name=f"Spend {side} Destiny",
                on_click=partial(self._toggle, side),
            )
            for side in Side
        }
        destiny = boxed(row(Label("Destiny", ink="quiet"), *self._destiny.values(), gap=5))
        self._by_hand = ModifierBar(self.draft, is_narrow=True)
        if flow := self._by_hand.layout():
            flow.addWidget(destiny)
        # Beside a large pool the odds have no room, and go below it.
        top = Flow(self.pool, self._odds, gap=6)
        self.setLayout(column(scrolling(column(top, self._by_hand, STRETCH, gap=6))))

    @property
    def extras(self) -> Extras:
        plan = self.draft.plan
        return Extras(plan.modifiers, plan.destiny, plan.taken, plan.unticked)

    def _blank(self) -> CheckPlan:
        return CheckPlan(Approach(Extra("Racer", 1, 0), self._context.book.skills[0].key))

    def follow(self, now: Race, *, afresh: bool) -> None:
        """Shows what the sheet of the pilot who is up brings.

        `afresh` drops what was chosen for another roll.
        """
        check = (NO_EXTRAS if afresh else self.extras).pilot_check(self._context.campaign, now)
        plan = check.plan if check else self._blank()
        if not afresh:
            plan = replace(plan, modifiers=self.draft.plan.modifiers, destiny=self.draft.plan.destiny)
        if ready_check(self._context.campaign, plan) != self.draft.check:
            self.draft.set_plan(plan)

    def _toggle(self, side: Side) -> None:
        spent = self.draft.plan.destiny
        if side not in spent and not overview(self._context.campaign).destiny.can_spend(side):
            raise Refusal(f"There is no {side} Destiny point left to spend.")
        self.draft.change(destiny=spent ^ {side})

    def ask(self, needed: NeedsCheck | NeedsD100) -> None:
        is_check = isinstance(needed, NeedsCheck)
        built = build_pool(needed.check) if isinstance(needed, NeedsCheck) else BuiltPool(needed.pool, ())
        self.pool.set_pools([built])
        self.draft.built_elsewhere = needed.check if isinstance(needed, NeedsCheck) else None
        self._by_hand.show_talents()
        self._by_hand.setVisible(is_check)
        self._odds.setVisible(shown := is_check and self._context.settings.now.show_odds)
        if shown:
            self._odds.set_odds(self._context.game.odds(needed.pool))
        for side, chip in self._destiny.items():
            chip.set_chosen(side in self.draft.plan.destiny)
