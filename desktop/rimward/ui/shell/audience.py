"""The end of the top bar: rolling in secret, the player screen and the phones."""

from typing import TYPE_CHECKING

from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QWidget

from rimward.ui.kit.widgets.chip import Chip
from rimward.ui.kit.widgets.layout import row
from rimward.ui.kit.widgets.runs import quiet, strong
from rimward.ui.parts.context import Context
from rimward.ui.shell.phones.chip import PhonesChip

if TYPE_CHECKING:
    from rimward.ui.screens.tv.window import PlayerScreen
    from rimward.ui.shell.phones.panel import PhonesPanel
    from rimward.ui.shell.phones.switch import PhoneSwitch

_PADDING = 5


class AudienceControls(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self.player_screen: PlayerScreen | None = None
        self._phones: PhoneSwitch | None = None
        self._secret = Chip(
            name="Roll in secret",
            tip="Roll in secret: while this is on, the players see nothing that is logged",
            padding=_PADDING,
            on_click=context.toggle_secret,
        )
        self._secret.hold_room_for((strong("Secret"),))
        self._button = Chip(
            "TV",
            name="Player screen",
            tip="The player screen: a second window, for a TV (F5)",
            padding=_PADDING,
            on_click=self.toggle_screen,
        )
        self._chip = PhonesChip(self.open_phones, _PADDING)
        self.setLayout(row(self._secret, self._button, self._chip, gap=3))
        context.offer_changed.connect(self._show)
        context.player_screen_wanted.connect(self.open_screen)
        self._show()

    @property
    def phones(self) -> "PhoneSwitch":
        if not self._phones:
            from rimward.ui.shell.phones.switch import PhoneSwitch

            workspace = self._context.parent()
            assert isinstance(workspace, QWidget)
            self._phones = PhoneSwitch(self._context, workspace)
            self._phones.changed.connect(self._show)
        return self._phones

    def open_phones(self) -> "PhonesPanel":
        from rimward.ui.shell.phones.panel import PhonesPanel

        return PhonesPanel(self._chip, self._context, self.phones)

    def switch_phones_off(self) -> None:
        if self._phones:
            self._phones.switch_off()

    def toggle_screen(self) -> None:
        if self.player_screen:
            self.player_screen.close()
        else:
            self.open_screen()

    def open_screen(self) -> "PlayerScreen":
        from rimward.ui.screens.tv.window import PlayerScreen

        if not self.player_screen:
            self.player_screen = PlayerScreen(self._context)
            self.player_screen.closed.connect(self._closed)
            self.player_screen.show_apart_from(self)
            self._show()
        return self.player_screen

    def hideEvent(self, event: QHideEvent) -> None:
        # Hidden by the app, the campaign is closing. Spontaneously, the GM's window is only minimised.
        if self.player_screen and not event.spontaneous():
            self.player_screen.close()

    def _closed(self) -> None:
        if self.player_screen:
            self.player_screen.board.hide()
            self.player_screen.deleteLater()
            # Qt deletes it once its own event is over; until then it needs an owner.
            self.player_screen.setParent(self)
        self.player_screen = None
        self._show()

    def _show(self) -> None:
        secret = self._context.campaign.in_secret
        self._secret.set_runs(strong("Secret", "accent_text") if secret else quiet("Secret"))
        self._secret.set_chosen(secret)
        self._button.set_chosen(self.player_screen is not None)
        serving = self._phones.serving if self._phones else None
        self._chip.set_value(len(serving.connected) if serving else None)
