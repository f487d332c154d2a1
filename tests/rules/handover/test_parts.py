"""Upgrades, attachments and mods merge one by one."""

from dataclasses import replace

from hypothesis import given, settings

from rimward.rules.characters.item import Attachment, Item, ItemKind, Mod
from rimward.rules.characters.stats import Stat
from rimward.rules.characters.talent import ForcePower, Upgrade
from rimward.rules.characters.weapon import Quality, Weapon
from rimward.rules.handover.changes import difference, differences
from rimward.rules.handover.revisions import Shared, cells
from rimward.rules.mechanisms.rule import raises
from tests.helpers.copies import BOOK, histories, pair, post, seeded_ids

EDGE = Mod("Keen edge", installed=0)
CRYSTAL = Attachment("Crystal", mods=(EDGE,))
SABER = Item("Saber", ItemKind.WEAPON, weapon=Weapon("LTSABER", 6, critical=2), attachments=(CRYSTAL,))
RANGE, DEFENCE = Upgrade("Range", key="own:range"), Upgrade("Defence", key="own:defence", committed=1)
SENSE = ForcePower("Sense", upgrades=(DEFENCE,))


def fit(side, *attachments, **changes):
    side.edit(items=(replace(SABER, attachments=attachments, **changes),))


def learn(side, *upgrades):
    side.edit(powers=(replace(SENSE, upgrades=upgrades),))


def names(entries):
    return sorted(each.name for each in entries)


def asked(merged):
    return [difference(*merged.sides, place, BOOK).words for place in merged.conflicts]


def test_changes_to_different_parts_of_one_item_or_power_all_stay():
    gm, player = pair(items=(SABER,), powers=(SENSE,))
    fit(gm, replace(CRYSTAL, mods=(EDGE, Mod("Bright"))), Attachment("Hilt"))
    fit(player, replace(CRYSTAL, mods=(replace(EDGE, installed=2),)), Attachment("Grip", mods=(Mod("Snug"),)))
    learn(gm, replace(DEFENCE, committed=0))
    learn(player, DEFENCE, RANGE)
    before, merged = Shared(gm.sheet), gm.take(player.send())
    assert not merged.conflicts + merged.duplicates
    assert differences(before, Shared(gm.sheet), BOOK) == (
        "Learned Range (Sense)",
        "Installed Keen edge ×2 (Crystal on Saber)",
        "Fitted Grip to Saber",
    )
    assert not player.take(gm.send()).conflicts
    for side in (gm, player):
        assert names(side.sheet.items[0].attachments) == ["Crystal", "Grip", "Hilt"]
        assert [(e.name, e.installed) for e in side.sheet.items[0].attachments[0].mods] == [
            ("Keen edge", 2),
            ("Bright", 1),
        ]
        assert side.sheet.powers[0].upgrades == (replace(DEFENCE, committed=0), RANGE)


def test_a_removed_part_stays_removed():
    gm, player = pair(items=(SABER,))
    fit(player)
    fit(gm, CRYSTAL, Attachment("Hilt"))
    assert not gm.take(player.send()).conflicts
    assert names(gm.sheet.items[0].attachments) == ["Hilt"]


def test_an_item_that_one_side_dropped_and_the_other_modified_is_one_question():
    gm, player = pair(items=(SABER,))
    gm.edit(items=())
    fit(player, replace(CRYSTAL, mods=(replace(EDGE, installed=1),)))
    assert asked(gm.take(player.send(), yielding=True)) == ["Gained Saber"]
    assert gm.sheet.items == player.sheet.items


def test_a_part_that_both_added_is_a_question_and_counts_once():
    for yielding, expected in ((False, ["Defence", "Range"]), (True, ["Defence", "Range", "Range"])):
        gm, player = pair(powers=(SENSE,))
        learn(gm, DEFENCE, RANGE)
        learn(player, DEFENCE, replace(RANGE, id="another"))
        assert len(gm.take(player.send(), yielding=yielding).duplicates) == 1
        assert not player.take(gm.send()).duplicates
        assert names(gm.sheet.powers[0].upgrades) == names(player.sheet.powers[0].upgrades) == expected


def test_loot_that_both_entered_keeps_each_of_its_parts_once():
    gm, player = pair(items=())
    for side, more in ((gm, ()), (player, (Attachment("Grip"),))):
        side.edit(items=(Item("Rifle", attachments=(Attachment("Scope", mods=(Mod("Clear"),)), *more)),))
    assert len(gm.take(player.send()).duplicates) == 1
    (rifle,) = gm.sheet.items
    assert sorted((each.name, names(each.mods)) for each in rifle.attachments) == [
        ("Grip", []),
        ("Scope", ["Clear"]),
    ]


def test_a_question_about_figures_or_rules_gives_both():
    gm, player = pair(items=(SABER,))
    fit(gm, CRYSTAL, weapon=replace(SABER.weapon, damage=7), rules=(raises(Stat.SOAK, 1),))
    fit(
        player,
        CRYSTAL,
        weapon=replace(SABER.weapon, qualities=(Quality("Breach", 1),)),
        rules=(raises(Stat.SOAK, 2),),
    )
    assert asked(gm.take(player.send())) == [
        "Gear Saber, weapon: Lightsaber, damage 7, critical 2, engaged"
        " → Lightsaber, damage 6, critical 2, engaged, Breach 1",
        "Gear Saber, rules: Soak +1 → Soak +2",
    ]


@settings(max_examples=150, derandomize=True, deadline=None)
@given(histories("fit", "install", "strip", "drop", "send", "send", "take", "take"))
@seeded_ids()
def test_after_any_tinkering_one_round_trip_leaves_both_copies_alike(history):
    sides, files = pair(items=(SABER,)), ([], [])
    for step, (verb, who, n) in enumerate(history):
        side = sides[who]
        parts = side.sheet.items[0].attachments if side.sheet.items else ()
        if verb == "fit":
            fit(side, *parts, Attachment(f"Part {n % 2}", f"p{step}", mods=(Mod("Fine", f"m{step}"),)))
        elif verb == "install":
            fit(side, *(replace(e, mods=tuple(replace(m, installed=n % 3) for m in e.mods)) for e in parts))
        elif verb == "strip":
            fit(side, *parts[1:])
        elif verb == "drop":
            side.edit(items=())
        else:
            post(verb, side, files[who], files[1 - who], n)
    sides[0].take(sides[1].send())
    assert not sides[1].take(sides[0].send()).conflicts
    assert cells(Shared(sides[0].sheet)) == cells(Shared(sides[1].sheet))
