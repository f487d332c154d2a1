"""The line that is typed, its keys, and the words under it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QWidget

from rimward.errors import Refusal
from rimward.rules.games import GameKey
from rimward.ui.kit.widgets.chip import ENTER_KEYS
from rimward.ui.kit.widgets.fields import LineEdit
from rimward.ui.kit.widgets.text import Label, set_tip
from rimward.ui.parts.command.choices import ChoiceList
from rimward.ui.parts.command.runner import Runner

if TYPE_CHECKING:
    from rimward.rules.command.lexicon import Term
    from rimward.rules.command.line import Command
    from rimward.rules.command.scanning import Doubt

_LINES_KEPT = 50
_STEPS: dict[int, int] = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}
_HINTS = {
    GameKey.NARRATIVE: "name skill hard +helper 2b · vs name · attack name · name 7 damage · 2y1g · = 2s1a",
    GameKey.D20: "name skill 14 +2 · vs name · name 4 damage · d20+5 · = 17 for a real die · menu actions",
}


def _key(event: QKeyEvent) -> int:
    return (
        Qt.Key.Key_Return if QKeySequence(event.keyCombination()) == QKeySequence("Ctrl+R") else event.key()
    )


class CommandBar(LineEdit):
    """The field in which a check, harm, healing or a menu action is typed.

    The screen lays out `reading` under the bar, and `choices` too unless they are `floating_choices`.
    """

    was_read = Signal()
    # The line was carried out, or dropped with Escape.
    finished = Signal()

    def __init__(self, screen: QWidget, runner: Runner, *, floating_choices: bool = True) -> None:
        super().__init__()
        self._context, self._runner = runner.context, runner
        self._command: Command | None = None
        self._doubt: Doubt | None = None
        self._chosen: dict[str, Term] = {}
        # How many lines back the recalled one is, and what was being typed before.
        self._back, self._unsent = 0, ""
        self.reading = Label(ink="quiet", size=12)
        self.reading.setIndent(9)
        self.choices = ChoiceList(screen, self._choose, floats=floating_choices)
        keys = QKeySequence("Ctrl+K").toString(QKeySequence.SequenceFormat.NativeText)
        self.setAccessibleName("Command bar")
        self.setPlaceholderText(f"Type a check, damage or healing, then Enter ({keys})")
        self.textChanged.connect(self._read)
        self._say(_HINTS[self._context.game.key])

    def take_focus(self) -> None:
        self.setFocus()
        self.selectAll()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent):
            if event.type() is QEvent.Type.KeyPress and self._pressed(_key(event), event.modifiers()):
                return True
            # The menu's keys for Roll would roll the Table's check and ignore the rest of the line.
            if event.type() is QEvent.Type.ShortcutOverride and self.text() and _key(event) in ENTER_KEYS:
                event.accept()
                return True
            # An empty bar has the focus most of the time, and must leave Undo and the like to the menus.
            if event.type() is QEvent.Type.ShortcutOverride and self._is_for_menus(event):
                event.ignore()
                return False
        elif event.type() is QEvent.Type.FocusOut and not self.choices.underMouse():
            self.choices.hide()
        elif event.type() is QEvent.Type.FocusIn and self._doubt:
            self.choices.offer(self._doubt.choices, self.reading)
        return super().event(event)

    def _is_for_menus(self, event: QKeyEvent) -> bool:
        if self.text() and any(
            map(event.matches, (QKeySequence.StandardKey.Undo, QKeySequence.StandardKey.Redo))
        ):
            return False
        keys = QKeySequence(event.keyCombination())
        return any(keys in item.shortcuts() for item in self._context.menu_items.values())

    def _pressed(self, key: int, modifiers: Qt.KeyboardModifier) -> bool:
        choosing = self.choices.isVisible()
        if key in _STEPS:
            if choosing and not self._is_recalled():
                self.choices.step(_STEPS[key])
            else:
                self._recall(-_STEPS[key])
        elif key == Qt.Key.Key_Tab and choosing:
            self._choose(self.choices.current or self.choices.terms[0])
        elif key in ENTER_KEYS:
            self._enter(only_set_up=bool(modifiers & Qt.KeyboardModifier.ShiftModifier))
        elif key == Qt.Key.Key_Escape:
            self.clear()
            self.finished.emit()
        else:
            return False
        return True

    def _is_recalled(self) -> bool:
        lines = self._context.settings.now.commands
        return 0 < self._back <= len(lines) and lines[-self._back] == self.text()

    def _recall(self, by: int) -> None:
        lines = self._context.settings.now.commands
        if not self._is_recalled():
            self._back, self._unsent = 0, self.text()
        back = max(0, min(self._back + by, len(lines)))
        self.setText(lines[-back] if back else self._unsent)
        self._back = back

    def _choose(self, term: Term) -> None:
        from rimward.rules.command.scanning import choose

        assert self._doubt
        line, spelling = choose(self.text(), self._doubt, term)
        self._chosen[spelling] = term
        self._back = 0
        if line == self.text():
            self._read()
        self.setText(line)
        self.setFocus()

    def _read(self) -> None:
        self._command = self._doubt = None
        if not self.text().strip():
            self._runner.put_back()
            self._runner.finish()
            self._chosen, self._back = {}, 0
            self._say(_HINTS[self._context.game.key])
        else:
            try:
                command = self._runner.read(self.text(), self._chosen)
                self._doubt = command.doubts[0] if command.doubts else None
                self._runner.preview(command)
                if not self._doubt:
                    self._say(self._runner.describe(command))
                    self._command = command
            except Refusal as refusal:
                self._say(str(refusal))
            if self._doubt:
                self._say(str(self._doubt))
        self.choices.offer(self._doubt.choices if self._doubt else (), self.reading)
        self.was_read.emit()

    def follow_check(self) -> None:
        """Reads out the line's check again, after it was changed by hand."""
        if self._command and len(self._command.plans) == 1 and not self._command.plans[0].attack:
            self._say(self._runner.describe(self._command))

    def _enter(self, *, only_set_up: bool) -> None:
        line = self.text().strip()
        if self._doubt and (term := self.choices.current):
            self._choose(term)
        elif self._command:
            self._run(self._command, line, only_set_up=only_set_up)
        elif line:
            self.reading.set_ink("bad")
            if self.choices.terms:
                self._back = 0
                self.choices.step(1)

    def _run(self, command: Command, line: str, *, only_set_up: bool) -> None:
        try:
            if only_set_up:
                if len(command.plans) != 1 or command.everyone:
                    raise Refusal("Shift+Enter sets up one check or attack. Enter carries this line out.")
            elif not command.action:
                self._runner.run(command)
        except Refusal as refusal:
            self._say(str(refusal), "bad")
            return
        self._runner.finish()
        self.setText("")
        earlier = [each for each in self._context.settings.now.commands if each != line]
        self._context.settings.change(commands=(*earlier, line)[-_LINES_KEPT:])
        self.finished.emit()
        # Last of all, as these move the focus, and an action may close the campaign.
        if only_set_up:
            self._runner.set_up(command.plans[0])
        elif command.action:
            self._context.menu_items[command.action].trigger()

    def _say(self, words: str, ink: str = "quiet") -> None:
        self.reading.setText(words)
        self.reading.set_ink(ink)
        set_tip(self.reading, words)
