"""A label made of words, dice and symbols."""

from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QHelpEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QToolTip, QWidget

from rimward.ui.kit.widgets.access import Role, set_role
from rimward.ui.kit.widgets.runs import Run, Typeset, spoken, typeset
from rimward.ui.kit.widgets.text import as_tip


class Line(QWidget):
    """A label that paints runs, and gives each die and symbol its own tooltip."""

    def __init__(
        self, *runs: Run, wrap: bool = False, align: Qt.AlignmentFlag = Qt.AlignmentFlag.AlignLeft
    ) -> None:
        super().__init__()
        set_role(self, Role.StaticText)
        self.runs: tuple[Run, ...] = ()
        self._wrap = wrap
        self._lead = {Qt.AlignmentFlag.AlignRight: 1.0, Qt.AlignmentFlag.AlignHCenter: 0.5}.get(align, 0.0)
        policy = QSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(wrap)
        self.setSizePolicy(policy)
        self.set_runs(*runs)

    def set_runs(self, *runs: Run) -> None:
        if runs != self.runs:
            self.runs = runs
            self.setAccessibleName(spoken(runs))
            self.updateGeometry()
            self.update()

    def text(self) -> str:
        return self.accessibleName()

    def sizeHint(self) -> QSize:
        return typeset(self.runs).size

    def minimumSizeHint(self) -> QSize:
        hint = self.sizeHint()
        return QSize(min(hint.width(), 40), 0 if self._wrap else hint.height())

    def heightForWidth(self, width: int) -> int:
        return typeset(self.runs, max(width, 1), self._wrap).size.height()

    def _set(self) -> tuple[Typeset, QPointF]:
        page = typeset(self.runs, max(self.width(), 1), self._wrap)
        spare = self.size() - page.size
        return page, QPointF(round(spare.width() * self._lead), max(spare.height(), 0) // 2)

    def word_places(self) -> list[tuple[Run, QRectF]]:
        page, origin = self._set()
        return [(run, rect.translated(origin)) for run, rect in page.word_places()]

    def paintEvent(self, event: QPaintEvent) -> None:
        page, origin = self._set()
        with QPainter(self) as painter:
            page.paint(painter, origin)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            page, origin = self._set()
            if tip := page.tip_at(QPointF(event.pos()) - origin):
                QToolTip.showText(event.globalPos(), as_tip(tip), self)
                return True
        return super().event(event)
