"""The list of the open campaign's backups, and the choice of a second folder for them."""

from pathlib import Path

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QFileDialog, QWidget

from rimward.errors import Refusal
from rimward.queries.campaigns import overview
from rimward.storage import backups
from rimward.storage.backup_files import Backup
from rimward.storage.backup_folders import backups_folder
from rimward.storage.file_marks import mark_of
from rimward.ui.kit.widgets.chip import Chip, Choices, Look
from rimward.ui.kit.widgets.layout import Card, column, row
from rimward.ui.kit.widgets.lists import RunList
from rimward.ui.kit.widgets.runs import Run, quiet
from rimward.ui.kit.widgets.text import Label, heading, set_tip
from rimward.ui.parts.context import Context
from rimward.ui.shell.safety.backup_timer import BackupTimer
from rimward.ui.shell.safety.restoring import NOTHING_REPLACED, OnOpen, Restoring, when

# One backup, as it is in each of the two folders.
_Twins = list[Backup]


class BackupsDialog(Restoring):
    def __init__(self, window: QWidget, context: Context, timer: BackupTimer, on_open: OnOpen) -> None:
        super().__init__(window, "Backups", "Restore", self._restore_chosen, on_open)
        self._campaign, self._settings, self._timer = context.campaign, context.settings, timer
        self._of_others = False
        self._list: RunList[_Twins] = RunList(
            "Backups", self._describe, empty="None yet. The first is made soon after opening."
        )
        self._whose = Choices({"This file": False, "Its copies": True}, self._show_whose, Look.FLAT)
        self._second, self._state = Label(), Label(ink="quiet", size=12, wrap=True)
        self._stop = Chip("Stop using it", on_click=self._stop_second)
        self._folder = Chip("Show the folder", on_click=self._show_folder)
        self.buttons.insertWidget(0, self._folder)
        choose = Chip("Choose…", name="Choose a second folder", on_click=self._choose_second)
        second = row(
            (column(heading("Second folder"), self._second, self._state, gap=2), 1), self._stop, choose
        )
        words = Label(f"They are made by themselves as you play. {NOTHING_REPLACED}", ink="quiet", wrap=True)
        listing = Card(column(self._whose, self._list, gap=4), margin=6)
        self.setLayout(column(self.heading, words, (listing, 1), second, self.buttons, gap=12, margin=20))
        self.resize(560, 520)
        timer.finished.connect(self._show)
        self._show()
        self._list.setFocus()

    def _show(self) -> None:
        saved, chosen = self._settings.now, self._list.current
        second = saved.second_backups
        found = backups.find_backups(self._campaign.path, overview(self._campaign).id, second, saved.recent)
        twins: dict[tuple[str, str], _Twins] = {}
        for each in found.others if self._of_others else found.own:
            twins.setdefault((each.path.parent.name, each.path.name), []).append(each)
        listed = list(twins.values())
        at = next((at for at, each in enumerate(listed) if chosen and chosen[0] in each), 0)
        self._list.set_values(listed, at)
        self._whose.set_value(self._of_others)
        self._whose.setVisible(bool(found.others))
        self._folder.setVisible(bool(listed))
        self._stop.setVisible(second is not None)
        self._second.setVisible(second is not None)
        self._second.setText(str(second or ""))
        set_tip(self._second, str(second or ""))
        if not second:
            self._state.setText(
                "Backups on this computer won't outlive it. Choose a USB drive to get them too."
            )
        elif not mark_of(second):
            self._state.setText("It is not there now. It gets the newest backup once it is plugged in again.")
        elif there := next((each for each in found.own if second in each.path.parents), None):
            self._state.setText(f"Its newest backup is from {when(there)}.")
        else:
            self._state.setText("It has no backup of this file yet.")

    def _describe(self, twins: _Twins) -> list[Run]:
        backup = twins[0]
        remarks = {
            "before the upgrade": backup.before_upgrade,
            "only in the second folder": backups_folder() not in backup.path.parents,
            f"as “{backup.stem}”": self._of_others or backup.stem != self._campaign.path.stem[:40],
        }
        return [when(backup), quiet(" · ".join(remark for remark, holds in remarks.items() if holds))]

    def _show_whose(self, of_others: bool) -> None:
        self._of_others = of_others
        self._show()

    def _restore_chosen(self) -> Path:
        if not (twins := self._list.current):
            raise Refusal("Choose a backup first.")
        if len(twins) == 1:
            return backups.restore(twins[0], self._campaign.path)
        return backups.restore_newest_good(self._campaign.path, twins)

    def _show_folder(self) -> None:
        if twins := self._list.current:
            QDesktopServices.openUrl(QUrl.fromLocalFile(twins[0].path.parent))

    def _choose_second(self) -> None:
        if name := QFileDialog.getExistingDirectory(self, "A second folder for backups"):
            self._settings.change(second_backups=backups.set_up_second_folder(Path(name)))
            self._timer.back_up()
            self._show()

    def _stop_second(self) -> None:
        self._settings.change(second_backups=None)
        self._show()
