"""Where a page's Markdown is typed: with names completed after `@`, and pictures pasted or dropped in."""

import re
from collections.abc import Iterable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QMimeData, Qt
from PySide6.QtGui import QImage, QKeyEvent
from PySide6.QtWidgets import QWidget

from rimward.operations.pages import add_picture, link_to
from rimward.queries.links import names
from rimward.rules.rolling.dice import Die, Symbol
from rimward.rules.rolling.markup import DiceMark, markup_of
from rimward.rules.things import Thing
from rimward.ui.kit.widgets.chip import ENTER_KEYS, Chip
from rimward.ui.kit.widgets.fields import TextField
from rimward.ui.kit.widgets.layout import Card, Flow, column
from rimward.ui.kit.widgets.lists import RunList
from rimward.ui.kit.widgets.messages import refusals
from rimward.ui.kit.widgets.picker import Option, OptionList
from rimward.ui.kit.widgets.runs import Glyph, quiet
from rimward.ui.kit.widgets.text import font
from rimward.ui.parts.context import Context
from rimward.ui.parts.pictures import ask_for_picture, read_picture, stored_picture
from rimward.ui.screens.journal.filing import PICTURE_SIDE

_TYPING_A_LINK = re.compile(r"(?:(?<![\w@])@|\[\[)([^\s@\[\]][^@\[\]]{0,40})?$")
_OFFERED = 8
_HINT = (
    "Write in Markdown.\n\n# A heading\n> A passage to read aloud or show\n"
    "@ links to anybody or anything. A line with only an encounter starts it.\n"
    "Hard Streetwise, or Charm vs @Name, becomes a button that sets up the check.\n"
    "Loot: 500 credits, 2 stimpacks\n%% A comment, which players never see %%"
)


class PageField(TextField):
    def __init__(self, context: Context) -> None:
        super().__init__("Text", placeholder=_HINT)
        self._campaign = context.campaign
        self.page_id = ""
        self.setFont(font(14))
        self.offered: RunList[Thing] = RunList(
            "Links", lambda each: [each.name, quiet(each.kind, 11)], self._link
        )
        self.offered.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        # Within the field and not a window, so that the keys stay with the text.
        self._list = Card(column(self.offered), margin=4)
        self._list.setParent(self)
        self._list.hide()
        self.cursorPositionChanged.connect(self._list.hide)

    def put_in(self, words: str, *, alone: bool = False) -> None:
        """Types these words at the cursor, on a line of their own if `alone`."""
        self.setFocus()
        lead = "\n\n" if alone and self.textCursor().positionInBlock() else ""
        self.insertPlainText(lead + words)
        self._offer()

    def add_picture(self, name: str, image: bytes) -> None:
        self.commit()
        name = add_picture(self._campaign, self.page_id, name, image)
        self.put_in(f"![[{name}]]\n", alone=True)
        self.commit()

    def add_picture_files(self, paths: Iterable[Path]) -> None:
        for path in paths:
            self.add_picture(path.name, read_picture(path, PICTURE_SIDE))

    def canInsertFromMimeData(self, source: QMimeData) -> bool:
        return source.hasImage() or super().canInsertFromMimeData(source)

    def insertFromMimeData(self, source: QMimeData) -> None:
        files = [Path(each.toLocalFile()) for each in source.urls() if each.isLocalFile()]
        with refusals(self):
            self.add_picture_files(files)
            if not files and source.hasImage() and not source.text().strip():
                self.add_picture("Picture.png", stored_picture(QImage(source.imageData()), PICTURE_SIDE))
            elif not files:
                super().insertFromMimeData(source)

    def event(self, event: QEvent) -> bool:
        if self._is_offering(event) and isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Tab:
            self.offered.pick_current()
            return True
        return super().event(event)

    def _is_offering(self, event: QEvent) -> bool:
        return event.type() is QEvent.Type.KeyPress and self.offered.isVisible()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self._is_offering(event) and event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down, *ENTER_KEYS):
            self.offered.keyPressEvent(event)
        elif self._is_offering(event) and event.key() == Qt.Key.Key_Escape:
            self._list.hide()
        elif event.key() == Qt.Key.Key_Escape:
            event.ignore()
        else:
            super().keyPressEvent(event)
            if event.text():
                self._offer()

    def _typed_link(self) -> re.Match[str] | None:
        cursor = self.textCursor()
        cursor.movePosition(cursor.MoveOperation.StartOfBlock, cursor.MoveMode.KeepAnchor)
        return _TYPING_A_LINK.search(cursor.selectedText()[-50:])

    def _offer(self) -> None:
        typed = self._typed_link()
        found = names(self._campaign).beginning(typed[1] or "", _OFFERED) if typed else []
        self._list.setVisible(bool(found))
        if found:
            self.offered.set_values(found, 0)
            self._list.resize(300, self.offered.sizeHintForRow(0) * len(found) + 12)
            at = self.cursorRect().translated(self.viewport().pos())
            below = at.bottom() + self._list.height() < self.height()
            left = max(min(at.left(), self.width() - self._list.width()), 0)
            self._list.move(left, at.bottom() + 2 if below else max(at.top() - self._list.height(), 0))

    def _link(self, thing: Thing) -> None:
        if not (typed := self._typed_link()):
            return
        cursor = self.textCursor()
        for _ in typed[0]:
            cursor.deletePreviousChar()
        cursor.insertText(f"@{thing.name}" if typed[0][0] == "@" else f"[[{thing.name}]]")
        self._list.hide()
        self.commit()
        link_to(self._campaign, self.page_id, thing)


class Writing(QWidget):
    """The field, under a row of buttons that type what a page can hold."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context, self.field = context, PageField(context)
        put, game = self.field.put_in, context.game
        self._check: Chip = Chip("Check", name="Put in a check", on_click=self._pick_difficulty)
        self._mark: Chip = Chip("Die or symbol", on_click=self._pick_mark)
        tools = Flow(
            Chip("@ Link", name="Put in a link", on_click=partial(put, " @")),
            self._check,
            self._mark,
            Chip("Passage", tip="To read aloud, or to show", on_click=partial(put, "> ", alone=True)),
            Chip("Loot", name="Put in loot", on_click=partial(put, "Loot: ", alone=True)),
            Chip("Picture…", on_click=self._pick_picture),
        )
        self.setLayout(column(tools, (self.field, 1)))
        self._mark.setVisible(game.has_symbols)
        self.setFocusProxy(self.field)

    def _pick_difficulty(self) -> None:
        def pick_skill(difficulty: str) -> None:
            skills = [Option(each.name, f"{difficulty} {each.name}") for each in self._context.book.skills]
            OptionList(self._check, skills, self.field.put_in)

        OptionList(self._check, [Option(each, each) for each in self._context.game.difficulties], pick_skill)

    def _pick_mark(self) -> None:
        marks: list[DiceMark] = [*(each for each in Die if each.is_narrative), *Symbol]
        OptionList(self._mark, [Option(e.label, markup_of(e), [Glyph(e)]) for e in marks], self.field.put_in)

    def _pick_picture(self) -> None:
        if path := ask_for_picture(self, "Choose a picture"):
            self.field.add_picture_files([path])
