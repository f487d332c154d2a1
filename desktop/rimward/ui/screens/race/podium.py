"""The first three, on their steps."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from rimward.rules.race.standings import Standing, standings
from rimward.rules.race.state import Race
from rimward.rules.text import ordinal
from rimward.ui.kit.widgets.runs import Run, quiet, strong, typeset
from rimward.ui.kit.widgets.surface import paint_frame
from rimward.ui.kit.widgets.text import colour
from rimward.ui.parts.track import crew_words, paint_marker

# The winner stands in the middle.
_COLUMNS = (1, 0, 2)
_ABOVE = 74


class Podium(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._placed: list[Standing] = []

    def show_race(self, race: Race) -> None:
        self._placed = [each for each in standings(race) if each.place][: len(_COLUMNS)]
        names = (f"{ordinal(each.place or 0)} {each.racer.name}" for each in self._placed)
        self.setAccessibleName(f"Podium: {', '.join(names)}")
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        width = self.width() // len(_COLUMNS)
        with QPainter(self) as painter:
            for each, at in zip(self._placed, _COLUMNS, strict=False):
                place, middle = each.place or 0, width * (at + 0.5)
                top = _ABOVE + (self.height() - _ABOVE) * 0.24 * (place - 1)
                step = QRectF(width * at + 3, top, width - 6, self.height() - top)
                paint_frame(painter, step, colour("raised"), colour("accent" if place == 1 else "edge"))
                paint_marker(painter, each.who, QPointF(middle + 14, top - 58), 30, is_ship=bool(each.ship))
                result = strong(ordinal(place), "accent_text" if place == 1 else "text", 22)
                lines: tuple[tuple[float, tuple[Run, ...]], ...] = (
                    (top - 30, (strong(each.racer.name, size=15),)),
                    (top - 12, (quiet(crew_words(each.racer), 11),)),
                    (step.center().y(), (result, quiet(f"with {each.lane.score}"))),
                )
                for y, runs in lines:
                    page = typeset(runs, width - 12)
                    page.paint(painter, QPointF(middle - page.size.width() / 2, y - page.size.height() / 2))
