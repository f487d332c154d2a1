"""What both sides of the table have entered by themselves: one award, purchase or item, written down twice.

Both sides must settle a pair alike, or files that cross would lose the two. So the lower id always stays.
"""

from collections.abc import Callable, Collection
from dataclasses import fields, replace
from typing import Any

from rimward.frozen import frozen
from rimward.rules.characters.credits import CreditEntry
from rimward.rules.characters.ledger import Bought, LedgerEntry
from rimward.rules.definitions.keys import points_to
from rimward.rules.handover.both import SIDES, Both
from rimward.rules.handover.piles import dealt, with_deals_moved
from rimward.rules.handover.places import INNER_LISTS, Place, Trail, entry_at, place_of
from rimward.rules.handover.revisions import CREDIT_LEDGER, LEDGER, default_of
from rimward.rules.text import spelling
from rimward.rules.trade.market import piles_up

_LISTS = ("powers", "effects", "obligations", "duties")
# Two entries of one thing may differ in these without anybody having to choose.
_LABELS = ("id", "name", "key", "source_key")


@frozen
class PossibleDuplicate:
    """An entry from each side, in the list `field`, that may be one thing written down twice.

    The list is the sheet's own, unless it is `within` an entry.
    """

    field: str
    ours: Any
    theirs: Any
    within: Trail = ()

    @property
    def spare(self) -> str:
        """The id of the one to drop."""
        return str(max(self.ours.id, self.theirs.id))

    @property
    def place(self) -> Place:
        return place_of(self.trail(self.spare))

    def trail(self, entry_id: str) -> Trail:
        return (*self.within, (self.field, entry_id))


def make_one(both: Both, taken: Collection[Place]) -> tuple[PossibleDuplicate, ...]:
    """Makes each pair one on both sheets, and gives the pairs to ask about. Those `taken` stay two."""
    _follow_joined_piles(both)
    _follow_joined_deals(both)
    pairing = _Pairing(both, taken)
    pairing.talents()
    for pair in pairing.pairs(LEDGER, _same_step):
        pairing.drop(pair)
    for pair in filter(pairing.is_one, pairing.pairs(LEDGER, _same_award)):
        pairing.drop(pair)
    pairing.goods()
    for field in _LISTS:
        for pair in filter(pairing.is_one, pairing.pairs(field, _same_thing)):
            pairing.join(pair)
        pairing.parts(field)
    return tuple(pairing.questions)


def _follow_joined_piles(both: Both) -> None:
    """Two piles that the other side has made one are one here too, with all that was dealt in them since."""
    for side, other in SIDES:
        across = {each.id: each.deal.item for each in both.sheets[other].credit_ledger if each.deal}
        moves = {
            e.deal.item: across[e.id] for e in both.sheets[side].credit_ledger if e.deal and e.id in across
        }
        for old, new in sorted(moves.items(), reverse=True):
            if new >= old or not both.new_deals(side, old):
                continue
            item, kept = both.item(side, old), both.item(side, new)
            both.sheets[side] = with_deals_moved(both.sheets[side], old, new)
            if item and kept:
                both.swap(side, (("items", new),), replace(kept, count=kept.count + item.count))
            if item:
                both.swap(side, (("items", old),), None if kept else replace(item, id=new))


def _follow_joined_deals(both: Both) -> None:
    """A deal that the other side has made one with its own gives way to that, which is then no new deal."""
    for side, other in SIDES:
        for old in (each for each in both.removed_across(side, CREDIT_LEDGER) if each.deal):
            new = both.unheard_of(other, CREDIT_LEDGER)
            if twin := next((e for e in new if (e.amount, e.deal) == (old.amount, old.deal)), None):
                both.swap(side, ((CREDIT_LEDGER, old.id),), twin)


def _same_step(one: LedgerEntry, other: LedgerEntry) -> bool:
    """Whether both bought what a sheet gains only once, such as a rank or a cell, or both refunded it."""
    if one.refund and other.refund:
        return (one.refund.what, one.refund.key) == (other.refund.what, other.refund.key)
    if not one.purchase or not other.purchase or one.purchase.what is Bought.TALENT:
        return False
    if one.purchase.what is Bought.CELL and bool(one.xp) != bool(other.xp):
        # One side granted it. The merge drops the other's payment.
        return False
    if one.purchase.what in (Bought.SPECIALIZATION, Bought.CELL):
        return (one.purchase.what, one.purchase.key) == (other.purchase.what, other.purchase.key)
    return one.purchase == other.purchase


def _same_award(one: LedgerEntry, other: LedgerEntry) -> bool:
    return not any(each.purchase or each.refund for each in (one, other)) and one.xp == other.xp


def _same_thing(one: Any, other: Any) -> bool:
    if not (getattr(one, "key", "") and other.key):
        return spelling(one.name) == spelling(other.name)
    is_alike = points_to(one, other) or points_to(other, one)
    return is_alike and getattr(one, "choice", "") == getattr(other, "choice", "")


def _has(holder: Any, field: str, entry_id: str) -> bool:
    return any(each.id == entry_id for each in getattr(holder, field))


def _paired(
    field: str, ours: list[Any], theirs: list[Any], same: Callable[[Any, Any], bool], within: Trail = ()
) -> list[PossibleDuplicate]:
    """Pairs entries off in order, and takes those that it pairs out of the two lists."""
    pairs = []
    for other in list(theirs):
        if one := next((each for each in ours if same(each, other)), None):
            ours.remove(one)
            theirs.remove(other)
            pairs.append(PossibleDuplicate(field, one, other, within))
    return pairs


class _Pairing:
    """Our sheet and theirs, while their duplicates are being made one."""

    def __init__(self, both: Both, taken: Collection[Place]) -> None:
        self._both, self.sheets, self._taken = both, both.sheets, taken
        self.questions: list[PossibleDuplicate] = []
        self._joined: set[Trail] = set()

    def pairs(self, field: str, same: Callable[[Any, Any], bool]) -> list[PossibleDuplicate]:
        ours, theirs = (self._both.unheard_of(side, field) for side in (0, 1))
        if field in (LEDGER, CREDIT_LEDGER):
            # An entry that has already taken the place of its duplicate is not that of a later one too.
            _paired(field, self._both.removed_across(0, field), theirs, same)
            _paired(field, ours, self._both.removed_across(1, field), same)
        return _paired(field, ours, theirs, same)

    def is_one(self, pair: PossibleDuplicate) -> bool:
        """Makes a question of the pair, and gives the answer so far."""
        self.questions.append(pair)
        return pair.place not in self._taken

    def drop(self, pair: PossibleDuplicate) -> None:
        """Drops the spare entry of a ledger. If only that says what it was for, the other takes its words."""
        side = int(pair.spare == pair.theirs.id)
        spare, kept = (pair.ours, pair.theirs)[side], (pair.theirs, pair.ours)[side]
        self._both.swap(side, pair.trail(spare.id), None)
        now = next((e for e in getattr(self.sheets[1 - side], pair.field) if e.id == kept.id), None)
        if now and spare.reason and not now.reason:
            self._both.swap(1 - side, pair.trail(now.id), replace(now, reason=spare.reason))

    def join(self, pair: PossibleDuplicate, **agreed: Any) -> None:
        """Gives both one id, and each what only the other has filled in. The merge asks about the rest."""
        kept = min(pair.ours, pair.theirs, key=lambda each: each.id)
        self._joined.add(pair.trail(kept.id))
        agreed |= {name: getattr(kept, name) for name in _LABELS if hasattr(kept, name)}
        for side, (own, other) in enumerate(((pair.ours, pair.theirs), (pair.theirs, pair.ours))):
            blank = (
                each.name for each in fields(own) if getattr(own, each.name) == default_of(own, each.name)
            )
            self._both.swap(
                side,
                pair.trail(own.id),
                replace(own, **{name: getattr(other, name) for name in blank} | agreed),
            )
            self.sheets[side] = with_deals_moved(self.sheets[side], own.id, kept.id)

    def goods(self) -> None:
        """Pairs the sums of credits and the items. What both got in the shop is one if its deals are."""
        bought = {key for sheet in self.sheets for key, n in dealt(sheet).items() if n > 0}
        for pair in self.pairs(CREDIT_LEDGER, self._same_sum):
            if pair.ours.deal and pair.theirs.deal:
                self._join_deals(pair)
            elif self.is_one(pair):
                for side, entry in enumerate((pair.ours, pair.theirs)):
                    bought -= {entry.deal.item} if entry.deal else set()
                    self._both.swap(side, pair.trail(entry.id), replace(entry, deal=None))
                self.drop(pair)
        for pair in self.pairs("items", lambda one, other: one.id != other.id and _same_thing(one, other)):
            if bought >= {pair.ours.id, pair.theirs.id}:
                self._pile_up(pair)
            elif self.is_one(pair):
                for side, item in enumerate((pair.ours, pair.theirs)):
                    self.sheets[side] = with_deals_moved(self.sheets[side], item.id, None)
                self.join(pair)
        self.parts("items")

    def _same_sum(self, one: CreditEntry, other: CreditEntry) -> bool:
        ours, theirs = one.deal, other.deal
        if one.amount != other.amount or not (ours and theirs):
            return one.amount == other.amount
        if ours.part or theirs.part:
            # An attachment that both have bought is asked about as an attachment.
            return bool(ours.mod) and (ours, one.reason) == (theirs, other.reason)
        new = [{each.id for each in self._both.unheard_of(side, "items")} for side in (0, 1)]
        are_new = ours.count > 0 and ours.item in new[0] and theirs.item in new[1]
        return ours == theirs or (are_new and (ours.key, ours.count) == (theirs.key, theirs.count))

    def _join_deals(self, pair: PossibleDuplicate) -> None:
        """One deal that both made counts once, in the credits and in the goods."""
        entries = [
            next(e for e in self.sheets[side].credit_ledger if e.id == each.id)
            for side, each in enumerate((pair.ours, pair.theirs))
        ]
        items = [self._both.item(side, each.deal.item) for side, each in enumerate(entries) if each.deal]
        count = pair.ours.deal.count
        could_be_two = count > 0 or any(each and each.count + count >= 0 for each in items)
        if could_be_two and not self.is_one(pair):
            return
        if items[0] and items[1] and items[0].id != items[1].id:
            self._join_bought(PossibleDuplicate("items", items[0], items[1]))
        side, kept = int(pair.spare == pair.theirs.id), min(pair.ours.id, pair.theirs.id)
        # Both get the entry that stays, or a question about the goods could take it away as well.
        self._both.swap(side, pair.trail(pair.spare), entry_at(self.sheets[1 - side], pair.trail(kept)))

    def _join_bought(self, pair: PossibleDuplicate) -> None:
        """Joins two items, and leaves each side the count that its own deals explain."""
        self.join(pair)
        kept = min(pair.ours.id, pair.theirs.id)
        for side, own in enumerate((pair.ours, pair.theirs)):
            self._both.swap(
                side,
                pair.trail(kept),
                replace(entry_at(self.sheets[side], pair.trail(kept)), count=own.count),
            )

    def _pile_up(self, pair: PossibleDuplicate) -> None:
        """Two purchases of gear make one pile, as they would have on one sheet."""
        items = pair.ours, pair.theirs
        is_unused = all(
            each.count == dealt(sheet)[each.id] for each, sheet in zip(items, self.sheets, strict=True)
        )
        is_alike = replace(pair.ours, id=pair.theirs.id, count=pair.theirs.count) == pair.theirs
        if piles_up(pair.ours) and is_unused and is_alike:
            self._join_bought(pair)

    def _pay_once(self, part: str) -> None:
        """Drops one side's payment for an attachment that both have bought."""

        def bought_it(*entries: CreditEntry) -> bool:
            return all(each.deal and each.deal.part == part and not each.deal.mod for each in entries)

        for pair in self.pairs(CREDIT_LEDGER, bought_it):
            self.drop(pair)

    def parts(self, field: str, within: Trail = ()) -> None:
        """Pairs the upgrades, attachments or mods of those entries of a list that both sides have.

        Whoever says that two items are one has answered for their parts too.
        """
        ours, theirs = ({e.id: e for e in getattr(entry_at(each, within), field)} for each in self.sheets)
        for key in (key for key in ours if key in theirs and ours[key] != theirs[key]):
            holder = (*within, (field, key))
            is_answered = any(holder[: n + 1] in self._joined for n in range(len(holder)))
            for name in (name for name in INNER_LISTS if hasattr(ours[key], name)):
                one, other = (
                    [
                        each
                        for each in self._both.unheard_of(side, name, holder)
                        if not _has(across[key], name, each.id)
                    ]
                    for side, across in enumerate((theirs, ours))
                )
                for pair in _paired(name, one, other, _same_thing, holder):
                    if is_answered or self.is_one(pair):
                        self.join(pair)
                        self._pay_once(min(pair.ours.id, pair.theirs.id))
                self.parts(name, holder)

    def talents(self) -> None:
        """A talent that both sides gained, or bought a rank of, counts once and is paid for once."""
        theirs = {each.id: each for each in self.sheets[1].talents}
        shared = [
            PossibleDuplicate("talents", each, theirs[each.id])
            for each in self.sheets[0].talents
            if each.id in theirs
        ]
        bought = [[each for each in self._both.unheard_of(side, LEDGER) if each.purchase] for side in (0, 1)]
        for pair in (*shared, *self.pairs("talents", _same_thing)):
            ours, others = (
                [each for each in bought[side] if each.purchase.key == talent.id]
                for side, talent in enumerate((pair.ours, pair.theirs))
            )
            if pair.ours.id != pair.theirs.id or (ours and others):
                self._join_talent(pair, ours, others)

    def _join_talent(self, pair: PossibleDuplicate, ours: list[Any], theirs: list[Any]) -> None:
        """Purchases in one row are one. Those in different rows may be two ranks, which is a question."""
        ranks = max(pair.ours.ranks, pair.theirs.ranks)
        for purchases in _paired(
            LEDGER, ours, theirs, lambda one, other: one.purchase.step == other.purchase.step
        ):
            self.drop(purchases)
        for purchases in _paired(LEDGER, ours, theirs, lambda *_: True):
            if self.is_one(purchases):
                self.drop(purchases)
            else:
                ranks += 1
        if pair.ours.id == pair.theirs.id:
            for side, talent in enumerate((pair.ours, pair.theirs)):
                self._both.swap(side, pair.trail(talent.id), replace(talent, ranks=ranks))
            return
        self.join(pair, ranks=ranks)
        side, kept = int(pair.spare == pair.theirs.id), min(pair.ours.id, pair.theirs.id)
        for entry in self.sheets[side].ledger:
            if entry.purchase and entry.purchase.key == pair.spare:
                self._both.swap(
                    side, ((LEDGER, entry.id),), replace(entry, purchase=replace(entry.purchase, key=kept))
                )
