"""The combatants of one side, as cards down the edge of the screen."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QWidget

from rimward.queries.encounters import Fighter
from rimward.rules.games import GameKey
from rimward.ui.combat.care import open_care
from rimward.ui.desk import Desk
from rimward.ui.encounter.adding import Action
from rimward.ui.encounter.ships import ShipCard
from rimward.ui.table.vitals import Vitals, protection
from rimward.ui.widgets.avatar import Avatar
from rimward.ui.widgets.card_button import CardButton
from rimward.ui.widgets.chip import Chip, Look
from rimward.ui.widgets.layout import STRETCH, Repeater, column, row, scrolling
from rimward.ui.widgets.line import Line
from rimward.ui.widgets.picker import OptionList
from rimward.ui.widgets.runs import Run, quiet
from rimward.ui.widgets.text import Label, heading


class FighterCard(CardButton):
    def __init__(self, side: "Side") -> None:
        super().__init__()
        self.id, self._side = "", side
        self._avatar, self._name, self._state = Avatar(30), Label(bold=True), Line()
        self._care: Chip = Chip(
            quiet("✚", 12),
            look=Look.FLAT,
            padding=5,
            tip="Damage, healing and conditions",
            on_click=lambda: open_care(side.desk, self._care, self.id),
        )
        for chip in (self._care, self.menu_chip):
            chip.setFixedHeight(20)
        self._vitals = Vitals(side.desk)
        words = column(row((self._name, 1), self._care, self.menu_chip, gap=0), self._state, gap=0)
        layout = column(row(self._avatar, (words, 1)), self._vitals, gap=1)
        layout.setContentsMargins(8, 4, 8, 5)
        self.setLayout(layout)

    def show_fighter(self, fighter: Fighter, state: Sequence[Run], has_turn: bool) -> None:
        desk, sheet = self._side.desk, fighter.sheet
        self.id, self.chosen = fighter.id, has_turn
        self.setAccessibleName(sheet.name)
        self._care.setAccessibleName(f"Care for {sheet.name}")
        self.menu_chip.setAccessibleName(f"More for {sheet.name}")
        self._avatar.set_value(sheet.name, desk.portrait(sheet.id))
        self._name.setText(sheet.name)
        self._name.set_ink("text" if fighter.is_up else "quiet")
        about = sheet.concept if desk.game.key is GameKey.D20 else protection(sheet)
        self._state.set_runs(*state, quiet(about, 11))
        self._vitals.show_character(sheet)
        self.update()

    def choose(self) -> None:
        self._side.on_choose(self.id)

    def open_menu(self) -> None:
        OptionList(self.menu_chip, self._side.actions_for(self.id), lambda action: action())


class Side(QWidget):
    def __init__(
        self,
        desk: Desk,
        title: str,
        on_choose: Callable[[str], object],
        actions_for: Callable[[str], list[Action]],
    ) -> None:
        super().__init__()
        self.desk, self.on_choose, self.actions_for = desk, on_choose, actions_for
        cards, ships = column(gap=5), column(gap=5)
        self._area = scrolling(column(cards, ships, STRETCH, gap=5))
        self.setLayout(column(heading(title), (self._area, 1), gap=6))
        self.cards = Repeater(cards, lambda _: FighterCard(self))
        self.ships = Repeater(ships, lambda _: ShipCard(desk, on_choose))
        self.setMinimumWidth(224)
        self.setMaximumWidth(300)

    def bring_into_view(self, who: str | None) -> None:
        for card in self.cards.shown:
            if card.id == who:
                self._area.ensureWidgetVisible(card)
