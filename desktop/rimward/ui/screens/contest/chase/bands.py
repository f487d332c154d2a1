"""The strip of range bands, with the pursuer at its start and the quarry at the gap."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter, QPaintEvent, QPen, QPixmap
from PySide6.QtWidgets import QSizePolicy, QWidget

from rimward.rules.vehicles.chase import BANDS, CAUGHT, ESCAPED
from rimward.rules.vehicles.gunnery import band_name
from rimward.ui.kit.widgets.avatar import paint_avatar
from rimward.ui.kit.widgets.chip import Chip
from rimward.ui.kit.widgets.layout import row
from rimward.ui.kit.widgets.surface import paint_frame
from rimward.ui.kit.widgets.text import colour

_TOKEN, _LANE = 38, 58


class Bands(QWidget):
    """A chip for each range band, under the two sides' tokens. A click on a band sets the gap by hand."""

    def __init__(self, on_choose: Callable[[int], object]) -> None:
        super().__init__()
        self._gap = CAUGHT
        self._tokens: Sequence[tuple[str, QPixmap | None]] = ()
        self._chips = [self._chip(gap, on_choose) for gap in range(CAUGHT, ESCAPED + 1)]
        layout = row(*self._chips, gap=6)
        layout.setContentsMargins(0, _LANE + 6, 0, 0)
        self.setLayout(layout)

    @staticmethod
    def _chip(gap: int, on_choose: Callable[[int], object]) -> Chip:
        chip = Chip(tip="Put the quarry here", on_click=lambda: on_choose(gap))
        chip.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        return chip

    def show_gap(self, gap: int, tokens: Sequence[tuple[str, QPixmap | None]], *, in_vehicles: bool) -> None:
        self._gap, self._tokens = gap, tokens
        names = [*(band_name(each) if in_vehicles else each for each in BANDS), "away"]
        for place, (chip, name) in enumerate(zip(self._chips, names, strict=True)):
            chip.set_runs(name.capitalize())
            chip.set_chosen(place == gap)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            for place, chip in enumerate(self._chips):
                fill = colour("raised" if place <= self._gap else "felt")
                painter.setOpacity(1 if place <= self._gap else 0.55)
                paint_frame(painter, QRectF(chip.x(), 0, chip.width(), _LANE), fill, colour("line"), 9)
            painter.setOpacity(1)
            apart = _TOKEN * 0.6 * (self._gap == CAUGHT)
            start, end = (self._chips[at].geometry().center().x() for at in (CAUGHT, self._gap))
            centres = QPointF(start - apart, _LANE / 2), QPointF(end + apart, _LANE / 2)
            if self._gap != ESCAPED:
                pen = QPen(colour("accent"), 2)
                pen.setDashPattern([3, 3])
                painter.setPen(pen)
                painter.drawLine(*centres)
            for centre, (name, portrait), ink in zip(centres, self._tokens, ("bad", "good"), strict=False):
                token = QRectF(centre.x() - _TOKEN / 2, centre.y() - _TOKEN / 2, _TOKEN, _TOKEN)
                paint_frame(painter, token.adjusted(-3, -3, 3, 3), colour(ink), None, _TOKEN)
                paint_avatar(painter, token, name, portrait)
