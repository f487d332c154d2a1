"""The controls that change a pool by hand, beside what the characters bring."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QMainWindow, QWidget

from rimward.rules.checks.modifier import ADDED_DIE, FIXED_SYMBOL, Change
from rimward.rules.text import signed
from rimward.ui.kit.widgets.chip import HEIGHT, Chip
from rimward.ui.kit.widgets.counter import Counter
from rimward.ui.kit.widgets.layout import Flow, column
from rimward.ui.kit.widgets.popover import Popover
from rimward.ui.kit.widgets.room import is_small
from rimward.ui.kit.widgets.runs import Glyph, Run, quiet
from rimward.ui.kit.widgets.stepper import Stepper
from rimward.ui.kit.widgets.text import heading
from rimward.ui.parts.check.draft import CheckDraft
from rimward.ui.parts.check.talent_chips import TalentChips

_CRAMPED_LINES = 3
_USUAL = (Change.BOOST, Change.SETBACK, Change.UPGRADE)
# What is behind More, by its heading there.
_RARE = {
    "Upgrades": (Change.UPGRADE_DIFFICULTY, Change.DOWNGRADE, Change.DOWNGRADE_DIFFICULTY),
    "Symbols": (
        *(Change.SUCCESS, Change.ADVANTAGE, Change.TRIUMPH, Change.FAILURE, Change.THREAT, Change.DESPAIR),
        *(Change.LIGHT, Change.DARK),
    ),
    "Dice": (
        *(Change.ABILITY, Change.PROFICIENCY, Change.DIFFICULTY, Change.CHALLENGE, Change.FORCE),
        *(Change.REMOVE_BOOST, Change.REMOVE_SETBACK),
    ),
}


def change_runs(change: Change) -> list[Run]:
    mark = ADDED_DIE.get(change) or FIXED_SYMBOL.get(change)
    return [Glyph(mark, 14), change.label] if mark else [change.label]


class ModifierBar(QWidget):
    """The steppers for changes by hand, and the chips for what the sheets bring.

    The rare changes are behind More, and each has a counter in view while it is not 0. Where the bar
    `is_narrow`, or the main window is small, Upgrade difficulty is among them. The d20 game's one stepper
    can go in another flow, `bonus_in`, and so needs no line of its own.
    """

    def __init__(self, draft: CheckDraft, *, is_narrow: bool = False, bonus_in: Flow | None = None) -> None:
        super().__init__()
        self._draft = draft
        has_symbols = draft.context.game.has_symbols
        usual = _USUAL if is_narrow else (*_USUAL, Change.UPGRADE_DIFFICULTY)
        self._steppers = {each: self._stepper(each) for each in (usual if has_symbols else (Change.BONUS,))}
        self._rare = [each for changes in _RARE.values() for each in changes if has_symbols]
        # Each is made when it is first wanted.
        self._counters: dict[Change, Counter] = {}
        self._is_cramped = False
        self._flow = flow = Flow()
        for stepper in self._steppers.values():
            (flow if has_symbols or bonus_in is None else bonus_in).addWidget(stepper)
        self._more = Chip(
            "More",
            quiet("▾"),
            name="More dice",
            on_click=self._open_more,
            tip="Downgrades, fixed symbols and any other die",
        )
        if self._rare:
            # More comes first, so that it stays in its place as counters come and go.
            flow.addWidget(self._more)
        self._talents = TalentChips(draft, flow)
        self.setLayout(flow)
        draft.changed.connect(self._show)
        self._show()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._is_cramped != (isinstance(self.window(), QMainWindow) and is_small(self)):
            self._is_cramped = not self._is_cramped
            self._show()
        elif self._is_cramped and event.size().width() != event.oldSize().width():
            self.show_talents()

    def show_talents(self) -> None:
        """In a small window they keep to a few lines, which leaves Roll in view."""
        self._talents.show(self._fits if self._is_cramped else None)

    def _fits(self, shown: Mapping[QWidget, bool]) -> bool:
        return self._flow.height_if(shown, self.width()) <= _CRAMPED_LINES * (HEIGHT + self._flow.spacing())

    def _has_stepper(self, change: Change) -> bool:
        return change in self._steppers and not (self._is_cramped and change in self._rare)

    def _stepper(self, change: Change) -> Stepper:
        negative = change.may_be_negative
        return Stepper(
            *change_runs(change),
            name=change.label,
            low=-99 if negative else 0,
            on_change=partial(self._set, change),
            written=signed if negative else str,
        )

    def _add_counter(self, change: Change) -> None:
        earlier = [
            self._counters[each] for each in self._rare[: self._rare.index(change)] if each in self._counters
        ]
        self._counters[change] = Counter(
            change.label, *change_runs(change), on_change=partial(self._set, change)
        )
        last = earlier[-1] if earlier else self._more
        self._flow.insert(self._flow.indexOf(last) + 1, self._counters[change])

    def _set(self, change: Change, amount: int) -> None:
        self._draft.set_plan(self._draft.plan.with_by_hand(change, amount))

    def _open_more(self) -> None:
        steppers = {change: self._stepper(change) for change in self._rare if not self._has_stepper(change)}

        def show() -> None:
            for change, stepper in steppers.items():
                stepper.set_value(amount := self._draft.plan.by_hand(change), marked=amount != 0)

        popover = Popover(self._more)
        self._draft.changed.connect(show)
        popover.closed.connect(lambda: self._draft.changed.disconnect(show))
        show()
        groups = (
            column(heading(title), Flow(*(steppers[each] for each in changes if each in steppers)), gap=4)
            for title, changes in _RARE.items()
        )
        popover.open(column(*groups, gap=10), width=620)

    def _show(self) -> None:
        plan = self._draft.plan
        for change, stepper in self._steppers.items():
            stepper.set_value(amount := plan.by_hand(change), marked=amount != 0)
            if change in self._rare:
                stepper.setVisible(self._has_stepper(change))
        for change in self._rare:
            if plan.by_hand(change) and change not in self._counters:
                self._add_counter(change)
        for change, counter in self._counters.items():
            counter.set_value(amount := plan.by_hand(change))
            if not amount and counter.hasFocus():
                self._more.setFocus()
            counter.setVisible(amount != 0 and not self._has_stepper(change))
        self.show_talents()
