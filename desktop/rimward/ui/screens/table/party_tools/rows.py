"""A possible check as one row: who or what, the dice, and the chance."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSizePolicy, QWidget

from rimward.queries.party import Candidate
from rimward.rules.text import percent
from rimward.ui.kit.widgets.chip import HEIGHT, Chip, Look
from rimward.ui.kit.widgets.layout import row
from rimward.ui.kit.widgets.line import Line
from rimward.ui.kit.widgets.runs import Run, pool_runs, strong
from rimward.ui.parts.context import Context


class CandidateRow(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        right = Qt.AlignmentFlag.AlignRight
        self._words, self._dice, self._chance = Line(), Line(align=right), Line(align=right)
        self._dice.setMaximumWidth(170)
        self._chance.setFixedWidth(42)
        self._row = layout = row((self._words, 1), self._dice, self._chance, gap=4)
        layout.setContentsMargins(8, 0, 8, 0)
        self.setLayout(layout)
        self.setFixedHeight(HEIGHT)

    def add_after_words(self, widget: QWidget) -> None:
        self._row.insertWidget(1, widget)

    def set_value(self, candidate: Candidate, *words: Run) -> None:
        show_odds = self._context.settings.now.show_odds
        self._words.set_runs(*words)
        self._dice.set_runs(*pool_runs(replace(candidate.pool, target=None), 13))
        self._chance.set_runs(strong(percent(candidate.chance) if show_odds else ""))
        self._chance.setVisible(show_odds)

    def text(self) -> str:
        return ", ".join(filter(None, (line.text() for line in (self._words, self._dice, self._chance))))


class CandidateChip(Chip):
    def __init__(self, context: Context, on_pick: Callable[[Candidate], object]) -> None:
        super().__init__(look=Look.FLAT)
        self._on_pick = on_pick
        self._prospect = CandidateRow(context)
        self._prospect.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setLayout(row(self._prospect))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def set_value(self, candidate: Candidate, *words: Run) -> None:
        self._prospect.set_value(candidate, *words)
        self.setAccessibleName(self._prospect.text())
        self.on_click = lambda: self._on_pick(candidate)
