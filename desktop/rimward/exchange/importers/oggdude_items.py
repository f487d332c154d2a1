"""The weapons, armour, gear and credits of an OggDude character."""

from dataclasses import replace
from xml.etree.ElementTree import Element

from rimward.exchange.importers import oggdude_data as data
from rimward.exchange.importers.draft import CharacterDraft
from rimward.exchange.importers.loose import bare, lines, whole
from rimward.exchange.importers.oggdude_attachments import ITEM_SORTS, attached, is_known
from rimward.exchange.importers.oggdude_fields import (
    code,
    dealt_with,
    flag,
    kept,
    number,
    prose,
    source_key,
    text,
    unread,
)
from rimward.exchange.importers.oggdude_mods import innate_weapon
from rimward.rules.characters.creation import unarmed
from rimward.rules.characters.item import Item, ItemKind
from rimward.rules.characters.weapon import UNARMED
from rimward.rules.trade.rigging import tinkering

_ITEMS = (
    ("weapon", "weapons/charweapon", "customweap"),
    ("armor", "armor/chararmor", "customarmor"),
    ("gear", "gear/chargear", "customgear"),
)
_INNATE = "INNATE_"
_HANDS = {"whNone": "", "whOneHanded": "One-handed.", "whTwoHanded": "Two-handed."}


def read_items(draft: CharacterDraft, root: Element, innate: list[Item], claws: Item | None) -> None:
    """Reads the items. `innate` are the weapons of the species and the powers, which the file only names."""
    items: list[Item] = []
    added, named, missing = list(innate), [], []
    fists = replace(claws or unarmed(), source_key=source_key("weapon", UNARMED))
    for sort, path, custom_tag in _ITEMS:
        for each in root.findall(path):
            key, own_key, custom = code(each, "itemkey"), code(each), each.find(custom_tag)
            source = source_key(sort, key or own_key)
            entry = custom if custom is not None and len(custom) else kept(draft.batch, sort, key)
            if entry is custom:
                item = _crafted(draft, entry, sort)
            elif source == fists.source_key:
                item = fists
            elif not key and own_key.startswith(_INNATE):
                named.append(own_key)
                dealt_with(each)
                continue
            elif known := draft.batch.find(Item, source):
                item = known
            else:
                item = data.defined(Item(key or sort.capitalize(), ITEM_SORTS[sort]), sort, key)
                missing.append(item.name)
            item, weapons = _fitted(draft, _as_held(replace(item, source_key=source), each, root), each)
            weapons += [innate_weapon(draft.batch, e) for e in data.further_weapons(entry, sort)]
            added += [replace(e, carried=item.carried, equipped=item.equipped) for e in weapons]
            if item.key != UNARMED or all(other.key != UNARMED for other in items):
                items.append(item)
    if claws and all(each.key != UNARMED for each in items):
        items.append(fists)
    items += added + _without_figures(draft, named, items + added)
    credits = draft.number("Credits", text(root, "credits"), -(10**9), 10**9)
    draft.set(items=tuple(items), credits=credits or 0)
    if missing:
        draft.unclear.append(f"Items known only by key, until the data set is imported: {', '.join(missing)}")


def _crafted(draft: CharacterDraft, entry: Element, sort: str) -> Item:
    item = data.item(draft.batch, entry, sort)
    if (entry.findtext("hands") or "") in _HANDS:
        item = replace(item, text=lines([item.text, _HANDS[text(entry, "hands")]]))
    if rest := [f"{field} {values}" for field, values in unread(entry)]:
        draft.unclear.append(f"{item.name}: {'; '.join(rest)}")
    dealt_with(entry)
    return item


def _as_held(item: Item, entry: Element, root: Element) -> Item:
    in_use = any(
        [flag(entry, "equipped"), flag(entry, "innate"), root.tag == "adversary", item.key == UNARMED]
    )
    more = number(entry, "addlhp")
    return replace(
        item,
        name=text(entry, "rename") or item.name,
        count=whole(text(entry, "count")) or 1,
        carried=flag(entry, "held") or in_use,
        equipped=in_use,
        text=lines([item.text, prose(entry, "notes")]),
        attachments=item.attachments + ((tinkering(more),) if more else ()),
    )


def _fitted(draft: CharacterDraft, item: Item, entry: Element) -> tuple[Item, list[Item]]:
    """The item with the attachments that were bought for it, and the weapons that they add."""
    bought = entry.findall("purchasedattachments/charitemattachment")
    keys = [code(each, "attachkey") for each in bought]
    # The file lists a built-in attachment again, with the mods that it has now.
    item = replace(item, attachments=tuple(each for each in item.attachments if each.key not in keys))
    weapons = []
    for key, each in zip(keys, bought, strict=True):
        item, more = attached(draft.batch, item, key, each)
        weapons += more
    if unknown := ", ".join(key for key in keys if not is_known(draft.batch, key)):
        draft.unclear.append(
            f"Attachments without names or hard points, until the data set is imported: {unknown}"
        )
    return item, weapons


def _without_figures(draft: CharacterDraft, keys: list[str], items: list[Item]) -> list[Item]:
    """An item for each innate weapon that the file names and no data file has given."""
    weapons = [each for each in items if each.weapon]
    # Armour or gear that has the figures of its built-in weapon names that in its text.
    had = {bare(each.name) for each in weapons}
    had |= {bare(line.removeprefix("Weapon: ")) for each in weapons for line in each.text.splitlines()}
    lacking = [
        Item(name, ItemKind.WEAPON, source_key=source_key("weapon", key))
        for key in keys
        if bare(name := key.removeprefix(_INNATE).replace("_", " ").capitalize()) not in {*had, ""}
    ]
    draft.unclear += [f"No stats for {each.name}, until the data set is imported" for each in lacking]
    return lacking
