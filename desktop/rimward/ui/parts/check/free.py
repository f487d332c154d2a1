"""Loose dice of any kind, with no character behind them."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QWidget

from rimward.rules.checks.check import BuiltPool
from rimward.rules.checks.modifier import BY_HAND
from rimward.rules.rolling.dice import Die
from rimward.rules.rolling.odds import symbol_odds
from rimward.rules.rolling.pool import D100, MAX_BONUS, Pool, in_order
from rimward.rules.rolling.throwing import Throwing
from rimward.rules.text import signed
from rimward.ui.kit.widgets.chip import Chip
from rimward.ui.kit.widgets.layout import Flow, column, rule
from rimward.ui.kit.widgets.runs import Glyph
from rimward.ui.kit.widgets.stepper import Stepper
from rimward.ui.parts.check.pool_row import PoolRow
from rimward.ui.parts.context import Context

_NARRATIVE: dict[str, tuple[Die, ...]] = {die.label: (die,) for die in Die if die.is_narrative}
_NUMBERED = {die.label: (die,) for die in reversed(Die) if not die.is_narrative and die not in D100} | {
    "d100": D100
}


class FreeDice(QWidget):
    def __init__(self, context: Context, roll: Callable[[Throwing], object]) -> None:
        super().__init__()
        self.pool = Pool()
        self._context = context
        kinds = _NARRATIVE | _NUMBERED if context.game.has_symbols else _NUMBERED | _NARRATIVE
        self._counts = {
            dice: Stepper(Glyph(dice[0], 16), name, name=name, on_change=partial(self._set_count, dice))
            for name, dice in kinds.items()
        }
        self._bonus = Stepper(
            "Bonus",
            low=-MAX_BONUS,
            high=MAX_BONUS,
            written=signed,
            on_change=lambda bonus: self.set_pool(replace(self.pool, bonus=bonus)),
        )
        self.row = PoolRow(roll)
        clear = Chip("Clear", on_click=lambda: self.set_pool(Pool()))
        steppers = list(self._counts.values())
        steppers.insert(list(kinds).index("d100") + 1, self._bonus)
        self.setLayout(column(Flow(*steppers, clear), rule(), self.row))
        self.set_pool(self.pool)

    def _set_count(self, kind: tuple[Die, ...], count: int) -> None:
        others = [die for die in self.pool.dice if die not in kind]
        self.set_pool(replace(self.pool, dice=in_order([*others, *kind * count])))

    def set_pool(self, pool: Pool) -> None:
        self.pool = pool = pool if pool.has_numbers else replace(pool, bonus=0)
        for dice, stepper in self._counts.items():
            stepper.set_value(count := pool.dice.count(dice[0]), marked=count > 0)
        self._bonus.set_value(pool.bonus, marked=pool.bonus != 0)
        self._bonus.setEnabled(pool.has_numbers)
        is_check = any(die.is_narrative and die is not Die.FORCE for die in pool.dice)
        odds = symbol_odds(pool) if is_check and self._context.settings.now.show_odds else None
        self.row.set_pools([BuiltPool(pool, (BY_HAND.label,) * len(pool.dice))], [""], odds)
