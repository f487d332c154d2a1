"""A page's text on view, to be scrolled, selected and followed."""

from collections.abc import Callable, Mapping, Sequence

from PySide6.QtCore import QMimeData, QPoint, QRectF, Qt, QUrl
from PySide6.QtGui import QImage, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QApplication, QTextBrowser

from rimward.rules.pages.blocks import Block, Link
from rimward.ui.kit.theme.sheets import Sheet, dress
from rimward.ui.kit.widgets.messages import refusals
from rimward.ui.kit.widgets.surface import paint_frame
from rimward.ui.kit.widgets.text import colour
from rimward.ui.parts.pages.document import PageDocument, Playing


class PageText(QTextBrowser):
    def __init__(self, size: int, on_link: Callable[[Link], object] = lambda _: None) -> None:
        super().__init__()
        dress(self, Sheet.PAGE)
        self.type_size, self._on_link = size, on_link
        self.page: PageDocument | None = None
        # For a view that is itself scaled up.
        self.density = 0.0
        self.setAccessibleName("Page")
        self.setOpenLinks(False)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAsNeeded)
        self.anchorClicked.connect(self._follow)

    def set_blocks(self, blocks: Sequence[Block], images: Mapping[str, QImage], playing: Playing) -> None:
        old, position = self.page, self.verticalScrollBar().value()
        if old and any(each.widget.isAncestorOf(QApplication.focusWidget()) for each in old.placed):
            self.setFocus()
        self._shown = blocks, images, playing
        self.page = PageDocument(self, blocks, images, self.type_size, playing, self.width())
        self.setDocument(self.page)
        for each in self.page.placed:
            each.widget.setParent(self.viewport())
            each.widget.show()
        if old:
            for each in old.placed:
                each.widget.hide()
                each.widget.deleteLater()
            old.deleteLater()
        self._fit()
        self.verticalScrollBar().setValue(position)

    def loadResource(self, kind: int, name: QUrl | str) -> object:
        return None

    def createMimeDataFromSelection(self) -> QMimeData:
        # Without the gaps that stand for buttons, and with ordinary ends of lines.
        copied = QMimeData()
        copied.setText(self.textCursor().selection().toPlainText().replace("\ufffc", ""))
        return copied

    def _follow(self, address: QUrl) -> None:
        if self.page:
            with refusals(self):
                self._on_link(self.page.links[int(address.toString())])

    def _fit(self) -> None:
        if page := self.page:
            page.fit(
                self.viewport().width(),
                self.viewport().height() - self.type_size,
                self.density or self.devicePixelRatio(),
            )
            scrolled = self._scrolled()
            for each in page.placed:
                each.widget.move(page.corner_of(each) - scrolled)

    def _scrolled(self) -> QPoint:
        return QPoint(self.horizontalScrollBar().value(), self.verticalScrollBar().value())

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self.page and not self.page.suits(self.width()):
            self.set_blocks(*self._shown)
        else:
            self._fit()

    def focusNextPrevChild(self, forwards: bool) -> bool:
        """Tab goes through the links and then the buttons, and brings each into view."""
        moved = (
            super().focusNextPrevChild(forwards)
            if self.hasFocus()
            else self.window().focusNextPrevChild(forwards)
        )
        if (now := QApplication.focusWidget()) and self.viewport().isAncestorOf(now):
            top, bar = int(now.mapTo(self.viewport(), QPoint()).y()), self.verticalScrollBar()
            if not 0 <= top <= self.viewport().height() - now.height():
                bar.setValue(bar.value() + top - self.viewport().height() // 2)
        return moved

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self.viewport()) as painter:
            for frame in self.page.passages if self.page else ():
                rect = self.document().documentLayout().frameBoundingRect(frame).translated(-self._scrolled())
                rect.adjust(0, frame.frameFormat().topMargin(), 0, -frame.frameFormat().bottomMargin())
                paint_frame(painter, rect, colour("raised"), None)
                painter.fillRect(QRectF(rect.left(), rect.top(), 3, rect.height()), colour("accent"))
        super().paintEvent(event)
