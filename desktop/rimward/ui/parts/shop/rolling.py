"""A check that is rolled in the shop, and the deal that its result offers."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtWidgets import QWidget

from rimward.rules.characters.character import Character
from rimward.rules.checks.plan import CheckPlan
from rimward.rules.log import Entry
from rimward.rules.rolling.tally import Tally
from rimward.rules.trade.market import with_credits
from rimward.ui.kit.widgets.chip import Chip, Look
from rimward.ui.kit.widgets.layout import column, row
from rimward.ui.kit.widgets.popover import Popover
from rimward.ui.kit.widgets.text import Label
from rimward.ui.parts.advancement.buyer import Buyer
from rimward.ui.parts.check.panel import CheckPanel
from rimward.ui.parts.context import Context
from rimward.ui.parts.rolls.view import RollView


@dataclass(frozen=True)
class Deal:
    """What a result means, and the button that acts on it, if anything can be done."""

    words: str
    label: str = ""
    step: str = ""
    change: Callable[[Character], Character] | None = None


class _Result(RollView):
    """Tells of each result that it shows, so that the deal follows a reroll or a changed die."""

    def __init__(self, context: Context, on_result: Callable[[Tally | None], object]) -> None:
        super().__init__(context)
        self._on_result = on_result

    def roll(self, store: Callable[[], Entry]) -> Entry:
        self._on_result(None)
        rolled = super().roll(store)
        self.wait_for("")
        return rolled

    def refresh(self) -> None:
        super().refresh()
        record = self.entry and self.entry.record
        self._on_result(record.rolls[0].tally if record and record.is_recorded else None)


def roll_for(
    anchor: QWidget, buyer: Buyer, plan: CheckPlan, title: str, deal: Callable[[Tally], Deal], cost: int = 0
) -> None:
    """Opens the check beside its tray. One that has a `cost` whatever comes of it is only for who can pay."""
    with_credits(buyer.character, -cost, title, buyer.today)
    context, popover = buyer.context, Popover(anchor)
    assert context
    words, agree = Label(wrap=True), Chip(look=Look.PRIMARY, name="Close the deal")

    def show(tally: Tally | None) -> None:
        found = deal(tally) if tally else Deal("")
        words.setText(found.words)
        agree.setVisible(found.change is not None)
        agree.set_runs(found.label)
        if change := found.change:
            agree.on_click = popover.then_close(lambda: buyer.change(found.step, change))

    result = _Result(context, show)
    result.wait_for("Roll, and the deal follows from the result.")
    panel = CheckPanel(context, result.roll)
    if context.for_player:
        panel.keep_to_one_player()
    panel.draft.set_plan(plan)
    result.setMinimumHeight(250)
    foot = row((words, 1), Chip("Not now", on_click=popover.close), agree)
    popover.open(
        column(Label(title, size=15, bold=True), panel, (result, 1), foot),
        width=720,
        focus=panel.row.buttons.roll,
    )
