"""Spending a Destiny point on the check."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QWidget

from rimward.errors import Refusal
from rimward.queries.campaigns import overview
from rimward.queries.checks import ready_check
from rimward.rules.checks.destiny import Side
from rimward.rules.rolling.dice import Symbol
from rimward.rules.rolling.odds import success_chance
from rimward.rules.text import percent
from rimward.ui.kit.first_paint import put_off
from rimward.ui.kit.widgets.chip import Chip
from rimward.ui.kit.widgets.layout import row
from rimward.ui.kit.widgets.runs import Glyph, strong
from rimward.ui.kit.widgets.text import Label, set_tip
from rimward.ui.parts.check.draft import CheckDraft


class DestinySpending(QWidget):
    """A chip for each side, which spends one of its Destiny points on the check.

    Each shows the chance of success with its point spent.
    """

    def __init__(self, draft: CheckDraft) -> None:
        super().__init__()
        self._draft = draft
        self._chips = {
            side: Chip(name=f"Spend {side} Destiny", padding=7, on_click=partial(self._toggle, side))
            for side in Side
        }
        self.setLayout(row(Label("Destiny", ink="quiet"), *self._chips.values(), gap=5))
        draft.changed.connect(self._show)
        self._show()

    def _toggle(self, side: Side) -> None:
        if not overview(self._draft.context.campaign).destiny.can_spend(side):
            raise Refusal(f"There is no {side} Destiny point left to spend.")
        self._draft.change(destiny=self._draft.plan.destiny ^ {side})

    def _show(self) -> None:
        context, plan = self._draft.context, self._draft.plan
        for side, chip in self._chips.items():
            words = side.capitalize()
            if context.settings.now.show_odds and not put_off(self, self._show):
                # A pool at its limit cannot be upgraded, which the chip says if it is clicked.
                with suppress(Refusal):
                    spent = ready_check(context.campaign, replace(plan, destiny=plan.destiny | {side}))
                    words = percent(success_chance(spent.pools[0].pool))
            chip.set_runs(Glyph(Symbol[side.name], 13), strong(words))
            chip.set_chosen(side in plan.destiny)
            what = "the ability" if side is self._draft.check.side else "the difficulty"
            set_tip(chip, f"Spend a {side} point to upgrade {what}")
