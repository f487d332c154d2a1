"""The Force powers of an OggDude character, with their upgrades."""

from collections import Counter
from dataclasses import replace
from typing import TypeVar
from xml.etree.ElementTree import Element

from rimward.exchange.importers.batch import ImportBatch
from rimward.exchange.importers.descriptions import with_our_words
from rimward.exchange.importers.draft import CharacterDraft
from rimward.exchange.importers.loose import lines
from rimward.exchange.importers.oggdude_fields import code, dealt_with, kept, owned, prose, source_key, text
from rimward.exchange.importers.oggdude_mods import innate_weapons
from rimward.exchange.importers.oggdude_rules import talent_rules
from rimward.exchange.importers.oggdude_weapons import weapon_in_words
from rimward.rules.characters.item import Item
from rimward.rules.characters.talent import ForcePower, Upgrade
from rimward.rules.definitions.keys import Defined
from rimward.rules.limits import stable_id
from rimward.rules.mechanisms.table import stock_name
from rimward.rules.trees.tree import Tree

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
        tree = batch.find(Tree, source_key("forcepower", key))
        upgrades, base = [], tree and tree.base and tree.base.talent.key
        for cell, ranks in bought.items():
            entry = kept(batch, "forceability", cell)
            weapons += innate_weapons(batch, entry)
            if _is_basic(cell, entry) or cell == base:
                power = _as_defined(batch, power, entry)
                continue
            upgrade = known_upgrade(batch, key, cell)
            upgrades.append(replace(upgrade, id=stable_id(draft.who.id, key, cell), ranks=ranks))
        powers.append(replace(power, upgrades=tuple(upgrades)))
    draft.set(powers=tuple(powers))
    return weapons


def _is_basic(key: str, entry: Element) -> bool:
    return "BASIC" in key or text(entry, "name").lower().endswith("basic power")


def known_upgrade(batch: ImportBatch, power: str, key: str) -> Upgrade:
    """One rank of a power's upgrade, as the data set has it, or else the table, or else its key."""
    entry = kept(batch, "forceability", key)
    name = (
        text(entry, "name") or stock_name(Defined.POWERS, key).partition(": ")[2] or upgrade_kind(key, power)
    )
    # The table has a basic power's rules under the power's own key.
    return _as_defined(batch, Upgrade(name, key=power if _is_basic(key, entry) else key), entry)


def _as_defined(batch: ImportBatch, learned: L, entry: Element) -> L:
    """Gives a power or an upgrade the data set's text, and its rules where the table has none."""
    rules = None if learned.rules else talent_rules(batch.book, entry) or None
    learned = with_our_words(replace(learned, text=prose(entry, "description"), own_rules=rules))
    called: list[str] = [
        f"Calls up: {weapon_in_words(batch.book, each)}" for each in innate_weapons(batch, entry)
    ]
    return replace(learned, text=lines([learned.description, *called])) if called else learned
