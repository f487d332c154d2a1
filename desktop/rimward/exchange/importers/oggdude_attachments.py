"""The attachments on an OggDude item, with their mods."""

from collections import Counter
from dataclasses import replace
from xml.etree.ElementTree import Element

from rimward.exchange.importers.batch import ImportBatch
from rimward.exchange.importers.loose import lines, stable_id
from rimward.exchange.importers.oggdude_fields import dealt_with, kept, number, prose, text
from rimward.exchange.importers.oggdude_mods import (
    Modification,
    innate_weapons,
    is_for_a_weapon,
    mod_name,
    mod_rules,
    modifications,
)
from rimward.rules.characters.item import Attachment, Item, Mod
from rimward.rules.mechanisms.does import Does
from rimward.rules.mechanisms.rule import Amount, Rule
from rimward.rules.text import shortened

# The generator keeps what was chosen for Jury Rigged as an attachment.
_JURY_RIGGED = dict.fromkeys(("JURYRIGGEDW", "JURYRIGGEDA"), "Jury Rigged")


def is_known(batch: ImportBatch, key: str) -> bool:
    return bool(key in _JURY_RIGGED or batch.definition("itemattachment", key))


def attached(batch: ImportBatch, host: Item, key: str, bought: Element) -> tuple[Item, list[Item]]:
    """The item with one more attachment, and the weapons that this adds, such as a bayonet.

    `bought` is the character's record of it, which may be empty.
    """
    entry = kept(batch, "itemattachment", key)
    name = text(entry, "name") or _JURY_RIGGED.get(key, key) or "Attachment"
    part_id = stable_id(key, sum(each.key == key for each in host.attachments))
    base, added = _base_and_added(entry, bought)
    weapons = innate_weapons(batch, entry)
    if weapons:
        # What is installed later improves the added weapon, not the one that carries it.
        its_own = [(mod, n) for mod, n in added if is_for_a_weapon(batch, mod)]
        added = [each for each in added if each not in its_own]
        if mods := tuple(_mod(batch, weapons[0], part_id, *each) for each in its_own):
            part = Attachment(name, part_id, hard_points=0, mods=mods, key=key)
            weapons[0] = replace(weapons[0], attachments=(part,))
    rules = mod_rules(batch, host, base)
    if not rules and not weapons and not any(n for _, n in added):
        rules = mod_rules(batch, host, [Modification("", 1, name, False, Element(""))])
    if weight := number(entry, "encumbrance"):
        rules += (Rule(Does.ENCUMBRANCE, Amount(weight)),)
    attachment = Attachment(
        name,
        part_id,
        lines([prose(entry, "description"), *(each.words for each in base)]),
        rules,
        number(entry, "hp"),
        tuple(_mod(batch, host, part_id, *each) for each in added),
        key,
    )
    return replace(host, attachments=(*host.attachments, attachment)), weapons


def _base_and_added(
    entry: Element, bought: Element
) -> tuple[list[Modification], list[tuple[Modification, int]]]:
    """An attachment's base mods, and each that can be added with how often it is installed.

    The file's `AllMods` is the sum of the base mods and those that were bought.
    """
    base, purchased, every = (
        modifications(bought.findall(f"{tag}/*")) for tag in ("basemods", "purchasedmods", "allmods")
    )
    if not base and not purchased:
        base = every
    if not base and not every:
        base = modifications(entry.findall("basemods/mod"))
    installed: Counter[tuple[str, str]] = Counter()
    for mod in every or purchased:
        installed[mod.sort] += abs(mod.count) if every else 1
    for mod in base if every else ():
        installed[mod.sort] -= abs(mod.count)
    offered = {each.sort: each for each in modifications(entry.findall("addedmods/mod"))}
    had = {each.sort: each for each in (*every, *purchased) if installed[each.sort] > 0}
    added = [(mod, max(installed[sort], 0)) for sort, mod in (had | offered).items()]
    dealt_with(*bought.findall("*/mod"), *bought.findall("basemods"))
    in_base = {each.sort for each in base}
    # More of a quality that the attachment sets comes on top.
    return base, [(replace(mod, sets=False) if mod.sort in in_base else mod, n) for mod, n in added]


def _mod(batch: ImportBatch, host: Item, attachment_id: str, mod: Modification, installed: int) -> Mod:
    once = mod if mod.sets else replace(mod, count=-1 if mod.count < 0 else 1)
    return Mod(
        shortened(mod_name(batch, host, once)),
        stable_id(attachment_id, *mod.sort),
        mod.words,
        mod_rules(batch, host, [once]),
        min(installed, 1) if mod.sets else installed,
    )
