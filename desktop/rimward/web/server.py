"""The server's thread, from its start to its end."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from socket import socket
from threading import Thread

import uvicorn

from rimward.live.phones.hub import Hub
from rimward.web.calls import Calls
from rimward.web.connections import Connection
from rimward.web.links import Links
from rimward.web.routes import Routes
from rimward.web.streams import Streams

# In seconds: for last answers to leave, and for all of stopping.
_GRACE, _STOPPING = 0.25, 0.9


class Server:
    """Serves on a socket that is listening already. Its methods are for the window's thread.

    `wake` is called from the server's thread, when `calls` has some to run or `connected` has changed.
    """

    def __init__(
        self,
        listener: socket,
        hub: Hub,
        links: Links,
        wake: Callable[[], object],
        is_busy: Callable[[], bool],
    ) -> None:
        self._listener, self._links = listener, links
        self.address, self.port = listener.getsockname()
        self.calls, self._streams = Calls(wake), Streams(links, wake)
        routes = Routes(hub, links, self.calls, self._streams, is_busy)
        config = uvicorn.Config(
            routes.app(f"{self.address}:{self.port}"),
            http=Connection,
            ws="none",
            lifespan="off",
            # Its own logging needs a console, and its access log would hold the tokens.
            log_config=None,
            log_level=logging.ERROR,
            access_log=False,
            proxy_headers=False,
            server_header=False,
            timeout_keep_alive=30,
            timeout_graceful_shutdown=1,
        )
        config.load()
        # Windows' usual loop stops listening for good if a phone hangs up while it is being let in.
        self._uvicorn, self._loop = uvicorn.Server(config), asyncio.SelectorEventLoop()
        self._thread = Thread(target=self._run, name="phones", daemon=True)
        self._thread.start()

    @property
    def connected(self) -> frozenset[str]:
        """The PCs whose pages are open."""
        return self._streams.connected

    def link(self, who: str) -> str:
        return f"http://{self.address}:{self.port}/p/{self._links.token(who)}"

    def stir(self) -> None:
        """Tells the phones to read again, and ends the streams of links that no longer work."""
        self._soon(self._streams.stir)

    def stop(self) -> None:
        self.calls.close()
        self._soon(self._wind_down)
        self._thread.join(_STOPPING)

    def _soon(self, call: Callable[[], object]) -> None:
        # The loop is closed once the thread has ended.
        with suppress(RuntimeError):
            self._loop.call_soon_threadsafe(call)

    def _run(self) -> None:
        with self._listener, asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._uvicorn.serve([self._listener]))

    def _wind_down(self) -> None:
        # uvicorn waits for every answer to end, so the streams go first.
        self._streams.close()
        self._uvicorn.should_exit = True
        self._loop.call_later(_GRACE, self._hang_up)

    def _hang_up(self) -> None:
        for each in list(self._uvicorn.server_state.connections):
            each.transport.abort()
