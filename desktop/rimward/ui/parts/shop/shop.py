"""The shop: all that is for sale, to search and filter, and the character's own gear to sell or improve."""

from dataclasses import replace
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from rimward.frozen import frozen
from rimward.rules.characters.item import Attachment, Item, ItemKind
from rimward.rules.definitions.library import Library, kind_name
from rimward.rules.text import folded
from rimward.rules.trade.market import as_traded, price_paid
from rimward.rules.trees.words import without_pages
from rimward.ui.kit.widgets.chip import Choices, Look
from rimward.ui.kit.widgets.fields import commit_typing
from rimward.ui.kit.widgets.layout import Card, column, row
from rimward.ui.kit.widgets.lists import RunList
from rimward.ui.kit.widgets.picker import Option, Picker, SearchField
from rimward.ui.kit.widgets.prose import line_runs
from rimward.ui.kit.widgets.room import side_width
from rimward.ui.kit.widgets.runs import BREAK, Run, quiet, strong
from rimward.ui.kit.widgets.text import Label
from rimward.ui.parts.advancement.buyer import Buyer
from rimward.ui.parts.editors.words import KINDS, description, dotted, filed, summary, trade_words
from rimward.ui.parts.shop.counter import Counter, Goods

_ALL, _ATTACHMENTS, _OWN = "all", "attachments", "own"
_AFFORDABLE = -1
_PRICES = {"Any price": None, "What I can afford": _AFFORDABLE} | {
    f"Up to {n:,}": n for n in (100, 500, 1000, 2500, 10_000)
}
_RARITIES: dict[str, int | None] = {"Any rarity": None, **{f"Rarity {n} or less": n for n in range(10)}}
_ANY_BOOK = "Any source"


def _books(goods: Goods) -> list[str]:
    return [each.partition(" p. ")[0].strip() for each in goods.source.split(";") if each.strip()]


@frozen
class _Wanted:
    kind: str = _ALL
    price: int | None = None
    rarity: int | None = None
    book: str | None = None


class Shop(QWidget):
    _buyer: Buyer

    def __init__(self) -> None:
        super().__init__()
        self._wanted, self._chosen, self._filling = _Wanted(), "", False
        self._stock: tuple[Library | None, list[tuple[str, Goods]]] = None, []
        self.list: RunList[Goods] = RunList("Goods", self._describe)
        self.list.selectionModel().currentChanged.connect(self._moved)
        self.list.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._search = SearchField(self.list, "Search the shop")
        self._search.textEdited.connect(self._searched)
        self._search.entered.connect(self._to_the_till)
        labels = KINDS | {ItemKind.GEAR: "Other gear"}
        kinds: dict[str, str] = {"All": _ALL, **{label: each for each, label in labels.items()}}
        kinds |= {"Attachments": _ATTACHMENTS, "Sell or improve mine": _OWN}
        self._kinds = Choices(kinds, lambda kind: self._want(kind=kind), Look.FLAT, padding=8)
        self._pickers = {
            "price": self._picker("Price", "price", lambda: _PRICES),
            "rarity": self._picker("Rarity", "rarity", lambda: _RARITIES),
            "book": self._picker("Source", "book", self._sources),
        }
        self._count = Label(ink="quiet", size=12)
        self._counter = Counter()
        filters = row((self._search, 1), *self._pickers.values(), gap=5)
        shelves = Card(column(row((self._kinds, 1), self._count), filters, (self.list, 1), gap=6), margin=10)
        self.setLayout(row((shelves, 1), self._counter, gap=6))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._counter.setFixedWidth(side_width(self, 370, 370, 800))

    def _picker(self, name: str, field: str, labels: Any) -> Picker[Any]:
        def pick(value: Any) -> None:
            picker.set_value(value, next(label for label, each in labels().items() if each == value))
            self._want(**{field: value})

        picker: Picker[Any] = Picker(name, lambda: [Option(*each) for each in labels().items()], pick)
        picker.set_value(None, f"Any {name.lower()}")
        return picker

    def _sources(self) -> dict[str, str | None]:
        books = sorted({book for _, goods in self._stock[1] for book in _books(goods)})
        return {_ANY_BOOK: None, **{each: each for each in books}}

    def set_buyer(self, buyer: Buyer) -> None:
        self._buyer, catalogue = buyer, buyer.catalogue
        if self._stock[0] is not catalogue:
            goods: list[Goods] = [
                *(each for each in catalogue.items if not each.is_natural),
                *catalogue.attachments,
            ]
            words = ((folded(" ".join((each.name, *getattr(each, "tags", ())))), each) for each in goods)
            # Attachments come last, since they are no use without something to fit them to.
            self._stock = (
                catalogue,
                sorted(words, key=lambda each: (isinstance(each[1], Attachment), filed(each[1].name))),
            )
        self._kinds.chips[_ATTACHMENTS].setVisible(buyer.book.game.has_combat_rules)
        self._filter()

    def focus_search(self) -> None:
        self._search.setFocus()
        self._search.selectAll()

    def _want(self, **changes: Any) -> None:
        commit_typing(self)
        was_own, self._wanted = self._wanted.kind == _OWN, replace(self._wanted, **changes)
        if was_own != (self._wanted.kind == _OWN):
            # What was looked for on the shelves would hide most of one's own gear.
            self._search.clear()
        self._filter(from_the_top=True)
        if self._wanted.kind == _OWN and not was_own:
            self._choose_the_latest()

    def _choose_the_latest(self) -> None:
        """Goes to the item that was last bought or fitted, whose mods are likely to be wanted."""
        deals = (each.deal.item for each in reversed(self._buyer.character.credit_ledger) if each.deal)
        self._chosen = next(deals, self._chosen)
        self._filter()
        self.list.scrollTo(self.list.currentIndex())

    def _to_the_till(self) -> None:
        self._counter.focus_deal()

    def _searched(self) -> None:
        self._filter(from_the_top=True)

    def _is_wanted(self, goods: Goods) -> bool:
        wanted = self._wanted
        most = self._buyer.character.credits if wanted.price == _AFFORDABLE else wanted.price
        return (
            wanted.kind in (_ALL, goods.kind if isinstance(goods, Item) else _ATTACHMENTS)
            and (most is None or 0 < goods.price <= most)
            and (wanted.rarity is None or goods.rarity <= wanted.rarity)
            and (wanted.book is None or wanted.book in _books(goods))
        )

    def _filter(self, *, from_the_top: bool = False) -> None:
        typed, is_own = folded(self._search.text()), self._wanted.kind == _OWN
        own = (each for each in self._buyer.character.items if each.attachments or not each.is_natural)
        listed = [(folded(each.name), each) for each in own] if is_own else self._stock[1]
        matches = [(name, each) for name, each in listed if all(word in name for word in typed.split())]
        matches.sort(key=lambda each: not each[0].startswith(typed))
        found: list[Goods] = [each for _, each in matches if is_own or self._is_wanted(each)]
        at = 0 if from_the_top else next((at for at, each in enumerate(found) if each.id == self._chosen), 0)
        self._filling, scrolled = True, 0 if from_the_top else self.list.verticalScrollBar().value()
        self.list.empty = (
            "Nothing matches."
            if listed
            else "Nothing to sell."
            if is_own
            else "Nothing is for sale. Add items to the library."
        )
        self.list.set_values(found, at)
        self.list.doItemsLayout()
        self.list.verticalScrollBar().setValue(scrolled)
        self._filling = False
        self._kinds.set_value(self._wanted.kind)
        self._count.setText(f"{len(found):,} of {len(listed):,}")
        for each in self._pickers.values():
            each.setEnabled(not is_own)
        self._moved()

    def _moved(self) -> None:
        if not self._filling:
            goods = self.list.current
            self._chosen = goods.id if goods else ""
            self._counter.show_goods(self._buyer, goods, is_own=self._wanted.kind == _OWN)

    def _describe(self, goods: Goods) -> list[Run]:
        buyer, is_own = self._buyer, self._wanted.kind == _OWN
        traded, price = goods, goods.price
        if is_own and isinstance(goods, Item):
            traded = as_traded(goods, buyer.catalogue)
            price = price_paid(buyer.character, goods, 1) if buyer.creating else traded.price
        shown = f"{price:,}" if price or (is_own and buyer.creating) else "no price"
        ink = "accent_text" if is_own or 0 < price <= buyer.character.credits else "quiet"
        count = f"×{goods.count:,}" if isinstance(goods, Item) and goods.count != 1 else ""
        tag = next(iter(getattr(goods, "tags", ())), kind_name(goods))
        about = summary(goods, buyer.book, owner=buyer.character)[:300] or " ".join(
            without_pages(description(goods))[:200].split()
        )
        return [
            *(strong(goods.name), count, strong(shown, ink, 12)),
            *(
                quiet(dotted(tag, trade_words(traded)), 11),
                BREAK,
            ),
            *line_runs(about or "No description", "quiet", 12, wraps=False),
        ]
