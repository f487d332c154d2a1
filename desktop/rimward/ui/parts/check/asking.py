"""The button that sends a roll to the players' phones."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QTimer

from rimward.ui.kit.widgets.chip import Chip
from rimward.ui.parts.context import Context

if TYPE_CHECKING:
    from rimward.live.phones.desk import Desk


class PhoneChip(Chip):
    """A button that is there only while the phones are on, and `suits` what is on view."""

    def __init__(
        self,
        context: Context,
        words: str,
        ask: Callable[["Desk"], object],
        suits: Callable[[], bool] = lambda: True,
    ) -> None:
        super().__init__(words, tip="The players roll it on their phones", padding=8)
        self._context, self._suits = context, suits
        self.on_click = lambda: context.desk and ask(context.desk)
        context.phones_changed.connect(self.follow)
        self.setHidden(True)

    def event(self, event: QEvent) -> bool:
        if event.type() is QEvent.Type.ParentChange:
            QTimer.singleShot(0, self, self.follow)
        return super().event(event)

    def follow(self) -> None:
        if self.parent():
            self.setVisible(self._context.desk is not None and self._suits())
