"""A weapon's figures as OggDude writes them, for an item, a species, an attachment or a vehicle."""

from dataclasses import replace
from xml.etree.ElementTree import Element

from rimward.exchange.importers.loose import bare, lines
from rimward.exchange.importers.oggdude_fields import code, number, text
from rimward.exchange.importers.stat_block import RANGES
from rimward.rules.characters.figures import is_rated
from rimward.rules.characters.item import Item
from rimward.rules.characters.weapon import Quality, Weapon
from rimward.rules.combat.ranges import Range
from rimward.rules.definitions.stock import stock_qualities
from rimward.rules.mechanisms.names import name_of
from rimward.rules.rulebook import Rulebook


def quality(key: str, rating: int = 0) -> Quality:
    known = stock_qualities().get(bare(key).upper())
    if not known:
        return Quality(key.capitalize(), rating)
    return Quality(known.name, rating if is_rated(known.key) else 0, known.key)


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
    return tuple(quality(key, count) for key, count in found if key)


def with_qualities(weapon: Weapon, more: tuple[Quality, ...]) -> Weapon:
    return replace(weapon, qualities=tuple({each.key: each for each in (*weapon.qualities, *more)}.values()))


def weapon_in_words(book: Rulebook, built_in: Item) -> str:
    """A weapon as the books word it, for the text of whatever brings it."""
    assert built_in.weapon
    figures = built_in.weapon
    parts = [
        name_of(figures.skill, book),
        f"Damage {'+' * figures.adds_brawn}{figures.damage}",
        f"Critical {figures.critical or '–'}",
        f"Range [{figures.range.capitalize()}]",
        ", ".join(map(str, figures.qualities)),
    ]
    return f"{built_in.name} ({lines(parts, '; ')})"
