"""A check that is rolled in the shop, and the deal that its result offers."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from rimward.frozen import frozen
from rimward.rules.characters.character import Character
from rimward.rules.checks.plan import CheckPlan
from rimward.rules.log import Entry
from rimward.rules.rolling.tally import Tally
from rimward.rules.trade.market import with_credits
from rimward.ui.kit.widgets.chip import Chip, Look
from rimward.ui.kit.widgets.layout import column, row
from rimward.ui.kit.widgets.messages import refusals
from rimward.ui.kit.widgets.popover import Popover
from rimward.ui.kit.widgets.text import Label
from rimward.ui.parts.advancement.buyer import Buyer
from rimward.ui.parts.check.panel import CheckPanel
from rimward.ui.parts.context import Context
from rimward.ui.parts.rolls.view import RollView


@frozen
class Deal:
    """What a result means, and the button that acts on it, if anything can be done."""

    words: str
    label: str = ""
    step: str = ""
    change: Callable[[Character], Character] | None = None


def _tally(entry: Entry | None) -> Tally | None:
    record = entry and entry.record
    return record.rolls[0].tally if record and record.is_recorded else None


class _Result(RollView):
    """Tells of each result that it shows, so that the deal follows a reroll or a changed die."""

    def __init__(self, context: Context, on_change: Callable[[], object]) -> None:
        super().__init__(context)
        self._on_change = on_change
        self._own: set[object] = set()
        self._in_the_air: Entry | None = None

    @property
    def shown(self) -> Tally | None:
        """The result on view, unless it is of an earlier check, as after an undo."""
        return (
            _tally(self.entry) if self.entry and self.entry.id in self._own and not self._in_the_air else None
        )

    @property
    def rolled(self) -> Tally | None:
        """The result, even while its dice have not landed."""
        return self.shown or _tally(self._in_the_air)

    def roll(self, store: Callable[[], Entry]) -> Entry:
        self._in_the_air = rolled = super().roll(store)
        self._own.add(rolled.id)
        self.wait_for("")
        self._look()
        return rolled

    def refresh(self) -> None:
        super().refresh()
        self._look()

    def _look(self) -> None:
        if self.entry and self._in_the_air and self.entry.id == self._in_the_air.id:
            self._in_the_air = None
        self._on_change()


def roll_for(
    anchor: QWidget,
    buyer: Buyer,
    plan: CheckPlan,
    title: str,
    deal: Callable[[Tally], Deal],
    cost: int | None = None,
) -> None:
    """Opens the check beside its tray.

    One that has a `cost` whatever comes of it is only for who can pay. It is rolled once, and its result
    holds however the popover is closed.
    """
    with_credits(buyer.character, -(cost or 0), title, buyer.today)
    context, popover, window, is_binding = buyer.context, Popover(anchor), anchor.window(), cost is not None
    assert context
    words, agree = Label(wrap=True), Chip(look=Look.PRIMARY, name="Close the deal")
    leave = Chip("Not now", on_click=popover.close)

    def make(tally: Tally | None) -> None:
        if tally and (found := deal(tally)).change:
            buyer.change(found.step, found.change)

    def show() -> None:
        found = deal(result.shown) if result.shown else Deal("")
        words.setText(found.words)
        agree.setVisible(found.change is not None)
        agree.set_runs(found.label)
        for each in (panel, leave):
            each.setEnabled(not (is_binding and result.rolled))

    def hold_to_it() -> None:
        with refusals(window):
            make(result.rolled)

    result = _Result(context, show)
    panel = CheckPanel(context, result.roll)
    result.wait_for("Roll, and the deal follows from the result.")
    agree.on_click = popover.close if is_binding else popover.then_close(lambda: make(result.shown))
    if is_binding:
        popover.closed.connect(hold_to_it, Qt.ConnectionType.SingleShotConnection)
    if context.for_player:
        panel.keep_to_one_player()
    panel.draft.set_plan(plan)
    result.setMinimumHeight(250)
    popover.open(
        column(Label(title, size=15, bold=True), panel, (result, 1), row((words, 1), leave, agree)),
        width=720,
        focus=panel.row.buttons.roll,
    )
