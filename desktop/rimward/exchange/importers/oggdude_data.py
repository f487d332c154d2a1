"""OggDude's data files, which give names, figures and rules to the keys in its other files."""

from dataclasses import replace
from functools import cache
from xml.etree.ElementTree import Element

from rimward.exchange.importers.batch import ImportBatch
from rimward.exchange.importers.descriptions import with_our_words
from rimward.exchange.importers.loose import bare, lines
from rimward.exchange.importers.oggdude_attachments import ITEM_SORTS, attached, read_attachment
from rimward.exchange.importers.oggdude_fields import (
    about,
    books,
    code,
    codes,
    dealt_with,
    flag,
    for_sale,
    keep,
    number,
    prose,
    source_key,
    text,
    texts,
    unread,
)
from rimward.exchange.importers.oggdude_mods import innate_weapon, is_quality, mod_rules, modifications
from rimward.exchange.importers.oggdude_rules import career_picks, talent_rules
from rimward.exchange.importers.oggdude_species import read_species
from rimward.exchange.importers.oggdude_trees import TREE_SORTS, read_tree
from rimward.exchange.importers.oggdude_weapons import weapon_in_words, weapon_of
from rimward.rules.characters.figures import Figure, changed_weapon
from rimward.rules.characters.item import Item, Service, armour_rules, usual_service
from rimward.rules.characters.talent import Talent
from rimward.rules.characters.weapon import Weapon
from rimward.rules.definitions.keys import Defined
from rimward.rules.definitions.library import Definition
from rimward.rules.definitions.motives import Motive, MotiveKind
from rimward.rules.definitions.origins import Career
from rimward.rules.definitions.stock import stock_talents
from rimward.rules.games import GameKey
from rimward.rules.mechanisms.does import Does
from rimward.rules.mechanisms.names import name_of
from rimward.rules.mechanisms.table import stock_rules
from rimward.rules.text import listed

# The tag of each file's entries, by its root's. They are read in this order, as the later name the earlier.
_FILES = {
    "skills": "skill",
    "skill": "skill",
    "career": "career",
    "itemdescriptors": "itemdescriptor",
    "forceabilities": "forceability",
    "sigabilitynodes": "sigabilitynode",
    "talents": "talent",
    "itemattachments": "itemattachment",
    "weapons": "weapon",
    "armors": "armor",
    "gears": "gear",
    "species": "species",
    **{each: each for each in TREE_SORTS},
    "obligations": "obligation",
    "duties": "duty",
    "moralities": "morality",
    "motivations": "motivation",
    "specificmotivations": "specificmotivation",
}
# What the library has no place for is kept for characters, who use these fields of it.
_KEPT = {
    "skill": "charkey",
    "itemdescriptor": "moddesc isquality",
    "forceability": "description power diemodifiers weaponmodifiers",
    "sigabilitynode": "description sigability",
    "itemattachment": "basemods addedmods weaponmodifiers",
}
_SORTS = {
    "armor": "armour",
    "gear": "gear",
    "species": "species",
    "itemdescriptor": "descriptors",
    "forceability": "Force abilities",
    "itemattachment": "attachments",
    "sigabilitynode": "signature upgrades",
    "forcepower": "Force powers",
    "sigability": "signature abilities",
    "duty": "Duties",
    "morality": "Moralities",
    "specificmotivation": "motivations",
}


def is_data(root: Element) -> bool:
    return root.tag in _FILES


def sort_of(root: str) -> str:
    """The tag of the entries in a file with this root."""
    return _FILES[root]


def turn_of(root: Element) -> int:
    return list(_FILES).index(root.tag)


def read_data(batch: ImportBatch, root: Element) -> None:
    batch.need_game(GameKey.NARRATIVE)
    sort = _FILES[root.tag]
    found = [root] if root.tag == sort else root.findall(sort)
    batch.expect(len(found))
    called = _SORTS.get(sort, f"{sort}s")
    for entry in found:
        key, name = code(entry), text(entry, "name")
        if not key:
            batch.note(name or sort.capitalize(), [f"A {sort} without a key"])
            continue
        if sort in _KEPT:
            keep(batch, sort, key, entry)
            dealt_with(*(each for path in _KEPT[sort].split() for each in entry.findall(path)))
        if definition := _definition(batch, entry, sort):
            batch.add_to_library(definition)
        if sort in ITEM_SORTS and further_weapons(entry, sort):
            keep(batch, sort, key, entry)
        fields = dict.fromkeys(name.replace("Sources", "Source") for name, _ in unread(entry))
        batch.left_out.update((f"OggDude's {called}", each) for each in fields)


def _definition(batch: ImportBatch, entry: Element, sort: str) -> Definition | None:
    if sort in ITEM_SORTS:
        made = defined(item(batch, entry, sort), sort, code(entry))
        return replace(made, source_key=source_key(sort, code(entry)))
    if sort in TREE_SORTS:
        return read_tree(batch, entry, sort)
    match sort:
        case "talent":
            return _talent(batch, entry)
        case "itemattachment":
            # A hidden one is built into an item, and is not for sale.
            return None if flag(entry, "hidden") else read_attachment(batch, entry)
        case "species":
            return read_species(batch, entry)
        case "career":
            return _career(entry)
    return None if sort in _KEPT else _motive(entry, sort)


def _career(entry: Element) -> Career:
    return Career(
        **about(entry, "career"),
        skills=codes(entry, "careerskills/key"),
        uses_force=number(entry, "attributes/forcerating") > 0,
        free_ranks=number(entry, "freeranks") or Career.free_ranks,
        specializations=codes(entry, "specializations/key"),
    )


def _motive(entry: Element, sort: str) -> Motive:
    fields = about(entry, sort)
    dealt_with(*entry.findall("specificmotivations"))
    if sort == "morality":
        kind = MotiveKind.WEAKNESS if text(entry, "type").lower() == "weakness" else MotiveKind.STRENGTH
    else:
        kind = MotiveKind(sort.removeprefix("specific"))
    name = lines([text(entry, "motivation"), fields["name"]], ": ")
    return Motive(**fields | {"name": name, "key": f"{sort}:{code(entry)}"}, kind=kind)


def _talent(batch: ImportBatch, entry: Element) -> Talent:
    given, name, rules = code(entry), text(entry, "name"), talent_rules(batch.book, entry)
    # The table has some of a mount's talents as abilities, under keys of its own.
    key = given if given in stock_talents() else _abilities().get(bare(name), given)
    skills = [name_of(each, batch.book) for each in texts(entry, "choosecareerskills/newskills/key")]
    talent = Talent(
        name or key,
        text=lines([prose(entry, "description"), f"Career skills: {listed(skills)}" if skills else ""]),
        own_rules=None if stock_rules(Defined.TALENTS, key) else rules or None,
        source_key=source_key("talent", given),
        key=key,
        is_ranked=flag(entry, "ranked"),
        teaches=career_picks(batch.book, entry, "choosecareerskills"),
        source=books(entry),
    )
    return with_our_words(talent)


@cache
def _abilities() -> dict[str, str]:
    return {bare(each.name): key for key, each in stock_talents().items() if each.is_ability}


def further_weapons(entry: Element, sort: str) -> list[Element]:
    """An item's built-in weapons, but for the first on armour or gear, whose figures are the item's own."""
    return _built_in(entry)[sort != "weapon" :]


def _built_in(entry: Element) -> list[Element]:
    return entry.findall("weaponmodifiers/weaponmodifier[skillkey]")


def item(batch: ImportBatch, entry: Element, sort: str) -> Item:
    """Reads an item from a data file's entry, or from a crafted item, which has the same shape."""
    # Files that were edited by hand have a mod, or its text, one level too high.
    mods = modifications([*entry.findall("basemods/mod"), *entry.findall("mod")])
    notes = [prose(entry, each) for each in ("short", "description", "miscdesc", "basemods/miscdesc")]
    defence = number(entry, "defense")
    made = Item(
        text(entry, "name") or code(entry) or sort.capitalize(),
        ITEM_SORTS[sort],
        encumbrance=number(entry, "encumbrance"),
        weapon=weapon_of(entry) if sort == "weapon" else None,
        rules=armour_rules(number(entry, "soak"), defence, defence),
        hard_points=number(entry, "hp"),
        tags=tuple(dict.fromkeys((*texts(entry, "type"), *texts(entry, "categories/category")))),
        source=books(entry),
        **for_sale(entry),
    )
    for each in (innate_weapon(batch, each) for each in _built_in(entry)):
        if made.weapon:
            # An item has the figures of one weapon, so those of any other are written out.
            notes += [weapon_in_words(batch.book, each), *(rule.what for rule in each.rules if not rule.acts)]
        else:
            made = replace(made, weapon=each.weapon, rules=made.rules + each.rules)
            notes.append(f"Weapon: {each.name}")
    rules = mod_rules(batch, made, (each for each in mods if not is_quality(batch, each.key)))
    if usual_service(made.name, f"{sort}:{code(entry)}") in (Service.STIMPACK, Service.REPAIR_PATCH):
        # The app does what their words say.
        rules = tuple(each for each in rules if each.acts)
    named = " ".join(each.what for each in rules if not each.acts)
    notes += [each.words for each in mods if each.words.rstrip(".") not in named]
    given = mod_rules(batch, made, (each for each in mods if is_quality(batch, each.key)))
    made = _as_printed(
        replace(made, text=lines(notes), rules=made.rules + rules),
        [Figure(Does(each.does), each.amount.n, each.what) for each in given if each.what],
    )
    for key in texts(entry, "builtinattachments/key"):
        made, _ = attached(batch, made, key.upper(), Element(""))
    return made


def _as_printed(made: Item, given: list[Figure]) -> Item:
    """The item with the qualities of its own mods, which its printed figures allow for."""
    qualities = changed_weapon(Weapon(qualities=made.all_qualities), given).qualities
    if not (weapon := made.weapon):
        return replace(made, qualities=qualities)
    if weapon.skill == "LTSABER" and weapon.damage:
        # A shoto is printed with what its hilt takes off, which must also come off another crystal.
        hilt = sum(min(each.amount.n, 0) for each in made.rules if each.does is Does.BASE_DAMAGE)
        weapon = replace(weapon, damage=weapon.damage - hilt)
    return replace(made, weapon=replace(weapon, qualities=qualities))


def defined(item: Item, sort: str, key: str) -> Item:
    """Points an item to OggDude's definition. Its keys are unique only within a sort."""
    key = key and f"{sort}:{key}"
    return replace(item, key=key, serves_as=usual_service(item.name, key))
