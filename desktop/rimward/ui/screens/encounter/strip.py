"""The slots of a round, side by side."""

from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from rimward.operations.fights import move_slot
from rimward.queries.characters import find_character
from rimward.rules.combat.turns import Able, Slot, Turns
from rimward.rules.rolling.dice import Symbol
from rimward.rules.text import ordinal
from rimward.ui.kit.widgets.chip import Chip
from rimward.ui.kit.widgets.layout import STRETCH, Repeater, row, scrolling
from rimward.ui.kit.widgets.picker import OptionList
from rimward.ui.kit.widgets.runs import Glyph, Run, quiet, strong
from rimward.ui.kit.widgets.text import set_tip
from rimward.ui.parts.context import Context
from rimward.ui.screens.encounter.adding import Action

_NARROWEST, _WIDEST, _HEIGHT = 100, 170, 26


def _score(slot: Slot) -> list[Run]:
    if slot.owner:
        return [quiet(str(slot.score[0]), 11)]
    successes, advantage = (quiet(str(each), 11) for each in slot.score)
    return [successes, Glyph(Symbol.SUCCESS, 11), advantage, Glyph(Symbol.ADVANTAGE, 11)]


class Strip(QWidget):
    """A chip for each slot of the round. A click on one offers to move it."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._campaign = context.campaign
        self._chips = row(gap=4)
        self._area = scrolling(row((self._chips, 100), STRETCH, gap=0))
        self._area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAsNeeded)
        self._area.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._area.setFixedHeight(_HEIGHT + 10)
        self._chips.setAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignTop)
        self.slots = Repeater(self._chips, self._chip)
        self.setLayout(row(self._area))

    def _chip(self, at: int) -> Chip:
        chip = Chip(name=f"Slot {at + 1}", padding=4, on_click=partial(self._offer_moves, at))
        chip.setFixedHeight(_HEIGHT)
        return chip

    def show_turns(self, turns: Turns, able: Able) -> None:
        unused = turns.unused(able)
        for at, (chip, slot) in enumerate(self.slots.pair(turns.slots)):
            who, side = slot.claimant or slot.owner, "PC" if slot.is_pc else "NPC"
            sheet = find_character(self._campaign, who) if who else None
            name, ink = sheet.name if sheet else side, "advantage" if slot.is_pc else "bad"
            spent = at < turns.current or at in unused or (at > turns.current and slot.claimant)
            # A copy's number is a run of its own, which outlasts the eliding of the name.
            words = name.rsplit(" ", 1) if name[-1].isdigit() else [name]
            title = [quiet(each, 12) if spent else strong(each, ink, 12) for each in words]
            chip.set_runs(
                *title,
                *(
                    [quiet("unused", 11)]
                    if at in unused
                    else _score(slot) * (not slot.claimant or bool(slot.owner))
                ),
            )
            chip.set_chosen(at == turns.current)
            set_tip(chip, f"{side} slot{f': {name}' if sheet else ''}\nClick to move it.")
        # Later, when the slots have their places.
        QTimer.singleShot(0, self, self._follow_turn)
        self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def _fit(self) -> None:
        for chip in self.slots.shown:
            share = self.width() // len(self.slots.shown) - self._chips.spacing()
            chip.setFixedWidth(min(max(share, _NARROWEST), _WIDEST))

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
        OptionList(self.slots.shown[at], moves, lambda move: move())
