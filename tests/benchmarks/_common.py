"""What the benchmarks share."""

import os
from contextlib import contextmanager

from PySide6.QtCore import qInstallMessageHandler

from rimward.app import application
from rimward.rules import distribution, odds
from rimward.ui.settings import Settings
from rimward.ui.window.main_window import MainWindow


def forget_odds():
    for module in (distribution, odds):
        for each in vars(module).values():
            if hasattr(each, "cache_clear"):
                each.cache_clear()


@contextmanager
def offscreen_window(home):
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    os.environ["RIMWARD_HOME"] = str(home)
    qInstallMessageHandler(lambda *_: None)
    application()
    window = MainWindow(Settings())
    window.settings.change(animate=False)
    yield window
    window.close()
