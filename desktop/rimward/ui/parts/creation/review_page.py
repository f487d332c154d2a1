"""The last step: what is unfinished, the pocket money, and the whole character."""

from collections.abc import Callable, Mapping, Sequence
from random import Random

from PySide6.QtWidgets import QWidget

from rimward.rules.creation.making import Step
from rimward.ui.kit.widgets.chip import Chip
from rimward.ui.kit.widgets.layout import STRETCH, Card, column, row
from rimward.ui.kit.widgets.lists import RunList
from rimward.ui.kit.widgets.runs import quiet, strong
from rimward.ui.kit.widgets.stepper import Stepper
from rimward.ui.kit.widgets.text import heading
from rimward.ui.parts.creation.pages import hint


class ReviewPage(QWidget):
    """`on_step` turns to a step, and `on_d100` gets the pocket money."""

    def __init__(self, on_step: Callable[[Step], object], on_d100: Callable[[int], object]) -> None:
        super().__init__()
        self._unfinished: RunList[tuple[Step, str]] = RunList(
            "Unfinished",
            lambda each: [each[1], quiet(f"{each[0]} ›", 12)],
            lambda each: on_step(each[0]),
            wrap=True,
            empty="Nothing is left to do.",
        )
        self._d100 = Stepper(
            "Real d100", name="Pocket money", high=100, on_change=on_d100, written=lambda n: str(n or "–")
        )
        self._roll = Chip("Roll d100", on_click=lambda: on_d100(Random().randint(1, 100)))
        self._whole: RunList[tuple[str, str]] = RunList(
            "The character", lambda e: [strong(f"{e[0]}:"), e[1]], wrap=True
        )
        money = column(
            heading("Pocket money"),
            hint("It comes after the shopping."),
            row(self._roll, self._d100, STRETCH),
        )
        left = column((Card(column(heading("Still to do"), (self._unfinished, 1))), 1), Card(money))
        self.setLayout(row((left, 2), (Card(column(self._whole)), 3)))

    def set_values(self, unfinished: Sequence[tuple[Step, str]], d100: int, whole: Mapping[str, str]) -> None:
        self._unfinished.set_values(
            [*unfinished, *([] if d100 else [(Step.REVIEW, "The pocket money is not rolled.")])]
        )
        self._d100.set_value(d100)
        self._roll.setEnabled(not d100)
        self._whole.set_values(list(whole.items()))
