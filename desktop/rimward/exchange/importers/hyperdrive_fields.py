"""Reading the fields of Hyperdrive's JSON, in which a list of one entry is written as that entry."""

from collections.abc import Iterator
from typing import Any
from xml.etree.ElementTree import Element

from rimward.exchange.importers.documents import SPELT
from rimward.exchange.importers.loose import whole, words

# The tag that OggDude gives each entry of a list, where Hyperdrive leaves it out.
_ENTRIES = {
    **dict.fromkeys(("basemods", "addedmods", "purchasedmods"), "mod"),
    **dict.fromkeys(("talents", "careerskills", "specializations", "itemlimit", "skilllimit"), "key"),
    **dict.fromkeys(("categories", "categorylimit"), "category"),
    "qualities": "quality",
    "typelimit": "type",
    "sources": "source",
    **{
        f"{each}s": each
        for each in (
            *("diemodifier", "talentrow", "direction", "optionchoice", "option", "itemchange", "skillchar"),
            *("skillmodifier", "talentmodifier", "weaponmodifier", "characteristicchoice"),
        )
    },
}


class Fields:
    """An object's fields. Whatever is missing, or of another shape than expected, reads as empty."""

    def __init__(self, value: object) -> None:
        self.value: dict[str, Any] = value if isinstance(value, dict) else {}

    def _listed(self, field: str) -> list[object]:
        found = self.value.get(field)
        return found if isinstance(found, list) else [found]

    def one(self, field: str) -> "Fields":
        return Fields(self.value.get(field))

    def each(self, field: str) -> list["Fields"]:
        return [Fields(each) for each in self._listed(field) if each and isinstance(each, dict)]

    def texts(self, field: str) -> list[str]:
        return [words(each) for each in self._listed(field) if isinstance(each, str | int | float)]

    def text(self, field: str) -> str:
        return next(iter(self.texts(field)), "")

    def number(self, field: str) -> int:
        return whole(self.text(field)) or 0

    def flag(self, field: str) -> bool:
        return self.value.get(field) in (True, "true")

    def without_attachments(self) -> "Fields":
        """An item's own definition, without the qualities that its attachments gave it."""
        own = [each.value for each in self.each("Qualities") if not each.value.get("FromAttachment")]
        return Fields(self.value | {"Qualities": own, "Attachments": None})


def as_element(tag: str, value: object) -> Element:
    element = Element(tag.lower(), {SPELT: tag})
    entry = _ENTRIES.get(element.tag)
    # An entry has several fields, so an object with only one is a list that has its tag already.
    is_tagged = (
        isinstance(value, dict) and len(value) == 1 and isinstance(next(iter(value.values())), list | dict)
    )
    if entry and value and not is_tagged:
        value = {entry: value}
    if not isinstance(value, dict):
        element.text = str(value).lower() if isinstance(value, bool) else words(value)
        return element
    for key, inner in value.items():
        whole_list = key.lower() in _ENTRIES or not isinstance(inner, list)
        element.extend(as_element(key, each) for each in ([inner] if whole_list else inner))
    return element


def bought_cells(grid: object) -> Iterator[tuple[int, int]]:
    """The row and the place in it of each tick, in a list of rows or an object of them by number."""
    rows = grid.items() if isinstance(grid, dict) else enumerate(grid) if isinstance(grid, list) else ()
    for key, row in rows:
        if (number := whole(key)) is not None and isinstance(row, list):
            yield from ((number, at) for at, each in enumerate(row) if each is True)


def item_as_held(item: Fields) -> dict[str, Any]:
    """An item as an OggDude character lists it."""
    parts = [_attachment(item, each) for each in item.each("Attachments")]
    return {
        "ItemKey": item.text("Key"),
        "Count": item.number("Quantity"),
        "Held": True,
        "Equipped": item.flag("Equipped"),
        "PurchasedAttachments": {"CharItemAttachment": parts},
    }


def _attachment(item: Fields, attachment: Fields) -> dict[str, Any]:
    key, installed = attachment.text("Key"), []
    seen = set()
    for mod in attachment.each("AddedMods"):
        state = f"{item.text('inventoryID')}-{key}-{mod.text('Key') or 'undefined'}"
        ticks = item.one("ModStates").one(state).value.get("installed")
        if isinstance(ticks, list) and state not in seen:
            installed += [mod.value | {"Count": 1}] * ticks.count(True)
        seen.add(state)
    return {"AttachKey": key, "PurchasedMods": installed}
