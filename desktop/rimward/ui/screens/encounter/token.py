"""One on the ground, as a chip that is dragged or moved by the arrow keys."""

from collections.abc import Callable
from typing import Protocol

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QContextMenuEvent, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QApplication, QWidget

from rimward.queries.ground import Token
from rimward.ui.kit.widgets.chip import Chip
from rimward.ui.kit.widgets.messages import refusals
from rimward.ui.kit.widgets.runs import Words, quiet, strong
from rimward.ui.kit.widgets.text import set_tip

_TIP = (
    "Drag to move, or onto another to engage. Keys: ← and → move, ↑ engages and ↓ disengages.\n"
    "In their own turn this counts manoeuvres, unless Shift is held."
)


def is_free(event: QMouseEvent | QKeyEvent) -> bool:
    return bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)


class Holder(Protocol):
    """The ground that a token is on."""

    on_choose: Callable[[str], object]

    def arrange(self) -> None: ...

    def drop(self, token: Token, at: QPoint, for_free: bool) -> None: ...

    def take_key(self, who: str, event: QKeyEvent) -> bool: ...

    def offer_moves(self, anchor: QWidget, who: str) -> None: ...


class TokenChip(Chip):
    token: Token

    def __init__(self, ground: Holder, parent: QWidget) -> None:
        super().__init__(padding=7, on_click=lambda: ground.on_choose(self.token.id))
        self._ground, self._grip, self._is_dragged = ground, QPoint(), False
        self.setParent(parent)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def show_token(self, called: str, *, is_the_target: bool, is_crowded: bool) -> None:
        token = self.token
        ink = "advantage" if token.with_pcs else "bad"
        mark = (
            "✕"
            if not token.is_up
            else "◎"
            if is_the_target
            else "◌"
            if token.is_unseen
            else "▲"
            if token.is_a_vehicle
            else "●"
        )
        name = Words(called, "text" if token.is_up else "quiet", is_the_target, 12)
        notes = ["cover"] * token.is_in_cover + ["hidden"] * token.is_unseen
        self.set_runs(strong(mark, ink, 12), name, quiet("" if is_crowded else ", ".join(notes), 10))
        self.setAccessibleName(f"Token of {token.name}")
        set_tip(self, f"{token.name}\n{_TIP}")

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._grip, self._is_dragged = event.position().toPoint(), False
        super().mousePressEvent(event)

    def _has_left(self, event: QMouseEvent) -> bool:
        far = (event.position().toPoint() - self._grip).manhattanLength() > QApplication.startDragDistance()
        return self._is_dragged or far

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons() & Qt.MouseButton.LeftButton and self._has_left(event):
            self._is_dragged = True
            self.raise_()
            self.move(self.mapToParent(event.position().toPoint()) - self._grip)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() is not Qt.MouseButton.LeftButton or not self._has_left(event):
            super().mouseReleaseEvent(event)
            return
        self.setDown(False)
        self._is_dragged = False
        with refusals(self):
            self._ground.drop(self.token, self.mapToParent(event.position().toPoint()), is_free(event))
        self._ground.arrange()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not self._ground.take_key(self.token.id, event):
            super().keyPressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self._ground.offer_moves(self, self.token.id)
