"""Work that the start puts off until the window has been painted."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtWidgets import QWidget
from shiboken6 import isValid

# Milliseconds from the end of the first paint: two frames, in which it reaches the screen.
_PAUSE = 33
_waiting: "list[dict[Callable[[], object], QObject]]" = []


def is_starting() -> bool:
    return bool(_waiting)


def put_off(owner: QObject, job: Callable[[], object]) -> bool:
    """Whether the program is still starting. If so, `job` runs once afterwards, unless `owner` has gone."""
    for jobs in _waiting:
        jobs[job] = owner
    return is_starting()


class FirstPaint(QObject):
    """From its making until just after the window's first paint, `put_off` takes jobs."""

    def __init__(self) -> None:
        super().__init__()
        _waiting.append({})

    def watch(self, window: QWidget) -> None:
        self.setParent(window)
        window.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Paint:
            watched.removeEventFilter(self)
            QTimer.singleShot(0, self, self._painted)
        return False

    def _painted(self) -> None:
        QTimer.singleShot(_PAUSE, self, self._catch_up)

    def _catch_up(self) -> None:
        for job, owner in _waiting.pop().items():
            if isValid(owner):
                job()
