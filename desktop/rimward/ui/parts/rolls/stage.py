"""A tray for each roller of an entry."""

from collections.abc import Collection, Iterable, Sequence
from functools import partial
from math import ceil

from PySide6.QtCore import QSize, Signal
from PySide6.QtWidgets import QGridLayout, QWidget

from rimward.rules.checks.outcome import Outcome, Tone
from rimward.rules.checks.record import Attempt
from rimward.rules.players.rolls import PublicAttempt
from rimward.rules.rolling.roll import Roll, Thrown
from rimward.ui.kit.tray.tray import Tray
from rimward.ui.kit.widgets.layout import column
from rimward.ui.kit.widgets.line import Line
from rimward.ui.kit.widgets.runs import BREAK, strong, symbol_runs

INK = {Tone.GOOD: "good", Tone.BAD: "bad", Tone.WON: "accent_text", Tone.PLAIN: "text"}


def lay_dice(tray: Tray, roll: Roll, *, animate: bool = False, only: Collection[int] | None = None) -> None:
    """Shows a roll's dice in the tray, thrown if `animate` and otherwise at rest.

    Real dice have landed already, so they are never animated; `only` counts among the known dice.
    """
    if not animate and roll.known and tray.dice == roll.known:
        return  # Laying the same dice again would move them, and cut their glow short.
    if not roll.known:
        tray.clear(
            "No dice to roll" if roll.thrown is Thrown.BY_APP else "Real dice, on the table", roll.entered
        )
        return
    entered = "".join(face for face in roll.entered if isinstance(face, str))
    animate = animate and (roll.thrown is Thrown.BY_APP or only is not None)
    tray.throw(roll.known, animate=animate, fixed=roll.pool.fixed + entered, only=only)


def grid_places(count: int, widest: int = 4) -> list[tuple[int, int]]:
    """Rows and columns for so many things, in rows as even as can be."""
    columns = ceil(count / ceil(count / widest)) if count else 1
    return [divmod(place, columns) for place in range(count)]


class Stage(QWidget):
    # The roller, and the die's place among those whose faces are known.
    die_clicked = Signal(int, int)

    def __init__(self, caption_size: int = 13) -> None:
        super().__init__()
        self.trays: list[Tray] = []
        self._caption_size = caption_size
        self._cells: list[tuple[QWidget, Tray, Line]] = []
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(6)
        self._set_tray_count(1)

    def sizeHint(self) -> QSize:
        """The least. The trays take what room is left, and push no chip beside the pool out of view."""
        return self.minimumSizeHint()

    def minimumSizeHint(self) -> QSize:
        return super().minimumSizeHint().expandedTo(QSize(0, 40))

    def clear(self, hint: str) -> None:
        self._set_tray_count(1)
        self.trays[0].clear(hint)

    def lay(
        self,
        attempts: Sequence[Attempt | PublicAttempt],
        *,
        animate: bool = False,
        still: Collection[int] = (),
        like: Sequence[Tray] = (),
    ) -> list[Tray]:
        """Lays each roller's dice in a tray. Those at the places `still` have been thrown before.

        Dice that are tumbling in any of the trays `like` tumble here too.
        """
        self._set_tray_count(len(attempts))
        for at, ((_, tray, caption), attempt) in enumerate(zip(self._cells, attempts, strict=False)):
            # The result's line is kept free, so that the trays do not shrink when it comes.
            name, blank = (strong(text, size=self._caption_size) for text in (attempt.name, " "))
            caption.set_runs(name, BREAK, blank)
            if other := next((each for each in like if each.dice == attempt.roll.known), None):
                lay_dice(tray, attempt.roll, animate=True, only=other.moving)
            else:
                lay_dice(tray, attempt.roll, animate=animate and at not in still)
        return self.trays

    def reveal(self, captions: Iterable[Outcome]) -> None:
        size = self._caption_size
        for (_, _, line), each in zip(self._cells, captions, strict=False):
            line.set_runs(
                *line.runs[:2],
                strong(each.headline, INK[each.tone], size),
                *symbol_runs(each.symbols, size + 1),
            )

    def _set_tray_count(self, count: int) -> None:
        while len(self._cells) < count:
            cell, tray, caption = QWidget(self), Tray(), Line()
            tray.setMinimumHeight(30)
            cell.setLayout(column((tray, 1), caption, gap=3))
            tray.die_clicked.connect(partial(self.die_clicked.emit, len(self._cells)))
            self._cells.append((cell, tray, caption))
        places = grid_places(count, 6)
        for who, (cell, _, caption) in enumerate(self._cells):
            if who < count:
                self._grid.addWidget(cell, *places[who])
            caption.setVisible(count > 1)
            cell.setVisible(who < count)
        for place in range(self._grid.columnCount()):
            self._grid.setColumnStretch(place, int(any(place == at for _, at in places)))
        self._grid.activate()
        self.trays = [tray for _, tray, _ in self._cells[:count]]
