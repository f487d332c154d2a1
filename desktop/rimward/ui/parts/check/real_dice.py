"""Entering what came up on real dice, by clicks or by typing."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QGridLayout, QLineEdit, QWidget

from rimward.errors import Refusal
from rimward.frozen import frozen
from rimward.rules.checks.outcome import roll_outcome
from rimward.rules.rolling.dice import Die, Symbol
from rimward.rules.rolling.pool import Pool
from rimward.rules.rolling.roll import enter
from rimward.rules.rolling.throwing import Throwing
from rimward.ui.kit.widgets.chip import Chip, Look
from rimward.ui.kit.widgets.fields import LineEdit
from rimward.ui.kit.widgets.layout import STRETCH, Flow, column, row
from rimward.ui.kit.widgets.line import Line
from rimward.ui.kit.widgets.popover import Popover
from rimward.ui.kit.widgets.runs import Glyph, pool_runs, quiet, strong, symbol_runs
from rimward.ui.kit.widgets.text import Label, heading


@frozen
class Roller:
    name: str
    pool: Pool


class RealDice(Popover):
    """A popover with a field for what came up on each roller's dice.

    With several rollers, the app rolls for each one whose field is left empty.
    """

    def __init__(
        self,
        anchor: QWidget,
        rollers: Sequence[Roller],
        roll: Callable[[Throwing], object],
        *,
        may_go_unrecorded: bool = True,
    ) -> None:
        super().__init__(anchor)
        self._rollers, self._roll = rollers, roll
        self._fields: list[QLineEdit] = []
        record = Chip("Record", on_click=self.then_close(self._record), look=Look.PRIMARY)
        grid = QGridLayout()
        grid.setColumnStretch(2, 1)
        grid.setVerticalSpacing(4)
        for place, roller in enumerate(rollers):
            field, reading = LineEdit(), Line()
            field.setAccessibleName(f"What came up for {roller.name or 'the roll'}")
            field.setPlaceholderText("The number" if roller.pool.has_numbers else "2s1a")
            field.setFixedWidth(110)
            field.textChanged.connect(partial(self._read, roller.pool, reading))
            field.returnPressed.connect(partial(self._next, place, record))
            who = Line(strong(roller.name), *pool_runs(roller.pool, 13))
            who.setMaximumWidth(250)
            for at, widget in enumerate((who, field, reading)):
                grid.addWidget(widget, place, at)
            self._fields.append(field)
        unrecorded = Chip(
            "Rolled at the table",
            tip="Log the check without its result",
            on_click=self.then_close(lambda: roll(Throwing(unrecorded=True))),
        )
        several = "The app rolls for anybody left empty. " if len(rollers) > 1 else ""
        hint = Label(
            f"{several}Enter only what the dice show: bonuses and fixed symbols are added.",
            ink="quiet",
            size=12,
            wrap=True,
        )
        buttons = row(*([unrecorded] if may_go_unrecorded else []), STRETCH, record)
        self.open(
            column(heading("Real dice"), grid, self._palette(), hint, buttons),
            width=560,
            focus=self._fields[0],
        )

    def _palette(self) -> Flow:
        pools = [roller.pool for roller in self._rollers]
        chips = []
        if any(pool.has_symbols for pool in pools):
            pips = any(Die.FORCE in pool.dice for pool in pools)
            for symbol in tuple(Symbol)[: None if pips else 6]:
                on_click = partial(self._add, symbol)
                chips.append(
                    Chip(
                        Glyph(symbol, 20),
                        quiet(symbol),
                        name=symbol.label,
                        tip=symbol.label,
                        on_click=on_click,
                    )
                )
            chips.append(Chip("Blank", on_click=partial(self._add, "-")))
        elif all(pool.dice == pools[0].dice[:1] for pool in pools):
            chips = [
                Chip(str(face), on_click=partial(self._put, str(face))) for face in pools[0].dice[0].faces
            ]
        return Flow(*chips)

    def _field(self) -> QLineEdit:
        focus = self.focusWidget()
        return focus if isinstance(focus, QLineEdit) else self._fields[0]

    def _add(self, letter: str) -> None:
        text = self._field().text()
        self._field().setText(f"{text} {letter}" if text[-1:].isdigit() else text + letter)

    def _put(self, number: str) -> None:
        field = self._field()
        field.setText(number)
        self._fields[min(self._fields.index(field) + 1, len(self._fields) - 1)].setFocus()

    def _next(self, place: int, record: Chip) -> None:
        if place + 1 < len(self._fields):
            self._fields[place + 1].setFocus()
        else:
            record.click()

    @staticmethod
    def _read(pool: Pool, reading: Line, text: str) -> None:
        try:
            outcome = roll_outcome(enter(pool, text))
            reading.set_runs(outcome.headline, *symbol_runs(outcome.symbols))
        except Refusal:
            reading.set_runs(quiet("?" if text else ""))

    def _record(self) -> None:
        real = tuple(field.text().strip() or None for field in self._fields)
        if not any(real):
            raise Refusal("Enter what came up first.")
        self._roll(Throwing(real))
