"""The attachments on an OggDude item, with their mods."""

from collections import Counter
from dataclasses import replace
from xml.etree.ElementTree import Element

from rimward.exchange.importers.batch import ImportBatch
from rimward.exchange.importers.loose import lines
from rimward.exchange.importers.oggdude_fields import (
    about,
    code,
    codes,
    dealt_with,
    flag,
    for_sale,
    kept,
    number,
    prose,
    text,
    texts,
)
from rimward.exchange.importers.oggdude_mods import (
    Modification,
    innate_weapons,
    is_for_a_weapon,
    mod_name,
    mod_rules,
    modifications,
)
from rimward.exchange.importers.oggdude_rules import CRYSTAL_RULES
from rimward.rules.characters.item import AddedWeapon, Attachment, Item, ItemKind, MadeFor, Mod
from rimward.rules.characters.weapon import Weapon
from rimward.rules.combat.ranges import Range
from rimward.rules.limits import stable_id
from rimward.rules.mechanisms.does import Does
from rimward.rules.mechanisms.rule import Amount, Rule, Rules
from rimward.rules.text import shortened
from rimward.rules.trade.rigging import JURY_RIGGED

# The generator keeps what was chosen for Jury Rigged as an attachment.
_JURY_RIGGED = dict.fromkeys(JURY_RIGGED, "Jury Rigged")


ITEM_SORTS = {"weapon": ItemKind.WEAPON, "armor": ItemKind.ARMOUR, "gear": ItemKind.GEAR}


def read_attachment(batch: ImportBatch, entry: Element) -> Attachment | Item:
    """A data set's attachment. One for a vehicle or a mount is plain gear, as those take no attachments."""
    fields, types = about(entry, "itemattachment") | for_sale(entry), texts(entry, "type")
    kinds = tuple(ITEM_SORTS[each.lower()] for each in types if each.lower() in ITEM_SORTS)
    base, added = _base_and_added(entry, Element(""))
    fields["text"] = lines([fields["text"], *(each.words for each in base)])
    if types and not kinds:
        mods = lines((mod_name(batch, Item("Any"), each) for each in base if not each.words), "; ")
        fields |= {"key": f"attachment:{code(entry)}", "text": lines([fields["text"], mods])}
        return Item(**fields, tags=(f"{types[0]} attachment",), carried=False)
    fits = _fit(entry, kinds)
    skill = next(iter(fits.skills), "LTSABER" if "lightsaber" in " ".join(fits.tags).lower() else "")
    kind = next(iter(kinds), ItemKind.WEAPON)
    host = Item("Any", kind, weapon=Weapon(skill) if kind is ItemKind.WEAPON else None)
    counts = {each.key: each.count for each in base}
    rules = mod_rules(batch, host, (each for each in base if each.key not in ("SOAKSET", "RANGEREDMED")))
    rules += _own_rules(entry)
    weapons = innate_weapons(batch, entry)
    theirs = [each for each in added if weapons and is_for_a_weapon(batch, each[0])]
    return Attachment(
        **fields,
        rules=rules,
        hard_points=number(entry, "hp"),
        mods=tuple(_mod(batch, host, code(entry), *each) for each in added if each not in theirs),
        fits=fits,
        weapons=tuple(
            AddedWeapon(
                e.name, e.weapon, e.rules, tuple(_mod(batch, e, code(entry), *m) for m in theirs if not at)
            )
            for at, e in enumerate(weapons)
            if e.weapon
        ),
        sets_soak=counts.get("SOAKSET", 0),
        longest_range=Range.MEDIUM if "RANGEREDMED" in counts else None,
    )


def _own_rules(entry: Element) -> Rules:
    """Those that do not come from its mods."""
    weight = number(entry, "encumbrance")
    return (Rule(Does.ENCUMBRANCE, Amount(weight)),) * bool(weight) + CRYSTAL_RULES * flag(entry, "iscrystal")


def _fit(entry: Element, kinds: tuple[ItemKind, ...]) -> MadeFor:
    return MadeFor(
        kinds,
        tuple(
            f"{sort}:{key}"
            for key in codes(entry, "itemlimit/key")
            for sort, kind in ITEM_SORTS.items()
            if kind in kinds
        ),
        (*texts(entry, "categorylimit/category"), *texts(entry, "typelimit/type")),
        codes(entry, "skilllimit/key"),
        number(entry, "minenc"),
        number(entry, "maxenc") or None,
        number(entry, "minsoak"),
        number(entry, "maxsoak") or None,
    )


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
    rules += _own_rules(entry)
    attachment = Attachment(
        name,
        part_id,
        lines([prose(entry, "description"), *(each.words for each in base)]),
        rules,
        number(entry, "hp"),
        tuple(_mod(batch, host, part_id, *each) for each in added),
        key,
        **for_sale(entry),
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
    had = {
        sort: replace(mod, count=mod.count if mod.sets else min(mod.count, installed[sort]))
        for sort, mod in had.items()
    }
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
        1 if mod.sets else min(max(abs(mod.count), installed, 1), 20),
    )
