"""How many connections there may be, and for how long one may say nothing."""

import asyncio
import socket
from contextlib import suppress

from uvicorn.protocols.http.h11_impl import H11Protocol

# A Mac lets a program have 256 files open, and the campaign must always be able to open its journal.
MOST, MOST_FROM_ONE = 180, 100
_SILENCE = 15.0
_UNHEARD_MS = 15_000


class Connection(H11Protocol):
    """uvicorn's own limit counts all comers together, and waits for ever for a request to begin."""

    @property
    def address(self) -> str:
        return self.client[0] if self.client else ""

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._watch = self.loop.call_later(_SILENCE, self._close_if_idle, None)
        same = sum(isinstance(each, Connection) and each.address == self.address for each in self.connections)
        if len(self.connections) > MOST or same > MOST_FROM_ONE:
            transport.abort()
            return
        with suppress(OSError):
            line = transport.get_extra_info("socket")
            # Or the body of each answer waits 40 ms behind its headers.
            line.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            # Or a phone that has left the network counts as connected for a quarter of an hour.
            if option := getattr(socket, "TCP_USER_TIMEOUT", None):
                line.setsockopt(socket.IPPROTO_TCP, option, _UNHEARD_MS)

    def connection_lost(self, exc: Exception | None) -> None:
        self._watch.cancel()
        super().connection_lost(exc)

    def _close_if_idle(self, request_before: object) -> None:
        if self.cycle is request_before and (not self.cycle or self.cycle.response_complete):
            self.transport.abort()
        else:
            self._watch = self.loop.call_later(_SILENCE, self._close_if_idle, self.cycle)
