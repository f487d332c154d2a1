"""Switches the phones on and off. Their server is not loaded until they are first on."""

from socket import socket
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from rimward.ui.parts.context import Context
from rimward.ui.shell.phones.addresses import listen, listen_near

if TYPE_CHECKING:
    from rimward.ui.shell.phones.serving import Serving


class PhoneSwitch(QObject):
    changed = Signal()

    def __init__(self, context: Context, over: QWidget) -> None:
        super().__init__(over)
        self._context, self._over = context, over
        self.serving: Serving | None = None
        # Why the links are not those of last time, if they are not.
        self.notice = ""
        # What the GM has typed for each PC, and not yet whispered.
        self.unsent: dict[str, str] = {}

    def switch_on(self, address: str) -> "Serving":
        """Serves on the port of last time, so that the links still work, or says why they do not."""
        self.switch_off()
        before = self._context.settings.now
        serving = self._serve(listen_near(address, before.phones_port))
        port, again = serving.server.port, "so the links are new: everybody must scan again."
        if before.phones_address not in ("", address):
            self.notice = f"The address was {before.phones_address} last time, {again}"
        elif before.phones_port not in (0, port):
            self.notice = f"Port {before.phones_port} is taken and the phones are on {port}, {again}"
        self._context.settings.change(phones_address=address, phones_port=port)
        self.changed.emit()
        return serving

    def switch_on_at(self, address: str, port: int) -> "Serving":
        """Serves just there, or refuses. Port 0 takes any, for this once."""
        self.switch_off()
        serving = self._serve(listen(address, port))
        if port:
            self._context.settings.change(phones_address=address, phones_port=port)
        self.changed.emit()
        return serving

    def switch_off(self) -> None:
        if serving := self.serving:
            self.serving, self.notice = None, ""
            serving.stop()
            self.changed.emit()

    def show_odds(self, shown: bool) -> None:
        self._context.settings.change(phones_show_odds=shown)
        if self.serving:
            self.serving.show_odds(shown)
        self.changed.emit()

    def _serve(self, listener: socket) -> "Serving":
        try:
            from rimward.ui.shell.phones.serving import Serving

            self.serving = Serving(self._context, self._over, listener)
        except BaseException:
            listener.close()
            raise
        self.serving.changed.connect(self.changed)
        return self.serving
