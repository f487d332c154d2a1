"""The ground of an encounter, with everybody on it. They are dragged along it, or moved by the arrow keys."""

from collections.abc import Callable
from functools import partial
from operator import call

from PySide6.QtCore import QPoint, QRect, QRectF, Qt
from PySide6.QtGui import QBrush, QKeyEvent, QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QWidget

from rimward.frozen import frozen
from rimward.operations.ground import engage, mark_terrain, move, name_spot
from rimward.queries.ground import Token, groups_on, names_in, tokens
from rimward.rules.combat.encounter import Encounter
from rimward.rules.combat.ground import SPOTS, band
from rimward.rules.combat.short_names import BREVITIES
from rimward.rules.text import shortened
from rimward.rules.vehicles.gunnery import band_name
from rimward.ui.kit.widgets.chip import Chip, Look
from rimward.ui.kit.widgets.fields import LineField, commit_typing
from rimward.ui.kit.widgets.layout import column
from rimward.ui.kit.widgets.messages import refusals
from rimward.ui.kit.widgets.picker import OptionList
from rimward.ui.kit.widgets.popover import Popover
from rimward.ui.kit.widgets.room import is_small
from rimward.ui.kit.widgets.runs import Run, Words, quiet, strong
from rimward.ui.kit.widgets.surface import paint_frame
from rimward.ui.kit.widgets.text import colour, heading
from rimward.ui.parts.context import Context
from rimward.ui.screens.encounter.moves import moves_of
from rimward.ui.screens.encounter.token import TokenChip, is_free

_HEAD, _TOKEN, _GAP, _PADDING, _EMPTY = 20, 24, 6, 7, 18
_LONGEST_HEADS = (170, 100, 60)
_LONGEST_NAME = 32
# Brevities, each with the most lines that it may take.
_TRIED = ((0, 1), (1, 1), (2, 1), (0, 2), (1, 2), (2, 2), (2, 3), (3, 3))
_STEPS = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1, Qt.Key.Key_Down: 0}


@frozen
class _Shown:
    fight: Encounter
    tokens: list[Token]
    names: dict[str, list[str]]
    acting: str | None = None
    target: str | None = None


class GroundView(QWidget):
    """Each spot is headed by its name, and by its range from whoever acts. `on_choose` gets a click."""

    def __init__(self, context: Context, on_choose: Callable[[str], object] = lambda _: None) -> None:
        super().__init__()
        self._campaign, self.on_choose = context.campaign, on_choose
        self._shown = _Shown(Encounter(""), [], {})
        self._heads = [
            Chip(
                name=f"Spot {at + 1}",
                look=Look.FLAT,
                padding=3,
                tip="Name this spot, or mark it as difficult",
            )
            for at in range(SPOTS)
        ]
        for at, head in enumerate(self._heads):
            head.setParent(self)
            head.on_click, head.left_aligned = partial(self._ask_name, at), True
        self._chips: list[TokenChip] = []
        self._spots: list[QRect] = []
        self._melees: list[QRect] = []
        self.setAccessibleName("The ground")

    def show_ground(self, fight: Encounter, acting: str | None = None, target: str | None = None) -> None:
        """`acting` and `target` are the ids of tokens."""
        shown = _Shown(fight, tokens(self._campaign, fight), names_in(self._campaign, fight), acting, target)
        if shown == self._shown:
            return
        self._shown = shown
        self._chips += [TokenChip(self, self) for _ in shown.tokens[len(self._chips) :]]
        for chip, token in zip(self._chips, shown.tokens, strict=False):
            chip.token = token
            chip.set_chosen(token.id == acting)
        for at, chip in enumerate(self._chips):
            chip.setVisible(at < len(shown.tokens))
        for at, head in enumerate(self._heads):
            head.setAccessibleDescription(fight.ground.about(at))
            head.setFocusPolicy(Qt.FocusPolicy.ClickFocus if fight.running else Qt.FocusPolicy.TabFocus)
        self.arrange()

    def _head_runs(self, at: int, *, is_brief: bool) -> list[Run]:
        here = next((each for each in self._shown.tokens if each.id == self._shown.acting), None)
        name = self._shown.fight.ground.names[at]
        if not here:
            return [strong(name, size=11) if name else quiet(str(at + 1), 11)]
        reach = band(abs(at - here.place.spot), for_vehicles=here.is_a_vehicle)
        ink = "accent_text" if at == here.place.spot else "quiet"
        words = (band_name(reach) if here.is_a_vehicle else reach).upper()
        is_bare = not name and all(each.place.spot != at for each in self._shown.tokens)
        return [strong(words[0] if is_brief and is_bare else words, ink, 10), Words(name, size=11)]

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self.arrange()

    def arrange(self) -> None:
        """Lays the tokens out, with names as long as one line has room for, or else more."""
        for brevity, most in _TRIED:
            for at, head in enumerate(self._heads):
                head.set_runs(*self._head_runs(at, is_brief=brevity > 1))
            for chip in self._chips[: len(self._shown.tokens)]:
                who, is_crowded = chip.token.id, brevity == BREVITIES - 1
                called = shortened(self._shown.names[who][brevity], _LONGEST_NAME)
                chip.show_token(called, is_the_target=who == self._shown.target, is_crowded=is_crowded)
            if (lines := self._lay_out()) <= most and self._spots[-1].right() < self.width():
                break
        self.setFixedHeight(_HEAD + lines * (_TOKEN + _GAP) + _GAP)
        self.update()

    def _lay_out(self) -> int:
        """Shares the width among the spots by what is on them. Gives the most lines that any needs."""
        chips = {each.token.id: each for each in self._chips[: len(self._shown.tokens)]}
        groups = [
            [
                [chips[e.id] for e in group]
                for group in groups_on(self._shown.fight.ground, self._shown.tokens, at)
            ]
            for at in range(SPOTS)
        ]
        widths = [[each.sizeHint().width() + _GAP for group in spot for each in group] for spot in groups]
        # The spots' names give way before anybody is pushed off the end.
        for longest in _LONGEST_HEADS[is_small(self) :]:
            least = [
                max(_EMPTY, min(head.sizeHint().width() - 6, longest), *own) + 2 * _PADDING
                for head, own in zip(self._heads, widths, strict=True)
            ]
            if sum(least) <= self.width():
                break
        more = [max(sum(own) + 2 * _PADDING - n, 0) for own, n in zip(widths, least, strict=True)]
        room = self.width() - sum(least)
        share, spare = min(max(room, 0) / max(sum(more), 1), 1), room - min(sum(more), max(room, 0))
        self._spots, self._melees, left, lines = [], [], 0, 1
        for at, head in enumerate(self._heads):
            spot = QRect(left, 0, least[at] + int(more[at] * share) + spare // SPOTS, 999)
            head.setFixedHeight(_HEAD - 2)
            head.setGeometry(left + 4, 2, max(spot.width() - 8, 1), _HEAD - 2)
            self._spots.append(spot)
            left, lines = spot.right() + 1, max(lines, self._fill(spot, groups[at]))
        return lines

    def _fill(self, spot: QRect, groups: list[list[TokenChip]]) -> int:
        start, line = spot.left() + _PADDING, 0
        x = start
        for group in groups:
            if x > start and x + sum(each.sizeHint().width() + 2 for each in group) > spot.right():
                x, line = start, line + 1
            outline = QRect()
            for chip in group:
                width = chip.sizeHint().width()
                if x > start and x + width > spot.right():
                    x, line = start, line + 1
                chip.setFixedHeight(_TOKEN)
                chip.setGeometry(x, _HEAD + 3 + line * (_TOKEN + _GAP), width, _TOKEN)
                x, outline = x + width + 2, outline.united(chip.geometry())
            x += _GAP - 2
            self._melees += [outline.adjusted(-2, -2, 2, 2)] if group[1:] else []
        return line + 1

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            paint_frame(painter, QRectF(self.rect()), colour("card"), colour("line"), 10)
            hatching = QBrush(colour("edge"), Qt.BrushStyle.BDiagPattern)
            for at, spot in enumerate(self._spots):
                if at in self._shown.fight.ground.difficult:
                    painter.fillRect(spot.intersected(self.rect().adjusted(3, _HEAD, -3, -2)), hatching)
            for chip in self._chips[: len(self._shown.tokens)]:
                paint_frame(painter, QRectF(chip.geometry()), colour("card"), None)
            painter.setPen(QPen(colour("edge"), 1, Qt.PenStyle.DashLine))
            for spot in self._spots[1:]:
                painter.drawLine(spot.left(), 1, spot.left(), self.height() - 1)
            for melee in self._melees:
                paint_frame(painter, QRectF(melee), colour("raised"), colour("text"), 9)

    def drop(self, token: Token, at: QPoint, for_free: bool) -> None:
        """Engages whoever is at that point, or moves to its spot. Far off the ground, nothing happens."""
        fight, others = self._shown.fight, self._chips[: len(self._shown.tokens)]
        if met := next((e for e in others if e.token.id != token.id and e.geometry().contains(at)), None):
            engage(self._campaign, fight.id, token.id, met.token.id, for_free=for_free)
        elif self.rect().adjusted(0, -_HEAD, 0, _HEAD).contains(at):
            spot = sum(each.left() <= at.x() for each in self._spots[1:])
            move(self._campaign, fight.id, token.id, spot, for_free=for_free)

    def take_key(self, who: str, event: QKeyEvent) -> bool:
        """Moves a token for an arrow key. Gives whether it was one."""
        fight, key = self._shown.fight, Qt.Key(event.key())
        with refusals(self):
            if key is Qt.Key.Key_Up:
                self.offer_moves(next((each for each in self._chips if each.token.id == who), self), who)
            elif key in _STEPS:
                spot = min(max(fight.ground.place(who).spot + _STEPS[key], 0), SPOTS - 1)
                move(self._campaign, fight.id, who, spot, for_free=is_free(event))
        return key is Qt.Key.Key_Up or key in _STEPS

    def offer_moves(self, anchor: QWidget, who: str) -> None:
        OptionList(anchor, moves_of(self._campaign, self._shown.fight, who), call)

    def _ask_name(self, at: int) -> None:
        fight, popover = self._shown.fight, Popover(self._heads[at])
        field = LineField(
            "The spot's name", partial(name_spot, self._campaign, fight.id, at), placeholder="The crates"
        )
        field.set_value(fight.ground.names[at])
        field.returnPressed.connect(popover.close)
        is_difficult = at in fight.ground.difficult

        def toggle() -> None:
            commit_typing(popover)
            popover.close()
            mark_terrain(self._campaign, fight.id, at, not is_difficult)

        terrain = Chip(
            name="Difficult terrain", tip="Each move onto it takes two manoeuvres", on_click=toggle
        )
        terrain.set_ticked(is_difficult, "Difficult terrain")
        popover.open(column(heading("What the players see here"), field, terrain), width=280, focus=field)
