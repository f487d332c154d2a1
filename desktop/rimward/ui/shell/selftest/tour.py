"""How the self-test works the window: clicking, picking, waiting and taking screenshots."""

from collections.abc import Iterable
from pathlib import Path

from PySide6.QtCore import QEvent, QEventLoop, QTimer
from PySide6.QtWidgets import QAbstractButton, QApplication, QWidget

from rimward.errors import Refusal
from rimward.ui.kit.widgets.layout import finish_layouts
from rimward.ui.kit.widgets.messages import current_message
from rimward.ui.kit.widgets.picker import OptionList
from rimward.ui.shell.main_window import MainWindow

_LONGEST_ROLL_MS = 20_000


class Failed(Exception):
    pass


def expect(holds: object, what: str) -> None:
    if not holds:
        raise Failed(what)


def wait(milliseconds: int = 30) -> None:
    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


class Tour:
    def __init__(self, window: MainWindow, screenshots: Path | None, prefix: str = "") -> None:
        self.window = window
        self._screenshots, self._prefix = screenshots, prefix

    def click(self, name: str, within: QWidget | None = None) -> None:
        """Clicks the first visible button whose name starts so, in the open popover if there is one."""
        wait(0)
        root = within or QApplication.activePopupWidget() or self.window
        buttons: Iterable[QAbstractButton] = root.findChildren(QAbstractButton)
        found = [each for each in buttons if each.isVisible() and each.accessibleName().startswith(name)]
        expect(found, f"there is no button {name!r} ({current_message(self.window) or 'no message'})")
        min(found, key=lambda each: len(each.accessibleName())).click()

    def pick(self, name: str, typed: str) -> None:
        self.click(name)
        choices = QApplication.activePopupWidget()
        if not isinstance(choices, OptionList):
            raise Failed(f"{name!r} opened no list")
        choices.search.setText(typed)
        expect(choices.list.values, f"{name!r} does not offer {typed!r}")
        choices.list.pick_current()

    def let_dice_land(self) -> None:
        for _ in range(_LONGEST_ROLL_MS // 50):
            if not self.window.context.presenter.is_holding:
                return
            wait(50)
        raise Failed("the dice never landed")

    def picture(self, screen: str, of: QWidget | None = None) -> None:
        wait()
        if self._screenshots:
            finish_layouts()
            path = self._screenshots / f"{self._prefix}{screen}.png"
            if not (of or self.window).grab().save(str(path)):
                raise Refusal(f"Cannot write {path}.")
