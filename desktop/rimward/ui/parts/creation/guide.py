"""The frame of a guided creation: its steps, and the way through them."""

from collections.abc import Callable, Mapping
from datetime import date

from PySide6.QtCore import Qt
from PySide6.QtGui import QCloseEvent, QKeyEvent
from PySide6.QtWidgets import QStackedWidget, QWidget

from rimward.frozen import frozen
from rimward.rules.characters.character import Character
from rimward.rules.characters.creation import blank
from rimward.rules.definitions.library import Library
from rimward.rules.rulebook import MAX_LEVEL, Rulebook
from rimward.ui.kit.widgets.chip import Chip, Choices, Look
from rimward.ui.kit.widgets.dialog import Dialog
from rimward.ui.kit.widgets.fields import LineField, commit_typing
from rimward.ui.kit.widgets.layout import column, row
from rimward.ui.kit.widgets.picker import SearchField
from rimward.ui.kit.widgets.popover import confirm
from rimward.ui.kit.widgets.stepper import Stepper
from rimward.ui.kit.widgets.text import Label


@frozen
class GuideOptions:
    """What a guide is given. Nothing is stored until it calls `on_made`."""

    book: Rulebook
    catalogue: Library
    today: date
    on_made: Callable[[Character], object]
    unnamed: str = "New character"


class Guide(Dialog):
    """A dialog that makes a character step by step. A subclass has `made` and `chosen`, and calls `begin`."""

    def __init__(self, parent: QWidget, guide_options: GuideOptions) -> None:
        super().__init__(parent, "New character")
        self.guide_options, self.book = guide_options, guide_options.book
        self.name = LineField("Name", lambda _: None, size=17, bold=True)
        self.concept = LineField("Concept", lambda _: None, placeholder="Concept, such as pilot or hired gun")
        self.level = Stepper("Level", low=1, high=MAX_LEVEL, on_change=self.set_level)
        self.level.set_value(1)
        self.summary = Label(ink="quiet")
        self._pages = QStackedWidget()
        self._back = Chip("Back", on_click=lambda: self.go(self._neighbour(-1)))
        self._next = Chip(on_click=self._go_on, look=Look.PRIMARY)
        self.set_main_button(self._next)

    def who(self) -> Character:
        name = self.name.text().strip() or self.guide_options.unnamed
        return Character(name, concept=self.concept.text(), level=self.level.value)

    def set_level(self, level: int) -> None:
        self.level.set_value(level)

    def made(self) -> Character:
        raise NotImplementedError

    def chosen(self) -> object:
        """All that has been chosen and bought, to tell whether anything has."""
        raise NotImplementedError

    def begin(self, steps: Mapping[str, QWidget]) -> None:
        self._at_first = self.chosen()
        self._steps = Choices(
            {f"{n}. {title}": n - 1 for n, title in enumerate(steps, 1)}, self.go, Look.FLAT
        )
        for page in steps.values():
            self._pages.addWidget(page)
        self._free = Chip("Free entry", tip="Skip the guide, and copy a paper sheet", on_click=self._skip)
        cancel = Chip("Cancel", on_click=self.close)
        top = row((self.name, 2), (self.concept, 3), self.level)
        bottom = row(self._free, (self.summary, 1), cancel, self._back, self._next)
        self.setLayout(column(top, self._steps, (self._pages, 1), bottom, gap=10, margin=16))
        self.level.setHidden(not self.book.gated)
        for part in (self._steps, self._back):
            part.setHidden(len(steps) == 1)
        self.go(0)
        self.resize(1260, 690)
        self.use_large_windows()
        self.open()
        self.name.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # Escape also closes the pickers, and one too many must not cost all the choices.
        if event.key() == Qt.Key.Key_Escape:
            self._ask_to_leave()
        else:
            super().keyPressEvent(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.isVisible() and self._is_begun():
            event.ignore()
            self._ask_to_leave()
        else:
            super().closeEvent(event)

    def _is_begun(self) -> bool:
        commit_typing(self)
        return self.chosen() != self._at_first

    def _ask_to_leave(self) -> None:
        confirm(self._next, "Leave without making the character?", "Leave", self.reject)

    def go(self, step: int) -> None:
        commit_typing(self)
        page, keeps_focus = self._pages.widget(step), self.focusWidget() in (self._back, self._next)
        if not keeps_focus:
            # Or Qt would hand it to the page's first button, which would then look chosen.
            self._pages.setFocus()
        self._pages.setCurrentIndex(step)
        if self.isVisible() and not keeps_focus and (search := page.findChild(SearchField)):
            search.setFocus()
        self._steps.set_value(step)
        self._back.setEnabled(step > 0)
        self._next.set_runs("Next" if step + 1 < self._pages.count() else "Create the character")
        self.turned(step)

    def turned(self, step: int) -> None:
        """Follows a change of step."""

    def is_idle(self, step: int) -> bool:
        """Whether a step has nothing for this character, so that Next and Back pass over it."""
        return False

    def _neighbour(self, way: int) -> int:
        step = self._pages.currentIndex() + way
        return step + way if 0 < step < self._pages.count() and self.is_idle(step) else step

    def _go_on(self) -> None:
        if (step := self._neighbour(1)) < self._pages.count():
            self.go(step)
        else:
            commit_typing(self)
            self._finish(self.made())

    def _skip(self) -> None:
        if self._is_begun():
            question = "Free entry starts from a blank sheet, without what you have chosen and bought here."
            confirm(self._free, question, "Start a blank sheet", self._blank)
        else:
            self._blank()

    def _blank(self) -> None:
        self._finish(blank(self.who(), self.guide_options.book))

    def _finish(self, character: Character) -> None:
        self.guide_options.on_made(character)
        self.accept()
