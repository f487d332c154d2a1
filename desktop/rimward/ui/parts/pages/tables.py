"""How much room a page's table needs."""

from PySide6.QtGui import QFontMetricsF

from rimward.rules.pages.blocks import Dice, Drawn, Inline, PageCheck, PageTable, words_of_span
from rimward.ui.kit.widgets.text import font

_DIE, _BUTTON_EDGES, _SCROLLBAR = 16, 24, 24
# A d20 check shows a number in place of dice.
_MOST_DICE = 5


def least_width(table: PageTable, size: int) -> float:
    """The width below which a word or a button, in type of `size`, would stick out of its column."""
    metrics = QFontMetricsF(font(size))

    def widest(span: Inline) -> float:
        if isinstance(span, Drawn):
            return size
        if isinstance(span, PageCheck | Dice):
            dice = len(span.pool.dice) if isinstance(span, Dice) else min(span.difficulty, _MOST_DICE)
            return metrics.horizontalAdvance(words_of_span(span)) + _DIE * dice + _BUTTON_EDGES
        return metrics.horizontalAdvance(max(words_of_span(span).split(), key=len, default=""))

    columns = ({span for cell in cells for span in cell} for cells in zip(*table.rows, strict=True))
    return sum(max(map(widest, spans), default=0) + 1.5 * size for spans in columns) + _SCROLLBAR
