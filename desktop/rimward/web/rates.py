"""How often one player, or one stranger, may ask."""

from collections.abc import Callable
from time import monotonic

from rimward.web.denials import too_often

_MOST_ASKERS = 1024


class Rate:
    """Allows each asker a burst of requests, and then so many a second."""

    def __init__(self, burst: int, each_second: float, clock: Callable[[], float] = monotonic) -> None:
        self._burst, self._each_second, self._clock = burst, each_second, clock
        self._left: dict[str, tuple[float, float]] = {}

    def count(self, asker: str) -> None:
        """Counts one request, or raises a `Denial`."""
        now = self._clock()
        left, then = self._left.pop(asker, (self._burst, now))
        left = min(self._burst, left + (now - then) * self._each_second)
        if len(self._left) >= _MOST_ASKERS:
            del self._left[next(iter(self._left))]
        self._left[asker] = (left - 1 if left >= 1 else left), now
        if left < 1:
            raise too_often()
