"""Every rule that the editor can add makes a difference as it is."""

from dataclasses import replace

import pytest

from rimward.queries.campaigns import rulebook
from rimward.rules.characters import totals
from rimward.rules.characters.character import Character
from rimward.rules.characters.effect import Effect
from rimward.rules.characters.item import Attachment, Item, ItemKind, Mod
from rimward.rules.characters.sheet import usual_characteristic
from rimward.rules.characters.stats import Stat
from rimward.rules.characters.talent import ForcePower, Talent, Upgrade
from rimward.rules.characters.weapon import Weapon, parse_qualities
from rimward.rules.checks.plan import Approach, CheckPlan, Treatment
from rimward.rules.checks.ready import ready
from rimward.rules.combat.aiming import weapons_of, with_thrown
from rimward.rules.combat.attack import Attack, AttackWeapon
from rimward.rules.combat.ranges import Range
from rimward.rules.mechanisms.additions import additions
from rimward.rules.mechanisms.does import Does
from rimward.rules.mechanisms.mending import why_idle
from rimward.rules.mechanisms.offers import offers_to_use
from rimward.rules.mechanisms.place import Bearer, Place
from rimward.rules.mechanisms.when import Fact
from rimward.rules.trade.fitting import mod_price
from rimward.rules.trade.rigging import improvements

QUALITIES = parse_qualities("Accurate 2, Auto-fire")
GUN = Item("Gun", ItemKind.WEAPON, "gun", weapon=Weapon("GUNN", 5, False, 3, Range.MEDIUM, QUALITIES))
COAT = Item("Coat", ItemKind.ARMOUR, "coat", qualities=QUALITIES)
KNIFE = Item("Knife", ItemKind.WEAPON, "knife", weapon=Weapon("MELEE"))
FOE = Character("Foe", id="foe")


def owner(bearer, kind, rules):
    rules = tuple(each if each.acts else replace(each, what="A note") for each in rules)
    item = GUN if kind is ItemKind.WEAPON else COAT
    changed = {
        Bearer.ITEM: replace(item, rules=rules),
        Bearer.ATTACHMENT: replace(item, attachments=(Attachment("Part", "part", rules=rules),)),
        Bearer.MOD: replace(
            item, attachments=(Attachment("Part", "part", mods=(Mod("Mod", "mod", rules=rules),)),)
        ),
    }.get(bearer, item)
    learned = {
        Bearer.TALENT: {"talents": (Talent("It", "it", own_rules=rules, choice="AG"),)},
        Bearer.UPGRADE: {
            "powers": (ForcePower("Gift", "gift", upgrades=(Upgrade("It", "it", own_rules=rules),)),)
        },
        Bearer.EFFECT: {"effects": (Effect("It", rules=rules, id="it"),)},
    }.get(bearer, {})
    items = tuple(changed if each is item else each for each in (GUN, COAT, KNIFE))
    return Character("Ana", id="ana", characteristics={"BR": 3, "AG": 2}, items=items, **learned)


def seen(book, ana):
    """What the app makes of a sheet: its figures, and what it brings to a few checks."""
    shot = Attack((AttackWeapon("gun", "Gun", GUN.weapon),), Range.SHORT)
    checks = (
        (CheckPlan(Approach("ana", "GUNN"), attack=shot, target="foe"), FOE),
        (CheckPlan(Approach("foe", "GUNN"), attack=shot, target="ana"), ana),
        (CheckPlan(Approach("ana", "MED"), treatment=Treatment("foe")), None),
        (CheckPlan(Approach("ana", "COOL"), facts=(Fact.RECOVERY,)), None),
    )
    brought = [ready(plan, book, {"ana": ana, "foe": FOE}, target=at).brought for plan, at in checks]
    return (
        [totals.stat(ana, each).value for each in Stat],
        [totals.characteristic(ana, key).value for key in book.characteristic],
        (totals.is_droid(ana), totals.uses_dark_side(ana), usual_characteristic(ana, book, "GUNN")),
        [(each.weapon, each.qualities, each.encumbrance, each.hard_points) for each in ana.holdings.items],
        [len(each.counted + each.offers + each.later) for each in brought],
        [each.text for each in brought[0].by_hand].count("A note"),
        len(offers_to_use(ana)),
        mod_price(ana, Attachment("Sight")),
        [totals.rank(ana, key) for key in book.skill],
        len(with_thrown(ana, weapons_of(ana, book))),
        len(improvements(ana, GUN, book)),
        totals.granted(ana, Does.IGNORES_TERRAIN),
    )


@pytest.mark.parametrize(
    ("bearer", "kind"),
    [
        *((each, None) for each in (Bearer.TALENT, Bearer.UPGRADE, Bearer.EFFECT)),
        *(
            (each, kind)
            for each in (Bearer.ITEM, Bearer.ATTACHMENT, Bearer.MOD)
            for kind in list(ItemKind)[:2]
        ),
    ],
)
def test_each_addition_acts_or_says_what_it_waits_for(campaign, bearer, kind):
    book = rulebook(campaign)
    place, without = Place(book, bearer, kind=kind), seen(book, owner(bearer, kind, ()))
    idle = [each for each in additions(place) if seen(book, owner(bearer, kind, each.rules)) == without]
    assert [each.name for each in idle if not why_idle(place, each.rules[0])] == []
