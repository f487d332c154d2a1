"""Start-up and wiring."""

import os
import sys
from pathlib import Path

from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from rimward import __version__
from rimward.errors import Refusal
from rimward.storage.stock import resource
from rimward.ui.settings import Settings
from rimward.ui.window.main_window import MainWindow


def application() -> QApplication:
    app = QApplication.instance() or QApplication(sys.argv[:1])
    assert isinstance(app, QApplication)
    app.setApplicationName("Rimward")
    app.setApplicationVersion(__version__)
    app.setWindowIcon(QIcon(str(resource("icons", "rimward.svg"))))
    return app


def _has_no_screen() -> bool:
    """Qt aborts the process if it finds none, so this is asked first."""
    chosen = any(os.environ.get(name) for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))
    return sys.platform == "linux" and not chosen


def run(path: Path | None) -> int:
    if _has_no_screen():
        raise Refusal("There is no screen to open the window on: DISPLAY is not set.")
    app = application()
    window = MainWindow(Settings())
    window.start(path)
    return app.exec()


def selftest(screenshots: Path | None) -> int:
    from rimward.ui.selftest.run import run_selftest

    if _has_no_screen():
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    application()
    return run_selftest(screenshots)
