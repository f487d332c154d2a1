"""The table of one open campaign."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, TypeVar

from rimward.errors import Refusal
from rimward.live.listeners import Listeners
from rimward.live.results import HeldResults
from rimward.queries.checks import repaired
from rimward.rules.checks.plan import CheckPlan
from rimward.rules.log import Entry
from rimward.rules.mechanisms.offers import Offer
from rimward.storage.campaign import Campaign
from rimward.storage.notice import Notice

if TYPE_CHECKING:
    from rimward.rules.players.pages import PublicPage

T = TypeVar("T")


class LiveTable:
    """The check on offer, the Secret switch, and the results that wait for their dice."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        # Whether the latest change came from a phone. Screens then stay on what the GM has chosen.
        self.player_changed_last = self._player_is_acting = False
        campaign.listeners.append(self._note_who)
        self.results = HeldResults(campaign)
        # The check being set up in the open, whose pool the players may be shown.
        self.offered: CheckPlan | None = None
        # The attack that was last on the GM's screen, whose dice join the one that its player sets up.
        self.gms_attack: CheckPlan | None = None
        # Each player's latest roll in secret, which they still know once it has joined a secret whole.
        self.secret_rolls: dict[str, Entry] = {}
        # What the GM holds up for all to see, until it is taken down or the GM rolls in the open.
        self.handout: PublicPage | None = None
        # Hear of a change to `offered`, to `handout` or to the Secret switch.
        self.offer_changed: Listeners[[]] = Listeners()
        # Hear of what was stored, as its dice are thrown.
        self.thrown: Listeners[[object]] = Listeners()
        # Hear that a player answers the check on offer with a talent, so many times.
        self.offer_taken: Listeners[[Offer, int]] = Listeners()
        # Hear that the GM has changed a check on the screen, from the one plan to the other.
        self.edited: Listeners[[CheckPlan, CheckPlan]] = Listeners()
        self.gm_rolled_last = True
        self._reacting: tuple[str, frozenset[str]] = "", frozenset()

    @contextmanager
    def by_a_player(self) -> Iterator[None]:
        self._player_is_acting = True
        try:
            yield
        finally:
            self._player_is_acting = False

    def _note_who(self, _: Notice) -> None:
        self.player_changed_last = self._player_is_acting

    def reactions(self, entry_id: str) -> frozenset[str]:
        """The ids of what the victim of a rolled attack is to answer its next hit with."""
        return self._reacting[1] if entry_id == self._reacting[0] else frozenset()

    def react(self, entry_id: str, offer: Offer, offers: Sequence[Offer]) -> None:
        """Ticks or unticks a reaction. Two ways of using one talent exclude each other."""
        others = {each.id for each in offers if each.holder.id == offer.holder.id and each != offer}
        self._reacting = entry_id, (self.reactions(entry_id) - others) ^ {offer.id}
        self.offer_changed.tell()

    @contextmanager
    def reacting(self, entry_id: str) -> Iterator[frozenset[str]]:
        """Gives the reactions to a hit that is being dealt. They are for that one hit."""
        before, taken = self._reacting, self.reactions(entry_id)
        self.forget_reactions()
        try:
            yield taken
        except Refusal:
            self._reacting = before
            raise

    def forget_reactions(self) -> None:
        self._reacting = "", frozenset()

    def offer(self, plan: CheckPlan | None) -> None:
        self.offered = None if self.campaign.in_secret else plan
        self.offer_changed.tell()

    def hold_up(self, handout: "PublicPage | None") -> None:
        self.handout = handout
        self.offer_changed.tell()

    def follow_edit(self, old: CheckPlan, new: CheckPlan) -> None:
        """Offers an edited check. One that was rolled, or set up in secret, waits until it is changed."""
        before = self.gms_attack
        if new.attack or new.item:
            self.gms_attack = new
        if new != old:
            self.edited.tell(old, new)
        if self.offered == old or not (new in (old, old.after_roll) or new == repaired(self.campaign, old)):
            self.offer(new)
        elif self.gms_attack != before:
            self.offer_changed.tell()

    def set_secret(self, secret: bool) -> None:
        self.campaign.in_secret = secret
        self.offer(None)

    def roll(self, store: Callable[[], T], throw: Callable[[T], bool], *, by_gm: bool = True) -> T:
        """Rolls as `HeldResults.roll` does. An open roll ends the offer, unless it is another player's."""

        def thrown(stored: T) -> bool:
            self.gm_rolled_last = by_gm
            if self.gms_attack and isinstance(stored, Entry) and self.gms_attack.approach.who in stored.cast:
                self.gms_attack = self.gms_attack.after_roll
            moving = throw(stored)
            self.thrown.tell(stored)
            if not (isinstance(stored, Entry) and stored.is_secret):
                is_anothers = (
                    self.offered
                    and isinstance(stored, Entry)
                    and self.offered.approach.who not in stored.cast
                )
                self.handout = None if by_gm else self.handout
                self.offer(self.offered if is_anothers and not by_gm else None)
            return moving

        return self.results.roll(store, thrown)
