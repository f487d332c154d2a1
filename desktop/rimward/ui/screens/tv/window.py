"""The window that holds the board, and scales it from a small panel to a 4K television."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import (
    QCloseEvent,
    QGuiApplication,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QResizeEvent,
    QTransform,
)
from PySide6.QtWidgets import QFrame, QGraphicsScene, QGraphicsView, QWidget

from rimward.ui.parts.context import Context
from rimward.ui.screens.tv.board import Board

_WIDTH, _HEIGHT = 800, 450


class PlayerScreen(QGraphicsView):
    """The players' window.

    It has no parent, or it would stay on top of the GM's window and be minimised with it.
    """

    closed = Signal()

    def __init__(self, context: Context) -> None:
        super().__init__()
        self.board = Board(context)
        self.setScene(QGraphicsScene(self))
        self.scene().addWidget(self.board)
        self.setWindowTitle("Player screen – Rimward")
        self.setAccessibleName("Player screen")
        self.setInteractive(False)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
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
