"""What both sides of the table have entered by themselves: one award, purchase or item, written down twice.

Both sides must settle a pair alike, or files that cross would lose the two. So the lower id always stays.
"""

from collections.abc import Callable, Collection
from dataclasses import dataclass, fields, replace
from typing import Any

from rimward.rules.characters.character import ObligationOrDuty
from rimward.rules.characters.credits import ledger_sum
from rimward.rules.characters.ledger import Bought, LedgerEntry
from rimward.rules.definitions.keys import points_to
from rimward.rules.handover.revisions import CREDIT_LEDGER, CREDITS, LEDGER, Place, Revisions, default_of
from rimward.rules.players.sheet import PlayerSheet
from rimward.rules.text import spelling

_LISTS = ("items", "powers", "effects", "obligations", "duties")
# Two entries of one thing may differ in these without anybody having to choose.
_LABELS = ("id", "name", "key", "source_key")


@dataclass(frozen=True)
class PossibleDuplicate:
    """An entry from each side, in the sheet's list `field`, that may be one thing written down twice."""

    field: str
    ours: Any
    theirs: Any

    @property
    def place(self) -> Place:
        """The one to drop."""
        return Place(self.field, key=max(self.ours.id, self.theirs.id))


def without_duplicates(
    ours: PlayerSheet,
    our_past: Revisions,
    theirs: PlayerSheet,
    their_past: Revisions,
    taken: Collection[Place],
) -> tuple[PlayerSheet, PlayerSheet, tuple[PossibleDuplicate, ...]]:
    """Both sheets with each pair made one, and the pairs to ask about. Those `taken` stay two."""
    pairing = _Pairing(ours, our_past, theirs, their_past, taken)
    pairing.talents()
    for pair in pairing.pairs(LEDGER, _same_step):
        pairing.drop(pair)
    for field, same in (
        (LEDGER, _same_award),
        (CREDIT_LEDGER, lambda one, other: one.amount == other.amount),
    ):
        for pair in filter(pairing.is_one, pairing.pairs(field, same)):
            pairing.drop(pair)
    for field in _LISTS:
        for pair in filter(pairing.is_one, pairing.pairs(field, _same_thing)):
            pairing.join(pair)
    return pairing.sheets[0], pairing.sheets[1], tuple(pairing.questions)


def _same_step(one: LedgerEntry, other: LedgerEntry) -> bool:
    """Whether both bought a rank, a characteristic or a specialization that a sheet gains only once."""
    if not one.purchase or not other.purchase or one.purchase.what is Bought.TALENT:
        return False
    if one.purchase.what is Bought.SPECIALIZATION:
        return (one.purchase.what, one.purchase.key) == (other.purchase.what, other.purchase.key)
    return one.purchase == other.purchase


def _same_award(one: LedgerEntry, other: LedgerEntry) -> bool:
    return not one.purchase and not other.purchase and one.xp == other.xp


def _same_thing(one: Any, other: Any) -> bool:
    if isinstance(one, ObligationOrDuty):
        return spelling(one.name) == spelling(other.name)
    is_alike = points_to(one, other) or points_to(other, one)
    return is_alike and getattr(one, "choice", "") == getattr(other, "choice", "")


def _paired(
    field: str, ours: list[Any], theirs: list[Any], same: Callable[[Any, Any], bool]
) -> list[PossibleDuplicate]:
    """Pairs entries off in order, and takes those that it pairs out of the two lists."""
    pairs = []
    for other in list(theirs):
        if one := next((each for each in ours if same(each, other)), None):
            ours.remove(one)
            theirs.remove(other)
            pairs.append(PossibleDuplicate(field, one, other))
    return pairs


class _Pairing:
    """Our sheet and theirs, while their duplicates are being made one."""

    def __init__(
        self,
        ours: PlayerSheet,
        our_past: Revisions,
        theirs: PlayerSheet,
        their_past: Revisions,
        taken: Collection[Place],
    ) -> None:
        self.sheets, self._others_past, self._taken = [ours, theirs], (their_past, our_past), taken
        self.questions: list[PossibleDuplicate] = []

    def _unheard_of(self, side: int, field: str) -> list[Any]:
        """One side's entries that the other has never had, in an order that both sides agree on."""
        part = "" if field in (LEDGER, CREDIT_LEDGER) else "name"
        entries = getattr(self.sheets[side], field)
        new = (
            each
            for each in entries
            if not self._others_past[side].mark(Place(field, part, each.id)).revisions
        )
        return sorted(new, key=lambda each: (str(getattr(each, "on", "")), each.id))

    def pairs(self, field: str, same: Callable[[Any, Any], bool]) -> list[PossibleDuplicate]:
        return _paired(field, self._unheard_of(0, field), self._unheard_of(1, field), same)

    def is_one(self, pair: PossibleDuplicate) -> bool:
        """Makes a question of the pair, and gives the answer so far."""
        self.questions.append(pair)
        return pair.place not in self._taken

    def _swap(self, side: int, field: str, old_id: str, new: Any) -> None:
        """Puts `new` in the place of an entry, or with None removes that."""
        sheet = self.sheets[side]
        entries = tuple(filter(None, (new if each.id == old_id else each for each in getattr(sheet, field))))
        changes: dict[str, Any] = {field: entries}
        if field == CREDIT_LEDGER:
            changes[CREDITS] = sheet.credits - ledger_sum(sheet.credit_ledger) + ledger_sum(entries)
        self.sheets[side] = replace(sheet, **changes)

    def drop(self, pair: PossibleDuplicate) -> None:
        self._swap(int(pair.place.key == pair.theirs.id), pair.field, pair.place.key, None)

    def join(self, pair: PossibleDuplicate, **agreed: Any) -> None:
        """Gives both one id, and each what only the other has filled in. The merge asks about the rest."""
        kept = min(pair.ours, pair.theirs, key=lambda each: each.id)
        agreed |= {name: getattr(kept, name) for name in _LABELS if hasattr(kept, name)}
        for side, (own, other) in enumerate(((pair.ours, pair.theirs), (pair.theirs, pair.ours))):
            blank = (
                each.name for each in fields(own) if getattr(own, each.name) == default_of(own, each.name)
            )
            self._swap(
                side,
                pair.field,
                own.id,
                replace(own, **{name: getattr(other, name) for name in blank} | agreed),
            )

    def talents(self) -> None:
        """A talent that both sides gained, or bought a rank of, counts once and is paid for once."""
        theirs = {each.id: each for each in self.sheets[1].talents}
        shared = [
            PossibleDuplicate("talents", each, theirs[each.id])
            for each in self.sheets[0].talents
            if each.id in theirs
        ]
        bought = [[each for each in self._unheard_of(side, LEDGER) if each.purchase] for side in (0, 1)]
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
                self._swap(side, pair.field, talent.id, replace(talent, ranks=ranks))
            return
        self.join(pair, ranks=ranks)
        side, kept = int(pair.place.key == pair.theirs.id), min(pair.ours.id, pair.theirs.id)
        for entry in self.sheets[side].ledger:
            if entry.purchase and entry.purchase.key == pair.place.key:
                self._swap(side, LEDGER, entry.id, replace(entry, purchase=replace(entry.purchase, key=kept)))
