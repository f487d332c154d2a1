"""The controls that change a pool by hand, beside what the characters bring."""

from dataclasses import dataclass
from functools import partial

from PySide6.QtWidgets import QWidget

from rimward.rules.checks.modifier import ADDED_DIE, FIXED_SYMBOL, Change
from rimward.rules.text import signed
from rimward.ui.kit.widgets.chip import Chip
from rimward.ui.kit.widgets.counter import Counter
from rimward.ui.kit.widgets.layout import Flow, column
from rimward.ui.kit.widgets.popover import Popover
from rimward.ui.kit.widgets.runs import Glyph, Run, quiet
from rimward.ui.kit.widgets.stepper import Stepper
from rimward.ui.parts.check.draft import CheckDraft
from rimward.ui.parts.check.talent_chips import TalentChips


@dataclass(frozen=True)
class Controls:
    """Which changes a game offers as steppers, as small counters, and under "More"."""

    steppers: tuple[Change, ...]
    counters: tuple[Change, ...] = ()
    more: tuple[Change, ...] = ()


_FOR_SYMBOLS = Controls(
    (Change.BOOST, Change.SETBACK, Change.UPGRADE, Change.UPGRADE_DIFFICULTY),
    (
        *(Change.DOWNGRADE, Change.DOWNGRADE_DIFFICULTY),
        *(
            Change.SUCCESS,
            Change.ADVANTAGE,
            Change.TRIUMPH,
            Change.FAILURE,
            Change.THREAT,
            Change.DESPAIR,
        ),
    ),
    (
        *(Change.ABILITY, Change.PROFICIENCY, Change.DIFFICULTY, Change.CHALLENGE, Change.FORCE),
        *(Change.REMOVE_BOOST, Change.REMOVE_SETBACK, Change.LIGHT, Change.DARK),
    ),
)
_FOR_NUMBERS = Controls((Change.BONUS,))


def change_runs(change: Change) -> list[Run]:
    mark = ADDED_DIE.get(change) or FIXED_SYMBOL.get(change)
    return [Glyph(mark, 14), change.label] if mark else [change.label]


class ModifierBar(QWidget):
    """The steppers for changes by hand, and the chips for what the sheets bring."""

    def __init__(self, draft: CheckDraft, *, is_narrow: bool = False) -> None:
        super().__init__()
        self._draft = draft
        controls = _FOR_SYMBOLS if draft.context.game.has_symbols else _FOR_NUMBERS
        if is_narrow:
            controls = Controls(controls.steppers, more=controls.counters + controls.more)
        self._controls = controls
        self._amounts: dict[Change, Stepper | Counter] = {
            each: self._stepper(each) for each in controls.steppers
        }
        flow = Flow(*self._amounts.values())
        for change in controls.counters:
            label = change_runs(change)[:1]
            self._amounts[change] = Counter(change.label, *label, on_change=partial(self._set, change))
            flow.addWidget(self._amounts[change])
        self._more = Chip(name="More dice", on_click=self._open_more, tip="Add or remove any die")
        if controls.more:
            flow.addWidget(self._more)
        self.talents = TalentChips(draft, flow)
        self.setLayout(flow)
        draft.changed.connect(self._show)
        self._show()

    def _stepper(self, change: Change) -> Stepper:
        negative = change.may_be_negative
        return Stepper(
            *change_runs(change),
            name=change.label,
            low=-99 if negative else 0,
            on_change=partial(self._set, change),
            written=signed if negative else str,
        )

    def _set(self, change: Change, amount: int) -> None:
        self._draft.set_plan(self._draft.plan.with_by_hand(change, amount))

    def _open_more(self) -> None:
        steppers = {change: self._stepper(change) for change in self._controls.more}

        def show() -> None:
            for change, stepper in steppers.items():
                stepper.set_value(amount := self._draft.plan.by_hand(change), marked=amount != 0)

        popover = Popover(self._more)
        self._draft.changed.connect(show)
        popover.closed.connect(lambda: self._draft.changed.disconnect(show))
        show()
        popover.open(column(Flow(*steppers.values())), width=360)

    def _show(self) -> None:
        plan = self._draft.plan
        for change, control in self._amounts.items():
            amount = plan.by_hand(change)
            if isinstance(control, Stepper):
                control.set_value(amount, marked=amount != 0)
            else:
                control.set_value(amount)
        self._more.set_runs("More", quiet("▾"))
        self._more.set_chosen(any(plan.by_hand(change) for change in self._controls.more))
        self.talents.show()
