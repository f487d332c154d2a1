"""Moves Python's full garbage collections to moments when nothing is happening."""

import gc
import time

from PySide6.QtCore import QObject, QTimer

_LOOK_EVERY = 2000
# Seconds of processor time between two looks that still count as idle. A key costs more.
_IDLE = 0.004
# In collections of the middle generation: when a full one is due, and when Python runs it, idle or not.
_DUE, _OVERDUE = 10, 2000


class IdleCollector(QObject):
    """A full collection stops everything for several frames, which would show in a roll or while typing."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        young, middle, _ = gc.get_threshold()
        gc.set_threshold(young, middle, _OVERDUE)
        self._used = time.thread_time()
        timer = QTimer(self)
        timer.timeout.connect(self.look)
        timer.start(_LOOK_EVERY)

    def look(self) -> None:
        if time.thread_time() - self._used < _IDLE and gc.get_count()[2] >= _DUE:
            gc.collect()
        self._used = time.thread_time()
