"""The track: a lane for each racer. Ships glide to their scores, and lanes to their places."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from PySide6.QtCore import QEasingCurve, QPointF, QRectF, QSize, Qt, QVariantAnimation
from PySide6.QtGui import QColor, QLinearGradient, QPainter, QPaintEvent, QPolygonF, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from rimward.rules.players.race import PublicLane, public_track
from rimward.rules.race.scenario import Racer
from rimward.rules.race.state import Race
from rimward.ui.kit.widgets.chip import Chip, paint_focus, paint_frame
from rimward.ui.kit.widgets.runs import BREAK, Run, Words, quiet, spoken, strong, typeset
from rimward.ui.kit.widgets.text import colour, set_tip
from rimward.ui.parts.settings import Settings

_INKS = ("accent", "bad", "good", "text", "advantage", "threat")
GLIDE_MS = 700
_TALLEST_LANE, _TWO_LINES, _THREE_LINES, _ROOMY = 120, 36, 45, 700
_SHIP = ((0, 0), (-1, -0.45), (-0.72, 0), (-1, 0.45))


def ink_of(who: int) -> str:
    return _INKS[who % len(_INKS)]


def crew_words(racer: Racer) -> str:
    pilot = racer.pilot if racer.pilot != racer.name else ""
    is_own = racer.pilot and racer.thrower.startswith(racer.pilot.split()[0])
    return " · ".join(filter(None, [pilot, "" if pilot and is_own else racer.thrower or "automatic"]))


def _effects(names: tuple[str, ...]) -> Words:
    return Words(" · ".join(names), "accent_text", size=11)


def paint_marker(painter: QPainter, who: int, nose: QPointF, size: float, *, is_ship: bool) -> None:
    """Paints a racer's ship or disc in their colour.

    The colours come round again after six, and then the markers are hollow.
    """
    ink = colour(ink_of(who))
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(ink)
    painter.setBrush(ink if who < len(_INKS) else colour("card"))
    if is_ship:
        painter.drawPolygon(QPolygonF([nose + QPointF(x, y) * size for x, y in _SHIP]))
    else:
        painter.drawEllipse(nose - QPointF(size * 0.4, 0), size * 0.36, size * 0.36)


class LaneView(Chip):
    """One racer's lane: place, name, marker, score and state.

    `spot` is where it is drawn now: x is the share of the course behind it, and y its row.
    """

    def __init__(self, lane: PublicLane) -> None:
        super().__init__()
        self.lane = lane
        self.spot = self.start = self.goal = QPointF()
        self._state: list[Run] = []
        self._crew = ""

    def show_lane(self, lane: PublicLane, crew: str) -> None:
        self.lane, self._crew = lane, crew
        self._state = [
            Words(f"{name} {harm}/{most}", "bad" if harm else "quiet", size=11)
            for name, harm, most in lane.harm
        ]
        self.setAccessibleName(f"Lane of {lane.name}")
        facts = [f"Score {lane.score}", spoken(self._state), lane.badge, *lane.effects]
        set_tip(self, "\n".join(filter(None, facts)))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        each, width, height = self.lane, self.width(), self.height()
        roomy, gap = width >= _ROOMY, [BREAK] * (height >= _TWO_LINES)
        left, right = (215, width - 385) if roomy else (172, width - 4)
        with QPainter(self) as painter:

            def write(x: float, room: int, *runs: Run, centred: bool = False) -> None:
                page = typeset(runs, room)
                x += (room - page.size.width()) // 2 * centred
                page.paint(painter, QPointF(x, (height - page.size.height()) // 2))

            lit = each.is_up or (self.on_click and self.underMouse())
            paint_frame(painter, QRectF(self.rect()), colour("raised") if lit else None, None)
            if self.goal.y() and not lit:
                painter.fillRect(QRectF(8, 0, width - 16, 1), colour("line"))
            if self.hasFocus():
                paint_focus(painter, QRectF(self.rect()))
            painter.setOpacity(0.55 if each.is_out else 1)
            write(4, 24, strong(str(each.place or "–")), centred=True)
            below = [quiet(self._crew, 11)] if roomy else (self._state or [_effects(each.effects)]) * len(gap)
            write(32, left - 36, strong(each.name), *gap, *below)
            size = min(height - 6, max(28, height // 3))
            nose = QPointF(left + size + (right - left - size - 38) * self.spot.x(), height / 2)
            self._paint_trail(painter, left, nose.x() - size * 0.7)
            paint_marker(painter, each.who, nose, size, is_ship=bool(each.harm))
            write(nose.x() + 7, 44, strong(str(each.score), size=14))
            if roomy:
                # Where there is room, the second half of the effects has a line of its own.
                half = (len(each.effects) + 1) // 2 if height >= _THREE_LINES else len(each.effects)
                first, second = _effects(each.effects[:half]), _effects(each.effects[half:])
                write(right + 4, 240, *self._state, *gap, first, BREAK, second)
                badge = QRectF(width - 136, max(height / 2 - 13, 2), 128, min(26, height - 4))
                paint_frame(painter, badge, None, colour("accent" if each.is_up else "edge"))
                write(badge.left() + 3, 122, Words(each.badge, size=12), centred=True)

    def _paint_trail(self, painter: QPainter, left: float, right: float) -> None:
        ink = colour(ink_of(self.lane.who))
        trail = QLinearGradient(left, 0, right, 0)
        trail.setColorAt(0, QColor(ink.red(), ink.green(), ink.blue(), 10))
        trail.setColorAt(1, ink)
        painter.fillRect(QRectF(left, self.height() / 2 - 1, right - left, 2), trail)


class Track(QWidget):
    """The lanes of a race, one above another. With `on_pick`, each lane is a button."""

    def __init__(self, settings: Settings, on_pick: Callable[[int], object] | None = None) -> None:
        super().__init__()
        self.lanes: dict[int, LaneView] = {}
        self._settings, self._on_pick = settings, on_pick
        self.glide = QVariantAnimation(self)
        self.glide.setStartValue(0.0)
        self.glide.setEndValue(1.0)
        self.glide.setDuration(GLIDE_MS)
        self.glide.setEasingCurve(QEasingCurve.Type.InOutCubic)
        self.glide.valueChanged.connect(self._move)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)

    def sizeHint(self) -> QSize:
        return QSize(400, min(len(self.lanes) * _TALLEST_LANE, max(276, len(self.lanes) * 26)))

    def show_race(self, race: Race, up: int | None) -> None:
        """Shows a race to the GM, with each ship's crew. `up` is the racer whom it is waiting for."""
        self.show_lanes(*public_track(race, up), dict(enumerate(map(crew_words, race.scenario.field))))

    def show_lanes(self, everybody: Sequence[PublicLane], course: float, crews: Mapping[int, str]) -> None:
        is_new = len(everybody) != len(self.lanes)
        if is_new:
            self._make_lanes(everybody)
        goals = {each.who: QPointF(each.score / course, row) for row, each in enumerate(everybody)}
        for each in everybody:
            self.lanes[each.who].show_lane(each, crews.get(each.who, ""))
        if is_new or any(lane.goal != goals[who] for who, lane in self.lanes.items()):
            self.glide.stop()
            for who, lane in self.lanes.items():
                lane.start, lane.goal = lane.spot, goals[who]
            if self._settings.now.animate and self.isVisible() and not is_new:
                self.glide.start()
            else:
                self._move(1.0)

    def _make_lanes(self, everybody: Sequence[PublicLane]) -> None:
        for lane in self.lanes.values():
            lane.hide()
            lane.deleteLater()
        self.lanes = {each.who: LaneView(each) for each in everybody}
        for who, lane in self.lanes.items():
            lane.setParent(self)
            if self._on_pick:
                lane.on_click = partial(self._on_pick, who)
            else:
                lane.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            lane.show()
        self.updateGeometry()

    def _move(self, share: float) -> None:
        for lane in self.lanes.values():
            lane.spot = lane.start + (lane.goal - lane.start) * share
        self._place()

    def _place(self) -> None:
        for lane in self.lanes.values():
            pitch = min(self.height() // len(self.lanes), _TALLEST_LANE)
            lane.setGeometry(0, round(lane.spot.y() * pitch), self.width(), pitch)
            lane.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place()
