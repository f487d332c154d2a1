"""One check, from the choice of character to the Roll button."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from rimward import operations
from rimward.queries.characters import party
from rimward.queries.checks import check_odds
from rimward.rules.checks.plan import Approach, CheckPlan, Extra
from rimward.rules.log import Entry
from rimward.rules.rolling.throwing import Throwing
from rimward.ui.kit.first_paint import put_off
from rimward.ui.kit.widgets.chip import Chip, Look
from rimward.ui.kit.widgets.layout import column, rule
from rimward.ui.kit.widgets.runs import quiet, strong
from rimward.ui.parts.check.destiny import DestinySpending
from rimward.ui.parts.check.draft import CheckDraft
from rimward.ui.parts.check.editor import ApproachBar, OppositionBar
from rimward.ui.parts.check.help import HelpBar
from rimward.ui.parts.check.modifiers import ModifierBar
from rimward.ui.parts.check.options import pick_roller
from rimward.ui.parts.check.pool_row import PoolRow
from rimward.ui.parts.context import Context
from rimward.ui.parts.view import View


def first_plan(context: Context) -> CheckPlan:
    """The check to show until somebody is chosen: the first PC's, in the first skill.

    An extra stands in while the campaign has no party.
    """
    pcs = party(context.campaign)
    who = pcs[0].id if pcs else Extra("Anybody", context.game.usual_characteristic, 0)
    return CheckPlan(Approach(who, context.book.skills[0].key), context.game.usual_difficulty)


class CheckPanel(View):
    """The editor of one check, above its pool and the Roll button.

    `present` shows the dice of the operation that it is given.
    """

    def __init__(self, context: Context, present: Callable[[Callable[[], Entry]], object]) -> None:
        super().__init__(context)
        self._present = present
        self.draft = draft = CheckDraft(context, first_plan(context), self)
        self._rolled: CheckPlan | None = None
        self._untouched: CheckPlan | None = draft.plan
        self._who = Chip(name="Character", look=Look.FLAT, padding=2, on_click=self._pick_leader)
        self.approach = ApproachBar(draft, self._who, on_pick=self._approach)
        self.opposition = OppositionBar(draft)
        self.row = PoolRow(self.roll)
        modifiers = ModifierBar(draft, bonus_in=self.approach.flow)
        self.setLayout(
            column(self.approach, self.opposition, modifiers, HelpBar(draft), rule(), self.row, gap=6)
        )
        draft.changed.connect(self._show)
        ask = self.row.buttons.offer_to_phones(
            context,
            lambda about: about.check(draft.plan, self.rolling()),
            lambda: self.mark_rolled(draft.plan),
            lambda: draft.is_a_pcs,
        )
        draft.changed.connect(ask.follow)

    def refresh(self) -> None:
        if self.draft.plan == self._untouched or not self.draft.catch_up():
            self._untouched = first_plan(self.context)
            self.draft.set_plan(self._untouched)

    def keep_to_one_player(self) -> None:
        """Hides the helpers and the Destiny pool, which are in the GM's campaign."""
        for part in (self.approach.add_helper, *self.findChildren(DestinySpending)):
            part.hide()

    def roll(self, throwing: Throwing) -> None:
        plan = self.draft.plan
        self._present(partial(self.rolling(), plan, throwing))
        self.mark_rolled(plan)

    def rolling(self) -> Callable[[CheckPlan, Throwing], Entry]:
        """The operation that rolls what is set up now, however much later that is."""
        return partial(operations.rolls.roll_check, self.campaign)

    def mark_rolled(self, plan: CheckPlan) -> None:
        self._rolled, self._untouched = plan.after_roll, None
        self.draft.set_plan(self._rolled)

    def lead(self, who: str | Extra) -> None:
        plan = self.next_plan().led_by(who)
        self.draft.set_plan(plan)

    def clear(self) -> None:
        self.draft.set_plan(self.draft.plan.bare)

    def next_plan(self) -> CheckPlan:
        """The plan for the next check to build on: the present one, stripped if it has just been rolled.

        A rolled check's help and modifiers must not slip into the next one.
        """
        plan = self.draft.plan
        self._untouched = None
        return plan.bare if plan == self._rolled else plan

    def _approach(self, approach: Approach) -> None:
        self.draft.set_plan(replace(self.next_plan(), approach=approach, help=None))

    def _pick_leader(self) -> None:
        pick_roller(self.context, self._who, self.lead)

    def _show(self) -> None:
        check = self.draft.check
        self._who.set_runs(strong(check.leader.name, size=17), quiet("▾"))
        names = [ratings.name for ratings in (check.leader, check.opponent) if ratings]
        # The first odds load NumPy, which the first paint does not wait for.
        has_odds = self.context.settings.now.show_odds and not put_off(self, self._show)
        odds = check_odds(self.campaign, check) if has_odds else None
        self.row.set_pools(check.pools, names, odds)
