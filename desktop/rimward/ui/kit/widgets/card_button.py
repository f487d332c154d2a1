"""A card that is clicked as a whole, and has a menu."""

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QContextMenuEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QSizePolicy

from rimward.ui.kit.widgets.chip import Chip, Look, paint_focus
from rimward.ui.kit.widgets.messages import refusals
from rimward.ui.kit.widgets.runs import quiet
from rimward.ui.kit.widgets.surface import paint_frame
from rimward.ui.kit.widgets.text import colour


class CardButton(QAbstractButton):
    """A card that acts as one button.

    A subclass lays out its contents, `menu_chip` among them, and supplies `choose` and `open_menu`.
    """

    def __init__(self) -> None:
        super().__init__()
        self.chosen = False
        # The ink of an outline that marks it out in another way than being chosen.
        self.mark = ""
        self.menu_chip = Chip(quiet("⋯", 16), look=Look.FLAT, padding=5, on_click=self.open_menu)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.clicked.connect(self._clicked)

    def choose(self) -> None:
        raise NotImplementedError

    def open_menu(self) -> None:
        raise NotImplementedError

    def _clicked(self) -> None:
        with refusals(self):
            self.choose()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self.open_menu()

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()

    def paintEvent(self, event: QPaintEvent) -> None:
        edge = "accent" if self.chosen else self.mark or ("edge" if self.underMouse() else "line")
        with QPainter(self) as painter:
            fill = colour("raised" if self.chosen else "card")
            paint_frame(painter, QRectF(self.rect()), fill, colour(edge), 10)
            if self.hasFocus():
                paint_focus(painter, QRectF(self.rect()), radius=8)
