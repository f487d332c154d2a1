"""The table of one open campaign."""

from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar

from rimward.live.listeners import Listeners
from rimward.live.results import HeldResults
from rimward.rules.checks.plan import CheckPlan
from rimward.rules.log import Entry
from rimward.storage.campaign import Campaign

if TYPE_CHECKING:
    from rimward.rules.players.pages import PublicPage

T = TypeVar("T")


class LiveTable:
    """The check on offer, the Secret switch, and the results that wait for their dice."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.results = HeldResults(campaign)
        # The check being set up in the open, whose pool the players may be shown.
        self.offered: CheckPlan | None = None
        # What the GM holds up for all to see, until it is taken down or dice are thrown in the open.
        self.handout: PublicPage | None = None
        # Hear of a change to `offered`, to `handout` or to the Secret switch.
        self.offer_changed: Listeners[[]] = Listeners()

    def offer(self, plan: CheckPlan | None) -> None:
        self.offered = None if self.campaign.in_secret else plan
        self.offer_changed.tell()

    def hold_up(self, handout: "PublicPage | None") -> None:
        self.handout = handout
        self.offer_changed.tell()

    def follow_edit(self, old: CheckPlan, new: CheckPlan) -> None:
        """Offers an edited check. One that was rolled, or set up in secret, waits until it is changed."""
        if new not in (old, old.after_roll) or self.offered == old:
            self.offer(new)

    def set_secret(self, secret: bool) -> None:
        self.campaign.in_secret = secret
        self.offer(None)

    def roll(self, store: Callable[[], T], throw: Callable[[T], bool]) -> T:
        """Rolls as `HeldResults.roll` does. A roll that everybody sees ends the offer."""

        def thrown(stored: T) -> bool:
            moving = throw(stored)
            if not (isinstance(stored, Entry) and stored.is_secret):
                self.handout = None
                self.offer(None)
            return moving

        return self.results.roll(store, thrown)
