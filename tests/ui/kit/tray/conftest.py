from random import Random

import pytest

from rimward.ui.kit.tray.tray import Tray


class Clock:
    now = 0.0

    def __call__(self):
        return self.now


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def tray(qtbot, clock):
    tray = Tray(rng=Random(1), clock=clock)
    qtbot.addWidget(tray)
    tray.resize(600, 240)
    tray.show()
    return tray


@pytest.fixture
def wait(tray, clock):
    """Let so many seconds pass for the tray."""

    def wait(seconds):
        clock.now += seconds
        tray.advance()

    return wait


@pytest.fixture
def landings(tray):
    heard = []
    tray.landed.connect(lambda: heard.append(tray.top_faces()))
    return heard
