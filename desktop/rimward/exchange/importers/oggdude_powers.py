"""The Force powers of an OggDude character, with their upgrades."""

from collections import Counter
from dataclasses import replace
from typing import TypeVar
from xml.etree.ElementTree import Element

from rimward.exchange.importers.batch import ImportBatch
from rimward.exchange.importers.descriptions import with_our_words
from rimward.exchange.importers.draft import CharacterDraft
from rimward.exchange.importers.loose import stable_id
from rimward.exchange.importers.oggdude_fields import code, dealt_with, kept, owned, prose, source_key, text
from rimward.exchange.importers.oggdude_mods import innate_weapons
from rimward.exchange.importers.oggdude_rules import talent_rules
from rimward.rules.characters.item import Item
from rimward.rules.characters.talent import ForcePower, Upgrade
from rimward.rules.definitions.keys import Defined
from rimward.rules.mechanisms.table import stock_name

L = TypeVar("L", ForcePower, Upgrade)
_KINDS = {
    "CONT": "Control",
    "RANGE": "Range",
    "MAG": "Magnitude",
    "STR": "Strength",
    "DUR": "Duration",
    "MASTER": "Mastery",
}


def upgrade_kind(key: str, power: str) -> str:
    """What an upgrade's key says of it: `MOVERANGE` is Range, and `ENHANCECONT2` is Control."""
    return next((name for part, name in _KINDS.items() if part in key.removeprefix(power)), key)


def read_powers(draft: CharacterDraft, root: Element) -> list[Item]:
    """Reads the powers, and gives the weapons that they call up."""
    batch, powers, weapons = draft.batch, [], []
    for each in root.findall("forcepowers/charforcepower"):
        key = code(each)
        bought = Counter(filter(None, map(code, owned(each, "forceabilities/charforceability"))))
        if not bought and root.tag != "adversary":
            dealt_with(each)
            continue
        name = text(each, "name") or stock_name(Defined.POWERS, key) or key or "Force power"
        power = ForcePower(name, source_key=source_key("power", key), key=key)
        upgrades = []
        for cell, ranks in bought.items():
            entry = kept(batch, "forceability", cell)
            weapons += innate_weapons(batch, entry)
            if "BASIC" in cell or text(entry, "name").lower().endswith("basic power"):
                power = _as_defined(batch, power, entry)
                continue
            in_the_table = stock_name(Defined.POWERS, cell).partition(": ")[2]
            name = text(entry, "name") or in_the_table or upgrade_kind(cell, key)
            upgrade = Upgrade(name, stable_id(draft.who.id, key, cell), ranks, key=cell)
            upgrades.append(_as_defined(batch, upgrade, entry))
        powers.append(replace(power, upgrades=tuple(upgrades)))
    draft.set(powers=tuple(powers))
    return weapons


def _as_defined(batch: ImportBatch, learned: L, entry: Element) -> L:
    """Gives a power or an upgrade the data set's text, and its rules where the table has none."""
    rules = None if learned.rules else talent_rules(batch.book, entry) or None
    return with_our_words(replace(learned, text=prose(entry, "description"), own_rules=rules))
