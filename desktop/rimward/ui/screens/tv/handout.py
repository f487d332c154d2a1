"""The passage, picture or page that the GM holds up."""

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt, QTimer
from PySide6.QtGui import QImage, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from rimward.rules.pages.blocks import Paragraph, Picture, TextSpan
from rimward.rules.players.pages import PublicPage
from rimward.ui.kit.widgets.layout import column
from rimward.ui.parts.pages.document import Playing
from rimward.ui.parts.pages.text import PageText

_SIZES = (30, 26, 22, 19, 16, 14)
# A text that is too long even in the smallest type turns over, a screenful at a time.
_TURN_MS = 20_000


class HandoutPanel(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.shown: PublicPage | None = None
        self._alone = QImage()
        self.text = PageText(_SIZES[0])
        self.text.density = 4
        self.text.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setLayout(column(self.text, margin=16))
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._turn)

    def set_value(self, handout: PublicPage) -> None:
        if handout != self.shown:
            self.shown = handout
            self._set()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._set()

    def _set(self) -> None:
        if not (handout := self.shown):
            return
        images = {name: QImage.fromData(each) for name, each in handout.pictures.items()}
        first, *rest = handout.blocks
        self._alone = (
            images.get(first.name, QImage()) if isinstance(first, Picture) and not rest else QImage()
        )
        self.text.setVisible(self._alone.isNull())
        title = [Paragraph((TextSpan(handout.name),), 1)] if handout.name else []
        self.text.setViewportMargins(0, 0, 0, 0)
        for size in _SIZES if self._alone.isNull() else ():
            self.text.type_size = size
            self.text.set_blocks([*title, *handout.blocks], images, Playing())
            if (spare := self.text.viewport().height() - self.text.document().size().height()) >= 0:
                self.text.setViewportMargins(0, int(spare / 2.4), 0, 0)
                break
        self.text.verticalScrollBar().setValue(0)
        self._timer.start(_TURN_MS)
        self.update()

    def _turn(self) -> None:
        bar = self.text.verticalScrollBar()
        bar.setValue(0 if bar.value() == bar.maximum() else bar.value() + bar.pageStep() - 2 * _SIZES[-1])

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._alone.isNull():
            rect = QRectF(
                QPointF(), QSizeF(self._alone.size().scaled(self.size(), Qt.AspectRatioMode.KeepAspectRatio))
            )
            rect.moveCenter(QRectF(self.rect()).center())
            with QPainter(self) as painter:
                painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
                painter.drawImage(rect, self._alone)
