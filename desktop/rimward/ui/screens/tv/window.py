"""The window that holds the board, and scales it from a small panel to a 4K television."""

from math import ceil

from PySide6.QtCore import QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import (
    QCloseEvent,
    QGuiApplication,
    QImage,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QTransform,
)
from PySide6.QtWidgets import QFrame, QGraphicsScene, QGraphicsView, QWidget

from rimward.ui.parts.context import Context
from rimward.ui.screens.tv.board import Board

_WIDTH, _HEIGHT = 800, 450
# About as many pixels across as can be painted 60 times a second without a graphics card.
_WIDTH_IN_MOTION = 1400


class PlayerScreen(QGraphicsView):
    """The players' window.

    It has no parent, or it would stay on top of the GM's window and be minimised with it.
    """

    closed = Signal()

    def __init__(self, context: Context) -> None:
        super().__init__()
        self.board = Board(context)
        self._coarse: QImage | None = None
        self.setScene(QGraphicsScene(self))
        self.scene().addWidget(self.board)
        self.setWindowTitle("Player screen – Rimward")
        self.setAccessibleName("Player screen")
        self.setInteractive(False)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        # Filling the viewport before each frame would take a tenth of its time.
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setBackgroundBrush(Qt.GlobalColor.black)
        # The keyboard stays with the GM.
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setMinimumSize(_WIDTH, _HEIGHT)
        self.resize(960, 540)

    def show_apart_from(self, gm: QWidget) -> None:
        if other := next((each for each in QGuiApplication.screens() if each is not gm.screen()), None):
            self.setScreen(other)
            self.move(other.availableGeometry().topLeft())
            self.showMaximized()
        else:
            self.show()

    def toggle_full_screen(self) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def resizeEvent(self, event: QResizeEvent) -> None:
        scale = min(self.width() / _WIDTH, self.height() / _HEIGHT)
        self.board.setFixedSize(round(self.width() / scale), round(self.height() / scale))
        self.setSceneRect(self.board.rect())
        self.setTransform(QTransform.fromScale(scale, scale))
        super().resizeEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        grain = round(self.width() * self.devicePixelRatioF() / _WIDTH_IN_MOTION)
        if grain > 1 and self.board.dice.is_rolling():
            self._paint_coarsely(event.rect(), grain / self.devicePixelRatioF())
            return
        if self._coarse:
            self._coarse = None
            self.viewport().update()
        super().paintEvent(event)

    def _paint_coarsely(self, stale: QRect, grain: float) -> None:
        """Paints the board small and enlarges it, so that each of its pixels is `grain` wide."""
        size = QSize(ceil(self.width() / grain), ceil(self.height() / grain))
        if not self._coarse or self._coarse.size() != size:
            self._coarse = QImage(size, QImage.Format.Format_RGB32)
            self._coarse.fill(Qt.GlobalColor.black)
        shrink = QTransform.fromScale(1 / grain, 1 / grain)
        part = shrink.mapRect(QRectF(stale)).toAlignedRect()
        with QPainter(self._coarse) as painter:
            painter.setClipRect(part)
            # The pictures that move or lie under the dice are soft enough without smoothing.
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setTransform(to_image := self.viewportTransform() * shrink)
            seen = to_image.inverted()[0].mapRect(QRectF(part)).toAlignedRect()
            self.board.render(painter, seen.topLeft(), seen)
        with QPainter(self.viewport()) as painter:
            painter.scale(grain, grain)
            painter.drawImage(part, self._coarse, part)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_F11 or (event.key() == Qt.Key.Key_Escape and self.isFullScreen()):
            self.toggle_full_screen()
        elif event.key() == Qt.Key.Key_F5:
            self.close()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.toggle_full_screen()

    def closeEvent(self, event: QCloseEvent) -> None:
        super().closeEvent(event)
        self.closed.emit()
