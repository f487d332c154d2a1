"""Everybody in the campaign, as a list of cards."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QMouseEvent, QPainter
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem

from rimward.queries.characters import Listing
from rimward.rules.characters.character import Kind
from rimward.ui.kit.widgets.avatar import paint_avatar
from rimward.ui.kit.widgets.chip import paint_focus
from rimward.ui.kit.widgets.lists import Index, RunList
from rimward.ui.kit.widgets.runs import BREAK, Run, Words, as_name, quiet, strong, typeset
from rimward.ui.kit.widgets.surface import paint_frame
from rimward.ui.kit.widgets.text import colour, heading
from rimward.ui.parts.context import Context
from rimward.ui.parts.sheet.designs import DESIGNS

_CARD, _GAP, _HEADING = 48, 6, 26


class Roster(RunList[Listing]):
    """The list of characters, PCs first.

    `on_choose` hears of each character that a click or a key moves to.
    """

    def __init__(self, context: Context, on_choose: Callable[[str], object]) -> None:
        super().__init__("Roster", self._describe, lambda listing: on_choose(listing.id))
        self.context = context
        self.headings: dict[int, str] = {}
        self._on_choose = on_choose
        self._filling = False
        self.setUniformItemSizes(False)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setItemDelegate(_Cards(self))
        self.selectionModel().currentChanged.connect(self._moved)

    def set_listings(self, listings: Sequence[Listing], chosen: str | None) -> None:
        self._filling = True
        pcs = sum(each.kind is Kind.PC for each in listings)
        headings = {0: "Player characters"} | {pcs: "Non-player characters"}
        if (len(listings), headings) != (len(self.values), self.headings):
            self.headings, scrolled = headings, self.verticalScrollBar().value()
            self.set_values(listings)
            self.doItemsLayout()
            self.verticalScrollBar().setValue(scrolled)
        # With every row as tall as before, there is no need to measure thousands of them again.
        self.values = listings
        place = next((at for at, each in enumerate(listings) if each.id == chosen), -1)
        if place != self.currentIndex().row():
            self.setCurrentIndex(self.model().index(place, 0))
        self.viewport().update()
        self._filling = False

    def mousePressEvent(self, event: QMouseEvent) -> None:
        # Taking the focus stores a half-typed name, which can reorder the list; so the card is found first.
        if (index := self.indexAt(event.position().toPoint())).isValid():
            self._on_choose(self.values[index.row()].id)
        self.setFocus()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        """Ignores the move, so that dragging chooses nobody."""

    def _moved(self) -> None:
        if not self._filling and self.current:
            self._on_choose(self.current.id)

    def _describe(self, listing: Listing) -> list[Run]:
        kinds = DESIGNS[self.context.game.key].kinds
        tiered = listing.kind is not Kind.PC and Kind.NEMESIS in kinds
        subtitle = " · ".join(filter(None, [kinds[listing.kind] if tiered else "", listing.subtitle]))
        here = (
            Words("In scene", "accent_text", size=11) if listing.in_scene and listing.kind != Kind.PC else ""
        )
        return [as_name(strong(listing.name)), BREAK, here, quiet(subtitle, 11)]


class _Cards(QStyledItemDelegate):
    def __init__(self, roster: Roster) -> None:
        super().__init__(roster)
        self._roster = roster
        self._heading_font = heading("").font()

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(20, _CARD + _GAP + _HEADING * (index.row() in self._roster.headings))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        roster, listing = self._roster, self._roster.values[index.row()]
        rect = QRectF(roster.visualRect(index))
        card = QRectF(0, rect.bottom() - _GAP - _CARD, rect.width(), _CARD)
        state: QStyle.StateFlag = option.state  # type: ignore[attr-defined]
        is_current = index == roster.currentIndex()
        painter.save()
        if title := roster.headings.get(index.row()):
            painter.setFont(self._heading_font)
            painter.setPen(colour("quiet"))
            painter.drawText(
                QRectF(0, rect.top(), rect.width(), _HEADING), Qt.AlignmentFlag.AlignVCenter, title
            )
        fill = colour("raised" if state & QStyle.StateFlag.State_MouseOver else "card")
        paint_frame(painter, card, fill, colour("accent" if is_current else "line"), 10)
        paint_avatar(
            painter, QRectF(9, card.top() + 9, 30, 30), listing.name, roster.context.portrait(listing.id)
        )
        runs, room = tuple(roster.describe(listing)), max(int(card.width()) - 54, 20)
        first, _, last = listing.name.rpartition(" ")
        if first and typeset(runs[:1]).size.width() > room:
            runs = (as_name(strong(first)), BREAK, strong(last), *runs[2:])
        page = typeset(runs, room)
        page.paint(painter, QPointF(47, card.top() + (_CARD - page.size.height()) // 2))
        if is_current and roster.shows_focus:
            paint_focus(painter, card.adjusted(1, 1, -1, -1))
        painter.restore()
