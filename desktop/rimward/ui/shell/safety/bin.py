"""The bin: what has been deleted, and the way back."""

from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QWidget

from rimward.operations.bin import delete_for_good, empty_bin, restore_from_bin
from rimward.queries.bin import Binned, binned
from rimward.rules.text import counted, folded
from rimward.ui.kit.widgets.chip import Chip, Look
from rimward.ui.kit.widgets.dialog import Dialog
from rimward.ui.kit.widgets.layout import STRETCH, Card, column, row
from rimward.ui.kit.widgets.lists import RunList
from rimward.ui.kit.widgets.messages import refusals
from rimward.ui.kit.widgets.picker import SearchField
from rimward.ui.kit.widgets.runs import BREAK, Run, quiet, strong
from rimward.ui.kit.widgets.text import Label
from rimward.ui.parts.context import Context

_HINT = "What you delete waits here, whole, until you empty the bin. Copies and exports leave it out."
_EMPTY = "The bin is empty. Deleted characters, vehicles, encounters, pages, notes and definitions come here."


def _describe(thing: Binned) -> list[Run]:
    when = f"{thing.deleted.astimezone():%d %b %Y, %H:%M}"
    return [strong(thing.name), BREAK, quiet(f"{thing.kind} · deleted {when}", 12)]


class BinDialog(Dialog):
    def __init__(self, window: QWidget, context: Context) -> None:
        super().__init__(window, "Bin")
        self._campaign = context.campaign
        # The steps made here, which are all that Undo here takes back.
        self._steps = 0
        self._list: RunList[Binned] = RunList("Deleted things", _describe)
        self._search = SearchField(self._list, "Search the bin")
        self._search.textEdited.connect(self._show)
        self._count, self._said = Label(ink="quiet"), Label(_HINT, ink="quiet", wrap=True)
        self._said.setMinimumHeight(40)
        self._undo = Chip("Undo", on_click=self._take_back)
        self._empty = Chip("Empty the bin", on_click=self._empty_all)
        self._delete = Chip("Delete for good", on_click=self._delete_one)
        self._restore = Chip("Bring back", on_click=self._bring_back, look=Look.PRIMARY)
        self._list.doubleClicked.connect(self._restore.click)
        self._search.entered.connect(self._restore.click)
        self.set_main_button(self._restore)
        QShortcut(QKeySequence(QKeySequence.StandardKey.Undo), self).activated.connect(self._undo.click)
        top = row(Label("Bin", size=17, bold=True), (self._search, 1), self._count, gap=14)
        buttons = row(self._empty, self._delete, STRETCH, Chip("Done", on_click=self.accept), self._restore)
        parts = top, (Card(column(self._list), margin=6), 1), row((self._said, 1), self._undo), buttons
        self.setLayout(column(*parts, gap=10, margin=20))
        self.resize(620, 520)
        context.presenter.changed.connect(self._show)
        self._show()
        self._search.setFocus()

    def _show(self) -> None:
        with refusals(self):
            things, words = binned(self._campaign), folded(self._search.text()).split()
            found = [each for each in things if all(w in folded(f"{each.name} {each.kind}") for w in words)]
            self._list.empty = "Nothing matches." if things else _EMPTY
            self._list.set_values(found, min(max(self._list.currentIndex().row(), 0), len(found) - 1))
            self._count.setText(counted(len(found), "thing"))
            self._empty.setEnabled(bool(things))
            for chip in (self._delete, self._restore):
                chip.setEnabled(bool(found))
            self._undo.setEnabled(self._steps > 0 and self._campaign.undo_name is not None)

    def _bring_back(self) -> None:
        if thing := self._list.current:
            self._say(restore_from_bin(self._campaign, thing.id), 1)

    def _delete_one(self) -> None:
        if thing := self._list.current:
            delete_for_good(self._campaign, thing.id)
            self._say(f"Deleted {thing.name} for good.", 1)

    def _empty_all(self) -> None:
        empty_bin(self._campaign)
        self._say("Emptied the bin. Undo fills it again, until the campaign is closed.", 1)

    def _take_back(self) -> None:
        name = self._campaign.undo_name
        self._campaign.undo()
        self._say(f"Undone: {name}", -1)

    def _say(self, words: str, steps: int) -> None:
        self._steps += steps
        self._said.setText(words)
        self._said.set_ink("text")
        self._show()
