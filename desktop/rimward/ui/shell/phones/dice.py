"""Where a player's dice land on the laptop."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from PySide6.QtCore import QPoint, QRect, QSize, QTimer
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QWidget

from rimward.rules.checks.outcome import outcome
from rimward.rules.checks.record import Attempt
from rimward.rules.log import Entry
from rimward.rules.rolling.reading import roll_outcome
from rimward.ui.kit.tray.tray import Tray
from rimward.ui.kit.widgets.layout import Card, column
from rimward.ui.kit.widgets.line import Line
from rimward.ui.kit.widgets.runs import Run, quiet, strong, symbol_runs
from rimward.ui.parts.context import Context
from rimward.ui.parts.presenter import ShowsThrows
from rimward.ui.parts.rolls.stage import INK, Stage

T = TypeVar("T")
_SIZE = QSize(380, 230)
_SHOWN_MS = 5000


class PlayersDice(Card):
    """Throws a player's dice in the tray on view, or else in a small one over the screen's foot."""

    def __init__(self, context: Context, over: QWidget, bar: QWidget) -> None:
        self.stage, self.words = Stage(11), Line()
        super().__init__(column((self.stage, 1), self.words), margin=8)
        self.setParent(over)
        self._context, self._over, self._bar = context, over, bar
        self._result: list[Run] = []
        self.set_chosen(True)
        self._timer = QTimer(self)
        self._timer.setSingleShot(True)
        self._timer.timeout.connect(self.hide)
        context.presenter.released.connect(self._landed)
        self.hide()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.hide()

    def present(self, store: Callable[[], T]) -> T:
        return self._context.presenter.roll(store, self._throw, by_gm=False)

    def _throw(self, stored: object) -> Sequence[Tray]:
        self._timer.stop()
        self.hide()
        widgets: Iterable[QWidget] = self._over.findChildren(QWidget)
        for each in widgets:
            if (
                isinstance(each, ShowsThrows)
                and each.isVisible()
                and (trays := each.throw_for_a_player(stored))
            ):
                return trays
        attempts: Sequence[Attempt]
        if isinstance(stored, Attempt):
            attempts, title, result = (stored,), stored.name, roll_outcome(stored.roll)
        else:
            assert isinstance(stored, Entry)
            assert stored.record
            attempts, title = stored.record.attempts, stored.title
            result = outcome(self._context.game, stored.record)
        self._result = [
            strong(title),
            strong(result.headline, INK[result.tone]),
            *symbol_runs(result.symbols),
        ]
        self.words.set_runs(strong(title), quiet("Rolling…"))
        self.setGeometry(QRect(QPoint(12, self._bar.y() - _SIZE.height() - 12), _SIZE))
        self.show()
        self.raise_()
        animate = self._context.settings.now.animate
        return self.stage.lay(attempts, animate=animate, still=self._context.rolled_ahead(attempts))

    def _landed(self) -> None:
        if self._result and not self._context.presenter.is_holding:
            self.words.set_runs(*self._result)
            self._result = []
            self._timer.start(_SHOWN_MS)
