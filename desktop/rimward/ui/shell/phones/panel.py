"""The GM's panel for the phones. It is no dialog, since players cannot roll while one is open."""

from PySide6.QtWidgets import QWidget

from rimward.ui.kit.widgets.chip import Chip, Look
from rimward.ui.kit.widgets.layout import STRETCH, boxed, column, row, rule
from rimward.ui.kit.widgets.line import Line
from rimward.ui.kit.widgets.picker import Option, Picker
from rimward.ui.kit.widgets.popover import Popover
from rimward.ui.kit.widgets.runs import BREAK, quiet, strong
from rimward.ui.kit.widgets.text import Label
from rimward.ui.parts.context import Context
from rimward.ui.shell.phones.addresses import Address, own_addresses
from rimward.ui.shell.phones.party_links import PartyLinks
from rimward.ui.shell.phones.switch import PhoneSwitch

_WIDTH = 640
_INVITATION = "Each player scans a code, and has their sheet and their dice in the phone's browser."
_WARNING = (
    "The traffic is plain HTTP: others on this network could read it, and use a player's link. "
    "Switch on only on a network that you trust."
)
_ONLY_HERE = "Only this computer can reach this address. For phones, join their Wi-Fi and pick its address."
_ADVICE = {
    "Use the same Wi-Fi": "Switch off mobile data on the phone, and any VPN on it or on this computer.",
    "Let Rimward through the firewall": "Windows asks the first time: allow private networks, and mark this "
    "network as private. On a Mac, allow Rimward under Privacy & Security, Local Network.",
    "Try another address": "Pick the one of the Wi-Fi above. The codes change with it.",
    "Use a phone's hotspot": "Guest, hotel and campus networks often keep devices apart. Join this computer "
    "and the other phones to a hotspot, and pick its address.",
    "Keep it http": "If the browser warns that the site is not secure, go on to it.",
}


class PhonesPanel(Popover):
    """It opens as soon as it is made."""

    def __init__(self, anchor: QWidget, context: Context, switch: PhoneSwitch) -> None:
        super().__init__(anchor)
        self._settings, self._switch, self._advising = context.settings, switch, False
        known, last = [each.number for each in own_addresses()], context.settings.now.phones_address
        self._address = last if last in known else known[0]
        self._picker = Picker("Address", _address_options, self._choose)
        self._on = Chip("Switch on", look=Look.PRIMARY, on_click=lambda: switch.switch_on(self._address))
        self._off = Chip("Switch off", on_click=switch.switch_off)
        self._invitation, self._notice = (
            Label(_INVITATION, wrap=True),
            Label(ink="accent_text", size=12, wrap=True),
        )
        self.party = PartyLinks(switch)
        lines = (Line(strong(what), BREAK, quiet(how), wrap=True) for what, how in _ADVICE.items())
        self._advice = boxed(column(*lines, STRETCH))
        self._odds = Chip(
            name="Players see the odds",
            on_click=lambda: switch.show_odds(not self._settings.now.phones_show_odds),
        )
        self._help = Chip("A phone cannot connect?", on_click=self._toggle_advice)
        layout = column(
            row(Label("The players' phones", size=15, bold=True), STRETCH, self._picker, self._on, self._off),
            self._invitation,
            Label(_WARNING, ink="quiet", size=12, wrap=True),
            self._notice,
            self.party,
            self._advice,
            rule(),
            row(self._odds, STRETCH, self._help),
        )
        self.setLayout(layout)
        self.setFixedWidth(_WIDTH)
        self._refresh()
        switch.changed.connect(self._refresh)
        self.open(layout, focus=self.party.list if switch.serving else self._on)

    def _choose(self, address: str) -> None:
        if self._switch.serving and address != self._address:
            self._switch.switch_on(address)
        self._address = address
        self._refresh()

    def _toggle_advice(self) -> None:
        self._advising = not self._advising
        self._refresh()

    def _refresh(self) -> None:
        serving, was_on = self._switch.serving, self._on.isHidden()
        if serving:
            self._address = serving.server.address
        self._picker.set_value(self._address, self._address + (f":{serving.server.port}" if serving else ""))
        notices = (self._switch.notice, _ONLY_HERE if Address(self._address, "").is_loopback else "")
        self._notice.setText("\n".join(filter(None, notices)))
        shows_odds = self._settings.now.phones_show_odds
        self._odds.set_runs(f"{'✓' if shows_odds else '○'} Players see the odds")
        self._odds.set_chosen(shows_odds)
        self._help.set_chosen(self._advising)
        self.party.refresh()
        for each, is_shown in (
            (self._on, not serving),
            (self._off, serving),
            (self._invitation, not serving),
            (self._notice, any(notices)),
            (self.party, serving and not self._advising),
            (self._advice, self._advising),
        ):
            each.setVisible(bool(is_shown))
        if self.isVisible():
            self.fit()
            if was_on != bool(serving):
                (self.party.list if serving else self._on).setFocus()


def _address_options() -> list[Option[str]]:
    return [
        Option(each.number, each.number, [quiet("this computer only" if each.is_loopback else each.adapter)])
        for each in own_addresses()
    ]
