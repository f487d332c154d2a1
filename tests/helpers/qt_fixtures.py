"""Real widgets on real campaigns."""

import pytest
from PySide6.QtWidgets import QApplication, QWidget

from rimward.rules.games import GameKey
from rimward.ui.kit.theme.style import apply_theme
from rimward.ui.kit.widgets.focus import move_focus
from rimward.ui.kit.widgets.layout import column
from rimward.ui.parts.context import Context
from rimward.ui.parts.settings import Settings
from rimward.ui.shell.main_window import MainWindow
from rimward.ui.shell.screens import TABLE


class _Window(QWidget):
    def focusNextPrevChild(self, forwards):
        return move_focus(self, forwards)


@pytest.fixture
def settings(qapp, home):
    """With the animation off, so that a roll shows at once."""
    apply_theme("dark")
    chosen = Settings()
    chosen.change(animate=False)
    yield chosen
    while popup := QApplication.activePopupWidget():
        popup.close()


@pytest.fixture
def show(qtbot, settings):
    """`show(SomeScreen, campaign)` puts one view in a window of its own."""

    windows = []  # qtbot holds only weak references.

    def shown(make, campaign):
        windows.append(window := _Window())
        qtbot.addWidget(window)
        view = make(Context(campaign, settings, window))
        window.setLayout(column(view, margin=12))
        window.resize(1366, 690)
        with qtbot.waitActive(window):
            window.show()
        return view

    return shown


@pytest.fixture
def open_window(qtbot, settings, dice):
    """`open_window(path)` starts the app, with the loaded dice. Without a path it starts as it was left."""

    windows = []

    def opened(path=None, *, blank=False):
        windows.append(window := MainWindow(settings))
        qtbot.addWidget(window)
        if blank:
            window.open_file(path)
            screens = window.workspace.view_of(TABLE).parentWidget()
            screens.setCurrentIndex(screens.addWidget(QWidget()))
        with qtbot.waitActive(window):
            window.start(path)
        if window.has_campaign:
            window.campaign.random = dice
        return window

    return opened


@pytest.fixture
def window(open_window, sample_file, request):
    """The whole app, on the narrative sample. Under `opens_blank`, it shows no screen at first."""
    blank = bool(request.node.get_closest_marker("opens_blank"))
    return open_window(sample_file(GameKey.NARRATIVE, "narrative.rimward"), blank=blank)


@pytest.fixture
def d20_window(open_window, sample_file):
    return open_window(sample_file(GameKey.D20, "d20.rimward"))
