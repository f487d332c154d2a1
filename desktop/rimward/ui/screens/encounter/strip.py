"""The slots of a round, side by side."""

from collections.abc import Mapping, Sequence
from functools import partial
from operator import call

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from rimward.operations.fights import move_slot
from rimward.rules.combat.turns import Able, Slot, Turns
from rimward.rules.rolling.dice import Symbol
from rimward.rules.text import ordinal
from rimward.ui.kit.widgets.chip import Chip
from rimward.ui.kit.widgets.layout import STRETCH, Repeater, row, scrolling
from rimward.ui.kit.widgets.picker import OptionList
from rimward.ui.kit.widgets.runs import Glyph, Run, as_name, quiet, strong
from rimward.ui.kit.widgets.text import set_tip
from rimward.ui.parts.context import Context
from rimward.ui.screens.encounter.adding import Action
from rimward.ui.screens.encounter.names import fitting

_NARROWEST, _WIDEST, _HEIGHT, _SCORE, _SCROLL_BAR = 100, 170, 26, 22, 10


def _score(slot: Slot) -> list[Run]:
    if slot.owner:
        return [quiet(str(slot.score[0]), 11)]
    # The spaces keep each number nearer to its own symbol than to what comes before it.
    successes, advantage = (quiet(f"  {each}", 11) for each in slot.score)
    return [successes, Glyph(Symbol.SUCCESS, 11), advantage, Glyph(Symbol.ADVANTAGE, 11)]


class Strip(QWidget):
    """A chip for each slot of the round. A click on one offers to move it."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._campaign = context.campaign
        self._chips = row(gap=4)
        self._turns = Turns()
        self._unused: frozenset[int] = frozenset()
        self._names: Mapping[str, Sequence[str]] = {}
        self._area = scrolling(row((self._chips, 100), STRETCH, gap=0))
        self._area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAsNeeded)
        self._area.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._chips.setAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignTop)
        self.slots = Repeater(self._chips, self._chip)
        self.setLayout(row(self._area))

    def _chip(self, at: int) -> Chip:
        chip = Chip(name=f"Slot {at + 1}", padding=4, on_click=partial(self._offer_moves, at))
        chip.setFixedHeight(_HEIGHT)
        return chip

    def show_turns(self, turns: Turns, able: Able, names: Mapping[str, Sequence[str]]) -> None:
        self._turns, self._unused, self._names = turns, turns.unused(able), names
        self._fit()
        # Later, when the slots have their places.
        QTimer.singleShot(0, self, self._follow_turn)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def _fit(self) -> None:
        share = self.width() // max(len(self._turns.slots), 1) - self._chips.spacing()
        self._area.setFixedHeight(_HEIGHT + _SCROLL_BAR * (share < _NARROWEST))
        for at, (chip, slot) in enumerate(self.slots.pair(self._turns.slots)):
            chip.setFixedWidth(min(max(share, _NARROWEST), _WIDEST))
            self._show_slot(chip, slot, at)

    def _show_slot(self, chip: Chip, slot: Slot, at: int) -> None:
        side, current = "PC" if slot.is_pc else "NPC", self._turns.current
        names = self._names.get(slot.claimant or slot.owner or "")
        is_spent = at < current or at in self._unused or (at > current and slot.claimant)
        more = (
            [quiet("unused", 11)]
            if at in self._unused
            else _score(slot) * bool(slot.owner or not slot.claimant)
        )
        name = fitting(names, chip.width() - 10 - _SCORE * bool(more), 12) if names else side
        title = quiet(name, 12) if is_spent else strong(name, "advantage" if slot.is_pc else "bad", 12)
        chip.set_runs(as_name(title), *more)
        chip.set_chosen(at == current)
        set_tip(chip, f"{side} slot{f': {names[0]}' if names else ''}\nClick to move it.")

    def _follow_turn(self) -> None:
        for chip in self.slots.shown:
            if chip.isChecked():
                self._area.ensureWidgetVisible(chip)

    def _offer_moves(self, at: int) -> None:
        places = (to for to in range(len(self.slots.shown)) if to != at)
        moves = [
            Action(f"Move to {ordinal(to + 1)} place", partial(move_slot, self._campaign, at, to))
            for to in places
        ]
        OptionList(self.slots.shown[at], moves, call)
