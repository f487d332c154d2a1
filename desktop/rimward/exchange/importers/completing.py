"""Giving what stat blocks only named its rules and figures, whenever a data set or a list comes."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from rimward.exchange.importers.batch import ImportBatch
from rimward.exchange.importers.descriptions import described
from rimward.exchange.importers.loose import lines, numbered, plain_name
from rimward.exchange.importers.stat_block import as_in_library, listed_weapons, no_stats, weapon_key
from rimward.rules.characters.character import Character
from rimward.rules.characters.item import Item
from rimward.rules.definitions.sources import Update, updated
from rimward.rules.limits import stable_id
from rimward.rules.vehicles.vehicle import Mount, Vehicle

_FROM_A_STAT_BLOCK = ("swa:", "text:", "table:")


def completed_sheet(batch: ImportBatch, who: Character) -> Character:
    """The sheet as its file would be read now, but for what has been changed here."""
    found = [
        each
        for each in (*_talents(batch, who), *_weapons(batch, who), *_equipment(batch, who))
        if each.old != each.new
    ]
    if not found:
        return who
    notes = _without_notes_on(who.import_notes, (each.old.name for each in found))
    who = replace(updated(who, batch.book, found), import_notes=notes)
    return _renumbered(who, {each.old.id for each in found})


def _renumbered(who: Character, completed: set[str]) -> Character:
    """Gives completed items the ids by which the next import of the file will know them."""
    taken, as_read = {each.id for each in who.items}, numbered(stable_id(who.source_key), who.items)
    pairs = zip(who.items, as_read, strict=True)
    return replace(who, items=tuple(b if a.id in completed and b.id not in taken else a for a, b in pairs))


def _talents(batch: ImportBatch, who: Character) -> Iterator[Update]:
    for old in who.talents if who.source_key.startswith(_FROM_A_STAT_BLOCK) else ():
        if old.own_rules is None and not old.source_key:
            bare = replace(old, text="")
            has_no_text = described(batch, bare, who.name).text == old.text
            new = as_in_library(batch, bare if has_no_text else old)
            yield Update(old, described(batch, new, who.name), completes=True)


def _weapons(batch: ImportBatch, who: Character) -> Iterator[Update]:
    is_a_stat_block = who.source_key.startswith(_FROM_A_STAT_BLOCK)
    for old in who.items:
        if not old.source_key or not (known := listed_weapons(batch, old.name)):
            continue
        if not old.weapon and old.source_key == weapon_key(old.name):
            own_text = old.text
        elif is_a_stat_block and (lesser := next((e for e in known[1:] if _is_a_copy(old, e)), None)):
            own_text = old.text.replace(described(batch, lesser).text, "", 1).replace(lesser.text, "", 1)
        else:
            continue
        new = replace(known[0], id=old.id, count=old.count, text=lines([known[0].text, own_text.strip()]))
        yield Update(old, described(batch, new), completes=True)


def _equipment(batch: ImportBatch, who: Character) -> Iterator[Update]:
    """A text's list of equipment does not say which of its names are weapons or armour."""
    for old in who.items if who.source_key.startswith("text:") else ():
        name = plain_name(old.name)
        if old.source_key or not (new := batch.arms_by_name.get(name)) or not new.source_key:
            continue
        was = batch.shipped_arms.get(name) or Item(old.name)
        if _is_a_copy(old, was) and old.text in (was.text, described(batch, was).text):
            new = next(iter(listed_weapons(batch, old.name)), new)
            yield Update(old, described(batch, replace(new, id=old.id, count=old.count)), completes=True)


def _is_a_copy(item: Item, of: Item) -> bool:
    return replace(item, id=of.id, count=of.count, text=of.text) == of


def completed_vehicle(batch: ImportBatch, ship: Vehicle) -> Vehicle:
    """Gives figures to the guns that Star Wars Adversaries only names."""
    if not ship.source_key.startswith(_FROM_A_STAT_BLOCK):
        return ship
    mounts = tuple(_gun(batch, each, ship) for each in ship.mounts)
    settled = [old.name for old, new in zip(ship.mounts, mounts, strict=True) if old != new]
    if not settled:
        return ship
    return replace(ship, mounts=mounts, import_notes=_without_notes_on(ship.import_notes, settled))


def _gun(batch: ImportBatch, old: Mount, ship: Vehicle) -> Mount:
    known = listed_weapons(batch, old.name)
    if not (known and known[0].weapon):
        return old
    if not old.weapon.damage and no_stats(old.name) in ship.import_notes.splitlines():
        return replace(old, weapon=known[0].weapon, text=lines([known[0].text, old.text]))
    if any((each.weapon, each.text) == (old.weapon, old.text) for each in known[1:]):
        return replace(old, weapon=known[0].weapon, text=known[0].text)
    return old


def _without_notes_on(notes: str, names: Iterable[str]) -> str:
    settled = set(map(no_stats, names))
    return "\n".join(each for each in notes.splitlines() if each not in settled)
