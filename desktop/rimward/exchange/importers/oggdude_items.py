"""The weapons, armour, gear and credits of an OggDude character."""

from dataclasses import replace
from xml.etree.ElementTree import Element

from rimward.exchange.importers import oggdude_data as data
from rimward.exchange.importers.draft import CharacterDraft
from rimward.exchange.importers.loose import lines, whole
from rimward.exchange.importers.oggdude_data import source_key
from rimward.exchange.importers.oggdude_fields import (
    code,
    dealt_with,
    flag,
    prose,
    text,
    unread,
)
from rimward.rules.characters.item import Item, ItemKind
from rimward.rules.characters.weapon import FISTS

_ITEMS = (
    ("weapon", "weapons/charweapon", "customweap"),
    ("armor", "armor/chararmor", "customarmor"),
    ("gear", "gear/chargear", "customgear"),
)


def read_items(draft: CharacterDraft, root: Element) -> None:
    items, missing = [], []
    for sort, path, custom_tag in _ITEMS:
        for each in root.findall(path):
            key, own_key, custom = code(each, "itemkey"), code(each), each.find(custom_tag)
            item = draft.batch.known.get(source := source_key(sort, key or own_key))
            if custom is not None and len(custom):
                item = _crafted(draft, custom, sort)
            elif not key and own_key == "UNARMED":
                item = Item("Unarmed", ItemKind.WEAPON, weapon=FISTS)
            elif not isinstance(item, Item):
                item = data.defined(Item(key or sort.capitalize(), data.KINDS[sort]), sort, key)
                missing.append(item.name)
            worn = any([flag(each, "equipped"), flag(each, "innate"), root.tag == "adversary"])
            carried = flag(each, "held") or worn
            count = whole(text(each, "count"))
            item = replace(
                _attached(item, each),
                name=text(each, "rename") or item.name,
                count=count or 1,
                carried=carried,
                equipped=carried if sort == "weapon" else worn,
                source_key=source,
            )
            items.append(item)
    draft.set(
        items=tuple(items), credits=draft.number("Credits", text(root, "credits"), -(10**9), 10**9) or 0
    )
    if missing:
        files = "Weapons.xml, Armor.xml and Gear.xml"
        draft.unclear.append(f"Items known only by key; import {files} with this file: {', '.join(missing)}")


def _crafted(draft: CharacterDraft, entry: Element, sort: str) -> Item:
    item = data.item(draft.batch, entry, sort)
    if rest := [f"{field} {values}" for field, values in unread(entry)]:
        draft.unclear.append(f"{item.name}: {'; '.join(rest)}")
    dealt_with(entry)
    return item


def _attached(item: Item, entry: Element) -> Item:
    weapon, notes = item.weapon, [item.text, prose(entry, "notes")]
    for attachment in entry.findall("purchasedattachments/charitemattachment"):
        notes.append(f"Attachment: {code(attachment, 'attachkey')}")
        for mod in attachment.findall("allmods/mod"):
            if changed := weapon and data.modified(weapon, mod):
                weapon = changed
            else:
                keyed = f"Modification: {code(mod)} {text(mod, 'count')}".strip()
                notes.append(prose(mod, "miscdesc") or keyed)
    return replace(item, weapon=weapon, text=lines(notes))
