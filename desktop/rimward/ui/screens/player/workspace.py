"""A player's own file in the window: the sheet and a dice tray, and nothing of the GM's."""

from collections.abc import Iterable

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QGridLayout, QWidget

from rimward.errors import Refusal
from rimward.queries.characters import party
from rimward.rules.checks.plan import CheckPlan
from rimward.storage.campaign import Campaign
from rimward.ui.kit.widgets.chip import Chip, Look
from rimward.ui.kit.widgets.layout import column
from rimward.ui.parts.check.pool_row import RollButtons
from rimward.ui.parts.context import Context
from rimward.ui.parts.settings import Settings
from rimward.ui.parts.sheet.header import KindPicker
from rimward.ui.parts.sheet.sheet import Sheet
from rimward.ui.screens.player.dice_drawer import WIDTH, DiceDrawer

_SHEET_WIDTH = 1130
_GAP = 12


class PlayerWorkspace(QWidget):
    """The player's sheet with a dice tray, which lies over it, or beside it if the window is wide enough."""

    def __init__(self, campaign: Campaign, settings: Settings, parent: QWidget) -> None:
        super().__init__(parent)
        if not party(campaign):
            raise Refusal(f"{campaign.path.name} is damaged: its character is missing.")
        self.context = context = Context(campaign, settings, self, for_player=True)
        self.character_id = party(campaign)[0].id
        self._dice = Chip("Dice tray", tip="A click on any pool opens it too", on_click=self.toggle_dice)
        library = Chip("Library", on_click=lambda: context.menu_items["My library…"].trigger())
        self._send = Chip("Send to GM", on_click=self.send, look=Look.PRIMARY)
        self.sheet = Sheet(context, [library, self._dice, self._send])
        pickers: Iterable[KindPicker] = self.sheet.findChildren(KindPicker)
        for picker in pickers:
            picker.hide()
        self.sheet.show_character(self.character_id)
        self.drawer = DiceDrawer(context, self.toggle_dice)
        self._under = column(self.sheet)
        grid = QGridLayout(self)
        grid.setContentsMargins(_GAP, _GAP, _GAP, _GAP)
        grid.addLayout(self._under, 0, 0)
        grid.addWidget(self.drawer, 0, 0, Qt.AlignmentFlag.AlignRight)
        self._show_dice(False)
        context.check_wanted.connect(self._start_check)

    def send(self) -> None:
        self.context.send_wanted.emit(self._send, self.character_id)

    def toggle_dice(self) -> None:
        self._show_dice(self.drawer.isHidden())

    def roll_buttons(self) -> RollButtons:
        self._show_dice(True)
        return self.drawer.buttons

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._make_room()

    def _start_check(self, plan: CheckPlan) -> None:
        self._show_dice(True)
        self.drawer.start(plan)
        self.drawer.buttons.roll.setFocus()

    def _show_dice(self, shown: bool) -> None:
        self.drawer.setVisible(shown)
        self.drawer.raise_()
        self._dice.set_chosen(shown)
        self._make_room()

    def _make_room(self) -> None:
        beside = not self.drawer.isHidden() and self.width() >= _SHEET_WIDTH + WIDTH + 3 * _GAP
        self._under.setContentsMargins(0, 0, WIDTH + _GAP if beside else 0, 0)
