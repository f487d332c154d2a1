"""Small files of OggDude's, and the checks of those who were imported from them."""

from rimward.queries.campaigns import rulebook
from rimward.queries.checks import ready_check
from rimward.queries.command_line import command_of, vocabulary_of
from rimward.rules.characters import totals
from rimward.rules.checks.plan import Approach, CheckPlan, Extra


def xml(tag, *inner, **fields):
    """`xml("Mod", Key="DAMADD", Count=1)` is that mod."""
    parts = [*(f"<{name}>{value}</{name}>" for name, value in fields.items()), *inner]
    return f"<{tag}>{''.join(parts)}</{tag}>"


def ranks(tag, n, **fields):
    return xml(tag, **fields, Rank=xml("SpeciesRanks", str(n)))


def character(*parts, scores=(), **stated):
    """Vey, who has 2 in each characteristic but for the `scores`, and the `stated` attributes."""
    scores = dict.fromkeys(("BR", "AG", "INT", "CUN", "WIL", "PR"), 2) | dict(scores)
    stated = {"SoakValue": scores["BR"], "WoundThreshold": 12, "StrainThreshold": 12} | stated
    return xml(
        "Character",
        xml("Characteristics", *(ranks("CharCharacteristic", n, Key=key) for key, n in scores.items())),
        xml("Attributes", *(xml(tag, StartingRanks=n) for tag, n in stated.items())),
        *parts,
        Key="VEY",
        Description=xml("CharName", "Vey"),
    )


def cell(key, *inner, **fields):
    return xml("CharTalent", *inner, Key=key, Purchased="true", **fields)


def tree(*cells):
    return xml("Specializations", xml("CharSpecialization", xml("Talents", *cells), Name="Courier"))


def power(key, *bought):
    cells = (xml("CharForceAbility", Key=each, Purchased="true") for each in bought)
    return xml("ForcePowers", xml("CharForcePower", xml("ForceAbilities", *cells), Key=key))


def dice(*modifiers):
    return xml("DieModifiers", *(xml("DieModifier", **each) for each in modifiers))


def mod(key="", count=1, *inner, **fields):
    return xml("Mod", *inner, Key=key, Count=count, **fields)


def attachment(key, base="", bought=""):
    parts = xml(
        "CharItemAttachment", AttachKey=key, BaseMods=base, PurchasedMods=bought, AllMods=base + bought
    )
    return xml("PurchasedAttachments", parts)


def gun(*inner, **fields):
    return xml("CharWeapon", *inner, ItemKey="GUN", Equipped="true", **fields)


def coat(*inner):
    return xml("Armor", xml("CharArmor", *inner, ItemKey="COAT", Equipped="true"))


GUNS = xml(
    "Weapons",
    xml(
        "Weapon",
        xml("Qualities", xml("Quality", Key="STUNSETTING"), xml("Quality", Key="INACCURATE", Count=1)),
        Key="GUN",
        Name="Gun",
        SkillKey="RANGLT",
        Damage=6,
        Crit=3,
        HP=3,
        RangeValue="wrLong",
        Encumbrance=2,
    ),
)
COATS = xml("Armors", xml("Armor", Key="COAT", Name="Coat", Soak=1, Encumbrance=4, HP=2))
TARGET = "Name,Type,Brawn,Soak,Wounds\nDummy,Rival,2,2,30\n"


def check(campaign, line):
    """The check that a line of the command bar sets up."""
    table = CheckPlan(Approach(Extra("Anybody", rulebook(campaign).game.usual_characteristic, 0)), 0)
    command = command_of(campaign, line, vocabulary_of(campaign), table)
    assert not command.doubts
    return ready_check(campaign, command.plans[0])


def pool(campaign, line):
    """A check's dice, and after a space any fixed symbols."""
    dice = check(campaign, line).pools[0].pool
    return f"{dice} {dice.fixed}".strip()


def by_hand(campaign, line):
    return {each.name: each.text for each in check(campaign, line).brought.by_hand}


def offered(campaign, line):
    brought = check(campaign, line).brought
    return {name for each in brought.offers + brought.later for name in each.names}


def total(who, which):
    return totals.stat(who, which).value
