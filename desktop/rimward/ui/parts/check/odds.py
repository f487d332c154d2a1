"""Chances as figures and as a small chart."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QRectF, QSize, Qt
from PySide6.QtGui import QHelpEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QToolTip, QWidget

from rimward.rules.rolling.odds import Bar, Odds
from rimward.rules.text import percent
from rimward.ui.kit.widgets.layout import Repeater, row
from rimward.ui.kit.widgets.line import Line
from rimward.ui.kit.widgets.runs import BREAK, quiet, strong
from rimward.ui.kit.widgets.text import as_tip, colour, font

if TYPE_CHECKING:
    from rimward.rules.combat.forecast import AttackOdds
_WORTH_A_BAR = 0.004
_GAP = 14


class Chart(QWidget):
    """A bar chart of each result's chance.

    Results that succeed are filled bars; those that fail are lower in contrast and left of a line.
    """

    def __init__(self) -> None:
        super().__init__()
        self.bars: list[Bar] = []
        self.setAccessibleName("Chart of results")

    def set_bars(self, bars: tuple[Bar, ...]) -> None:
        seen = [place for place, bar in enumerate(bars) if bar.chance >= _WORTH_A_BAR]
        self.bars = list(bars[seen[0] : seen[-1] + 1] if seen else bars)
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(112, 48)

    def minimumSizeHint(self) -> QSize:
        return QSize(70, 48)

    def _pitch(self) -> float:
        return min(self.width() / max(len(self.bars), 1), 20)

    def paintEvent(self, event: QPaintEvent) -> None:
        pitch, floor = self._pitch(), self.height() - 13
        tallest = max((bar.chance for bar in self.bars), default=1)
        first_good = next((place for place, bar in enumerate(self.bars) if bar.succeeds), 0)
        every = int((24 if self.bars and self.bars[0].value < -9 else 17) // pitch) + 1
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(font(10))
            for place, bar in enumerate(self.bars):
                height = max(bar.chance / tallest * floor, 1.5)
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(colour("good" if bar.succeeds else "edge"))
                painter.drawRoundedRect(QRectF(place * pitch, floor - height, pitch * 0.85, height), 1.5, 1.5)
                label = QRectF((place + 0.42) * pitch - 9, floor, 18, 13)
                if (place - first_good) % every == 0 and -3 < label.left() < self.width() - 15:
                    painter.setPen(colour("quiet"))
                    painter.drawText(label, Qt.AlignmentFlag.AlignCenter, str(bar.value).replace("-", "−"))
            if first_good:
                painter.fillRect(QRectF((first_good - 0.075) * pitch - 0.5, 0, 1, floor), colour("quiet"))

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and (place := int(event.pos().x() / self._pitch())) < len(self.bars):
            bar = self.bars[place]
            QToolTip.showText(event.globalPos(), as_tip(f"Exactly {bar.value}: {bar.chance:.1%}"), self)
            return True
        return super().event(event)


class OddsView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._row = figures = row(gap=11)
        self.chart = Chart()
        self.setLayout(row(figures, self.chart, gap=_GAP))
        self._figures = Repeater(figures, lambda _: Line())
        self.setAccessibleName("Odds")

    def set_attack_odds(self, odds: "AttackOdds") -> None:
        chances = [("Hit", odds.hit), ("Critical", odds.critical), ("Fells", odds.fell)]
        figures = [(name, percent(chance)) for name, chance in chances]
        figures.insert(1, ("Damage, mean", f"{odds.mean_damage:.1f}"))
        for line, (name, figure) in self._figures.pair(figures):
            line.set_runs(strong(figure, size=16), BREAK, quiet(name, 11))

    def set_odds(self, odds: Odds) -> None:
        chances = [("Success", odds.success), *((symbol.label, n) for symbol, n in odds.symbols.items() if n)]
        for line, (name, chance) in self._figures.pair(chances):
            line.set_runs(strong(percent(chance), size=16), BREAK, quiet(name, 11))
        self.chart.set_bars(odds.chart)

    def fit(self, width: int) -> None:
        """Shows the chart only if it has room beside the figures."""
        self.chart.setVisible(self._row.sizeHint().width() + _GAP + self.chart.sizeHint().width() <= width)
