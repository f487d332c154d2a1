"""OggDude's attachments and mods, as parts of an item."""

from dataclasses import replace

import pytest

from rimward.operations.characters import edit_character
from rimward.rules.characters import totals
from rimward.rules.characters.stats import Stat
from rimward.rules.mechanisms.does import Does
from tests.helpers.files import bring, named
from tests.helpers.oggdude import (
    COATS,
    GUNS,
    TARGET,
    attachment,
    by_hand,
    cell,
    character,
    check,
    coat,
    dice,
    gun,
    mod,
    offered,
    pool,
    total,
    tree,
    xml,
)

SHOT, OTHER_SHOT = "vey attack dummy with gun", "vey attack dummy with spare"


def armed(campaign, *parts, guns=GUNS, **stated):
    bring(campaign, a_xml=character(*parts, **stated), b_xml=guns, c_xml=COATS, d_csv=TARGET)
    return named(campaign, "Vey")


def with_mods(campaign, base="", bought="", *more):
    return armed(campaign, xml("Weapons", gun(attachment("KIT", base, bought)), gun(Rename="Spare")), *more)


def figures(item):
    weapon, qualities = item.weapon, ", ".join(map(str, item.weapon.qualities))
    return f"{weapon.skill} {weapon.damage}/{weapon.critical} {weapon.range}: {qualities}"


@pytest.mark.parametrize(
    ("mods", "wanted"),
    [
        (mod("DAMADD", 2) + mod("CRITSUB"), "RANGLT 8/2 long: Stun Setting, Inaccurate 1"),
        (mod("DAMSUB") + mod("DAMSET", 9) + mod("CRITSET", 0), "RANGLT 8/0 long: Stun Setting, Inaccurate 1"),
        (mod("RANGEADD") + mod("USERANGHVY"), "RANGHVY 6/3 extreme: Stun Setting, Inaccurate 1"),
        (mod("RANGEREDMED") + mod("NOSTUN"), "RANGLT 6/3 medium: Inaccurate 1"),
        (mod("REMQUALSTUNSETTING") + mod("SUBQUALINACCURATE"), "RANGLT 6/3 long: "),
        (mod("INACCURATE", 2) + mod("SUNDER", 0), "RANGLT 6/3 long: Stun Setting, Inaccurate 3, Sunder"),
        (mod("INACCURATE", 2, QualSet="true"), "RANGLT 6/3 long: Stun Setting, Inaccurate 2"),
        (mod("SUPERIOR"), "RANGLT 7/3 long: Stun Setting, Inaccurate 1, Superior"),
    ],
)
def test_mods_change_the_figures_and_the_stored_ones_stay_as_printed(campaign, mods, wanted):
    who = with_mods(campaign, mods)
    assert (figures(who.holdings.items[0]), who.items[0].weapon) == (wanted, who.items[1].weapon)


@pytest.mark.parametrize(
    ("mods", "rest", "wanted", "plain"),
    [
        (mod("SETBACKADD"), "short", "ggpkk", "ggpk"),
        (mod("SETBACKSUB"), "short", "ggp", "ggpk"),
        (mod("BOOSTADD", 2) + mod("ADVADDCOM"), "short", "ggbbpk a", "ggpk"),
        (mod("DIFFSUBLONGEXT"), "long", "ggppk", "ggpppk"),
        (mod("DIFFSUBLONGEXT"), "short", "ggpk", "ggpk"),
        (mod("", 1, dice({"SkillKey": "RANGLT", "UpgradeAbilityCount": 1})), "short", "ygpk", "ggpk"),
        (
            mod("", 1, dice({"SkillKey": "RANGLT", "SkillChar": "AG", "BoostCount": 1})),
            "short",
            "ggbpk",
            "ggpk",
        ),
        (
            mod("", 1, dice({"SkillKey": "RANGLT", "SkillChar": "BR", "BoostCount": 1})),
            "short",
            "ggpk",
            "ggpk",
        ),
    ],
)
def test_a_mods_dice_are_for_its_own_weapon(campaign, mods, rest, wanted, plain):
    with_mods(campaign, mods)
    assert (pool(campaign, f"{SHOT} {rest}"), pool(campaign, f"{OTHER_SHOT} {rest}")) == (wanted, plain)


def test_advantage_for_a_success_is_offered_after_the_roll(campaign):
    with_mods(campaign, mod("ADVADD"))
    assert (offered(campaign, SHOT), offered(campaign, OTHER_SHOT)) == ({"KIT"}, set())


def test_an_attachment_takes_hard_points_and_has_its_mods_installed_or_not(campaign):
    base = mod("VICIOUS", 1, QualReplace="true")
    added = mod("VICIOUS", 3) + mod("DAMADD", 4) + mod("CRITSUB")
    kit = xml(
        "ItemAttachment", Key="KIT", Name="Edge kit", HP=2, Encumbrance=1, BaseMods=base, AddedMods=added
    )
    bring(campaign, kits_xml=xml("ItemAttachments", kit))
    who = with_mods(campaign, base, mod("VICIOUS") + mod("DAMADD") * 2)
    item = who.holdings.items[0]
    (part,) = item.attachments
    assert (part.name, item.hard_points_used, item.hard_points, item.encumbrance) == ("Edge kit", 2, 3, 3)
    assert {e.name: e.installed for e in part.mods} == {
        "Vicious +1": 1,
        "Damage +1": 2,
        "Critical rating −1": 0,
    }
    assert (figures(item), who.import_notes) == ("RANGLT 8/3 long: Stun Setting, Inaccurate 1, Vicious 2", "")


def test_an_attachment_may_add_a_weapon_which_its_mods_improve(campaign):
    spike = xml("WeaponModifier", UnarmedName="Spike", SkillKey="MELEE", DamageAdd=1, Crit=3)
    bring(campaign, kits_xml=xml("ItemAttachments", xml("ItemAttachment", Key="KIT", WeaponModifiers=spike)))
    who = with_mods(campaign, mod("CUMBERSOME", 2), mod("DAMADD"))
    assert [(each.name, each.weapon.damage) for each in who.holdings.items] == [
        ("Gun", 6),
        ("Spare", 6),
        ("Spike", 2),
    ]


def test_jury_rigged_and_tinkerer(campaign):
    who = armed(campaign, xml("Weapons", gun(attachment("JURYRIGGEDW", bought=mod("CRITSUB")), AddlHP=1)))
    (item,) = who.holdings.items
    assert [each.name for each in item.attachments] == ["Tinkerer", "Jury Rigged"]
    assert (item.weapon.critical, item.hard_points) == (2, 4)
    assert (item.hard_points_used, who.import_notes) == (0, "")


def test_a_wearers_totals_are_as_stated_and_change_only_while_it_is_worn(campaign):
    mods = mod("BR") + mod("STRAINADD", 4) + mod("SUPERIOR") + mod("DEFADD") + mod("ENCTBRADD", 2)
    stated = {"SoakValue": 5, "StrainThreshold": 16, "DefenseMelee": 1, "DefenseRanged": 1}
    who = armed(campaign, coat(attachment("KIT", mods)), scores={"BR": 3}, **stated)
    stats = (Stat.SOAK, Stat.STRAIN_THRESHOLD, Stat.RANGED_DEFENCE, Stat.ENCUMBRANCE_THRESHOLD)
    assert [total(who, each) for each in stats] == [5, 16, 1, 10]
    bare = replace(who, items=(replace(who.items[0], equipped=False),))
    assert ([total(bare, each) for each in stats], totals.characteristic(bare, "BR").value) == (
        [2, 12, 0, 7],
        2,
    )


@pytest.mark.parametrize("built_in", [False, True])
def test_armour_of_cortosis_ignores_pierce(campaign, built_in):
    coats = COATS.replace("<HP>", xml("BaseMods", mod("CORTOSIS")) * built_in + "<HP>")
    bring(
        campaign, a_xml=character(coat("" if built_in else attachment("KIT", mod("CORTOSIS")))), b_xml=coats
    )
    held = named(campaign, "Vey").holdings.all
    assert [each.rule.what for each in held if each.rule.does is Does.IGNORES_QUALITY] == ["PIERCE", "BREACH"]


def test_a_talent_from_a_weapons_mod_is_for_that_weapon(campaign):
    with_mods(campaign, mod("POINTBL", 2))
    more = [
        [e.amount for e in check(campaign, f"{line} short").brought.counted if e.does is Does.DAMAGE]
        for line in (SHOT, OTHER_SHOT)
    ]
    assert more == [[2], []]


def test_a_rank_that_a_mod_lends_joins_the_owners_talent_while_it_is_worn(campaign):
    who = armed(campaign, coat(attachment("KIT", mod("PARRY") + mod("STALK"))), tree(*[cell("PARRY")] * 2))
    assert [each.holder.ranks for each in who.holdings.all if each.rule.does is Does.TURN_ASIDE] == [3]
    assert pool(campaign, "vey stealth") == "ggb"
    off = (replace(who.items[0], equipped=False),)
    edit_character(campaign, who.id, "coat", lambda old: replace(old, items=off))
    assert pool(campaign, "vey stealth") == "gg"


def test_what_no_rule_can_say_is_named_where_it_matters(campaign):
    bring(campaign, x_xml=xml("ItemDescriptors", xml("ItemDescriptor", Key="HUSH", ModDesc="Is silent")))
    worn = coat(attachment("LINING", mod(MiscDesc="Keeps out the cold.")))
    with_mods(campaign, mod("HUSH") + mod("ODD", 2), mod(MiscDesc="Floats"), worn)
    lining = {"LINING": "Keeps out the cold"}
    assert by_hand(campaign, SHOT) == lining | {"KIT": "Is silent; ODD ×2", "Floats": "Floats"}
    assert by_hand(campaign, OTHER_SHOT) == lining


@pytest.mark.parametrize(
    ("parts", "dice"), [({}, "yg"), ({"AttachRanks": 1}, "yg"), ({"PurchasedRanks": 1}, "yy")]
)
def test_a_mods_skill_rank_counts_once_whether_or_not_the_file_has_added_it(campaign, parts, dice):
    skills = xml("Skills", xml("CharSkill", xml("Rank", **parts), Key="ATHL"))
    armed(campaign, coat(attachment("LINING", mod("ATHL"))), skills)
    assert pool(campaign, "vey athletics") == dice


def test_an_items_own_mods_count_and_its_printed_damage_stands(campaign):
    own = mod("BOOSTADD") + mod("SUPERIOR") + mod(MiscDesc="Jams in sand.")
    who = armed(campaign, xml("Weapons", gun()), guns=GUNS.replace("<HP>", xml("BaseMods", own) + "<HP>"))
    assert (who.holdings.items[0].weapon.damage, pool(campaign, f"{SHOT} short")) == (6, "ggbpk a")
    assert (by_hand(campaign, SHOT), by_hand(campaign, "vey cool")) == ({"Gun": "Jams in sand"}, {})


@pytest.mark.parametrize(("crystal", "damage"), [("", 6), (attachment("KIT", mod("DAMSET", 9)), 8)])
def test_a_short_hilt_takes_its_damage_off_once(campaign, crystal, damage):
    shoto = GUNS.replace("RANGLT", "LTSABER").replace("<HP>", xml("BaseMods", mod("DAMSUB")) + "<HP>")
    assert armed(campaign, xml("Weapons", gun(crystal)), guns=shoto).holdings.items[0].weapon.damage == damage


@pytest.mark.parametrize("count", [-(10**12), -1, 10**12, "many"])
def test_no_count_stops_the_import_or_a_check(campaign, count):
    keys = (
        "BOOSTADD",
        "DAMADD",
        "DAMSET",
        "PIERCE",
        "STALK",
        "POINTBL",
        "ADVADDINIT",
        "SUCCADD",
        "BR",
        "HPADD",
    )
    mods = "".join(mod(key, count) for key in keys) + mod("", count, dice({"BoostCount": count}))
    assert with_mods(campaign, mods, mods).items[0].attachments
    assert by_hand(campaign, "vey cool") == {}
