"""The meanings of an ambiguous word, listed under the bar while the typing goes on."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QWidget

from rimward.ui.kit.theme.sheets import Sheet, dress
from rimward.ui.kit.widgets.layout import column
from rimward.ui.kit.widgets.surface import Surface

if TYPE_CHECKING:
    from rimward.rules.command.lexicon import Term

_LISTED = 50
_IN_VIEW = 6
_WIDTH = 340


class ChoiceList(Surface):
    """The list of a word's meanings.

    If it `floats`, it lies over `screen` without being a popup, which would take the keys.
    """

    def __init__(self, screen: QWidget, on_choose: Callable[[Term], object], *, floats: bool) -> None:
        super().__init__(screen)
        self._floats = floats
        self.terms: Sequence[Term] = ()
        self.list = QListWidget()
        dress(self.list, Sheet.LIST)
        self.list.setAccessibleName("Meanings")
        self.list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.clicked.connect(lambda index: on_choose(self.terms[index.row()]))
        self.setLayout(column(self.list, margin=4))
        self.hide()

    @property
    def current(self) -> Term | None:
        return self.terms[self.list.currentRow()] if self.list.currentRow() >= 0 else None

    def offer(self, terms: Sequence[Term], under: QWidget) -> None:
        self.terms = terms[:_LISTED]
        self.list.clear()
        self.list.addItems([" · ".join(filter(None, (term.name, term.note))) for term in self.terms])
        self.setVisible(bool(terms))
        if terms:
            self.setFixedSize(_WIDTH, self.list.sizeHintForRow(0) * min(len(terms), _IN_VIEW) + 10)
        if terms and self._floats:
            self.move(under.x(), under.geometry().bottom() + 3)
            self.raise_()

    def step(self, by: int) -> None:
        start = self.list.currentRow() if self.current or by > 0 else 0
        self.list.setCurrentRow((start + by) % len(self.terms))
