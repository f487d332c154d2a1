"""Real widgets on real campaigns."""

import pytest
from PySide6.QtWidgets import QApplication, QWidget

from rimward.ui.desk import Desk
from rimward.ui.settings import Settings
from rimward.ui.theme.style import apply_theme
from rimward.ui.widgets.layout import column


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

    def shown(make, campaign):
        window = QWidget()
        qtbot.addWidget(window)
        view = make(Desk(campaign, settings, window))
        window.setLayout(column(view, margin=12))
        window.resize(1366, 690)
        with qtbot.waitActive(window):
            window.show()
        return view

    return shown
