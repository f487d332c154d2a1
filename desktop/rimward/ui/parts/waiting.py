"""A progress dialog for work that may take seconds."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from threading import current_thread, main_thread
from time import monotonic
from typing import Self

from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtWidgets import QDialog, QWidget

from rimward.errors import Refusal
from rimward.ui.kit.widgets.chip import Chip
from rimward.ui.kit.widgets.layout import STRETCH, column, row
from rimward.ui.kit.widgets.meter import progress_bar
from rimward.ui.kit.widgets.text import Label

_QUICK_SECONDS, _FRAME_MS = 0.15, 30
# Storing more things than this is noticed.
_MANY = 100


class Waiting(QDialog):
    """Appears if the work takes long. It is modal, so the campaign stays as the work found it."""

    def __init__(self, parent: QWidget, title: str = "Import", words: str = "Reading…") -> None:
        super().__init__(parent.window())
        self.setWindowTitle(title)
        self.setWindowModality(Qt.WindowModality.ApplicationModal)
        self._label = Label(words)
        self._bar = progress_bar()
        self._bar.setAccessibleName("Progress")
        self._cancel = Chip("Cancel", on_click=self.reject)
        self.setLayout(column(self._label, self._bar, row(STRETCH, self._cancel), gap=12, margin=20))
        self.setFixedWidth(380)
        self._progress, self._cancelled = (0, 0), False
        self._next_frame = monotonic() + _QUICK_SECONDS

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.hide()
        self.deleteLater()

    def on_another_thread(self, work: Callable[[], object]) -> None:
        """Does work that touches neither the campaign nor a widget."""
        with ThreadPoolExecutor(1) as pool:
            working = pool.submit(work)
            if wait([working], _QUICK_SECONDS).not_done:
                self.show()
                loop, timer = QEventLoop(), QTimer()
                timer.timeout.connect(lambda: loop.quit() if working.done() else self._show_progress())
                timer.start(_FRAME_MS)
                loop.exec()
                timer.stop()
        working.result()
        self._progress = 1, 1
        self._stop_if_cancelled()

    def advance(self, done: int, of: int) -> None:
        """Notes the progress, or stops work that was cancelled. Any thread may call it, but not in a step."""
        self._progress = done, of
        if current_thread() is main_thread() and monotonic() > self._next_frame:
            self.show()
            self._show_progress()
            QEventLoop().processEvents()
            self._next_frame = monotonic() + _FRAME_MS / 1000
        self._stop_if_cancelled()

    def storing_many(self, things: int) -> None:
        """Says that things are being stored. Only the window's thread writes, so it is painted once."""
        if things > _MANY:
            self.show()
        self._label.setText("Adding to the campaign…")
        self._cancel.setEnabled(False)
        self._show_progress()
        # Unless this is shown, nothing would keep a player's press out.
        if self.isVisible():
            QEventLoop().processEvents(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)

    def reject(self) -> None:
        self._cancelled = True
        self._label.setText("Stopping…")

    def _stop_if_cancelled(self) -> None:
        if self._cancelled:
            raise Refusal(f"The {self.windowTitle().lower()} was cancelled. Nothing has changed.")

    def _show_progress(self) -> None:
        done, of = self._progress
        # A single file has no steps to count, and gets a bar that just moves.
        self._bar.setMaximum(0 if of == 2 else of)
        self._bar.setValue(done)
