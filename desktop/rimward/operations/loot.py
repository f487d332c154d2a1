"""Handing out loot, moving goods between holders, and keeping what a fight left."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from sqlmodel import Session

from rimward.errors import Refusal
from rimward.operations.advancement import today
from rimward.operations.characters import store_character
from rimward.operations.log import write_entry
from rimward.queries.bestiary import find_stock
from rimward.queries.campaigns import rulebook
from rimward.queries.encounters import aliases, fighters
from rimward.queries.library import catalogue
from rimward.queries.loot import Holder, HolderKind, holder, stashes
from rimward.rules.characters.character import Character, Kind
from rimward.rules.characters.credits import MAX_CREDITS
from rimward.rules.characters.item import Item
from rimward.rules.combat.encounter import Encounter
from rimward.rules.limits import MAX_LIST, checked, new_id
from rimward.rules.log import Entry, EntryKind
from rimward.rules.loot.goods import (
    MOST_IN_A_PILE,
    Goods,
    Transfer,
    with_more_credits,
    with_new_item,
    without_item,
)
from rimward.rules.loot.notes import notes_on, without_notes
from rimward.rules.loot.spoils import carried_by, fallen, left_by
from rimward.rules.loot.stash import Fallen
from rimward.rules.loot.telling import Handed, gains, ledger_words, log_words
from rimward.rules.players.aliases import renamed
from rimward.rules.text import MAX_TEXT, clean_name, shortened, within
from rimward.storage.campaign import Campaign
from rimward.storage.tables.stashes import StashRow

FIGHTS_KEPT = 5


@dataclass
class _Told:
    """What one entry of the log will say."""

    handed: list[Handed] = field(default_factory=list)
    about: dict[str, None] = field(default_factory=dict)
    notes: dict[str, None] = field(default_factory=dict)


def transfer(
    campaign: Campaign,
    transfers: Sequence[Transfer],
    reason: str = "",
    *,
    with_notes: bool = False,
    then: Callable[[], object] | None = None,
) -> list[Entry]:
    """Moves goods as one undo step, which `then` is part of, and writes the ledgers and the log.

    The party gets an item without the GM's text on it, unless `with_notes`. The log keeps that for the GM.
    """
    if not transfers:
        raise Refusal("Choose who gets something first.")
    reason = clean_name(shortened(renamed(reason, aliases(campaign))), "A reason", optional=True)
    with campaign.step(_step_name(campaign, transfers)) as session:
        handing = _Handing(campaign, reason, with_notes)
        for each in transfers:
            handing.move(each)
        for changed in handing.holders.values():
            _store(campaign, session, changed)
        entries = handing.write()
        if then:
            then()
    return entries


def _step_name(campaign: Campaign, transfers: Sequence[Transfer]) -> str:
    first = transfers[0]
    if len(transfers) > 1:
        return "Move goods" if first.goods.giver else "Hand out loot"
    if not first.taker:
        return f"Take away {first.goods}"
    return f"Give {first.goods} to {holder(campaign, first.taker).name}"


class _Handing:
    """The holders while goods move between them, so that each is checked and written once."""

    def __init__(self, campaign: Campaign, reason: str, with_notes: bool) -> None:
        self._campaign, self._reason, self._with_notes = campaign, reason, with_notes
        self._on = today(campaign)
        self.holders: dict[str, Holder] = {}
        # By whether the players may read it.
        self._told = {False: _Told(), True: _Told()}

    def _holder(self, key: str | None) -> Holder | None:
        if key and key not in self.holders:
            if original := find_stock(self._campaign, key):
                raise Refusal(
                    f"{original.name} is in the bestiary, where nothing is given or taken. Use a copy."
                )
            self.holders[key] = holder(self._campaign, key)
        return self.holders[key] if key else None

    def move(self, one: Transfer) -> None:
        goods, giver, taker = one.goods, self._holder(one.goods.giver), self._holder(one.taker)
        within(goods.count, 1, MOST_IN_A_PILE if goods.item else MAX_CREDITS, goods.name)
        if goods.giver == one.taker or (taker and taker.kind is HolderKind.SPOILS):
            raise Refusal(f"Choose somebody else to get {goods}.")
        sides = [each for each in (giver, taker) if each]
        is_public = any(each.is_the_partys for each in sides) and all(each.known_as for each in sides)
        told = self._told[is_public]
        gain = bool(taker and taker.is_the_partys) - bool(giver and giver.is_the_partys)
        items: tuple[Item, ...] = (replace(goods.item, count=goods.count),) if goods.item else ()
        if giver:
            items = self._take(giver, goods, taker)
        if gain > 0 and not self._with_notes:
            library = catalogue(self._campaign)
            told.notes |= {f"{e.name}: {notes}": None for e in items if (notes := notes_on(e, library))}
            items = tuple(without_notes(each, library) for each in items)
        if taker:
            self._give(taker, goods, items, giver)
        told.handed.append(Handed(goods, giver.name if giver else "", taker.name if taker else "", gain))
        told.about |= {each.id: None for each in sides if each.kind is HolderKind.CHARACTER}

    def _ledger_words(self, goods: Goods, other: Holder | None, *, is_taker: bool) -> str:
        """A ledger goes to its player, so it names only whom they know."""
        is_named = other and (other.is_the_partys or not self._campaign.in_secret)
        name = other.known_as if other and is_named else ""
        return ledger_words(goods, name, self._reason, is_taker=is_taker)

    def _take(self, giver: Holder, goods: Goods, taker: Holder | None) -> tuple[Item, ...]:
        reason, items = self._ledger_words(goods, taker, is_taker=False), tuple[Item, ...]()
        if goods.item:
            has, items = without_item(
                giver.has, giver.title, goods.item, goods.count, reason, self._on, is_handed=bool(taker)
            )
        else:
            has = with_more_credits(giver.has, giver.title, -goods.count, reason, self._on)
        self.holders[giver.id] = replace(giver, has=has)
        return items

    def _give(self, taker: Holder, goods: Goods, items: tuple[Item, ...], giver: Holder | None) -> None:
        reason = self._ledger_words(goods, giver, is_taker=True)
        if items:
            is_plain = not notes_on(items[0], catalogue(self._campaign))
            has = with_new_item(taker.has, items, reason, self._on, is_plain=is_plain)
        else:
            has = with_more_credits(taker.has, taker.title, goods.count, reason, self._on)
        self.holders[taker.id] = replace(taker, has=has)

    def write(self) -> list[Entry]:
        title, entries = " · ".join(filter(None, ["Loot", self._reason])), []
        for is_public, told in self._told.items():
            if told.handed:
                entry = Entry(
                    EntryKind.LOOT,
                    self._campaign.clock(),
                    title,
                    shortened(log_words(told.handed), MAX_TEXT),
                    note=shortened("\n".join(told.notes), MAX_TEXT),
                    about=tuple(told.about),
                    milestones=gains(told.handed),
                )
                entries.append(write_entry(self._campaign, entry if is_public else entry.for_the_gm()))
        return entries


def _store(campaign: Campaign, session: Session, changed: Holder) -> None:
    if isinstance(changed.has, Character):
        store_character(session, changed.has, rulebook(campaign))
        return
    # The oldest lines give way, or a long campaign's stash would refuse more. The log has them all.
    stash = checked(replace(changed.has, credit_ledger=changed.has.credit_ledger[-MAX_LIST:]))
    ship = changed.id if changed.kind is HolderKind.HOLD else None
    session.merge(StashRow(id=changed.id, vehicle_id=ship, stash=stash))


def keep_spoils(campaign: Campaign, fight: Encounter) -> None:
    """Keeps what the fallen opposition carried on offer. Call it before their wounds are wiped.

    Copies and minions keep their own sheets whole, as they are to be met again.
    """
    library = catalogue(campaign)
    down = [each for each in fighters(campaign, fight) if not each.with_pcs and fallen(each.sheet)]
    named = [each for each in down if not each.part.is_copy and each.sheet.kind is not Kind.MINION]
    left = left_by((each.sheet for each in down if each not in named), library)
    in_person = tuple(each.id for each in named if each.sheet.credits > 0 or carried_by(each.sheet, library))
    earlier = [(key, each, each.fallen) for key, each in stashes(campaign).items() if each.fallen]
    order = max((of.order for _, _, of in earlier), default=0) + 1
    has_any = left.items or left.credits or in_person
    with campaign.step("Keep the spoils") as session:
        for key, stash, of in earlier:
            if has_any and of.order <= order - FIGHTS_KEPT:
                session.delete(session.get_one(StashRow, key))
            elif of.is_latest:
                session.merge(StashRow(id=key, stash=replace(stash, fallen=replace(of, is_latest=False))))
        if has_any:
            new = checked(replace(left, fallen=Fallen(fight.name, order, in_person)))
            session.add(StashRow(id=new_id(), stash=new))


def leave_spoils(campaign: Campaign, spoils_id: str) -> None:
    """Gives up what is left of a fight's spoils."""
    if holder(campaign, spoils_id).kind is not HolderKind.SPOILS:
        raise Refusal("Only what a fight left can be left behind.")
    with campaign.step("Leave the rest of the spoils") as session:
        session.delete(session.get_one(StashRow, spoils_id))
