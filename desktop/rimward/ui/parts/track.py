"""The track: a lane for each racer. Ships glide to their scores, and lanes to their places."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from PySide6.QtCore import QEasingCurve, QPointF, QRect, QRectF, QSize, Qt, QVariantAnimation
from PySide6.QtGui import QColor, QLinearGradient, QPainter, QPaintEvent, QPolygonF, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from rimward.rules.players.race import PublicLane, public_track
from rimward.rules.race.scenario import Racer
from rimward.rules.race.state import Race
from rimward.ui.kit.widgets.access import Role, set_role, set_spoken_value
from rimward.ui.kit.widgets.chip import Chip, paint_focus
from rimward.ui.kit.widgets.runs import BREAK, Run, Words, as_name, quiet, spoken, strong, typeset
from rimward.ui.kit.widgets.surface import paint_frame
from rimward.ui.kit.widgets.text import colour, set_tip
from rimward.ui.parts.lane_status import brief_facts, harm_facts, mark_facts, note_facts, packed, player_facts
from rimward.ui.parts.settings import Settings

_INKS = ("accent", "bad", "good", "text", "advantage", "threat")
GLIDE_MS = 700
_TALLEST_LANE, _TWO_LINES, _ROOMY, _BADGE = 120, 36, 780, 156
_SHIP = ((0, 0), (-1, -0.45), (-0.72, 0), (-1, 0.45))


def ink_of(who: int) -> str:
    return _INKS[who % len(_INKS)]


def crew_words(racer: Racer) -> str:
    pilot = racer.pilot if racer.pilot != racer.name else ""
    is_own = racer.pilot and racer.thrower.startswith(racer.pilot.split()[0])
    return " · ".join(filter(None, [pilot, "" if pilot and is_own else racer.thrower or "automatic"]))


def _write(painter: QPainter, box: QRect, *runs: Run, centred: bool = False) -> None:
    page = typeset(runs, box.width())
    spare = box.size() - page.size
    page.paint(painter, QPointF(box.left() + spare.width() // 2 * centred, box.top() + spare.height() // 2))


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
        set_role(self, Role.ListItem)
        self.lane = lane
        self.spot = self.start = self.goal = QPointF()
        self._crew = ""

    def show_lane(self, lane: PublicLane, crew: str) -> None:
        self.lane, self._crew = lane, crew
        self.setAccessibleName(f"Lane of {lane.name}")
        harm = spoken([run for fact in harm_facts(lane) for run in fact])
        facts = [lane.name, crew, f"Score {lane.score}", harm, lane.badge, *lane.effects]
        set_tip(self, "\n".join(filter(None, facts)))
        place = f"Place {lane.place}" if lane.place else ""
        set_spoken_value(self, ", ".join(filter(None, [place, *facts[2:]])))
        self.update()

    def status(self) -> tuple[QRect, tuple[Run, ...]]:
        """The box that has the racer's state, and what fits in it.

        That is beside the course in a wide lane, and under it in a narrow one that is tall enough.
        """
        each, width, height = self.lane, self.width(), self.height()
        if width >= _ROOMY:
            room = width // 3
            box = QRect(width - _BADGE - room - 16, 2, room, height - 4)
            whole = [*harm_facts(each), *mark_facts(each), *note_facts(each)]
            facts = whole if height >= _TWO_LINES else brief_facts(each)
        elif height >= _TWO_LINES:
            box = QRect(32, height // 2, width - 38, height // 2 - 1)
            facts = [*player_facts(each), *brief_facts(each)]
        else:
            return QRect(), ()
        return box, packed(facts, box.width(), box.height())

    def paintEvent(self, event: QPaintEvent) -> None:
        each, width, height = self.lane, self.width(), self.height()
        roomy, (box, status) = width >= _ROOMY, self.status()
        left, right = (235, box.left()) if roomy else (185, width - 4)
        course = QRect(left, 0, right - left, height if roomy or not status else box.top() + 4)
        with QPainter(self) as painter:
            edge = colour("accent") if each.is_up else None
            lit = each.is_up or (self.on_click and self.underMouse())
            paint_frame(painter, QRectF(self.rect()), colour("raised") if lit else None, edge)
            if self.goal.y() and not lit:
                painter.fillRect(QRectF(8, 0, width - 16, 1), colour("line"))
            if self.hasFocus():
                paint_focus(painter, QRectF(self.rect()))
            painter.setOpacity(0.55 if each.is_out else 1)
            _write(painter, QRect(4, 0, 24, height), strong(str(each.place or "–")), centred=True)
            crew: list[Run] = (
                [BREAK, as_name(quiet(self._crew, 11))] if roomy and height >= _TWO_LINES else []
            )
            _write(painter, QRect(32, 0, left - 36, course.height()), as_name(strong(each.name)), *crew)
            self._paint_course(painter, course)
            _write(painter, box, *status)
            if roomy:
                badge = QRect(width - _BADGE - 8, max(height // 2 - 13, 2), _BADGE, min(26, height - 4))
                paint_frame(painter, QRectF(badge), None, edge or colour("edge"))
                words = as_name(Words(each.badge, "accent_text" if each.is_up else "text", size=12))
                _write(painter, badge.adjusted(4, 0, -4, 0), words, centred=True)

    def _paint_course(self, painter: QPainter, course: QRect) -> None:
        each, height = self.lane, course.height()
        size = min(height - 6, max(28, height // 3))
        nose = QPointF(course.left() + size + (course.width() - size - 42) * self.spot.x(), height / 2)
        self._paint_trail(painter, course.left(), nose.x() - size * 0.7, nose.y())
        paint_marker(painter, each.who, nose, size, is_ship=bool(each.harm))
        _write(painter, QRect(round(nose.x()) + 7, 0, 44, height), strong(str(each.score), size=14))

    def _paint_trail(self, painter: QPainter, left: float, right: float, y: float) -> None:
        ink = colour(ink_of(self.lane.who))
        trail = QLinearGradient(left, 0, right, 0)
        trail.setColorAt(0, QColor(ink.red(), ink.green(), ink.blue(), 10))
        trail.setColorAt(1, ink)
        painter.fillRect(QRectF(left, y - 1, right - left, 2), trail)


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
        set_role(self, Role.List)
        self.setAccessibleName("Track")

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
