"""Start-up and wiring."""

import os
import sys
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from rimward import __version__
from rimward.errors import Refusal
from rimward.quick_imports import kept_for_good
from rimward.storage.stock import resource
from rimward.ui.kit.first_paint import FirstPaint, put_off
from rimward.ui.kit.theme.offscreen import name_a_real_font
from rimward.ui.kit.theme.style import STYLE, apply_theme
from rimward.ui.kit.widgets.messages import current_message
from rimward.ui.parts.settings import Settings
from rimward.ui.shell.collector import IdleCollector
from rimward.ui.shell.incoming import is_character_file
from rimward.ui.shell.main_window import MainWindow
from rimward.ui.shell.safety.faults import show_faults_in, start_logging
from rimward.ui.shell.warm_up import warm_up


class _Application(QApplication):
    """A QApplication that passes files from Finder to the window.

    Finder names the files to open in events, one each, instead of on the command line.
    """

    def __init__(self) -> None:
        super().__init__([*sys.argv[:1], *STYLE])
        self._arrived: list[Path] = []
        self._handover = QTimer(self)
        self._handover.setInterval(100)
        self._handover.timeout.connect(self._hand_over)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent) and event.file():
            self._arrived.append(Path(event.file()))
            self._handover.start()
            return True
        return super().event(event)

    def _hand_over(self) -> None:
        """Gives the window the files that have arrived.

        They wait until there is one, and no dialog over it.
        """
        shown = (each for each in self.topLevelWidgets() if each.isVisible())
        window = next((each for each in shown if isinstance(each, MainWindow)), None)
        if window and not self.activeModalWidget():
            self._handover.stop()
            paths, self._arrived = self._arrived, []
            window.setWindowState(window.windowState() & ~Qt.WindowState.WindowMinimized)
            window.receive(paths)


def application() -> QApplication:
    app = QApplication.instance() or _Application()
    assert isinstance(app, QApplication)
    name_a_real_font()
    app.setApplicationName("Rimward")
    app.setApplicationVersion(__version__)
    if not put_off(app, _set_icon):
        _set_icon()
    return app


def _set_icon() -> None:
    from PySide6.QtGui import QIcon

    QApplication.setWindowIcon(QIcon(str(resource("icons", "rimward.svg"))))


def _has_no_screen() -> bool:
    """Whether this is Linux without a screen.

    Qt aborts the process if it finds none, so this is asked first.
    """
    chosen = any(os.environ.get(name) for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))
    return sys.platform == "linux" and not chosen


def _start(path: Path | None) -> MainWindow:
    """Makes the program's one window, and shows it on a campaign or the welcome screen."""
    if _has_no_screen():
        raise Refusal("There is no screen to open the window on: DISPLAY is not set.")
    first_paint = FirstPaint()
    application()
    start_logging()
    with kept_for_good():
        settings = Settings()
        # Before there is a window, or that would hand the system's font down to all its widgets.
        apply_theme(settings.now.theme)
        window = MainWindow(settings)
        show_faults_in(window)
        first_paint.watch(window)
        window.start(path)
    put_off(window, warm_up)
    IdleCollector(window)
    return window


def run(path: Path | None) -> int:
    _window = _start(path)
    return QApplication.exec()


def run_with_phones(path: Path, address: str, port: int, announce: Callable[[str, str], object]) -> int:
    """Runs with the phones on, and tells `announce` each PC's name and link."""
    not_the_gms = Refusal(f"{path.name} is a player's file. The phones need the GM's campaign.")
    if is_character_file(path):
        raise not_the_gms
    window = _start(path)
    try:
        if not window.has_campaign:
            raise Refusal(current_message(window) or f"Cannot open {path.name}. Open it without --phones.")
        if window.for_player:
            raise not_the_gms
        serving = window.workspace.audience.phones.switch_on_at(address, port)
        for who, name in serving.names.items():
            announce(name, serving.link(who))
    except BaseException:
        window.close()
        raise
    return QApplication.exec()


def alert(message: str) -> None:
    """Shows a message in a box, for the windowed program on Windows, which has no console to complain in."""
    from PySide6.QtWidgets import QMessageBox

    application()
    box = QMessageBox(QMessageBox.Icon.Warning, "Rimward", message)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.exec()


def selftest(screenshots: Path | None, size: tuple[int, int]) -> int:
    from rimward.ui.shell.selftest.run import run_selftest

    if _has_no_screen():
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    application()
    return run_selftest(screenshots, size)
