"""The finished pool, its odds, and the buttons that roll it."""

from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from rimward.errors import Refusal
from rimward.rules.checks.check import BuiltPool
from rimward.rules.rolling.odds import Odds
from rimward.rules.rolling.throwing import BY_APP, Throwing
from rimward.ui.kit.widgets.chip import Chip, Look
from rimward.ui.kit.widgets.layout import STRETCH, column, row
from rimward.ui.kit.widgets.line import Line
from rimward.ui.kit.widgets.popover import Popover
from rimward.ui.kit.widgets.runs import Glyph, Run, pool_runs, quiet
from rimward.ui.kit.widgets.text import heading, set_tip
from rimward.ui.parts.check.asking import PhoneChip
from rimward.ui.parts.check.odds import OddsView
from rimward.ui.parts.check.real_dice import RealDice, Roller
from rimward.ui.parts.context import Context

if TYPE_CHECKING:
    from rimward.live.phones.desk import Desk
    from rimward.live.phones.questions import AskedRoll, Asker
    from rimward.rules.combat.forecast import AttackOdds

_GAP = 10


def explanation(built: BuiltPool) -> list[list[Run]]:
    """A line for each source: its dice, and its name."""
    dice = Counter(zip(built.pool.dice, built.sources, strict=False))
    lines: list[list[Run]] = [[*[Glyph(die, 16, die.label)] * n, source] for (die, source), n in dice.items()]
    return lines + [[quiet(note)] for note in built.notes]


class PoolChip(Chip):
    """A button that shows the pools of a check. A click says where each die came from."""

    def __init__(self, size: int) -> None:
        super().__init__(name="The pool", look=Look.FLAT, padding=3, on_click=self._explain)
        self.pools: Sequence[BuiltPool] = ()
        self._size = size
        self.left_aligned = True

    def set_pools(self, pools: Sequence[BuiltPool]) -> None:
        self.pools = pools
        size = self._size if sum(len(built.pool.dice) for built in pools) <= 8 else min(self._size, 15)
        runs = [run for built in pools for run in (quiet("vs"), *pool_runs(built.pool, size))][1:]
        self.set_runs(*runs or [quiet("No dice")])
        sources = (
            f"{die.label}: {why}"
            for each in pools
            for die, why in zip(each.pool.dice, each.sources, strict=False)
        )
        lines = [f"{n} × {line}" for line, n in Counter(sources).items()]
        set_tip(self, "\n".join(lines + [note for built in pools for note in built.notes]))

    def _explain(self) -> None:
        lines = [Line(*runs, wrap=True) for built in self.pools for runs in explanation(built)]
        Popover(self).open(column(heading("Where it comes from"), *lines, gap=6), width=440)


class RollButtons(QWidget):
    """The buttons to roll in the tray and to enter real dice. Both end in the same `roll`."""

    def __init__(
        self, roll: Callable[[Throwing], object], rollers: Callable[[], Sequence[Roller]], verb: str = "Roll"
    ) -> None:
        super().__init__()
        self._roll = roll
        self.ask: PhoneChip | None = None
        self.real: Chip = Chip(
            "Real dice",
            tip="Enter what came up on the table",
            on_click=lambda: RealDice(self.real, rollers(), self._roll),
        )
        self.roll = Chip(verb, on_click=lambda: self._roll(BY_APP), look=Look.PRIMARY)
        self._row = row(self.real, self.roll, gap=6)
        self.setLayout(self._row)

    def offer_to_phones(
        self,
        context: Context,
        question: Callable[["Asker"], "AskedRoll"],
        on_asked: Callable[[], object] = lambda: None,
        suits: Callable[[], bool] = lambda: True,
    ) -> PhoneChip:
        """Adds a button that asks the players. Rolling here afterwards rolls only for those who have not."""
        roll = self._roll

        def ask(desk: "Desk") -> None:
            desk.ask(question(desk.about))
            on_asked()

        def take_over(throwing: Throwing) -> None:
            subject = None
            with suppress(Refusal):
                subject = context.desk and question(context.desk.about).subject
            if context.desk:
                context.desk.take_over(subject, throwing, roll)
            else:
                roll(throwing)

        self._roll, self.ask = take_over, PhoneChip(context, "Ask", ask, suits)
        self._row.insertWidget(0, self.ask)
        return self.ask


class PoolRow(QWidget):
    def __init__(self, roll: Callable[[Throwing], object], verb: str = "Roll") -> None:
        super().__init__()
        self.pool = PoolChip(21)
        self._odds = OddsView()
        self._names: Sequence[str] = ()
        self.buttons = RollButtons(roll, self._rollers, verb)
        self.setLayout(row(self.pool, STRETCH, self._odds, self.buttons, gap=_GAP))
        self.setMinimumHeight(48)

    def _rollers(self) -> list[Roller]:
        return [Roller(name, built.pool) for name, built in zip(self._names, self.pool.pools, strict=False)]

    def set_pools(
        self,
        pools: Sequence[BuiltPool],
        names: Sequence[str],
        odds: Odds | None,
        attack: "AttackOdds | None" = None,
    ) -> None:
        self._names = names
        self.pool.set_pools(pools)
        self._odds.setVisible(odds is not None)
        if odds:
            self._odds.set_odds(odds)
            if attack:
                self._odds.set_attack_odds(attack)
            self._fit_chart()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_chart()

    def _fit_chart(self) -> None:
        """Leaves the chart out where it would squeeze the figures, as beside a large pool."""
        taken = self.pool.sizeHint().width() + self.buttons.sizeHint().width() + 3 * _GAP
        self._odds.fit(self.width() - taken)
