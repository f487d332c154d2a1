"""Bringing in a newer file without losing what was changed here since the last one."""

from dataclasses import fields, is_dataclass, replace
from typing import Any, TypeVar, cast

from rimward.exchange.importers.batch import Exported
from rimward.exchange.importers.draft import with_stated
from rimward.exchange.importers.loose import bare, lines
from rimward.exchange.importers.pairing import paired
from rimward.rules.characters import totals
from rimward.rules.characters.character import Character
from rimward.rules.characters.ledger import LedgerEntry, available, earned
from rimward.rules.characters.refunds import still_has
from rimward.rules.characters.stats import Stat
from rimward.rules.players.sheet import PlayerSheet
from rimward.rules.rulebook import Rulebook

T = TypeVar("T")
# What happens in play is known best here.
_PLAY = (
    "wounds",
    "strain",
    "effects",
    "adjustments",
    "used",
    "committed",
    "repair",
    "fired",
    "reloads",
    "goal",
    "hull_trauma",
    "system_strain",
    "criticals",
    "pilot",
    "gunner",
    "planetary",
    "present_speed",
    "stance",
)
# No export has these, so their absence from a file says nothing.
_PRIVATE = {each.name for each in fields(Character)} - {each.name for each in fields(PlayerSheet)}
_PROSE = ("story", "notes", "motivation", "text", "gm_notes", "import_notes")
_ABSENT: Any = object()


def updated(last: T | None, ours: T, theirs: T) -> T:
    """Merges a file's value into ours: whatever the file has changed since `last`, and otherwise ours.

    With no `last`, the file's values count, and nothing that was added here is removed.
    """
    return cast(T, _merged(_ABSENT if last is None else last, ours, theirs, ""))


def _merged(last: Any, ours: Any, theirs: Any, name: str) -> Any:
    if theirs in (ours, last):
        return ours
    # Notes on what is understood by now may go, unless something was written into them here.
    if name in _PRIVATE and not theirs and not (name == "import_notes" and ours == last):
        return ours
    if ours == last:
        return theirs
    if name in _PLAY or (name == "morality" and theirs is None):
        return ours
    if name in ("rules", "own_rules"):
        if ours is None or theirs is None:
            return theirs if ours is None else ours
        last = () if last in (_ABSENT, None) else last
    if is_dataclass(ours) and is_dataclass(theirs):
        keys = [each.name for each in fields(ours)]
        merged = {
            k: _merged(getattr(last, k, _ABSENT), getattr(ours, k), getattr(theirs, k), k) for k in keys
        }
        return replace(cast(Any, ours), **merged)
    if isinstance(ours, dict) and last is not _ABSENT:
        return _merged_by_key(last, ours, theirs)
    if isinstance(ours, tuple):
        if last is _ABSENT and not any(hasattr(each, "id") for each in (*ours, *theirs)):
            return theirs
        return tuple(
            _merged_by_key(_by_id(() if last is _ABSENT else last), _by_id(ours), _by_id(theirs)).values()
        )
    if name in _PROSE:
        written_here = (ours if last is _ABSENT else ours.replace(last, "", 1)).strip()
        return theirs if written_here in theirs else lines([theirs, written_here], "\n\n")
    return theirs


def _by_id(values: tuple[Any, ...]) -> dict[object, Any]:
    return {getattr(each, "id", each): each for each in values}


def _merged_by_key(last: dict[Any, Any], ours: dict[Any, Any], theirs: dict[Any, Any]) -> dict[Any, Any]:
    merged = {}
    for key in theirs | ours:
        before, mine, other = (each.get(key, _ABSENT) for each in (last, ours, theirs))
        # What the file has dropped stays if it was changed here.
        merged[key] = mine if other is _ABSENT and mine != before else _merged(before, mine, other, "")
    return {key: value for key, value in merged.items() if value is not _ABSENT}


def merged_export(
    exported: Exported, base: Character, ours: Character, theirs: Character, book: Rulebook
) -> Character:
    """Takes into a character what was edited in an exported file since it held `base`.

    What was added both there and here is there once. A total that was typed into a table holds as it was
    typed, whatever has come to count towards it here.
    """
    merged = updated(_as_held(base, exported.sheet, ours), ours, _as_held(theirs, exported.sheet, ours))
    if not exported.in_table:
        return merged
    keys = [key for key, score in theirs.characteristics.items() if score != base.characteristics.get(key)]
    stats = [each for each in Stat if theirs.bases.get(each) != base.bases.get(each)]
    scores = {key: totals.characteristic(theirs, key).value for key in keys}
    return with_stated(merged, book, scores, {each: totals.stat(theirs, each).value for each in stats})


def _as_held(file: Character, exported: Character, ours: Character) -> Character:
    """The file's sheet, with our own entry for each talent or item that both sides have added by name."""
    lists: dict[str, Any] = {}
    for field, amount in (("talents", "ranks"), ("items", "count")):
        old, held, filed = ({e.id: e for e in getattr(each, field)} for each in (exported, ours, file))
        added = {bare(each.name): each for key, each in held.items() if key not in old and key not in filed}
        lists[field] = tuple(
            replace(twin, **{amount: getattr(each, amount)})
            if key not in old and key not in held and (twin := added.pop(bare(each.name), None))
            else each
            for key, each in filed.items()
        )
    return replace(file, **lists)


def merged_character(last: Character | None, ours: Character, theirs: Character) -> Character:
    """Merges another program's newer file into a character.

    The player may have entered there again what was entered here, and that counts once.
    """
    last, ours = paired(last, ours, theirs)
    merged = updated(last, ours, theirs)
    if last and last.kept_totals:
        # What kept the file's old totals is in its new ones. What kept a change made here stays.
        kept = {each: n - last.kept_totals.get(each, 0) for each, n in ours.kept_totals.items()}
        merged = replace(merged, kept_totals={each: n for each, n in kept.items() if n})
    sums = {each.id: each for each in theirs.ledger}
    before = {each.id: each.xp for each in last.ledger} if last else {}
    here = [each for each in ours.ledger if each.id not in sums and each.id not in before]
    # A refund lowers the file's sum only once it has been made there too.
    here = [each for each in here if not (each.refund and still_has(theirs, each.refund))]
    held = {each.id: each for each in ours.ledger}
    ledger = []
    for each in merged.ledger:
        if each.id in sums and sums[each.id].xp != before.get(each.id):
            ledger.append(_net(sums[each.id], held.get(each.id), here))
        else:
            ledger.append(held.get(each.id, each))
    return replace(merged, ledger=tuple(ledger))


def _net(total: LedgerEntry, held: LedgerEntry | None, here: list[LedgerEntry]) -> LedgerEntry:
    """The file's sum of XP earned, or spent, less what the ledger already has of that rise."""
    sign = 1 if total.xp > 0 else -1
    entered = earned(here) if sign > 0 else earned(here) - available(here)
    floor = min(abs(held.xp), abs(total.xp)) if held else 0
    return replace(total, xp=sign * max(abs(total.xp) - entered, floor))
