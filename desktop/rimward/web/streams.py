"""The phones' event streams, which say when to read again and never what has changed."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from dataclasses import dataclass, field

from rimward.web.links import Links

BEAT = 3.0
MOST_FOR_EACH = 6
# Changes that follow each other faster than this are told as one.
_GAP = 0.04


@dataclass(eq=False)
class _Stream:
    who: str
    stirred: asyncio.Event = field(default_factory=asyncio.Event)


def _event(name: str) -> str:
    # A browser drops an event that has no data.
    return f"event: {name}\ndata: {name}\n\n"


class Streams:
    """Lives on the server's thread. Any thread may read `connected`, and `told` hears when that changes."""

    def __init__(self, links: Links, told: Callable[[], object]) -> None:
        self._links, self._told = links, told
        self._open: list[_Stream] = []
        self._is_closed = False
        self.connected: frozenset[str] = frozenset()

    def stir(self) -> None:
        """Has every phone read again, and ends the streams of links that no longer work."""
        for each in self._open:
            each.stirred.set()

    def close(self) -> None:
        self._is_closed = True
        self.stir()

    async def events(self, who: str, token: str) -> AsyncIterator[str]:
        stream = self._join(who)
        try:
            stream.stirred.set()
            while stream in self._open:
                if self._is_closed or self._links.whose(token) != who:
                    yield _event("closed")
                    return
                if stream.stirred.is_set():
                    stream.stirred.clear()
                    yield _event("changed")
                    await asyncio.sleep(_GAP)
                else:
                    yield _event("beat")
                with suppress(TimeoutError):
                    async with asyncio.timeout(BEAT):
                        await stream.stirred.wait()
        finally:
            self._keep([each for each in self._open if each is not stream])

    def _join(self, who: str) -> _Stream:
        """A phone that sleeps leaves its stream behind, so the oldest makes way for the newest."""
        stale = [each for each in self._open if each.who == who][: 1 - MOST_FOR_EACH]
        for each in stale:
            each.stirred.set()
        self._keep([*(each for each in self._open if each not in stale), new := _Stream(who)])
        return new

    def _keep(self, streams: list[_Stream]) -> None:
        self._open = streams
        if (connected := frozenset(each.who for each in streams)) != self.connected:
            self.connected = connected
            if not self._is_closed:
                self._told()
