"""OggDude's data files, which give names and stats to the keys in its other files."""

from collections import Counter
from dataclasses import replace
from xml.etree.ElementTree import Element

from rimward.exchange.importers.batch import ImportBatch
from rimward.exchange.importers.loose import bare, lines
from rimward.exchange.importers.oggdude_fields import code, flag, number, prose, text, unread
from rimward.exchange.importers.stat_block import RANGES
from rimward.rules.characters.item import Item, ItemKind, armour_rules, usual_service
from rimward.rules.characters.stats import Stat
from rimward.rules.characters.talent import Talent
from rimward.rules.characters.weapon import Quality, Weapon
from rimward.rules.checks.modifier import MAX_AMOUNT, Change
from rimward.rules.combat.ranges import Range
from rimward.rules.definitions.keys import Defined
from rimward.rules.definitions.stock import stock_qualities
from rimward.rules.games import GameKey
from rimward.rules.mechanisms.does import Does
from rimward.rules.mechanisms.rule import Amount, Rule, Rules, on_checks, raises
from rimward.rules.mechanisms.table import stock_rules
from rimward.rules.mechanisms.when import When

ATTRIBUTES = {
    "woundthreshold": Stat.WOUND_THRESHOLD,
    "strainthreshold": Stat.STRAIN_THRESHOLD,
    "soakvalue": Stat.SOAK,
    "defensemelee": Stat.MELEE_DEFENCE,
    "defenseranged": Stat.RANGED_DEFENCE,
    "forcerating": Stat.FORCE_RATING,
}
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
_SORTS = {"talent": "talents", "weapon": "weapons", "armor": "armour", "career": "careers", "skill": "skills"}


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
            batch.note(text(entry, "name") or sort.capitalize(), [f"A {sort} without a key"])
            continue
        if sort in _NAMED:
            batch.names[sort, key] = text(entry, "name")
            batch.names[f"{sort} characteristic", key] = code(entry, "charkey")
        elif sort == "talent":
            batch.add_to_library(_talent(batch, entry))
        else:
            batch.add_to_library(
                replace(defined(item(batch, entry, sort), sort, key), source_key=source_key(sort, key))
            )
        fields = dict.fromkeys(name.replace("Sources", "Source") for name, _ in unread(entry))
        batch.left_out.update((f"OggDude's {_SORTS.get(sort, sort)}", each) for each in fields)


def _talent(batch: ImportBatch, entry: Element) -> Talent:
    key = code(entry)
    stats = {}
    # A bonus that depends on something, such as wearing armour, is already in the character's totals.
    if all(
        (each.text or "").strip().lower() in ("", "0", "false")
        for each in entry.findall("attributes/requirement/*")
    ):
        stats = {stat: n for tag, stat in ATTRIBUTES.items() if (n := number(entry, f"attributes/{tag}"))}
    links = {code(each, "skillkey"): code(each, "charkey") for each in entry.findall("skillchars/skillchar")}
    rules = (
        *_checks(batch, entry.findall("diemodifiers/diemodifier")),
        *(raises(stat, n) for stat, n in stats.items()),
        *(Rule(Does.BETTER_LINK, what=what, when=When(skills=(skill,))) for skill, what in links.items()),
    )
    own_rules = None if stock_rules(Defined.TALENTS, key) else rules or None
    name = text(entry, "name") or key
    return Talent(
        name,
        text=prose(entry, "description"),
        own_rules=own_rules,
        source_key=source_key("talent", key),
        key=key,
    )


def _checks(batch: ImportBatch, modifiers: list[Element]) -> Rules:
    grants = []
    for each in modifiers:
        group = bare(text(each, "skilltype")).removeprefix("st")
        skills = [skill.key for skill in batch.book.skills if bare(skill.group) == group]
        skills += filter(None, [code(each, "skillkey")])
        characteristics = tuple(filter(None, [code(each, "skillchar")]))
        for tag, change in _DICE.items():
            if (amount := number(each, tag)) > 0 and (skills or characteristics):
                grants.append(on_checks(change, min(amount, MAX_AMOUNT), tuple(skills), characteristics))
    return tuple(grants)


def item(batch: ImportBatch, entry: Element, sort: str) -> Item:
    """Reads an item from a data file's entry, or from a crafted item, which has the same shape."""
    # Files that were edited by hand have a mod, or its text, one level too high.
    mods = [*entry.findall("basemods/mod"), *entry.findall("mod")]
    defence = number(entry, "defense")
    stats: Counter[Stat] = Counter()
    characteristics: Counter[str] = Counter()
    notes = [prose(entry, each) for each in ("short", "description", "miscdesc", "basemods/miscdesc")]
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
    built_in = entry.findall("weaponmodifiers/weaponmodifier[skillkey]")
    figures = entry if sort == "weapon" else next(iter(built_in), None)
    for each in built_in:
        # An item has the figures of one weapon, so those of any other are written out.
        name = text(each, "unarmedname") or "Built-in weapon"
        notes.append(f"Weapon: {name}" if each is figures else _in_words(batch, name, weapon_of(each)))
        notes += rules_of(each)
    return Item(
        text(entry, "name") or code(entry) or sort.capitalize(),
        KINDS[sort],
        encumbrance=number(entry, "encumbrance"),
        text=lines(notes),
        weapon=None if figures is None else weapon_of(figures),
        rules=(
            *checks,
            *armour_rules(number(entry, "soak"), defence, defence),
            *(raises(stat, n) for stat, n in stats.items() if n),
            *(Rule(Does.CHARACTERISTIC, Amount(n), key) for key, n in characteristics.items()),
        ),
    )


def rules_of(entry: Element) -> list[str]:
    """The special rules of a vehicle or a built-in weapon, as text."""
    rules = []
    for mod in entry.findall("basemods/mod"):
        key, count = code(mod), number(mod, "count") or 1
        rules += [f"Modification: {key} {count}" if key else "", prose(mod, "miscdesc")]
    return list(filter(None, rules))


def _in_words(batch: ImportBatch, name: str, figures: Weapon) -> str:
    skill = batch.book.skill[figures.skill].name if figures.skill in batch.book.skill else figures.skill
    parts = [
        skill,
        f"Damage {'+' * figures.adds_brawn}{figures.damage}",
        f"Critical {figures.critical or '–'}",
        f"Range [{figures.range.capitalize()}]",
        ", ".join(map(str, figures.qualities)),
    ]
    return f"{name} ({lines(parts, '; ')})"


def defined(item: Item, sort: str, key: str) -> Item:
    """Points an item to OggDude's definition. Its keys are unique only within a sort."""
    key = key and f"{sort}:{key}"
    return replace(item, key=key, serves_as=usual_service(item.name, key))


def _quality(key: str, rating: int) -> Quality:
    known = stock_qualities().get(bare(key).upper())
    return Quality(known.name, rating, known.key) if known else Quality(key.capitalize(), rating)


def weapon_of(entry: Element) -> Weapon:
    skill, damage, added = code(entry, "skillkey"), number(entry, "damage"), number(entry, "damageadd")
    adds_brawn = not damage and (bool(added) or skill in ("BRAWL", "MELEE"))
    in_words = bare(text(entry, "range"))
    reach = bare(text(entry, "rangevalue")).removeprefix("wr") or in_words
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
    key, count, replaces = code(mod), number(mod, "count") or 1, flag(mod, "qualreplace")
    if key == "DAMSET":
        return replace(weapon, damage=count, adds_brawn=False)
    if key in ("DAMADD", "DAMSUB"):
        return replace(weapon, damage=max(weapon.damage + (count if key == "DAMADD" else -count), 0))
    if key in ("CRITSET", "CRITSUB"):
        return replace(weapon, critical=count if key == "CRITSET" else max(weapon.critical - count, 1))
    if key in stock_qualities():
        had = 0 if replaces else weapon.rating(key)
        return with_qualities(weapon, (_quality(key, had + number(mod, "count")),))
    return None
