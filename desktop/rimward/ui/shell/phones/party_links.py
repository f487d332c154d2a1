"""The party in the phones' panel: who is connected, and one PC's link at a time."""

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QApplication, QWidget

from rimward.ui.kit.widgets.chip import Chip
from rimward.ui.kit.widgets.fields import LineEdit
from rimward.ui.kit.widgets.layout import STRETCH, boxed, column, row
from rimward.ui.kit.widgets.lists import RunList
from rimward.ui.kit.widgets.messages import refusals, tell
from rimward.ui.kit.widgets.popover import confirm
from rimward.ui.kit.widgets.runs import Run, Words, as_name, quiet
from rimward.ui.kit.widgets.text import Label
from rimward.ui.shell.phones.qr_code import QrCode
from rimward.ui.shell.phones.switch import PhoneSwitch


class PartyLinks(QWidget):
    def __init__(self, switch: PhoneSwitch) -> None:
        super().__init__()
        self._switch, self._who = switch, ""
        self.list: RunList[str] = RunList(
            "The party", self._describe, empty="The party has nobody yet. Each PC gets a link."
        )
        self.list.selectionModel().currentChanged.connect(self._show_chosen)
        self.code, self._name = QrCode(), Label(size=15, bold=True)
        self._name.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._copy = Chip("Copy link", on_click=self._copy_link)
        self._revoke = Chip(
            "Revoke", tip="Shuts this link out, and makes a new one", on_click=self._ask_revoke
        )
        self._words = LineEdit()
        self._words.setAccessibleName("Words to whisper")
        self._words.textEdited.connect(self._keep_words)
        self._send = Chip("Whisper", tip="A note for this player alone", on_click=self._whisper)
        self._words.returnPressed.connect(self._whisper)
        self._one = boxed(
            column(self._name, self.code, row(STRETCH, self._copy, self._revoke, STRETCH), gap=6)
        )
        self._one.setFixedWidth(self.code.width())
        self._whispering = boxed(row((self._words, 1), self._send, gap=6))
        self.setLayout(row((column((self.list, 1), self._whispering), 1), self._one, gap=16))

    def refresh(self) -> None:
        party = list(self._switch.serving.names) if self._switch.serving else []
        if party != self.list.values:
            with QSignalBlocker(self.list.selectionModel()):
                self.list.set_values(party, party.index(self._who) if self._who in party else 0)
        self.list.viewport().update()
        self._show_chosen()

    def _describe(self, who: str) -> list[Run]:
        serving = self._switch.serving
        name = as_name(Words(serving.names.get(who, "") if serving else ""))
        if serving and who in serving.connected:
            return [Words("●", "good"), name, Words("connected", "good", size=12)]
        return [quiet("○"), name, quiet("not connected", 12)]

    def _show_chosen(self) -> None:
        serving, who = self._switch.serving, self.list.current
        for each in (self._one, self._whispering):
            each.setVisible(bool(who))
        if serving and who:
            name = serving.names[who]
            self._name.setText(name)
            self.code.set_value(serving.link(who), name)
            self._words.setPlaceholderText(f"Whisper to {name}")
            if who != self._who:
                self._who = who
                self._words.setText(self._switch.unsent.get(who, ""))

    def _copy_link(self) -> None:
        QApplication.clipboard().setText(self.code.link)
        tell(self._copy, f"Copied. Whoever has this link plays {self._name.text()}.")

    def _ask_revoke(self) -> None:
        who, name = self._who, self._name.text()

        def revoke() -> None:
            if self._switch.serving:
                self._switch.serving.revoke(who)
                tell(self._revoke, f"{name} has a new link, and the old one is shut out.")

        question = (
            f"Shut out every phone that has the link of {name}? The player must then scan the new code."
        )
        confirm(self._revoke, question, "Revoke the link", revoke)

    def _keep_words(self, words: str) -> None:
        self._switch.unsent[self._who] = words

    def _whisper(self) -> None:
        with refusals(self._words):
            if self._switch.serving:
                self._switch.serving.table.desk.whisper(self._who, self._words.text())
                self._switch.unsent.pop(self._who, None)
                self._words.clear()
                tell(self._words, f"Whispered to {self._name.text()}.")
