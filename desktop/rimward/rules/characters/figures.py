"""An item's figures with its attachments and mods, and a weapon's with what talents add for one attack."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from rimward.rules.characters.item import Item, ItemKind, armour_rules
from rimward.rules.characters.stats import DEFENCES, Stat
from rimward.rules.characters.weapon import Quality, QualityKey, Weapon, rating_of
from rimward.rules.definitions.keys import Defined, rows
from rimward.rules.mechanisms.does import TO_FIGURES, Does
from rimward.rules.mechanisms.rule import Amount, Per, Rule
from rimward.rules.mechanisms.table import stock_name, stock_rules
from rimward.rules.mechanisms.when import Fact, Moment

DEFENDING = ("DEFENSIVE", "DEFLECTION")


class Figure(NamedTuple):
    """One change to an item's figures."""

    does: Does
    amount: int
    what: str = ""


def changes_figures(rule: Rule, *, of_a_part: bool) -> bool:
    """Whether an item's rule is part of its own figures. Other such rules change a weapon for one attack."""
    is_its_own = (
        of_a_part or Fact.THIS_WEAPON in rule.when.needs or rule.does in (Does.ENCUMBRANCE, Does.HARD_POINTS)
    )
    return rule.does in TO_FIGURES and is_its_own and not rule.is_optional


def changes_all_weapons(rule: Rule) -> bool:
    """Whether a talent's rule is part of the figures of its owner's weapons.

    That is so for their encumbrance and for qualities that act before a hit, which cannot wait for an attack.
    """
    when = rule.when
    is_early = rule.does in (Does.QUALITY, Does.SETS_QUALITY) and any(
        each.when.moment is Moment.OWN for each in stock_rules(Defined.QUALITIES, rule.what)
    )
    is_plain = not (rule.is_optional or when.ranges or when.chosen or set(when.needs) - {Fact.ATTACK})
    return (is_early or rule.does is Does.ENCUMBRANCE) and is_plain and when.moment is Moment.OWN


def trained(items: tuple[Item, ...], rule: Rule, ranks: int) -> tuple[Item, ...]:
    """The items with a talent's change to all weapons. A defence goes to one in hand, so as to count once."""
    amount = rule.amount.n * (ranks if rule.amount.per is Per.RANK else 1) + rule.amount.plus
    weapons = {
        each.id: each.weapon
        for each in items
        if each.weapon and not each.is_natural and rule.when.covers(each.weapon.skill, "")
    }
    if rule.what in DEFENDING:
        held = [each.id for each in items if each.id in weapons and each.in_use and each.repair.works]
        weapons = {
            each: weapons[each] for each in sorted(held, key=lambda e: -weapons[e].rating(rule.what))[:1]
        }

    def changed(item: Item, weapon: Weapon) -> Item:
        if rule.does is Does.ENCUMBRANCE:
            return replace(item, encumbrance=max(item.encumbrance + amount, min(item.encumbrance, 1)))
        if rule.does is Does.SETS_QUALITY and rule.what in DEFENDING and weapon.rating(rule.what) >= amount:
            return item
        return replace(item, weapon=changed_weapon(weapon, [Figure(Does(rule.does), amount, rule.what)]))

    return tuple(changed(each, weapons[each.id]) if each.id in weapons else each for each in items)


def fitted(item: Item) -> Item:
    """The item with the figures that its attachments and mods give it.

    It is for reading, never for storing.
    """
    rules = [(rule, 1) for rule in item.rules if changes_figures(rule, of_a_part=False)]
    rules += [
        (rule, times)
        for part, times in item.parts()
        for rule in part.rules
        if changes_figures(rule, of_a_part=True)
    ]
    if not rules:
        return item
    changes = [Figure(Does(rule.does), _amount(rule, times), rule.what) for rule, times in rules]

    def total(does: Does) -> int:
        return sum(each.amount for each in changes if each.does is does)

    item = replace(
        item,
        encumbrance=max(item.encumbrance + total(Does.ENCUMBRANCE), 0),
        hard_points=max(item.hard_points + total(Does.HARD_POINTS), 0),
    )
    if item.weapon:
        return replace(item, weapon=changed_weapon(item.weapon, changes))
    return with_qualities(item, changed_weapon(Weapon(qualities=item.qualities), changes).qualities)


def _amount(rule: Rule, times: int) -> int:
    is_set = rule.does in (Does.SETS_DAMAGE, Does.SETS_CRITICAL, Does.SETS_QUALITY)
    return rule.amount.n * (1 if is_set or rule.amount.per is Per.ONCE else times) + rule.amount.plus


def changed_weapon(weapon: Weapon, changes: Iterable[Figure]) -> Weapon:
    new = weapon
    for change in sorted(changes, key=lambda each: TO_FIGURES.index(each.does)):
        new = _changed(new, change)
    return replace(new, damage=max(new.damage + _worth(new.qualities) - _worth(weapon.qualities), 0))


def _changed(weapon: Weapon, change: Figure) -> Weapon:
    does, amount, what = change
    match does:
        case Does.SETS_DAMAGE:
            return replace(weapon, damage=amount, adds_brawn=False)
        case Does.BASE_DAMAGE:
            return replace(weapon, damage=weapon.damage + amount)
        case Does.SETS_CRITICAL:
            return replace(weapon, critical=max(amount, 0))
        case Does.CRITICAL_RATING:
            return replace(weapon, critical=weapon.critical and max(weapon.critical + amount, 1))
        case Does.RANGE:
            return replace(weapon, range=weapon.range.moved(amount))
        case Does.SKILL:
            return replace(weapon, skill=what)
        case Does.CHEAPER_QUALITY:
            cheaper = (
                replace(e, cheaper=e.cheaper + amount) if e.key == what else e for e in weapon.qualities
            )
            return replace(weapon, qualities=tuple(cheaper))
        case Does.QUALITY | Does.SETS_QUALITY | Does.REMOVES_QUALITY if what:
            return replace(weapon, qualities=_requalified(weapon.qualities, change))
    return weapon


def _requalified(qualities: tuple[Quality, ...], change: Figure) -> tuple[Quality, ...]:
    old = next((each for each in qualities if each.key == change.what), None)
    rating = change.amount + (old.rating if old and change.does is Does.QUALITY else 0)
    if change.does is Does.REMOVES_QUALITY or (change.amount < 0 and rating < 1):
        return tuple(each for each in qualities if each is not old)
    name = (
        old.name
        if old
        else stock_name(Defined.QUALITIES, change.what) or change.what.removeprefix("own:").capitalize()
    )
    new = Quality(name, rating if is_rated(change.what) else 0, change.what)
    return tuple(new if each is old else each for each in qualities) if old else (*qualities, new)


def is_rated(quality: str) -> bool:
    """Whether a quality is written with a number, as Pierce 2 is and Auto-fire is not."""
    return bool(rows(Defined.QUALITIES).get(quality, {}).get("rated", quality not in rows(Defined.QUALITIES)))


def costly_qualities() -> list[str]:
    """The keys of those that take more than 1 Advantage, and so can be made cheaper."""
    return [
        key for key, row in rows(Defined.QUALITIES).items() if row.get("miss_cost", row.get("cost", 0)) > 1
    ]


def _worth(qualities: tuple[Quality, ...]) -> int:
    """1 for a Superior item, and −1 for an Inferior one."""
    return bool(rating_of(qualities, QualityKey.SUPERIOR)) - bool(rating_of(qualities, QualityKey.INFERIOR))


def with_qualities(item: Item, qualities: tuple[Quality, ...]) -> Item:
    """Gives an item other qualities.

    Printed figures include Superior and Inferior, so they change only here, as one is gained or lost.
    """
    better = _worth(qualities) - _worth(item.all_qualities)
    if item.weapon:
        damage = max(item.weapon.damage + better, 0)
        return replace(item, weapon=replace(item.weapon, qualities=qualities, damage=damage))
    item = replace(item, qualities=qualities)
    if not better or item.kind is not ItemKind.ARMOUR:
        return item
    lowers_defence = _worth(qualities) < 0 and any(each.does is Does.SETS_DEFENCE for each in item.rules)
    rules = _raised(item, DEFENCES if lowers_defence else (Stat.SOAK,), better)
    return replace(item, encumbrance=max(item.encumbrance - better, 0), rules=rules)


def _raised(armour: Item, totals: tuple[Stat, ...], by: int) -> tuple[Rule, ...]:
    def is_changed(rule: Rule) -> bool:
        return rule.does in (Does.TOTAL, Does.SETS_DEFENCE) and rule.what in totals

    if not any(map(is_changed, armour.rules)):
        return armour.rules + armour_rules(soak=max(by, 0))
    return tuple(
        replace(each, amount=Amount(max(each.amount.n + by, 0))) if is_changed(each) else each
        for each in armour.rules
    )
