"""OggDude's data files, which give names and stats to the keys in its other files."""

import re
from collections import Counter
from dataclasses import replace
from xml.etree.ElementTree import Element

from rimward.exchange.importers.batch import ImportBatch
from rimward.exchange.importers.loose import bare, lines, whole
from rimward.exchange.importers.stat_block import RANGES
from rimward.rules.characters.grants import CheckGrant, Grants, Stat
from rimward.rules.characters.item import Item, ItemKind, Quality, Range, Weapon, usual_service
from rimward.rules.characters.talent import Talent
from rimward.rules.checks.modifier import MAX_AMOUNT, Change
from rimward.rules.definitions.stock import stock_qualities
from rimward.rules.games import GameKey

ATTRIBUTES = {
    "woundthreshold": Stat.WOUND_THRESHOLD,
    "strainthreshold": Stat.STRAIN_THRESHOLD,
    "soakvalue": Stat.SOAK,
    "defensemelee": Stat.MELEE_DEFENCE,
    "defenseranged": Stat.RANGED_DEFENCE,
    "forcerating": Stat.FORCE_RATING,
}
COMBAT_TALENTS = {"ADV": Stat.ADVERSARY, "PARRY": Stat.PARRY, "REFLECT": Stat.REFLECT}
KINDS = {"weapon": ItemKind.WEAPON, "armor": ItemKind.ARMOUR, "gear": ItemKind.GEAR}
_LISTS = {"talents": "talent", "weapons": "weapon", "armors": "armor", "gears": "gear", "skills": "skill"}
_NAMED = ("species", "career", "skill")
_DICE = {
    "boostcount": Change.BOOST,
    "forcecount": Change.FORCE,
    "setbackcount": Change.REMOVE_SETBACK,
    "addsetbackcount": Change.SETBACK,
    "successcount": Change.SUCCESS,
    "advantagecount": Change.ADVANTAGE,
    "threatcount": Change.THREAT,
    "upgradeabilitycount": Change.UPGRADE,
    "upgradedifficultycount": Change.UPGRADE_DIFFICULTY,
}
_MOD_STATS = {"ENCTADD": Stat.ENCUMBRANCE_THRESHOLD, "SOAKADD": Stat.SOAK, "FORCEADD": Stat.FORCE_RATING}
_SYMBOL_NAMES = "Boost Setback Difficulty Ability Proficiency Challenge Force Success Advantage Triumph"
_SYMBOLS = {
    code: name
    for name in f"{_SYMBOL_NAMES} Failure Threat Despair".split()
    for code in (name.upper(), name[:2].upper())
}


def text(element: Element, path: str) -> str:
    return (element.findtext(path) or "").strip()


def code(element: Element, path: str = "key") -> str:
    return text(element, path).upper()


def number(element: Element, path: str) -> int:
    return whole(text(element, path)) or 0


def flag(element: Element, path: str) -> bool:
    return text(element, path).lower() in ("true", "1")


def prose(element: Element, path: str) -> str:
    """An element's text without OggDude's marks for headings and emphasis, and with dice in words."""
    plain = re.sub(r"(?i)\[(p|br)\]", "\n", text(element, path))
    plain = re.sub(r"(?i)\[/?(h\d|b|i|u)\]", "", plain)
    plain = re.sub(r"\[([A-Z]+)\]", lambda found: f"[{_SYMBOLS.get(found[1], found[1])}]", plain)
    return lines(line.strip() for line in plain.split("\n"))


def source_key(sort: str, key: str) -> str:
    return f"oggdude:{sort}:{key}"


def is_data(root: Element) -> bool:
    return root.tag in _LISTS or root.tag in _NAMED


def read_data(batch: ImportBatch, root: Element) -> None:
    batch.need_game(GameKey.NARRATIVE)
    sort = _LISTS.get(root.tag, root.tag)
    found = root.findall(sort) if root.tag in _LISTS else [root]
    batch.expect(len(found))
    for entry in found:
        key = code(entry)
        if not key:
            batch.unclear.append(f"A {sort} without a key: {text(entry, 'name')}")
        elif sort in _NAMED:
            batch.names[sort, key] = text(entry, "name")
            batch.names[f"{sort} characteristic", key] = code(entry, "charkey")
        elif sort == "talent":
            batch.add_to_library(_talent(batch, entry))
        else:
            batch.add_to_library(
                replace(defined(item(batch, entry, sort), sort, key), source_key=source_key(sort, key))
            )


def _talent(batch: ImportBatch, entry: Element) -> Talent:
    key = code(entry)
    stats = {stat: n for tag, stat in ATTRIBUTES.items() if (n := number(entry, f"attributes/{tag}"))}
    # A bonus that depends on something, such as wearing armour, is already in the character's totals.
    if any(flag(each, ".") or number(each, ".") for each in entry.findall("attributes/requirement/*")):
        stats = {}
    if key in COMBAT_TALENTS:
        stats[COMBAT_TALENTS[key]] = 1
    links = {code(each, "skillkey"): code(each, "charkey") for each in entry.findall("skillchars/skillchar")}
    grants = Grants(_checks(batch, entry.findall("diemodifiers/diemodifier")), stats, links=links)
    name = text(entry, "name") or key
    return Talent(
        name, text=prose(entry, "description"), grants=grants, source_key=source_key("talent", key), key=key
    )


def _checks(batch: ImportBatch, modifiers: list[Element]) -> tuple[CheckGrant, ...]:
    grants = []
    for each in modifiers:
        group = bare(text(each, "skilltype")).removeprefix("st")
        skills = [skill.key for skill in batch.book.skills if bare(skill.group) == group]
        skills += filter(None, [code(each, "skillkey")])
        characteristics = tuple(filter(None, [code(each, "skillchar")]))
        for tag, change in _DICE.items():
            if (amount := number(each, tag)) > 0 and (skills or characteristics):
                grants.append(CheckGrant(change, min(amount, MAX_AMOUNT), tuple(skills), characteristics))
    return tuple(grants)


def item(batch: ImportBatch, entry: Element, sort: str) -> Item:
    """Reads an item from a data file's entry, or from a crafted item, which has the same shape."""
    mods = entry.findall("basemods/mod")
    defence = number(entry, "defense")
    stats = Counter(
        {Stat.SOAK: number(entry, "soak"), Stat.MELEE_DEFENCE: defence, Stat.RANGED_DEFENCE: defence}
    )
    characteristics: Counter[str] = Counter()
    notes = [prose(entry, "description")]
    for mod in mods:
        key, count = code(mod), number(mod, "count") or 1
        if key in _MOD_STATS:
            stats[_MOD_STATS[key]] += count
        elif key in batch.book.characteristic:
            characteristics[key] += count
        elif key:
            notes.append(f"Modification: {key} {count}")
        notes.append(prose(mod, "miscdesc"))
    checks = _checks(batch, entry.findall("basemods/mod/diemodifiers/diemodifier"))
    built_in = entry.find("weaponmodifiers/weaponmodifier[skillkey]")
    figures = entry if sort == "weapon" else built_in
    return Item(
        text(entry, "name") or code(entry) or sort.capitalize(),
        KINDS[sort],
        encumbrance=number(entry, "encumbrance"),
        text=lines(notes),
        weapon=None if figures is None else _weapon(figures),
        grants=Grants(checks, {stat: n for stat, n in stats.items() if n}, dict(characteristics)),
    )


def defined(item: Item, sort: str, key: str) -> Item:
    """Points an item to OggDude's definition. Its keys are unique only within a sort."""
    key = key and f"{sort}:{key}"
    return replace(item, key=key, serves_as=usual_service(item.name, key))


def _quality(key: str, rating: int) -> Quality:
    known = stock_qualities().get(bare(key).upper())
    return Quality(known.name, rating, known.key) if known else Quality(key.capitalize(), rating)


def _weapon(entry: Element) -> Weapon:
    skill, damage, added = code(entry, "skillkey"), number(entry, "damage"), number(entry, "damageadd")
    adds_brawn = not damage and (bool(added) or skill in ("BRAWL", "MELEE"))
    reach = bare(text(entry, "rangevalue")).removeprefix("wr") or bare(text(entry, "range"))
    reaches = RANGES.get(reach, Range.ENGAGED)
    return Weapon(skill, damage or added, adds_brawn, number(entry, "crit"), reaches, qualities(entry))


def qualities(entry: Element) -> tuple[Quality, ...]:
    """Reads a weapon's qualities. Old files name one by its tag, newer ones by a key."""
    found = [
        (text(each, "key"), number(each, "count")) if each.tag == "quality" else (each.tag, number(each, "."))
        for each in entry.findall("qualities/*")
        if text(each, ".").lower() not in ("false", "0")
    ]
    return tuple(_quality(key, count) for key, count in found if key)


def with_qualities(weapon: Weapon, more: tuple[Quality, ...]) -> Weapon:
    return replace(weapon, qualities=tuple({each.key: each for each in (*weapon.qualities, *more)}.values()))


def modified(weapon: Weapon, mod: Element) -> Weapon | None:
    """The weapon with an attachment's modification, or None if that is not one of damage or quality."""
    key, count = code(mod), number(mod, "count") or 1
    if key == "DAMSET":
        return replace(weapon, damage=count, adds_brawn=False)
    if key in ("DAMADD", "DAMSUB"):
        return replace(weapon, damage=max(weapon.damage + (count if key == "DAMADD" else -count), 0))
    if key in ("CRITSET", "CRITSUB"):
        return replace(weapon, critical=count if key == "CRITSET" else max(weapon.critical - count, 1))
    if key in stock_qualities():
        had = 0 if flag(mod, "qualreplace") else weapon.rating(key)
        return with_qualities(weapon, (_quality(key, had + number(mod, "count")),))
    return None
