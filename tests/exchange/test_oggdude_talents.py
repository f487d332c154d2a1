"""OggDude's talents, Force powers, species and Morality, with and without a data set."""

from dataclasses import replace

import pytest

from rimward.queries.campaigns import rulebook
from rimward.queries.library import library_talents
from rimward.rules.characters import totals
from rimward.rules.characters.stats import Stat
from rimward.rules.combat.aiming import weapons_of
from rimward.rules.mechanisms.words import rules_words
from tests.helpers.files import bring, named
from tests.helpers.oggdude import (
    COATS,
    by_hand,
    cell,
    character,
    coat,
    dice,
    offered,
    pool,
    power,
    total,
    tree,
    xml,
)


def vey(campaign, *parts, data=None, **stated):
    bring(campaign, vey_xml=character(*parts, **stated), **(data or {}))
    return named(campaign, "Vey")


def talents(who):
    return {each.name: each.ranks for each in who.talents}


def raising(key):
    return cell("DEDI", xml("BonusChars", xml("BonusChar", CharKey=key, Bonus=1)))


def choosing(talent, skill):
    return cell(talent, xml("SelectedSkills", Key=skill))


def knack(*effects, key="KNACK", **fields):
    return {"talents_xml": xml("Talents", xml("Talent", *effects, Key=key, Name="Knack", **fields))}


def test_keys_get_the_tables_names_and_the_totals_stand(campaign):
    cells = [cell("TOUGH")] * 3 + [cell("QUICKDR"), cell("QUICKDR", Free="true"), cell("STALK")]
    who = vey(campaign, tree(*cells), WoundThreshold=18)
    assert talents(who) == {"Toughened": 3, "Quick Draw": 1, "Stalker": 1}
    assert (total(who, Stat.WOUND_THRESHOLD), who.import_notes) == (18, "")
    assert pool(campaign, "vey stealth") == "ggb"


@pytest.mark.parametrize(("stated", "without"), [(4, 2), (6, 4), (7, 7)])
def test_dedication_is_one_talent_for_each_characteristic_and_counts_once(campaign, stated, without):
    who = vey(campaign, tree(raising("CUN"), raising("BR"), raising("CUN")), scores={"CUN": stated, "BR": 3})
    assert [(each.name, each.ranks, each.choice) for each in who.talents] == [
        ("Dedication (Cunning)", 2, "CUN"),
        ("Dedication (Brawn)", 1, "BR"),
    ]
    assert (totals.characteristic(who, "CUN").value, who.characteristics["CUN"]) == (stated, without)
    assert total(who, Stat.SOAK) == 3


def test_a_chosen_skill_is_the_talents_choice(campaign):
    cells = (choosing("DEADACC", "RANGHVY"), choosing("DEADACC", "BRAWL"), choosing("SMOOTHTALK", "NEG"))
    who = vey(campaign, tree(*cells, cell("SMOOTHTALK")))
    assert talents(who) == {
        "Deadly Accuracy (Ranged: Heavy)": 1,
        "Deadly Accuracy (Brawl)": 1,
        "Smooth Talker (Negotiation)": 2,
    }
    assert (offered(campaign, "vey negotiation"), offered(campaign, "vey charm")) == (
        {"Smooth Talker (Negotiation)"},
        set(),
    )


def test_upgrades_that_share_a_name_stay_apart(campaign):
    bought = ("ENHANCEBASIC", "ENHANCECONT1", "ENHANCECONT3", "ENHANCECONT6", "ENHANCERANGE", "ENHANCERANGE")
    (enhance,) = vey(campaign, power("ENHANCE", *bought), ForceRating=2).powers
    assert (enhance.name, [(each.name, each.key, each.ranks) for each in enhance.upgrades]) == (
        "Enhance",
        [
            ("Coordination", "ENHANCECONT1", 1),
            ("Control", "ENHANCECONT3", 1),
            ("Control", "ENHANCECONT6", 1),
            ("Range", "ENHANCERANGE", 2),
        ],
    )
    assert [pool(campaign, f"vey {each}") for each in ("athletics", "coordination", "cool")] == [
        "ggww",
        "ggww",
        "gg",
    ]


def test_force_abilities_of_a_data_set_add_the_force_rating_and_spend_pips(campaign):
    abilities = xml(
        "ForceAbilities",
        xml(
            "ForceAbility",
            dice({"SkillKey": "COOL", "ForceCount": 1}),
            Key="CALMBASIC",
            Description="Stills.",
        ),
        xml("ForceAbility", dice({"SkillKey": "MED", "ForceCount": 1}), Key="CALM2", Name="Control: Hands"),
    )
    bring(campaign, abilities_xml=abilities)
    (calm,) = vey(campaign, power("CALM", "CALMBASIC", "CALM2"), ForceRating=3).powers
    assert (calm.text, calm.upgrades[0].name) == ("Stills.", "Control: Hands")
    assert (pool(campaign, "vey cool"), pool(campaign, "vey medicine")) == ("ggwww", "ggwww")
    assert offered(campaign, "vey medicine") == {"CALM: Hands"}


@pytest.mark.parametrize(
    ("modifier", "line", "wanted"),
    [
        ({"SkillKey": "COOL", "BoostCount": 1}, "cool", "ggbb"),
        ({"SkillKey": "COOL", "BoostCount": 1}, "charm", "gg"),
        ({"SkillKey": "COOL", "BoostCount": 1, "ApplyOnce": "true"}, "cool", "ggb"),
        ({"SkillType": "Knowledge", "SetbackCount": 1}, "lore kkk", "ggk"),
        ({"SkillKey": "LORE", "DecreaseDifficulty": 1, "ApplyOnce": "true"}, "lore hard", "ggpp"),
        ({"SkillKey": "LORE", "DecreaseDifficultyCount": 1}, "lore hard", "ggp"),
        ({"SkillChar": "AG", "AddSetbackCount": 1}, "stealth", "ggkk"),
        ({"SkillKey": "COOL", "AddSetbackCount": -1}, "cool kk", "gg"),
        ({"SkillKey": "COOL", "AdvantageCount": 1}, "cool", "gg aa"),
        ({"SkillKey": "COOL", "ForceCount": 1}, "cool", "ggwww"),
    ],
)
def test_the_dice_of_two_ranks(campaign, modifier, line, wanted):
    vey(campaign, tree(cell("KNACK"), cell("KNACK")), data=knack(dice(modifier)), ForceRating=3)
    assert pool(campaign, f"vey {line}") == wanted


def change(*inner, **fields):
    return xml("ItemChanges", xml("ItemChange", *inner, **fields))


def of_quality(key, **fields):
    return xml("QualityChanges", xml("Quality", Key=key, **fields))


@pytest.mark.parametrize(
    ("effect", "words"),
    [
        (xml("Damage", xml("Skills", Key="MELEE"), Bonus=2), "+2 damage on Melee"),
        (xml("LessStrain", "1"), "1 less strain (at least 1) when hit"),
        (
            xml("RosterMods", PilotOnly="true", DefAll=1),
            "Target's defence +1 on attacks against their vehicle",
        ),
        (
            xml("SkillChars", xml("SkillChar", SkillKey="LTSABER", CharKey="CUN")),
            "Uses Cunning (if higher) on Lightsaber",
        ),
        (
            xml("SkillChoice", TypeValue="stCombat", AddDamagePerSkillRank="true"),
            "+1 damage per skill rank on a chosen skill",
        ),
        (
            xml("CharacteristicChoices", xml("CharacteristicChoice", Bonus=1)),
            "A chosen characteristic +1 (to 6 at most)",
        ),
        (change(UnarmedOnly="true", CritChange=-1), "Critical rating −1 on attacks with Brawl while unarmed"),
        (change(of_quality("BLAST", Count=1)), "Blast +1 with a Blast weapon"),
        (
            change(of_quality("PIERCE", UseForceRating="true"), AddNewQualities="true"),
            "Pierce +1 per free Force die on attacks",
        ),
        (
            change(of_quality("DEFENSIVE", Count=1), AddNewQualities="true"),
            "Defensive becomes 1",
        ),
        (
            change(of_quality("CUMBERSOME", Count=-1), EncumChange=-1),
            "Encumbrance −1 · Cumbersome −1",
        ),
    ],
)
def test_other_effects_become_rules(campaign, effect, words):
    bring(campaign, **knack(effect))
    assert rules_words(library_talents(campaign)[0].rules, rulebook(campaign)) == words


@pytest.mark.parametrize("dice_too", ["", dice({"SkillKey": "MECH", "BoostCount": 1})])
def test_an_effect_that_is_no_rule_is_named_as_by_hand(campaign, dice_too):
    vey(campaign, tree(cell("KNACK")), data=knack(dice_too, AddlCyber=1))
    assert list(by_hand(campaign, "vey mechanics")) == ["Knack"]


@pytest.mark.parametrize(("soak", "defence"), [(1, 0), (2, 1)])
def test_a_total_that_needs_stout_armour(campaign, soak, defence):
    needs = xml("Requirement", WearingArmor="true", SoakAtLeast=2)
    data = knack(xml("Attributes", needs, DefenseMelee=1)) | {"armor_xml": COATS.replace(">1<", f">{soak}<")}
    who = vey(campaign, tree(cell("KNACK")), coat(), data=data)
    assert total(who, Stat.MELEE_DEFENCE) == defence
    assert total(replace(who, items=(replace(who.items[0], equipped=False),)), Stat.MELEE_DEFENCE) == 0


@pytest.mark.parametrize(
    ("given", "text"), [("Treads softly.", "Treads softly."), ("See page 9.", "Moves lightly.\nSee page 9.")]
)
def test_the_tables_rules_win_and_the_data_set_gives_the_text(campaign, given, text):
    data = knack(dice({"SkillKey": "COOL", "BoostCount": 3}), key="STALK", Description=given)
    (stalker,) = vey(campaign, tree(cell("STALK")), data=data).talents
    assert (stalker.own_rules, stalker.text, pool(campaign, "vey cool")) == (None, text, "gg")


def choice(key, *options, name="Gift"):
    return xml("OptionChoice", xml("Options", *options), Key=key, Name=name)


MOLE = xml(
    "Species",
    xml("TalentModifiers", xml("TalentModifier", Key="ENDUR", RankAdd=1)),
    xml("WeaponModifiers", xml("WeaponModifier", AllSkillKey="BRAWL", DamageAdd=2, Crit=4)),
    xml(
        "OptionChoices",
        choice("A", xml("Option", dice({"SkillKey": "PERC", "BoostCount": 1}), Key="A1", Name="Whiskers")),
        choice(
            "B",
            xml("Option", Key="B1", Name="Tall", Description="Silhouette 2"),
            xml("Option", Key="B2", Name="Short", Description="They count as silhouette 0."),
        ),
        choice("C", xml("Option", Key="C1", Name="Burrows", Description="Digs fast.")),
        choice("D", xml("Option", Key="D1", Name="Cool"), name="Skills"),
    ),
    xml(
        "SubSpeciesList",
        xml(
            "SubSpecies",
            xml(
                "WeaponModifiers", xml("WeaponModifier", UnarmedName="Tail club", SkillKey="BRAWL", Damage=5)
            ),
            Key="DEEP",
            Name="Deep mole",
        ),
        xml("SubSpecies", xml("TalentModifiers", xml("TalentModifier", Key="GRIT")), Key="HILL"),
    ),
    Key="MOLE",
    Name="Molefolk",
)


def innate(*keys):
    return xml("Weapons", *(xml("CharWeapon", Key=key, Innate="true") for key in keys))


def attacks(campaign, who):
    return [(e.name, e.stats.damage, e.stats.critical) for e in weapons_of(who, rulebook(campaign))]


def test_a_species_brings_its_talents_dice_and_weapons_from_an_earlier_import(campaign):
    assert bring(campaign, mole_xml=MOLE).summary == "1 entry for the library"
    species = xml(
        "Species",
        xml("SelectedOptions", xml("CharOption", ChoiceKey="B", OptionKey="B2")),
        xml("SpeciesTalents", xml("CharTalent", Key="ENDUR", Ranks=1)),
        SpeciesKey="MOLE",
        SubSpeciesKey="DEEP",
    )
    who = vey(campaign, species, innate("UNARMED", "INNATE_TAIL_CLUB"), SoakValue=3)
    assert talents(who) == {"Enduring": 1, "Whiskers": 1, "Silhouette 0": 1, "Burrows": 1}
    assert (who.species, total(who, Stat.SOAK), total(who, Stat.SILHOUETTE)) == ("Molefolk", 3, 0)
    assert (attacks(campaign, who), who.import_notes) == ([("Unarmed", 4, 4), ("Tail club", 5, 0)], "")
    assert (pool(campaign, "vey perception"), by_hand(campaign, "vey cool")) == (
        "ggb",
        {"Burrows": "Digs fast."},
    )


@pytest.mark.parametrize(
    ("key", "gifts", "fists"),
    [
        ("TRAND", {"Regeneration": 1}, (3, 3)),
        ("DROID", {"Enduring": 1, "Inorganic": 1}, (2, 5)),
        ("HUMAN", {}, (2, 5)),
    ],
)
@pytest.mark.parametrize("listed", [(), ("UNARMED",), ("UNARMED", "UNARMED")])
def test_a_stock_species_needs_no_data_set_and_a_pc_has_one_unarmed(campaign, key, gifts, fists, listed):
    who = vey(campaign, xml("Species", SpeciesKey=key), innate(*listed), SoakValue=3)
    assert (talents(who), attacks(campaign, who), total(who, Stat.SOAK)) == (gifts, [("Unarmed", *fists)], 3)


def test_an_innate_weapon_that_nothing_defines_is_named_and_reported(campaign):
    who = vey(campaign, innate("INNATE_BARBED_TAIL"))
    assert who.items[0].name == "Barbed tail" and "No stats for Barbed tail" in who.import_notes


@pytest.mark.parametrize(
    ("career", "more", "value", "morality"),
    [
        ("SMUG", "", 50, None),
        ("SMUG", xml("Options", Option="None"), 50, None),
        ("SMUG", "", 0, None),
        ("SMUG", "", 61, 61),
        ("SMUG", xml("MoralityPairs", xml("MoralityPair", StrengthKey="MERCY")), 50, 50),
        ("MYSTIC", "", 50, 50),
    ],
)
def test_only_those_who_track_morality_have_it(campaign, career, more, value, morality):
    who = vey(campaign, xml("Career", CareerKey=career), xml("Morality", more, MoralityValue=value))
    assert who.morality == morality
