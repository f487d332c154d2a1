"""Restoring a backup, and saving a copy."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QFileDialog, QWidget

from rimward.errors import Refusal
from rimward.queries.campaigns import overview
from rimward.storage import backups
from rimward.storage.backups import Backup
from rimward.storage.campaign import Campaign
from rimward.storage.file import SUFFIX
from rimward.storage.file_names import unused_file
from rimward.ui.kit.widgets.chip import Chip, Look
from rimward.ui.kit.widgets.dialog import Dialog
from rimward.ui.kit.widgets.layout import STRETCH, Card, column, row
from rimward.ui.kit.widgets.lists import RunList
from rimward.ui.kit.widgets.messages import tell
from rimward.ui.kit.widgets.runs import quiet
from rimward.ui.kit.widgets.text import Label

OnOpen = Callable[[Path], object]
_NOTHING_REPLACED = "A backup is restored as a new file, and opened. The present file stays as it is."


def _when(backup: Backup) -> str:
    return f"{backup.at.astimezone():%A %d %B %Y, %H:%M}"


class _Restoring(Dialog):
    def __init__(
        self, window: QWidget, title: str, verb: str, restore: Callable[[], Path], on_open: OnOpen
    ) -> None:
        super().__init__(window, title)
        self._restore, self._on_open = restore, on_open
        self.heading = Label(title, size=17, bold=True)
        self.agree = Chip(verb, on_click=self._open_restored, look=Look.PRIMARY)
        self.buttons = row(STRETCH, Chip("Not now", on_click=self.reject), self.agree)
        self.setFixedWidth(520)

    def _open_restored(self) -> None:
        path = self._restore()
        self.accept()
        self._on_open(path)


def offer_backup(window: QWidget, path: Path, trouble: str, on_open: OnOpen) -> None:
    if not (found := backups.backups_of(path)):
        tell(window, trouble, refused=True)
        return
    dialog = _Restoring(
        window,
        "There is a backup",
        "Open the newest good backup",
        lambda: backups.restore_newest_good(path),
        on_open,
    )
    words = Label(f"{trouble}\n\nThe newest backup is from {_when(found[0])}. {_NOTHING_REPLACED}", wrap=True)
    dialog.setLayout(column(dialog.heading, words, dialog.buttons, gap=12, margin=20))
    dialog.open()
    dialog.agree.setFocus()


def show_backups(window: QWidget, campaign: Campaign, on_open: OnOpen) -> None:
    path = campaign.path
    found = backups.backups_of(path, overview(campaign).id)
    listing: RunList[Backup] = RunList(
        "Backups",
        lambda each: [_when(each), quiet("before the upgrade" * each.before_upgrade)],
        empty="None yet. The first is made soon after opening.",
    )
    listing.set_values(found, 0)

    def restore() -> Path:
        if not listing.current:
            raise Refusal("Choose a backup first.")
        return backups.restore(listing.current, path)

    dialog = _Restoring(window, "Backups", "Restore", restore, on_open)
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


def ask_save_copy(window: QWidget, campaign: Campaign) -> None:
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
        secrets = (
            ""
            if overview(campaign).for_player
            else " It is the whole campaign, with your private notes and rolls."
        )
        tell(window, f"Saved {path.name}.{secrets}")
