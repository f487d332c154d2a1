"""The combatants of one side, as cards down the edge of the screen."""

from collections.abc import Callable, Sequence
from operator import call

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from rimward.queries.encounters import Fighter
from rimward.ui.kit.widgets.avatar import Avatar
from rimward.ui.kit.widgets.card_button import CardButton
from rimward.ui.kit.widgets.chip import Chip, Look
from rimward.ui.kit.widgets.layout import STRETCH, Repeater, column, row, scrolling
from rimward.ui.kit.widgets.line import Line
from rimward.ui.kit.widgets.picker import OptionList
from rimward.ui.kit.widgets.runs import Run, quiet, strong
from rimward.ui.kit.widgets.text import Label, heading
from rimward.ui.parts.combat.health import open_health_panel
from rimward.ui.parts.context import Context
from rimward.ui.parts.vitals import Vitals, protection
from rimward.ui.screens.encounter.adding import Action
from rimward.ui.screens.encounter.names import NameLabel
from rimward.ui.screens.encounter.ships import ShipCard

_ROOM_FOR_A_FACE = 200


class FighterCard(CardButton):
    def __init__(self, side: "Side") -> None:
        super().__init__()
        self.id, self._side = "", side
        self._runs: tuple[Run, ...] = ()
        self._avatar, self._name, self._state = Avatar(30), NameLabel(), Line()
        self._health: Chip = Chip(
            quiet("✚", 12),
            look=Look.FLAT,
            padding=2,
            tip="Damage, healing and conditions",
            on_click=lambda: open_health_panel(side.context, self._health, self.id),
        )
        for chip in (self._health, self.menu_chip):
            chip.setFixedHeight(20)
        self._vitals = Vitals(side.context)
        words = column(row((self._name, 1), self._health, self.menu_chip, gap=0), self._state, gap=0)
        self._alias = Label(ink="quiet", size=11)
        layout = column(row(self._avatar, (words, 1)), self._vitals, self._alias, gap=1)
        layout.setContentsMargins(8, 4, 8, 5)
        self.setLayout(layout)

    def show_fighter(
        self, fighter: Fighter, names: Sequence[str], state: Sequence[Run], has_turn: bool
    ) -> None:
        context, sheet = self._side.context, fighter.sheet
        self.id, self.chosen = fighter.id, has_turn
        self.setAccessibleName(sheet.name)
        self._health.setAccessibleName(f"Care for {sheet.name}")
        self.menu_chip.setAccessibleName(f"More for {sheet.name}")
        self._avatar.set_value(sheet.name, context.portrait(sheet.id))
        self._name.show_name(names)
        self._name.set_ink("text" if fighter.is_up else "quiet")
        about = protection(sheet) if context.game.has_combat_rules else sheet.concept
        self._runs = (*state, quiet(about, 11))
        self.set_targeted(bool(self.mark))
        self._alias.setText(f"Players see “{sheet.alias}”")
        self._alias.setVisible(bool(sheet.alias))
        self._vitals.show_character(sheet)
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._avatar.setHidden(self.width() < _ROOM_FOR_A_FACE)

    def set_targeted(self, is_targeted: bool) -> None:
        self.mark = "bad" if is_targeted else ""
        self._state.set_runs(strong("Target" * is_targeted, "bad", 11), *self._runs)
        self.update()

    def choose(self) -> None:
        self._side.on_choose(self.id)

    def open_menu(self) -> None:
        OptionList(self.menu_chip, self._side.actions_for(self.id, self), call)


class Side(QWidget):
    def __init__(
        self,
        context: Context,
        title: str,
        on_choose: Callable[[str], object],
        actions_for: Callable[[str, QWidget], list[Action]],
    ) -> None:
        super().__init__()
        self.context, self.on_choose, self.actions_for = context, on_choose, actions_for
        cards, ships = column(gap=5), column(gap=5)
        self._area = scrolling(column(ships, cards, STRETCH, gap=5))
        self.title = heading(title)
        self.setLayout(column(self.title, (self._area, 1), gap=6))
        self.cards = Repeater(cards, lambda _: FighterCard(self))
        self.ships = Repeater(ships, lambda _: ShipCard(context, on_choose))

    def mark_target(self, target: str | None) -> None:
        for card in self.cards.shown:
            card.set_targeted(card.id == target)
        for ship in self.ships.shown:
            ship.mark = "bad" if ship.id == target else ""
            ship.update()

    def bring_into_view(self, who: str | None) -> None:
        for card in self.cards.shown:
            if card.id == who:
                self._area.ensureWidgetVisible(card)
