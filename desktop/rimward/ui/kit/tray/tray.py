"""The widget in which a roll that is already decided is thrown."""

import math
import time
from collections.abc import Callable, Collection, Sequence
from random import Random

from PySide6.QtCore import QEvent, QPoint, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QHelpEvent, QHideEvent, QMouseEvent, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QSizePolicy, QToolTip, QWidget

from rimward.rules.rolling.dice import Die, Face
from rimward.rules.rolling.reading import face_words
from rimward.ui.kit.theme.tokens import Tokens, tokens
from rimward.ui.kit.tray.faces import face_text
from rimward.ui.kit.tray.hint import paint_hint
from rimward.ui.kit.tray.motion import DURATION
from rimward.ui.kit.tray.painting import AFTERGLOW, felt, paint_scene
from rimward.ui.kit.tray.scene import Scene
from rimward.ui.kit.tray.solids import solid
from rimward.ui.kit.widgets.access import Role, set_role, set_spoken_value
from rimward.ui.kit.widgets.text import as_tip


class Tray(QWidget):
    """A felt on which dice are thrown so that they land on given faces.

    `rng` shapes only the look of a throw, never its result. `clock` gives seconds.
    """

    landed = Signal()
    die_clicked = Signal(int)

    def __init__(
        self,
        parent: QWidget | None = None,
        *,
        rng: Random | None = None,
        clock: Callable[[], float] = time.perf_counter,
    ) -> None:
        super().__init__(parent)
        self._rng = rng or Random()
        self._clock = clock
        self._scene = Scene([], "", self._room(), self._rng)
        self._hint = ""
        self.entered: Sequence[Face] = ()
        self._rolling = False
        self._thrown_at = 0.0
        self._seconds = math.inf
        self._felt = QPixmap()
        self._felt_for: tuple[QSize, float, Tokens] | None = None
        self._timer = QTimer(self)
        self._timer.setTimerType(Qt.TimerType.PreciseTimer)
        self._timer.setInterval(16)
        self._timer.timeout.connect(self.advance)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        set_role(self, Role.Graphic)
        self.setAccessibleName("Dice tray")

    def throw(
        self,
        dice: Sequence[tuple[Die, int]],
        *,
        animate: bool = True,
        fixed: str = "",
        only: Collection[int] | None = None,
    ) -> None:
        """Throw each die so that the face with its index ends on top.

        `fixed` symbols are on no die but take part in cancelling. With `only`, the other positions lie still.
        A roll still under way is skipped first, so its `landed` is never mistaken for this one's.
        """
        while self._timer.isActive():  # Whoever hears of the landing may throw again.
            self.skip()
        scene = Scene(dice, fixed, self._room(), self._rng)
        thrown = [i for i in range(len(dice)) if only is None or i in only]
        scene.keep_still(self._fitted_scene(), thrown)
        self._scene, self._hint, self.entered = scene, "", ()
        if animate:
            scene.set_moving(thrown)
            self._rolling = True
            # With nothing to throw there is nothing to wait for.
            self._seconds = 0.0 if thrown else DURATION + AFTERGLOW
            self._thrown_at = self._clock() - self._seconds
            self._timer.start()
        self._describe()
        self.update()

    def skip(self) -> None:
        """Bring the dice to rest at once."""
        self._show_moment(math.inf)

    def advance(self) -> None:
        """Move on to the clock's time. The tray's own timer calls this for each frame."""
        if self._timer.isActive():
            self._show_moment(self._clock() - self._thrown_at)

    @property
    def dice(self) -> list[tuple[Die, int]]:
        return list(self._scene.dice)

    @property
    def moving(self) -> list[int]:
        """The positions of the dice that were thrown."""
        return list(self._scene.tracks)

    def is_rolling(self) -> bool:
        return self._rolling

    def clear(self, hint: str = "", entered: Sequence[Face] = ()) -> None:
        """Take the dice away and show a hint, with what was `entered` of real dice in their place."""
        self.throw([], animate=False)
        self._hint, self.entered = hint, entered
        self._describe()

    def top_faces(self) -> list[int]:
        """The index of the face that is uppermost on each die as it is drawn now."""
        scene = self._fitted_scene()
        poses = zip(scene.dice, scene.poses(self._seconds), strict=True)
        return [solid(len(die.faces)).top_face(pose.attitude) for (die, _), pose in poses]

    def _room(self) -> complex:
        return complex(max(8, self.width()), max(8, self.height()))

    def _fitted_scene(self) -> Scene:
        # Asked for on use, because a hidden widget hears of a resize only when it is shown.
        self._scene.resize(self._room())
        return self._scene

    def _show_moment(self, seconds: float) -> None:
        self._seconds = seconds
        if seconds >= DURATION + AFTERGLOW:
            self._timer.stop()
            self._seconds = math.inf
            self._scene.set_moving(())
        self.update()
        if self._rolling and seconds >= DURATION:
            self._rolling = False
            self._describe()
            self.landed.emit()

    def _describe(self) -> None:
        faces = "; ".join(face_text(die, face) for die, face in self._scene.dice)
        entered = ", ".join(map(face_words, self.entered))
        at_rest = faces or ": ".join(filter(None, [self._hint, entered])) or "No dice"
        words = "Rolling" if self._rolling else at_rest
        # Both, as not every screen reader asks a picture for its value.
        self.setAccessibleDescription(words)
        set_spoken_value(self, words)

    def _die_at(self, point: QPoint) -> int | None:
        return None if self._rolling else self._fitted_scene().die_at(complex(point.x(), point.y()))

    def sizeHint(self) -> QSize:
        return QSize(320, 180)

    def minimumSizeHint(self) -> QSize:
        return QSize(120, 60)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            position = self._die_at(event.pos())
            if position is not None:
                QToolTip.showText(event.globalPos(), as_tip(face_text(*self._scene.dice[position])), self)
                return True
            QToolTip.hideText()
        return super().event(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        position = self._die_at(event.position().toPoint())
        if self._rolling:
            self.skip()
        elif position is not None and event.button() == Qt.MouseButton.LeftButton:
            self.die_clicked.emit(position)
        else:
            event.ignore()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        # The second half of an impatient double click must not pick the die that has just landed under it.
        self.skip()

    def hideEvent(self, event: QHideEvent) -> None:
        self.skip()

    def paintEvent(self, event: QPaintEvent) -> None:
        wanted = (self.size(), self.devicePixelRatioF(), tokens())
        if wanted != self._felt_for:
            self._felt, self._felt_for = felt(*wanted), wanted
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._felt)
            if self._hint:
                paint_hint(painter, self.rect().adjusted(12, 4, -12, -4), self._hint, self.entered)
            painter.setClipRect(self.rect().adjusted(1, 1, -1, -1))
            paint_scene(painter, self._fitted_scene(), self._seconds)
