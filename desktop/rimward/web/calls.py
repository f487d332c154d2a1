"""The way from the server's thread to the window's, which alone may touch the campaign."""

import asyncio
import logging
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from threading import Lock
from typing import Any, TypeVar

from rimward.errors import FileTrouble, Refusal
from rimward.live.phones.hub import NoSeat
from rimward.web.denials import Denial, busy, fault, switched_off

T = TypeVar("T")
_PATIENCE = 8.0
_MOST_WAITING = 200
_log = logging.getLogger("rimward")


class Calls:
    """Calls that wait for the window's thread. `wake` tells it, from the server's, that there are some."""

    def __init__(self, wake: Callable[[], object]) -> None:
        self._wake, self._lock, self._is_closed = wake, Lock(), False
        self._waiting: deque[tuple[Callable[[], Any], Future[Any]]] = deque()

    def __len__(self) -> int:
        return len(self._waiting)

    async def ask(self, call: Callable[[], T]) -> T:
        """Gives what the call gives, or raises a `Denial`. After a 503, nothing was done or will be."""
        answer: Future[T] = Future()
        with self._lock:
            if self._is_closed:
                raise switched_off()
            if len(self._waiting) >= _MOST_WAITING:
                raise busy()
            self._waiting.append((call, answer))
            if len(self._waiting) == 1:
                self._wake()
        awaited = asyncio.wrap_future(answer)
        await asyncio.wait([awaited], timeout=_PATIENCE)
        if answer.cancel():
            raise switched_off() if self._is_closed else busy()
        return await awaited

    def run_next(self) -> None:
        """Runs the call that has waited longest, on the window's thread. It raises nothing."""
        with self._lock:
            if not self._waiting:
                return
            call, answer = self._waiting.popleft()
        if answer.set_running_or_notify_cancel():
            try:
                answer.set_result(call())
            except Exception as error:
                answer.set_exception(_denial_for(error))

    def close(self) -> None:
        """Turns away those that wait, and all that come later."""
        with self._lock:
            self._is_closed = True
            while self._waiting:
                self._waiting.popleft()[1].cancel()


def _denial_for(error: Exception) -> Denial:
    match error:
        case Denial():
            return Denial(error.status, error.message)
        case NoSeat():
            return Denial(403, str(error))
        case FileTrouble():
            # Its words have the GM's paths.
            return Denial(503, "The GM's laptop cannot read the campaign just now. Tell the GM.")
        case Refusal():
            return Denial(409, str(error))
    _log.error("Unexpected error in answering a phone", exc_info=error)
    return fault()
