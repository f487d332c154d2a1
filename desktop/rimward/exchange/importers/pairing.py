"""Finding the entries that a sheet and a newer file both have under different ids, so that they count once.

The player may have entered in the file what was entered here, and an older Rimward gave other ids.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from rimward.exchange.importers.loose import bare
from rimward.exchange.importers.oggdude_powers import upgrade_kind
from rimward.rules.characters.character import Character
from rimward.rules.characters.item import Item
from rimward.rules.characters.talent import ForcePower, Learned, Upgrade
from rimward.rules.mechanisms.does import Does
from rimward.rules.mechanisms.rule import Rule, Rules

Entries = tuple[Any, ...]
_TO_TOTALS = (Does.TOTAL, Does.SETS_DEFENCE, Does.CHARACTERISTIC)


def paired(last: Character | None, ours: Character, theirs: Character) -> tuple[Character | None, Character]:
    """The last import and our sheet, with the file's ids for all that the file has too."""
    for field in ("talents", "powers", "items"):
        before, now = _paired(getattr(last, field, ()), getattr(ours, field), getattr(theirs, field))
        last, ours = last and _with(last, field, before), _with(ours, field, now)
    return last, ours


def _with(who: Character, field: str, entries: Any) -> Character:
    return replace(who, **{field: entries})


def _paired(last: Entries, ours: Entries, theirs: Entries, power: str = "") -> tuple[Entries, Entries]:
    held, filed = {each.id for each in ours}, {each.id: each for each in theirs}
    free = [each for each in theirs if each.id not in held]
    ids: dict[str, str] = {}
    for alike in _likenesses(power):
        for each in (each for each in ours if each.id not in filed and each.id not in ids):
            if twin := next((other for other in free if alike(each, other)), None):
                free.remove(twin)
                ids[each.id] = twin.id
    before = {each.id: each for each in last} | {
        ids[e.id]: replace(e, id=ids[e.id]) for e in last if e.id in ids
    }
    before = {key: each for key, each in before.items() if key not in ids}
    now = []
    for each in ours:
        is_added_here = each.id in ids and all(old.id != each.id for old in last)
        each = replace(each, id=ids.get(each.id, each.id))
        old, twin = before.get(each.id), filed.get(each.id)
        if is_added_here:
            each = _without_totals(each, twin)
        if isinstance(each, ForcePower) and twin:
            was, upgrades = _paired(old.upgrades if old else (), each.upgrades, twin.upgrades, twin.key)
            each = replace(each, upgrades=upgrades)
            before |= {old.id: replace(old, upgrades=was)} if old else {}
        now.append(_without_doubles(old, each, twin) if twin else each)
    return tuple(before.values()), tuple(now)


def _likenesses(power: str) -> list[Callable[[Any, Any], bool]]:
    """The ways in which our entry can be the file's, the surest first."""

    def by_key(ours: Any, theirs: Any) -> bool:
        # Two items of one make are told apart by their names.
        is_one = isinstance(ours, Learned) or ours.name == theirs.name
        return is_one and (ours.key, getattr(ours, "choice", "")) == (
            theirs.key,
            getattr(theirs, "choice", ""),
        )

    def by_name(ours: Any, theirs: Any) -> bool:
        is_keyed = isinstance(ours, Upgrade) and not ours.key.startswith("own:")
        return bare(ours.name) == bare(theirs.name) and not is_keyed

    def by_kind(ours: Any, theirs: Any) -> bool:
        """Version 1 made one upgrade of all that are Control, and so on."""
        return isinstance(ours, Upgrade) and by_name(
            ours, replace(theirs, name=upgrade_kind(theirs.key, power))
        )

    return [by_key, by_name, by_kind]


def _without_totals(ours: Any, twin: Any) -> Any:
    """An entry that was added here, with its twin's rules, or else with its own less those for totals.

    The file's totals already count whatever it adds to them.
    """
    name = "own_rules" if isinstance(ours, Learned) else "rules"
    own = getattr(ours, name)
    kept = own and tuple(each for each in own if each.does not in _TO_TOTALS)
    return replace(ours, **{name: getattr(twin, name) if twin.rules else kept})


def _without_doubles(last: Any, ours: Any, theirs: Any) -> Any:
    """Our entry less the rules that were made here for what the file has only now brought."""
    known = _all_rules(last) if last else ()
    brought = [each for each in _all_rules(theirs) if each not in known]
    name = "own_rules" if isinstance(ours, Learned) else "rules"
    if not brought or not (own := getattr(ours, name)):
        return ours
    kept = tuple(each for each in own if each in (*known, *theirs.rules) or not _is_among(each, brought))
    return replace(ours, **{name: kept or (None if name == "own_rules" else ())})


def _all_rules(entry: Item | Learned) -> Rules:
    parts = entry.parts() if isinstance(entry, Item) else ()
    return (*entry.rules, *(rule for part, _ in parts for rule in part.rules))


def _is_among(rule: Rule, others: list[Rule]) -> bool:
    """Whether another rule does the same, to some of the same checks."""
    skills = set(rule.when.skills)
    return any(
        (each.does, each.what, each.when.moment) == (rule.does, rule.what, rule.when.moment)
        and (not skills or not each.when.skills or bool(skills & set(each.when.skills)))
        for each in others
    )
