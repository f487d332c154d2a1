"""The bestiary: its filters and its list, beside the stat block of one entry."""

from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent, QShortcut
from PySide6.QtWidgets import QWidget

from rimward.queries.bestiary import bestiary, find_stock
from rimward.rules.bestiary.card import VEHICLE, StockCard, tier_name
from rimward.rules.bestiary.finding import Order, Wanted, found, labels_of
from rimward.rules.characters.character import Kind
from rimward.rules.games import Game
from rimward.rules.text import shortened
from rimward.storage.notice import Topic
from rimward.ui.kit.widgets.chip import Chip, Choices, Look
from rimward.ui.kit.widgets.fields import commit_typing
from rimward.ui.kit.widgets.layout import STRETCH, Card, Flow, boxed, column, row
from rimward.ui.kit.widgets.lists import RunList
from rimward.ui.kit.widgets.messages import refusals
from rimward.ui.kit.widgets.picker import Option, Picker, SearchField
from rimward.ui.kit.widgets.room import side_width
from rimward.ui.kit.widgets.runs import BREAK, Run, Words, quiet, strong
from rimward.ui.kit.widgets.text import Label
from rimward.ui.parts.bestiary.offer import ask_about_unused
from rimward.ui.parts.context import Context
from rimward.ui.parts.editors.words import dotted
from rimward.ui.parts.view import View
from rimward.ui.screens.library.stock_panel import StockPanel

_FILTERS = ("tag", "source", "skill")
_EMPTY = "Import Star Wars Adversaries or a data set, or move an NPC here from the Characters screen."
_EMPTY_D20 = "Move an NPC here from the Characters screen, to use copies of them again and again."


def _tiers(game: Game) -> dict[str, str]:
    tiers: dict[str, str] = {"Minions": Kind.MINION, "Rivals": Kind.RIVAL, "Nemeses": Kind.NEMESIS}
    return (
        {"All": ""}
        | (tiers if game.has_combat_rules else {})
        | ({"Vehicles": VEHICLE} if game.has_vehicles else {})
    )


def _orders(game: Game) -> dict[Order, str]:
    if not game.has_combat_rules:
        return {Order.NAME: "Name", Order.WOUNDS: "Health"}
    return {Order.NAME: "Name", Order.SOAK: "Soak", Order.WOUNDS: "Wounds", Order.ATTACK: "Best attack"}


class Bestiary(View):
    """`title` goes at the start of the top row, and `tools` is the layout at its end."""

    topics = (Topic.CAMPAIGN, Topic.BESTIARY, Topic.CHARACTERS, Topic.VEHICLES, Topic.PORTRAITS)

    def __init__(self, context: Context, title: QWidget) -> None:
        super().__init__(context)
        self._wanted, self._chosen, self._filling = Wanted(), "", False
        self._listed: tuple[tuple[StockCard, ...], Wanted] | None = None
        self._orders = _orders(context.game)
        self.list: RunList[StockCard] = RunList("Bestiary", self._describe, empty="Nothing matches.")
        self.list.selectionModel().currentChanged.connect(self._moved)
        self.search = SearchField(self.list, "Search the bestiary")
        self.search.setPlaceholderText("Search by name, tier, tag, source or skill: rival underworld")
        self.search.textEdited.connect(lambda words: self._want(words=words))
        self._tier = Choices(_tiers(context.game), lambda tier: self._want(tier=tier), Look.FLAT, 9)
        self._filters = {
            each: Picker[str](each.capitalize(), partial(self._labels, each), partial(self._filter, each))
            for each in _FILTERS
        }
        self._order = Picker[Order](
            "Sort by",
            lambda: [Option(label, each) for each, label in self._orders.items()],
            lambda order: self._want(order=order),
        )
        self._clear = Chip("Clear", look=Look.FLAT, tip="Show everything again", on_click=self._show_all)
        self._count = Label(ink="quiet")
        unused: Chip = Chip(
            "Unused imports…",
            tip="Move imported adversaries that you have never used out of the roster",
            on_click=lambda: ask_about_unused(unused, self.campaign),
        )
        self.tools = row(Chip("Import…", on_click=context.import_wanted.emit), unused, gap=6)
        filters = boxed(Flow(*self._filters.values(), self._order, self._clear))
        listing = Card(column(self._tier, filters, (self.list, 1), gap=6), margin=6)
        self.panel = StockPanel(context)
        self._body = boxed(row((listing, 1), self.panel, gap=10))
        lines = (
            Label("The bestiary is empty", size=22, bold=True),
            Label(_EMPTY if context.game.has_combat_rules else _EMPTY_D20, ink="quiet"),
        )
        self._empty = Card(column(STRETCH, *(row(STRETCH, each, STRETCH) for each in lines), STRETCH))
        top = row(title, (self.search, 1), self._count, self.tools, gap=10)
        self.setLayout(column(top, (self._body, 1), (self._empty, 1)))
        keys = QShortcut("Shift+Return", self, context=Qt.ShortcutContext.WidgetWithChildrenShortcut)
        keys.activated.connect(self._bring_in)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.panel.setFixedWidth(side_width(self, 540, 540, 1200))

    def show_entry(self, entry_id: str) -> None:
        commit_typing(self)
        self._chosen = entry_id
        if all(each.id != entry_id for each in found(bestiary(self.campaign), self._wanted)):
            self.search.clear()
            self._wanted = Wanted(order=self._wanted.order)
        self._listed = None
        self.refresh_if_shown()

    def refresh(self) -> None:
        cards, wanted = bestiary(self.campaign), self._wanted
        self._body.setVisible(bool(cards))
        self._empty.setVisible(not cards)
        if not self._listed or self._listed[0] is not cards or self._listed[1] != wanted:
            self._listed = cards, wanted
            self._fill(found(cards, wanted))
        shown = len(self.list.values)
        self._count.setText(f"{shown:,} of {len(cards):,}" if cards else "")
        self._tier.set_value(wanted.tier)
        for name, picker in self._filters.items():
            label = getattr(wanted, name)
            picker.set_value(
                label, *([quiet(name.capitalize()), shortened(label, 24)] if label else [name.capitalize()])
            )
            picker.set_chosen(bool(label))
        self._order.set_value(wanted.order, quiet("Sort by"), self._orders[wanted.order])
        self._clear.setVisible(wanted != Wanted(order=wanted.order))
        self._show_chosen()

    def _fill(self, cards: list[StockCard]) -> None:
        # Whoever moves up into the place of one that has gone is shown next.
        nearest = min(max(self.list.currentIndex().row(), 0), len(cards) - 1) if self._chosen else 0
        self._filling, scrolled = True, self.list.verticalScrollBar().value()
        self.list.set_values(cards, next((at for at, e in enumerate(cards) if e.id == self._chosen), nearest))
        self.list.doItemsLayout()
        self.list.verticalScrollBar().setValue(scrolled)
        self.list.scrollTo(self.list.currentIndex())
        self._filling = False

    def _show_chosen(self) -> None:
        card = self.list.current
        self._chosen = card.id if card else ""
        entry = card and find_stock(self.campaign, card.id)
        self.panel.setVisible(bool(entry))
        if entry:
            self.panel.show_entry(entry)

    def _moved(self) -> None:
        if not self._filling and (card := self.list.current):
            self._chosen = card.id
            commit_typing(self.panel)
            self._show_chosen()

    def _want(self, **changes: Any) -> None:
        commit_typing(self.panel)
        self._wanted, self._chosen = replace(self._wanted, **changes), ""
        self.refresh()

    def _filter(self, name: str, label: str) -> None:
        self._want(**{name: label})

    def _show_all(self) -> None:
        self.search.clear()
        self._want(words="", tier="", **dict.fromkeys(_FILTERS, ""))
        self.search.setFocus()

    def _labels(self, name: str) -> list[Option[str]]:
        """The tags, sources or skills among what the other filters let through."""
        unset: dict[str, Any] = {name: "", "order": Order.NAME}
        labels = labels_of(found(bestiary(self.campaign), replace(self._wanted, **unset)), f"{name}s")
        return [Option(f"Any {name}", ""), *(Option(each, each, [quiet(f"{n:,}", 12)]) for each, n in labels)]

    def _bring_in(self) -> None:
        if self.list.current:
            with refusals(self):
                self.panel.bring_in()

    def _describe(self, card: StockCard) -> list[Run]:
        tier = Words(tier_name(card.tier, self.context.book), "accent_text", size=11)
        filed = quiet(shortened(dotted(card.subtitle, ", ".join(card.tags), *card.sources[:1]), 70), 11)
        return [strong(card.name), tier, filed, BREAK, quiet(dotted(card.figures, card.attack_words), 12)]
