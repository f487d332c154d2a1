"""What the GM wrote on an item, which stays behind when the party gets it."""

from dataclasses import replace

from rimward.rules.characters.item import Attachment, Item
from rimward.rules.definitions.keys import own_key
from rimward.rules.definitions.library import Library


def without_notes(item: Item, library: Library) -> Item:
    """The item with the library's text in place of its own, and likewise its attachments and their mods."""
    known = library.find("items", item.key) or library.find("items", own_key(item.name))
    parts = tuple(_part_without_notes(each, known, library) for each in item.attachments)
    return replace(item, text=known.text if known and item.text else "", attachments=parts)


def _part_without_notes(part: Attachment, of: Item | None, library: Library) -> Attachment:
    built_in = (each for each in (of.attachments if of else ()) if each.key == part.key)
    known = next(built_in, None) or library.find("attachments", part.key)
    listed = {each.text for each in known.mods} if known else set()
    mods = tuple(each if each.text in listed else replace(each, text="") for each in part.mods)
    return replace(part, text=known.text if known and part.text else "", mods=mods)


def _texts(item: Item) -> list[str]:
    parts = item.attachments
    return [item.text, *(each.text for each in parts), *(mod.text for each in parts for mod in each.mods)]


def notes_on(item: Item, library: Library) -> str:
    """All the text that `without_notes` takes off."""
    pairs = zip(_texts(item), _texts(without_notes(item, library)), strict=True)
    return "\n".join(own.removeprefix(told).strip() for own, told in pairs if own != told)
