"""The kit's plain widgets are painted once in each state, and always for a picture.

Painting finds what raises, such as an unknown ink. Painting the same chip in every test finds nothing more.
"""

import pytest
from PySide6.QtWidgets import QWidget

from rimward.ui.kit.widgets.chip import Chip
from rimward.ui.kit.widgets.line import Line
from rimward.ui.kit.widgets.surface import Strip, Surface
from rimward.ui.kit.widgets.text import Label

_STATES = {
    Chip: lambda chip: (chip.runs, chip.isChecked(), chip.isEnabled(), chip.hasFocus(), chip.isDown()),
    Line: lambda line: line.runs,
    Label: lambda label: label.text(),
    Surface: lambda surface: surface.edge,
    Strip: lambda strip: strip.edge,
}
_taking_a_picture = []


def _once_in_each_state(paint, state_of):
    painted = set()

    def paintEvent(widget, event):
        state = type(widget), widget.width(), widget.height(), state_of(widget)
        if _taking_a_picture or state not in painted:
            paint(widget, event)
            painted.add(state)

    return paintEvent


def _with_everything_painted(take):
    def taking(widget, *arguments):
        _taking_a_picture.append(widget)
        try:
            return take(widget, *arguments)
        finally:
            _taking_a_picture.pop()

    return taking


@pytest.fixture(autouse=True, scope="session")
def painted_once():
    with pytest.MonkeyPatch.context() as patch:
        for kind, state_of in _STATES.items():
            patch.setattr(kind, "paintEvent", _once_in_each_state(kind.paintEvent, state_of))
        for name in ("grab", "render"):
            patch.setattr(QWidget, name, _with_everything_painted(getattr(QWidget, name)))
        yield
