"""Backs the open campaign up by itself, off the window's thread."""

from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QWidget

from rimward.errors import Damaged, Refusal
from rimward.queries.campaigns import overview
from rimward.storage.campaign import Campaign
from rimward.storage.file_marks import mark_of
from rimward.storage.opening import OpenedFile
from rimward.ui.kit.widgets.messages import tell
from rimward.ui.parts.settings import Settings

_AFTER_OPENING_MS = 5_000
_EVERY_MS = 10 * 60_000
_POLL_MS = 500
# One thread for all campaigns. Python waits for it at exit, so the backup made on quitting is finished.
_WORKER = ThreadPoolExecutor(1, "backups")


class BackupTimer(QObject):
    """Backs up soon after opening, every ten minutes, and on closing, if the file has changed."""

    damaged = Signal(Path, str)
    finished = Signal()

    def __init__(self, window: QWidget, settings: Settings) -> None:
        super().__init__(window)
        self.job: Future[object] | None = None
        self._window, self._settings = window, settings
        self._campaign: Campaign | None = None
        self._id = ""
        self._of: OpenedFile | None = None
        self._warned = self._missed_second = False
        self._next, self._poll = QTimer(self), QTimer(self)
        self._next.timeout.connect(self.back_up)
        self._poll.timeout.connect(self._check_job)

    def watch(self, campaign: Campaign) -> None:
        self._campaign, self._id, self._warned = campaign, overview(campaign).id, False
        campaign.on_damage = self._found_damage
        if campaign.damage:
            self._found_damage(campaign.damage)
        self._next.start(_AFTER_OPENING_MS)

    def leave(self) -> None:
        self.back_up()
        self._campaign = None
        self._next.stop()
        self._poll.stop()

    def back_up(self) -> None:
        from rimward.storage.backups import back_up

        # A file that has changed from outside may be half copied, or another campaign.
        if (campaign := self._campaign) and campaign.file.look():
            second, self._of = self._settings.now.second_backups, campaign.file.opened
            self.job = _WORKER.submit(back_up, campaign.path, self._id, campaign.clock(), second)
            self._next.start(_EVERY_MS)
            self._poll.start(_POLL_MS)

    def _check_job(self) -> None:
        if not (self.job and self.job.done()):
            return
        self._poll.stop()
        self.finished.emit()
        # What was found in a file that has since been replaced no longer holds.
        if not (self._campaign and self._campaign.file.look() and self._campaign.file.opened is self._of):
            return
        second = self._settings.now.second_backups
        if second and not mark_of(second) and not self._missed_second:
            self._missed_second = True
            tell(
                self._window,
                f"The second folder for backups is not there. Plug in {second.parent} to use it.",
            )
        try:
            self.job.result()
        except Damaged as damage:
            self._found_damage(damage)
        except Refusal as refusal:
            tell(self._window, str(refusal), refused=True)

    def _found_damage(self, damage: Damaged) -> None:
        if self._campaign and not self._warned:
            self._warned, path = True, self._campaign.path
            # Later, since this may be in the middle of a query or a repaint.
            QTimer.singleShot(0, self, lambda: self.damaged.emit(path, str(damage)))
