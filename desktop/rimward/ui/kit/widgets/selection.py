"""A stretch of the words in an area, across its labels and lines, and the tint that marks it."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from PySide6.QtCore import QPoint, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QWidget
from shiboken6 import isValid

from rimward.frozen import frozen
from rimward.ui.kit.widgets.clipboard import COPIED_AS, written
from rimward.ui.kit.widgets.focus import in_reading_order
from rimward.ui.kit.widgets.line import Line
from rimward.ui.kit.widgets.runs import Run
from rimward.ui.kit.widgets.text import Label, colour


@frozen
class _Piece:
    """The least that can be selected: a word or a glyph of a line, or the whole of anything else."""

    widget: QWidget
    rect: QRectF
    # None stands for all that the widget says.
    run: Run | None = None


def _text_of(widget: QWidget) -> str:
    if (own := widget.property(COPIED_AS)) is not None:
        return str(own)
    if isinstance(widget, Line):
        return written(widget.runs)
    return written([widget.text()]) if isinstance(widget, Label) else ""


def _with_text(area: QWidget) -> list[QWidget]:
    """The widgets in the area that say something. A button does only if it has been given words to copy."""
    found: list[QWidget] = []
    whole = None
    for each in in_reading_order(area):
        if not (whole and whole.isAncestorOf(each)):
            if isinstance(each, QAbstractButton) or each.property(COPIED_AS) is not None:
                whole = each
            found += [each] * bool(_text_of(each))
    return found


def _pieces(widget: QWidget) -> list[_Piece]:
    if isinstance(widget, Line) and widget.property(COPIED_AS) is None:
        return [_Piece(widget, rect, run) for run, rect in widget.word_places()]
    rect = widget.contentsRect()
    if isinstance(widget, Label) and not widget.wordWrap():
        rect &= widget.fontMetrics().boundingRect(rect, widget.alignment().value, widget.text())
    return [_Piece(widget, QRectF(rect))]


def _joined(area: QWidget, texts: Iterable[tuple[QWidget, str]]) -> str:
    """Widgets that stand side by side share a line."""
    whole, before = "", QRectF()
    for widget, text in texts:
        rect = QRectF(widget.mapTo(area, QPointF()), widget.size())
        is_beside = rect.left() >= before.right() and rect.top() <= before.center().y() <= rect.bottom()
        whole += ((" · " if is_beside else "\n") if whole else "") + text
        before = rect
    return whole


def all_text(area: QWidget) -> str:
    return _joined(area, ((each, _text_of(each)) for each in _with_text(area)))


class Selection(QWidget):
    """Lies over the area. It starts with all selected, and lapses when the words change or move."""

    def __init__(self, area: QWidget) -> None:
        widgets = _with_text(area)
        super().__init__(area)
        self._area, self._widgets = area, widgets
        self._was = self._state()
        self._pieces = [piece for each in widgets for piece in _pieces(each)]
        self._chosen: Sequence[_Piece] = self._pieces
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setGeometry(area.rect())
        self.show()

    def _state(self) -> list[tuple[str, QSize]]:
        return [(_text_of(each), each.size()) for each in self._widgets if isValid(each) and each.isVisible()]

    def select(self, start: QPointF, end: QPointF) -> None:
        """Selects from the piece nearest one point of the area to that nearest another."""
        if self._pieces and self._state() == self._was:
            first, last = sorted((self._nearest(start), self._nearest(end)))
            self._chosen = self._pieces[first : last + 1]
            self.update()

    def _place(self, piece: _Piece) -> QRectF:
        return piece.rect.translated(piece.widget.mapTo(self._area, QPointF()))

    def _nearest(self, point: QPointF) -> int:
        def distance(at: int) -> float:
            rect = self._place(self._pieces[at])
            down = max(rect.top() - point.y(), point.y() - rect.bottom(), 0)
            # Past the end of a line is nearer to that line than to a longer one above it.
            return 20 * down + max(rect.left() - point.x(), point.x() - rect.right(), 0)

        return min(range(len(self._pieces)), key=distance)

    def text(self) -> str:
        if self._state() != self._was:
            return ""
        texts = []
        for widget, group in groupby(self._chosen, lambda piece: piece.widget):
            pieces = list(group)
            is_whole = len(pieces) == sum(each.widget is widget for each in self._pieces)
            runs = [each.run for each in pieces if each.run]
            texts.append((widget, _text_of(widget) if is_whole else written(runs)))
        return _joined(self._area, texts)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._state() != self._was:
            return
        tint = colour("accent")
        tint.setAlpha(70)
        with QPainter(self) as painter:
            for widget, pieces in groupby(self._chosen, lambda piece: piece.widget):
                painter.setClipRegion(widget.visibleRegion().translated(widget.mapTo(self._area, QPoint())))
                for _, line in groupby(map(self._place, pieces), lambda rect: round(rect.center().y() / 2)):
                    first, *rest = line
                    painter.fillRect(first.united(rest[-1]) if rest else first, tint)
