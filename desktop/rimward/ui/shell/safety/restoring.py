"""Restoring a backup: that of a damaged campaign, or any that is chosen as a file."""

from collections.abc import Callable
from datetime import UTC, datetime
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from rimward.storage import backups
from rimward.storage.backup_files import Backup, backup_at
from rimward.storage.backup_folders import backups_folder
from rimward.storage.file import SUFFIX
from rimward.storage.file_marks import mark_of
from rimward.storage.folders import campaigns_folder
from rimward.ui.kit.widgets.chip import Chip, Look
from rimward.ui.kit.widgets.dialog import Dialog
from rimward.ui.kit.widgets.layout import STRETCH, column, row
from rimward.ui.kit.widgets.messages import tell
from rimward.ui.kit.widgets.text import Label
from rimward.ui.parts.settings import Settings

OnOpen = Callable[[Path], object]
NOTHING_REPLACED = "A backup is restored as a new file, and opened. The present file stays as it is."


def when(backup: Backup) -> str:
    return f"{backup.at.astimezone():%A %d %B %Y, %H:%M}"


class Restoring(Dialog):
    """The base of a dialog whose main button restores a backup and opens it."""

    def __init__(
        self, window: QWidget, title: str, verb: str, restore: Callable[[], Path], on_open: OnOpen
    ) -> None:
        super().__init__(window, title)
        self._restore, self._on_open = restore, on_open
        self.heading = Label(title, size=17, bold=True)
        self.agree = Chip(verb, on_click=self._open_restored, look=Look.PRIMARY)
        self.buttons = row(STRETCH, Chip("Not now", on_click=self.reject), self.agree)
        self.setFixedWidth(560)

    def _open_restored(self) -> None:
        path = self._restore()
        self.accept()
        self._on_open(path)


def offer_backup(window: QWidget, settings: Settings, path: Path, trouble: str, on_open: OnOpen) -> None:
    """Offers the file's newest good backup or, if it has none of its own, that of a copy."""
    found = backups.find_backups(path, None, settings.now.second_backups, settings.now.recent)
    if not (offered := found.own or found.others):
        tell(window, trouble, refused=True)
        return
    dialog = Restoring(
        window,
        "There is a backup",
        "Open the newest good backup",
        lambda: backups.restore_newest_good(path, offered),
        on_open,
    )
    newest = f"The newest backup is from {when(offered[0])}"
    if not found.own:
        newest = (
            f"It has no backup of its own. That of its copy “{offered[0].stem}” is from {when(offered[0])}"
        )
    words = Label(f"{trouble}\n\n{newest}. {NOTHING_REPLACED}", wrap=True)
    dialog.setLayout(column(dialog.heading, words, dialog.buttons, gap=12, margin=20))
    dialog.open()
    dialog.agree.setFocus()


def ask_for_backup(window: QWidget, settings: Settings, on_open: OnOpen) -> None:
    """Restores a backup's zip file among the campaigns, as on a new computer."""
    second = settings.now.second_backups
    start = second if second and mark_of(second) else backups_folder()
    name, _ = QFileDialog.getOpenFileName(window, "Open a backup", str(start), "Backups (*.zip)")
    if name:
        backup = backup_at(Path(name)) or Backup(datetime.now(UTC), Path(name))
        on_open(backups.restore(backup, campaigns_folder() / f"{backup.stem or 'Campaign'}{SUFFIX}"))
