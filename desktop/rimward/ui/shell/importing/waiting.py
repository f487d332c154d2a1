"""Reading an import's files on another thread, behind a progress dialog."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path
from typing import Self

from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtWidgets import QDialog, QProgressBar, QWidget

from rimward.errors import Refusal
from rimward.exchange.importers.batch import ImportBatch
from rimward.exchange.importers.reading import read_files
from rimward.ui.kit.widgets.chip import Chip
from rimward.ui.kit.widgets.layout import STRETCH, column, row
from rimward.ui.kit.widgets.text import Label
from rimward.ui.shell.importing.portraits import shrink_portraits

_QUICK_SECONDS = 0.15


class Waiting(QDialog):
    """A progress dialog that reads the files, and appears if that takes long.

    It is modal, so the campaign stays as the readers were told.
    """

    _MANY = 100

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self.setWindowTitle("Import")
        self.setWindowModality(Qt.WindowModality.ApplicationModal)
        self._label = Label("Reading…")
        self._bar = QProgressBar()
        self._bar.setAccessibleName("Progress")
        self._cancel = Chip("Cancel", on_click=self.reject)
        self.setLayout(column(self._label, self._bar, row(STRETCH, self._cancel), gap=12, margin=20))
        self.setFixedWidth(380)
        self._progress = (0, 0)
        self._cancelled = False

    def read(self, batch: ImportBatch, paths: Sequence[Path], encoding: str) -> None:
        def work() -> None:
            read_files(batch, paths, self._advance, encoding)
            shrink_portraits(batch)

        with ThreadPoolExecutor(1) as pool:
            reading = pool.submit(work)
            if wait([reading], _QUICK_SECONDS).not_done:
                self.show()
                loop, timer = QEventLoop(), QTimer()
                timer.timeout.connect(lambda: loop.quit() if reading.done() else self._show_progress())
                timer.start(30)
                loop.exec()
                timer.stop()
        reading.result()
        self._advance(1, 1)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.hide()
        self.deleteLater()

    def storing(self, batch: ImportBatch) -> None:
        """Says that the batch is being stored.

        Only the window's thread writes, so this is painted once before it does.
        """
        if len(batch.imported) + len(batch.library) > self._MANY:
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

    def _advance(self, done: int, of: int) -> None:
        """Notes the progress, or stops a cancelled import.

        It is called from the reading thread, so it touches no widget.
        """
        if self._cancelled:
            raise Refusal("The import was cancelled. Nothing has changed.")
        self._progress = (done, of)

    def _show_progress(self) -> None:
        done, of = self._progress
        # A single file has no steps to count, and gets a bar that just moves.
        self._bar.setMaximum(0 if of == 2 else of)
        self._bar.setValue(done)
