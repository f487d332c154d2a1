"""Restoring a backup, and saving a copy."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QFileDialog

from rimward.errors import Refusal
from rimward.queries.campaigns import overview
from rimward.storage import backups
from rimward.storage.backups import Backup
from rimward.storage.file import SUFFIX
from rimward.storage.file_names import unused_file
from rimward.ui.widgets.chip import Chip, Look
from rimward.ui.widgets.dialog import Dialog
from rimward.ui.widgets.layout import STRETCH, Card, column, row
from rimward.ui.widgets.lists import RunList
from rimward.ui.widgets.messages import tell
from rimward.ui.widgets.text import Label

if TYPE_CHECKING:
    from rimward.ui.window.main_window import MainWindow

_NOTHING_REPLACED = "A backup is restored as a new file, and opened. The present file stays as it is."


def _when(backup: Backup) -> str:
    return f"{backup.at.astimezone():%A %d %B %Y, %H:%M}"


class _Restoring(Dialog):
    def __init__(self, window: "MainWindow", title: str, verb: str, restore: Callable[[], Path]) -> None:
        super().__init__(window, title)
        self._window, self._restore = window, restore
        self.heading = Label(title, size=17, bold=True)
        self.agree = Chip(verb, on_click=self._open_restored, look=Look.PRIMARY)
        self.buttons = row(STRETCH, Chip("Not now", on_click=self.reject), self.agree)
        self.setFixedWidth(520)

    def _open_restored(self) -> None:
        path = self._restore()
        self.accept()
        self._window.open_file(path)
        if self._window.has_campaign and self._window.campaign.path == path.resolve():
            tell(self._window, f"Restored as {path.name}.")


def offer_backup(window: "MainWindow", path: Path, trouble: str) -> None:
    if not (found := backups.backups_of(path)):
        tell(window, trouble, refused=True)
        return
    dialog = _Restoring(
        window, "There is a backup", "Open the newest good backup", lambda: backups.restore_newest_good(path)
    )
    words = Label(f"{trouble}\n\nThe newest backup is from {_when(found[0])}. {_NOTHING_REPLACED}", wrap=True)
    dialog.setLayout(column(dialog.heading, words, dialog.buttons, gap=12, margin=20))
    dialog.open()
    dialog.agree.setFocus()


def show_backups(window: "MainWindow") -> None:
    path = window.campaign.path
    found = backups.backups_of(path, overview(window.campaign).id)
    listing: RunList[Backup] = RunList(
        "Backups", lambda each: [_when(each)], empty="None yet. The first is made soon after opening."
    )
    listing.set_values(found, 0)

    def restore() -> Path:
        if not listing.current:
            raise Refusal("Choose a backup first.")
        return backups.restore(listing.current, path)

    dialog = _Restoring(window, "Backups", "Restore", restore)
    if found:
        folder = QUrl.fromLocalFile(found[0].path.parent)
        dialog.buttons.insertWidget(
            0, Chip("Show the folder", on_click=lambda: QDesktopServices.openUrl(folder))
        )
    words = Label(f"They are made by themselves as you play. {_NOTHING_REPLACED}", ink="quiet", wrap=True)
    dialog.setLayout(
        column(dialog.heading, words, Card(column(listing), margin=6), dialog.buttons, gap=12, margin=20)
    )
    dialog.resize(520, 440)
    dialog.open()
    listing.setFocus()


def ask_save_copy(window: "MainWindow") -> None:
    campaign = window.campaign
    offered = unused_file(campaign.path.parent, f"{campaign.path.stem} (copy)")
    name, _ = QFileDialog.getSaveFileName(
        window,
        "Save a copy",
        str(offered),
        f"Campaigns (*{SUFFIX})",
        options=QFileDialog.Option.DontConfirmOverwrite,
    )
    if name:
        path = Path(name if name.lower().endswith(SUFFIX) else name + SUFFIX)
        campaign.save_copy(path)
        secrets = "" if window.for_player else " It is the whole campaign, with your private notes and rolls."
        tell(window, f"Saved {path.name}.{secrets}")
