"""The list of what a search has found."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent

from rimward.queries.search import Hit
from rimward.rules.search.excerpts import Piece
from rimward.ui.kit.widgets.chip import ENTER_KEYS
from rimward.ui.kit.widgets.lists import RunList
from rimward.ui.kit.widgets.prose import line_runs
from rimward.ui.kit.widgets.runs import Run, Typeset, Words, as_name, quiet, strong, typeset

_SMALL, _LETTER_WIDTH = 12, 6.3
_PADDING, _GAP, _LINE_GAP = 12, 8, 2


def excerpt_runs(pieces: Sequence[Piece], size: int = _SMALL) -> list[Run]:
    """An excerpt with its dice drawn, and the words that matched in bold."""
    return [
        replace(run, bold=piece.is_match, is_prose=True) if isinstance(run, Words) else run
        for piece in pieces
        for run in line_runs(piece.text, "accent_text" if piece.is_match else "quiet", size)
    ]


class Results(RunList[Hit]):
    """A row for each hit: its name, what it is, and the words that matched.

    A click or an arrow key chooses a row; Enter or a double click opens it.
    """

    opened = Signal()

    def __init__(self) -> None:
        super().__init__("Results", self._describe)
        # Excerpts are made only for the rows on view, and once for each width.
        self._excerpts: dict[tuple[int, int], list[Run]] = {}
        self.model().modelAboutToBeReset.connect(self._excerpts.clear)
        self.doubleClicked.connect(self.opened)

    @property
    def _width(self) -> int:
        return max(self.viewport().width() - _PADDING, 80)

    def _describe(self, hit: Hit) -> list[Run]:
        key = id(hit), self._width
        if key not in self._excerpts:
            self._excerpts[key] = excerpt_runs(hit.excerpt(int(self._width / _LETTER_WIDTH) - 4))
        return [as_name(strong(hit.thing.name)), quiet(hit.label, _SMALL), *self._excerpts[key]]

    def page(self, place: int) -> Typeset:
        name, label, *words = self._describe(self.values[place])
        right = typeset((label,))
        left = typeset((name,), max(self._width - right.size.width() - _GAP, 40))
        indent, top = self._width - right.size.width(), left.size.height() + _LINE_GAP
        placed = (
            *left.placed,
            *((run, rect.translated(indent, 1)) for run, rect in right.placed),
            *((run, rect.translated(0, top)) for run, rect in typeset(tuple(words), self._width).placed),
        )
        return Typeset(placed, QSize(self._width, self.page_height(place)))

    def page_height(self, place: int) -> int:
        name, excerpt = typeset((strong("M"),)), typeset((quiet("M", _SMALL),))
        return name.size.height() + _LINE_GAP + excerpt.size.height()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            self.opened.emit()
        elif event.key() == Qt.Key.Key_Escape:
            event.ignore()
        else:
            super().keyPressEvent(event)
