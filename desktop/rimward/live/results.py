"""Holds a roll and its consequences back from every screen until the dice have landed."""

from collections.abc import Callable
from typing import TypeVar

from rimward.live.listeners import Listeners
from rimward.storage.campaign import Campaign
from rimward.storage.notice import Notice

T = TypeVar("T")


class HeldResults:
    """Passes the campaign's notices on, at once or, while dice are in the air, when they land."""

    def __init__(self, campaign: Campaign) -> None:
        # In this order: stop any dice that still move, read what has changed, and catch up.
        self.landing: Listeners[[]] = Listeners()
        self.changed: Listeners[[Notice]] = Listeners()
        self.released: Listeners[[]] = Listeners()
        self._held = Notice()
        self._storing = self._in_the_air = False
        campaign.listeners.append(self._noticed)

    @property
    def is_holding(self) -> bool:
        return self._storing or self._in_the_air

    def roll(self, store: Callable[[], T], throw: Callable[[T], bool]) -> T:
        """Runs the operation `store`, and has `throw` show its result and say whether dice are moving."""
        self.land()
        self._storing = True
        try:
            stored = store()
            self._in_the_air = throw(stored)
        finally:
            self._storing = False
            if not self._in_the_air:
                self.land()
        return stored

    def land(self) -> None:
        """Ends the wait, and tells of everything that was held."""
        self._in_the_air = False
        self.landing.tell()
        notice, self._held = self._held, Notice()
        if notice.rows:
            self.changed.tell(notice)
        self.released.tell()

    def _noticed(self, notice: Notice) -> None:
        self._held |= notice
        if not self._storing:
            self.land()
