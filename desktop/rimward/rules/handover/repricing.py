"""The prices of specializations after a merge. Each side went by how many it had itself."""

from dataclasses import replace

from rimward.rules.characters.advancement import OUTSIDE_PRICE, STEP_PRICE
from rimward.rules.characters.ledger import Bought, LedgerEntry
from rimward.rules.players.sheet import PlayerSheet
from rimward.rules.trees.buying import is_outside
from rimward.rules.trees.tree import TreeKind

_STEP = STEP_PRICE[Bought.SPECIALIZATION]


def repriced(merged: PlayerSheet, ours: PlayerSheet, theirs: PlayerSheet) -> PlayerSheet:
    """The merged sheet, with its specializations priced as if one side had bought and refunded them all."""
    if any(_history(merged) == _history(side) for side in (ours, theirs)):
        return merged
    changed = {each.id: each for each in (*_purchases(merged), *_refunds(merged, ours, theirs))}
    return replace(merged, ledger=tuple(changed.get(each.id, each) for each in merged.ledger))


def _paid(sheet: PlayerSheet) -> set[str]:
    return {each.key for each in sheet.specializations if not each.is_gift}


def _step(entry: LedgerEntry) -> int:
    """How many specializations there were with the one that it bought or refunded, or else 0."""
    about = entry.purchase or entry.refund
    return about.step if about and about.what is Bought.SPECIALIZATION else 0


def _history(sheet: PlayerSheet) -> object:
    return _paid(sheet), {each for each in sheet.ledger if _step(each)}


def _purchases(sheet: PlayerSheet) -> list[LedgerEntry]:
    """No two have one step, and none has a step past the last. Both sides order them alike."""
    paid, found, step = _paid(sheet), [], 0
    entries = [each for each in sheet.ledger if _step(each) and each.purchase and each.purchase.key in paid]
    for at, entry in enumerate(sorted(entries, key=lambda each: (_step(each), each.on, each.id)), 1):
        step = max(min(max(_step(entry), step + 1), len(paid) - len(entries) + at), 1)
        found.append(entry if step == _step(entry) else _bought_as(sheet, entry, step))
    return found


def _bought_as(sheet: PlayerSheet, entry: LedgerEntry, step: int) -> LedgerEntry:
    assert entry.purchase
    price = -entry.xp + _STEP * (step - _step(entry))
    if _step(entry) == 1:
        who = sheet.as_character()
        tree = who.tree(f"{TreeKind.SPECIALIZATION}:{entry.purchase.key}")
        price = _STEP * step + OUTSIDE_PRICE * bool(tree and is_outside(who, tree))
    return replace(entry, xp=-max(price, 0) if step > 1 else 0, purchase=replace(entry.purchase, step=step))


def _refunds(merged: PlayerSheet, ours: PlayerSheet, theirs: PlayerSheet) -> list[LedgerEntry]:
    """If each side took the dearest one off an import's sum, one of the two was a step cheaper."""
    old = {each.id for each in ours.ledger} & {each.id for each in theirs.ledger}
    entries = [each for each in merged.ledger if each.refund and _step(each) and each.id not in old]
    found, step = [], len(merged.ledger) + max(map(_step, entries), default=0)
    for entry in sorted(entries, key=lambda each: (-_step(each), each.on, each.id)):
        assert entry.refund
        step = max(min(_step(entry), step - 1), 1)
        xp = max(entry.xp - _STEP * (_step(entry) - step), 0)
        found.append(replace(entry, xp=xp, refund=replace(entry.refund, step=step)))
    return found
