"""All that the phones' server may ask: a player's view, a picture in it, and a press of a button."""

from collections import defaultdict
from contextlib import suppress
from typing import Any

from rimward.errors import FileTrouble, Refusal
from rimward.live.listeners import Listeners
from rimward.live.phones.desk import Desk
from rimward.live.phones.results import own_throw, throw_of
from rimward.live.phones.seat import NOW, Seat
from rimward.live.phones.tabs import calling_cards, tabs_of, vitals
from rimward.queries.characters import party, portrait
from rimward.queries.encounters import aliases
from rimward.queries.for_players import public_campaign
from rimward.rules.checks.record import Attempt
from rimward.rules.log import Entry
from rimward.rules.players.aliases import renamed
from rimward.rules.players.log import Viewer
from rimward.rules.players.phone import Bit, InTheAir, PhoneView, Reply, Throw
from rimward.storage.notice import Topic


class NoSeat(Refusal):
    """The character is not, or no longer, one of the party."""


class Outdated(Refusal):
    """A press of something that the phone no longer offers."""


class Hub:
    """Answers for one character at a time, on the window's thread. `changed` says when to read again."""

    def __init__(self, desk: Desk) -> None:
        self.desk, self._live, self._campaign = desk, desk.live, desk.campaign
        self.changed: Listeners[[]] = Listeners()
        self._memories: defaultdict[str, dict[str, Any]] = defaultdict(dict)
        self._views: dict[tuple[str, str], tuple[PhoneView, Seat]] = {}
        self._throws: dict[str, Throw] = {}
        # Whose own dice are in the air, and the results that phones have yet to read.
        self._roller: str | None = None
        self._landed: dict[str, PhoneView] = {}
        self._live.thrown.add(self._thrown)
        self._live.results.released.add(self._released)
        self._live.offer_changed.add(self._renew)
        desk.changed.add(self._renew)

    def close(self) -> None:
        self._live.thrown.remove(self._thrown)
        self._live.results.released.remove(self._released)
        self._live.offer_changed.remove(self._renew)

    def view(self, who: str, tab: str) -> PhoneView | InTheAir:
        """A tab as it is now, or the first for one that is not known. Nothing is read while dice roll."""
        landed = self._landed.pop(who, None)
        if self._live.results.is_holding:
            is_told = landed and landed.tab == tab and who not in self._throws
            return landed if landed and is_told else InTheAir(True, self._throws.get(who))
        return self._built(who, tab)[0]

    def picture(self, who: str, picture_id: str) -> bytes | None:
        """A picture that one of the player's tabs shows."""
        kept = [tab for whose, tab in self._views if whose == who]
        tabs = dict.fromkeys([*kept, *(key for key, _ in self._built(who, NOW)[0].tabs)])
        return next(filter(None, (self._built(who, tab)[1].pictures.get(picture_id) for tab in tabs)), None)

    def press(self, who: str, tab: str, key: str, text: str = "") -> Reply:
        """Does what a button of that tab does, if it is still there."""
        if not (act := self._built(who, tab, afresh=True)[1].acts.get(key)):
            raise Outdated("That has been withdrawn or settled since, so nothing was done.")
        try:
            with self._live.by_a_player():
                done = act(text)
        except FileTrouble as trouble:
            # Its words have the GM's paths.
            raise Refusal("The GM's laptop could not save that. Tell the GM.") from trouble
        except Refusal as refusal:
            raise Refusal(renamed(Bit(str(refusal)), aliases(self._campaign)).text) from refusal
        self._views = {each: built for each, built in self._views.items() if each[0] != who}
        return done if isinstance(done, Reply) else Reply()

    def _built(self, who: str, wanted: str, *, afresh: bool = False) -> tuple[PhoneView, Seat]:
        if not afresh and (who, wanted) in self._views:
            return self._views[who, wanted]
        if not (sheet := next((each for each in party(self._campaign) if each.id == who), None)):
            raise NoSeat("Your character is not in the party. Ask the GM.")
        seat, table = Seat(self.desk, sheet, self._memories[who]), public_campaign(self._campaign)
        tabs = tabs_of(seat)
        tab = next((each for each in tabs if each.key == wanted), tabs[0])
        cards = tuple(tab.cards(seat))
        first = cards if tab.key == NOW else calling_cards(Seat(self.desk, sheet, self._memories[who]))
        image = self._campaign.keep(
            (portrait, who), (Topic.PORTRAITS,), lambda: portrait(self._campaign, who)
        )
        view = PhoneView(
            sheet.name,
            vitals(seat),
            tuple((each.key, each.label) for each in tabs),
            tab.key,
            cards,
            seat.picture(image) if image else "",
            (table.destiny.light, table.destiny.dark) if seat.game.has_destiny else None,
            next((each.key for each in first if each.calling), ""),
        )
        if not self._live.results.is_holding:
            self._views[who, tab.key] = view, seat
        return view, seat

    def _thrown(self, stored: object) -> None:
        """Notes whose dice these are. Those that a player may not see, or has rolled before, stay still."""
        self._throws, self._roller = {}, self.desk.roller
        if isinstance(stored, Attempt) and (who := self.desk.roller or stored.character_id):
            self._throws |= {} if self._campaign.in_secret else {who: throw_of(stored.roll)}
        elif isinstance(stored, Entry):
            for who in set(stored.cast) - self.desk.rolled_ahead:
                if stored.readers in Viewer(who).audiences and (own := own_throw(stored, who)):
                    self._throws[who] = own[1]
        self._renew()

    def _released(self) -> None:
        """Keeps a player's result as it lands, since other dice may be thrown before their phone reads it."""
        who, self._roller = self._roller, None
        self._renew()
        if who and self._throws.pop(who, None):
            with suppress(Refusal):
                self._landed[who] = self._built(who, NOW)[0]

    def _renew(self) -> None:
        self._views.clear()
        self.changed.tell()
