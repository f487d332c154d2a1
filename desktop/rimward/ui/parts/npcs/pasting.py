"""Pasting a stat block, with what is understood of it shown beside it."""

from contextlib import suppress

from PySide6.QtCore import QMimeData, Qt, QTimer
from PySide6.QtGui import QKeyEvent, QTextCursor
from PySide6.QtWidgets import QApplication, QWidget

from rimward.errors import Refusal
from rimward.exchange.importers.blocks.adversaries import read_pasted
from rimward.operations.importing import new_batch
from rimward.rules.characters.character import Character
from rimward.rules.text import counted, shortened
from rimward.ui.kit.widgets.chip import ENTER_KEYS, Chip
from rimward.ui.kit.widgets.fields import TextEdit
from rimward.ui.kit.widgets.layout import STRETCH, boxed, column, row, scrolling
from rimward.ui.kit.widgets.text import Label, heading
from rimward.ui.parts.context import Context
from rimward.ui.parts.npcs.adding import NpcPopover
from rimward.ui.parts.npcs.preview import Preview

_PAUSE_MS = 120
_NOTES_SHOWN = 12
_NOTHING_YET = "Paste a stat block, or several. What is understood of it shows here."
_NOT_FOUND = "No stat block yet. One needs a name, and then its numbers."
_NARRATIVE_EXAMPLE = """Gate Guard [Rival]
3 2 2 2 2 1
Soak 4, Wounds 12, Defense 0 | 0
Skills: Melee 2, Vigilance 1
Talents: Adversary 1
Equipment: Pike (Melee; Damage 6; Critical 3; Range [Engaged]), 40 credits"""
_D20_EXAMPLE = """Gate Guard
Level 4, Health 22
STR +2, AGI +1, AIM +3, INT 0, TAC +1, WIL 0
Skills: Marksmanship 2, Scouting 1
Equipment: Rifle (Marksmanship; 1d10), 40 credits"""


class _Text(TextEdit):
    def insertFromMimeData(self, source: QMimeData) -> None:
        # Hands paste by habit, though the popover has taken the clipboard's text already.
        is_untouched = not self.document().isModified() and not self.textCursor().hasSelection()
        words = source.text().split()
        if not (is_untouched and self.toPlainText().split()[-len(words) :] == words):
            super().insertFromMimeData(source)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS and event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            event.ignore()
        else:
            super().keyPressEvent(event)


class PasteStatBlock(NpcPopover):
    """Opens with what was left in it, and with the clipboard's text if that is a new stat block."""

    def __init__(self, anchor: QWidget, context: Context) -> None:
        super().__init__(anchor, context)
        self._empty = new_batch(context.campaign)
        self._book, self._at = context.book, 0
        self._sheets: list[Character] = []
        self._text = _Text()
        self._text.setAccessibleName("Stat block")
        self._text.setTabChangesFocus(True)
        self._text.setPlaceholderText(_NARRATIVE_EXAMPLE if context.game.has_tiers else _D20_EXAMPLE)
        self._name, self._place = Label(size=18, bold=True), Label(ink="quiet")
        self._pager = boxed(
            row(
                Chip("‹", on_click=lambda: self._turn(-1), name="Previous stat block"),
                self._place,
                Chip("›", on_click=lambda: self._turn(1), name="Next stat block"),
            )
        )
        self._verdict, self._notes = Label(bold=True, wrap=True), Label(wrap=True, size=12)
        self._remarks, self._preview = Label(ink="accent_text", wrap=True), Preview()
        understood = scrolling(column(self._remarks, self._verdict, self._notes, self._preview, STRETCH))
        left = column(heading("Paste a stat block"), self._text)
        right = column(row((self._name, 1), self._pager), understood, gap=4)
        foot = self.foot(self._add, "Ctrl+Enter adds, and with Shift to the scene")
        self._pause = QTimer(self)
        self._pause.setSingleShot(True)
        self._pause.timeout.connect(self._read)
        self.open(
            column((row((left, 1), (right, 1), gap=16), 1), foot),
            width=min(960, anchor.window().width() - 40),
            focus=self._text,
        )
        self._text.setPlainText(self._first_text())
        self._text.moveCursor(QTextCursor.MoveOperation.End)
        self._text.textChanged.connect(self._changed)
        self._read()

    def _first_text(self) -> str:
        copied = QApplication.clipboard().text()
        with suppress(Refusal):
            if copied != self.left.copied and read_pasted(self._empty.part(), copied):
                # What was left stays above it, unless it is only the last copy, untouched.
                kept = "" if self.left.pasted in (self.left.copied, copied) else self.left.pasted
                self.left.copied, self.left.pasted = copied, f"{kept}\n\n{copied}" if kept else copied
        return self.left.pasted

    def _changed(self) -> None:
        self.left.pasted = self._text.toPlainText()
        self._pause.start(_PAUSE_MS)

    def _read(self) -> None:
        self._pause.stop()
        text, batch = self._text.toPlainText(), self._empty.part()
        try:
            self._sheets, trouble = read_pasted(batch, text), _NOT_FOUND if text.strip() else _NOTHING_YET
        except Refusal as refusal:
            self._sheets, trouble = [], str(refusal)
        self._book, count = batch.book, len(self._sheets)
        self._remarks.setText("\n".join(batch.remarks))
        self._remarks.setVisible(bool(batch.remarks))
        self.allow_adding(count > 0)
        self.to_cast.set_runs(f"Add all {count}" if count > 1 else "Add")
        self._pager.setVisible(count > 1)
        self._preview.setVisible(count > 0)
        if count:
            self._turn(0)
        else:
            self._name.clear()
            self._say(trouble, "quiet" if trouble in (_NOT_FOUND, _NOTHING_YET) else "bad", [])

    def _turn(self, by: int) -> None:
        self._at = (min(self._at, len(self._sheets) - 1) + by) % len(self._sheets)
        who = self._sheets[self._at]
        self._name.setText(who.name)
        self._place.setText(f"{self._at + 1} of {len(self._sheets)}")
        self._preview.show_sheet(who, self._book)
        notes = who.import_notes.splitlines()
        others = sum(bool(each.import_notes) for each in self._sheets if each is not who)
        elsewhere = f" {counted(others, 'other block has', 'other blocks have')} notes." if others else ""
        if notes:
            self._say(f"Not understood, and kept in the import notes.{elsewhere}", "accent_text", notes)
        else:
            self._say(f"All of it is understood.{elsewhere}", "good", [])

    def _say(self, verdict: str, ink: str, notes: list[str]) -> None:
        self._verdict.setText(verdict)
        self._verdict.set_ink(ink)
        more = [f"and {len(notes) - _NOTES_SHOWN} more"] if notes[_NOTES_SHOWN:] else []
        self._notes.setText("\n".join(f"• {shortened(each, 200)}" for each in notes[:_NOTES_SHOWN] + more))
        self._notes.setVisible(bool(notes))

    def _add(self, in_scene: bool) -> None:
        self._read()
        self.store(self._sheets, in_scene, self._book.skills)
        self.left.pasted, self.left.copied = "", QApplication.clipboard().text()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS and event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self._read()
            in_scene = event.modifiers() & Qt.KeyboardModifier.ShiftModifier
            (self.to_scene if in_scene else self.to_cast).click()
        else:
            super().keyPressEvent(event)
