"""The ranks and characteristics that XP can buy a narrative character, each with its price."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QWidget

from rimward.rules.characters import advancement as rules
from rimward.rules.characters.advancement import PricedPurchase
from rimward.rules.characters.character import Character
from rimward.rules.characters.ledger import available
from rimward.ui.kit.widgets.chip import Chip, Look
from rimward.ui.kit.widgets.focus import read_downwards
from rimward.ui.kit.widgets.layout import STRETCH, Repeater, boxed, column, row, scrolling
from rimward.ui.kit.widgets.line import Line
from rimward.ui.kit.widgets.runs import BREAK, Run, Words, quiet, strong
from rimward.ui.kit.widgets.text import Label, set_tip
from rimward.ui.parts.advancement.buyer import Buyer

_COLUMNS, _COLUMN_WIDTH = (2, 3), 240
# The same for every price, so that a purchase moves no column.
_PRICE_WIDTH = 90


def _price(priced: PricedPurchase, xp: int) -> Run:
    if priced.obstacle:
        return quiet("locked" if priced.is_locked else "highest", 12)
    return (
        strong(f"{priced.price} XP", "accent_text", 12)
        if priced.price <= xp
        else quiet(f"{priced.price} XP", 12)
    )


class _CharacteristicChip(Chip):
    def __init__(self) -> None:
        super().__init__(padding=8)
        self.left_aligned = True
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)


class _RankChip(Chip):
    def __init__(self) -> None:
        super().__init__(look=Look.FLAT)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._skill, self._price = Line(), Line(align=Qt.AlignmentFlag.AlignRight)
        self._price.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Preferred)
        for line in (self._skill, self._price):
            line.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        layout = row((self._skill, 1), self._price, gap=4)
        layout.setContentsMargins(6, 0, 6, 0)
        self.setLayout(layout)
        self.setFixedHeight(26)
        # Any wider, and a price would be nearer the next column's name than its own.
        self.setMaximumWidth(330)

    def wanted_width(self) -> int:
        return self._skill.sizeHint().width() + _PRICE_WIDTH

    def set_priced(self, priced: PricedPurchase, name: str, xp: int, *, in_career: bool) -> None:
        rank = priced.purchase.step
        self._skill.set_runs(Words(name, bold=in_career))
        self._price.set_runs(
            quiet(f"{rank - 1}" if priced.obstacle else f"{rank - 1} → {rank}", 12), _price(priced, xp)
        )
        self.setAccessibleName(f"Buy {priced.name}")
        set_tip(
            self,
            priced.obstacle
            or f"{priced.name} costs {priced.price} XP as a {'' if in_career else 'non-'}career skill",
        )


class Training(QWidget):
    """Buttons that buy ranks. Characteristics are on sale only at creation."""

    _buyer: Buyer

    def __init__(self) -> None:
        super().__init__()
        tiles = row(gap=6)
        self._characteristics = Repeater(tiles, lambda _: _CharacteristicChip())
        only_now = Label("Characteristics can be bought only now.", ink="quiet")
        self._at_creation = boxed(column(only_now, tiles, gap=4))
        self._grid = QGridLayout()
        read_downwards(self._grid)
        self._grid.setHorizontalSpacing(10)
        self._grid.setVerticalSpacing(0)
        self._ranks: list[_RankChip] = []
        self._columns = _COLUMNS[1]
        hint = Label("A click buys the next rank. Career skills are bold, and come first.", ink="quiet")
        skills = scrolling(column(self._grid, STRETCH))
        self.setLayout(column(self._at_creation, hint, (skills, 1)))

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._columns != (fitting := _COLUMNS[self.width() >= _COLUMNS[1] * _COLUMN_WIDTH]):
            self._columns = fitting
            self._place()

    def set_buyer(self, buyer: Buyer) -> None:
        self._buyer, character, book = buyer, buyer.character, buyer.book
        xp = available(character.ledger)
        self._at_creation.setVisible(buyer.creating)
        for chip, key in self._characteristics.pair(list(book.characteristic) if buyer.creating else []):
            priced = rules.next_characteristic(character, book, key)
            value, name = str(character.characteristics[key]), book.characteristic[key].name
            step = quiet("" if priced.obstacle else f"→ {priced.purchase.step}", 12)
            chip.set_runs(strong(value, size=20), name, BREAK, step, _price(priced, xp))
            chip.setAccessibleName(f"Buy {priced.name}")
            set_tip(chip, priced.obstacle or f"{priced.name} costs {priced.price} XP")
            chip.on_click = self._buying(priced, partial(rules.buy_characteristic, key=key))
        skills = sorted(book.skills, key=lambda each: (each.key not in character.career_skills, each.name))
        self._lay_out(len(skills))
        for rank, skill in zip(self._ranks, skills, strict=True):
            priced = rules.next_rank(character, book, skill.key, creating=buyer.creating)
            rank.set_priced(priced, skill.name, xp, in_career=skill.key in character.career_skills)
            rank.on_click = self._buying(
                priced, partial(rules.buy_rank, skill=skill.key, creating=buyer.creating)
            )
        self._share_the_width()

    def _buying(self, priced: PricedPurchase, buy: Callable[..., Character]) -> Callable[[], object]:
        buyer = self._buyer
        return partial(buyer.change, f"Buy {priced.name}", partial(buy, book=buyer.book, on=buyer.today))

    def _lay_out(self, count: int) -> None:
        if count == len(self._ranks):
            return
        for old in self._ranks:
            old.hide()
            old.deleteLater()
        self._ranks = [_RankChip() for _ in range(count)]
        self._place()

    @property
    def _rows(self) -> int:
        return -(-len(self._ranks) // self._columns)

    def _place(self) -> None:
        rows = self._rows
        for place, chip in enumerate(self._ranks):
            self._grid.removeWidget(chip)
            self._grid.addWidget(chip, place % rows, place // rows)
        self._share_the_width()

    def _share_the_width(self) -> None:
        rows = self._rows
        for across in range(_COLUMNS[1]):
            chips = self._ranks[across * rows : (across + 1) * rows]
            self._grid.setColumnStretch(across, max((each.wanted_width() for each in chips), default=0))
