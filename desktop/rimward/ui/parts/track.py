"""The track: a lane for each racer. Ships glide to their scores, and lanes to their places."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QEasingCurve, QPointF, QRectF, QSize, Qt, QVariantAnimation
from PySide6.QtGui import QColor, QLinearGradient, QPainter, QPaintEvent, QPolygonF, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from rimward.rules.race.scenario import Racer
from rimward.rules.race.standings import Standing, standings
from rimward.rules.race.state import Job, Race
from rimward.ui.kit.widgets.chip import Chip, paint_focus, paint_frame
from rimward.ui.kit.widgets.runs import BREAK, Run, Words, quiet, spoken, strong, typeset
from rimward.ui.kit.widgets.text import colour, set_tip
from rimward.ui.parts.settings import Settings

_INKS = ("accent", "bad", "good", "text", "advantage", "threat")
GLIDE_MS = 700
_TALLEST_LANE, _TWO_LINES, _THREE_LINES, _ROOMY = 120, 36, 45, 700
_USUAL_GAIN = 4
_SHIP = ((0, 0), (-1, -0.45), (-0.72, 0), (-1, 0.45))
_DOING = {Job.DECLARE: "Declaring", Job.FORCE: "Choosing", Job.SPEND: "Choosing"}


def ink_of(who: int) -> str:
    return _INKS[who % len(_INKS)]


def crew_words(racer: Racer) -> str:
    pilot = racer.pilot if racer.pilot != racer.name else ""
    is_own = racer.pilot and racer.thrower.startswith(racer.pilot.split()[0])
    return " · ".join(filter(None, [pilot, "" if pilot and is_own else racer.thrower or "automatic"]))


def _effects(names: tuple[str, ...]) -> Words:
    return Words(" · ".join(names), "accent_text", size=11)


def paint_marker(painter: QPainter, who: int, nose: QPointF, size: float, *, is_ship: bool) -> None:
    """The colours come round again after six, and then the markers are hollow."""
    ink = colour(ink_of(who))
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(ink)
    painter.setBrush(ink if who < len(_INKS) else colour("card"))
    if is_ship:
        painter.drawPolygon(QPolygonF([nose + QPointF(x, y) * size for x, y in _SHIP]))
    else:
        painter.drawEllipse(nose - QPointF(size * 0.4, 0), size * 0.36, size * 0.36)


class LaneView(Chip):
    """`spot` is where it is drawn now: x is the share of the course behind it, and y its row."""

    def __init__(self, standing: Standing) -> None:
        super().__init__()
        self.standing = standing
        self.spot = self.start = self.goal = QPointF()
        self._state: list[Run] = []
        self._badge, self._is_up = "", False

    def show_standing(self, standing: Standing, race: Race, *, is_up: bool) -> None:
        here = f" in {race.scenario.stages[race.stage].name}"
        effects = tuple(each.removesuffix(here) for each in standing.effects)
        self.standing, self._is_up = replace(standing, effects=effects), is_up
        lane, ship = standing.lane, standing.ship
        self._state = []
        if ship:
            for name, harm, most in (
                ("Hull", ship.hull_trauma, ship.hull_threshold),
                ("Strain", ship.system_strain, ship.strain_threshold),
            ):
                self._state.append(Words(f"{name} {harm}/{most}", "bad" if harm else "quiet", size=11))
        self._badge = race.scenario.stance_name(lane.stance) + (f" · {lane.speed}" if ship else "")
        if lane.out or race.finished:
            self._badge = "Out" if lane.out else "Finished"
        elif race.agenda[0].job is Job.DECLARE and standing.who not in race.declared:
            self._badge = "Declaring" if is_up else "To declare"
        elif standing.who not in race.declared:
            self._badge = _DOING.get(race.agenda[0].job, "Rolling") if is_up else "Waiting"
        self.setAccessibleName(f"Lane of {standing.racer.name}")
        facts = [f"Score {lane.score}", spoken(self._state), self._badge, *standing.effects]
        set_tip(self, "\n".join(filter(None, facts)))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        each, width, height = self.standing, self.width(), self.height()
        roomy, gap = width >= _ROOMY, [BREAK] * (height >= _TWO_LINES)
        left, right = (215, width - 385) if roomy else (172, width - 4)
        with QPainter(self) as painter:

            def write(x: float, room: int, *runs: Run, centred: bool = False) -> None:
                page = typeset(runs, room)
                x += (room - page.size.width()) // 2 * centred
                page.paint(painter, QPointF(x, (height - page.size.height()) // 2))

            lit = self._is_up or (self.on_click and self.underMouse())
            paint_frame(painter, QRectF(self.rect()), colour("raised") if lit else None, None)
            if self.goal.y() and not lit:
                painter.fillRect(QRectF(8, 0, width - 16, 1), colour("line"))
            if self.hasFocus():
                paint_focus(painter, QRectF(self.rect()))
            painter.setOpacity(0.55 if each.lane.out else 1)
            write(4, 24, strong(str(each.place or "–")), centred=True)
            below = (
                [quiet(crew_words(each.racer), 11)]
                if roomy
                else (self._state or [_effects(each.effects)]) * len(gap)
            )
            write(32, left - 36, strong(each.racer.name), *gap, *below)
            size = min(height - 6, max(28, height // 3))
            nose = QPointF(left + size + (right - left - size - 38) * self.spot.x(), height / 2)
            self._paint_trail(painter, left, nose.x() - size * 0.7)
            paint_marker(painter, each.who, nose, size, is_ship=each.ship is not None)
            write(nose.x() + 7, 44, strong(str(each.lane.score), size=14))
            if roomy:
                # Where there is room, the second half of the effects has a line of its own.
                half = (len(each.effects) + 1) // 2 if height >= _THREE_LINES else len(each.effects)
                first, second = _effects(each.effects[:half]), _effects(each.effects[half:])
                write(right + 4, 240, *self._state, *gap, first, BREAK, second)
                badge = QRectF(width - 136, max(height / 2 - 13, 2), 128, min(26, height - 4))
                paint_frame(painter, badge, None, colour("accent" if self._is_up else "edge"))
                write(badge.left() + 3, 122, Words(self._badge, size=12), centred=True)

    def _paint_trail(self, painter: QPainter, left: float, right: float) -> None:
        ink = colour(ink_of(self.standing.who))
        trail = QLinearGradient(left, 0, right, 0)
        trail.setColorAt(0, QColor(ink.red(), ink.green(), ink.blue(), 10))
        trail.setColorAt(1, ink)
        painter.fillRect(QRectF(left, self.height() / 2 - 1, right - left, 2), trail)


class Track(QWidget):
    """With `on_pick`, each lane is a button."""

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
        """`up` is the racer whom the race is waiting for."""
        everybody = standings(race)
        is_new = len(everybody) != len(self.lanes)
        if is_new:
            self._make_lanes(everybody)
        best, stages = max(each.lane.score for each in everybody), len(race.scenario.stages)
        # The course is as long as the leader is likely to get, so that the finish is at its end.
        course = max(best + (0 if race.finished else _USUAL_GAIN * (stages - race.stage - 0.5)), 1)
        goals = {each.who: QPointF(each.lane.score / course, row) for row, each in enumerate(everybody)}
        for each in everybody:
            self.lanes[each.who].show_standing(each, race, is_up=each.who == up)
        if is_new or any(lane.goal != goals[who] for who, lane in self.lanes.items()):
            self.glide.stop()
            for who, lane in self.lanes.items():
                lane.start, lane.goal = lane.spot, goals[who]
            if self._settings.now.animate and self.isVisible() and not is_new:
                self.glide.start()
            else:
                self._move(1.0)

    def _make_lanes(self, everybody: tuple[Standing, ...]) -> None:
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
