"""Rules go by keys and ids, whatever things are called."""

from dataclasses import replace
from datetime import date

import pytest

from rimward.operations.belongings import SheetList, give_from_library, save_belonging
from rimward.operations.characters import add_character
from rimward.operations.effects import add_effect
from rimward.operations.injuries import inflict_injury
from rimward.operations.library import add_library_entry, edit_library_entry
from rimward.operations.recovery import use_stimpack
from rimward.operations.rolls import roll_check
from rimward.queries.campaigns import rulebook
from rimward.queries.characters import character
from rimward.queries.checks import ready_check
from rimward.queries.library import library_talents
from rimward.rules.characters.advancement import next_rank
from rimward.rules.characters.character import Character, with_species
from rimward.rules.characters.effect import Effect
from rimward.rules.characters.item import Item, Service
from rimward.rules.characters.talent import Talent
from rimward.rules.checks.modifier import BY_HAND, Change
from rimward.rules.checks.plan import Approach, CheckPlan
from rimward.rules.combat.injuries import BLEEDING, injury_for
from rimward.rules.combat.recovery import healing_skill, treatment_plan
from rimward.rules.creation.making import narrative_character
from rimward.rules.creation.origin import Origin
from rimward.rules.definitions.species import Species
from rimward.rules.definitions.stock import stock_careers, stock_talents
from rimward.rules.definitions.talent_names import read_name
from rimward.rules.mechanisms.rule import Until, on_checks
from tests.helpers.files import ARMOUR, PILOT, TALENTS, bring, named
from tests.helpers.fixtures import add


def inspired(skill):
    return Effect("Inspired", Until.NEXT_CHECK, (on_checks(Change.BOOST, 1, (skill,)),))


def waiting(campaign, who):
    return [each.id for each in character(campaign, who).effects]


def test_a_roll_uses_up_only_the_effect_that_joined_it(campaign):
    who, cool, charm = add(campaign, "Kessa"), inspired("COOL"), inspired("CHARM")
    for effect in (cool, charm):
        add_effect(campaign, who, effect)
    roll_check(campaign, CheckPlan(Approach(who, "COOL")))
    assert waiting(campaign, who) == [charm.id]


def test_an_unticked_effect_waits_on_and_its_namesake_counts(campaign):
    who, first, second = add(campaign, "Kessa"), inspired("COOL"), inspired("COOL")
    for effect in (first, second):
        add_effect(campaign, who, effect)
    rolled = roll_check(campaign, CheckPlan(Approach(who, "COOL"), unticked=frozenset({first.id})))
    assert (str(rolled.record.rolls[0].pool), waiting(campaign, who)) == ("ggb", [first.id])


def test_a_talent_called_added_by_hand_is_not_added_by_hand(campaign):
    talent = Talent(BY_HAND.label, own_rules=(on_checks(Change.BOOST),))
    who = add_character(campaign, Character("Kessa", talents=(talent,))).id
    plan = CheckPlan(Approach(who, "COOL"), unticked=frozenset({talent.id})).with_by_hand(Change.SETBACK, 1)
    assert str(ready_check(campaign, plan).pools[0].pool) == "ggk"


def test_a_species_that_was_marked_as_a_droid_is_treated_with_mechanics(campaign):
    origin = Origin(Species("Astromech", is_droid=True), stock_careers()["TECHNICIAN"])
    made = narrative_character(Character("R7"), origin, rulebook(campaign), date(2026, 1, 1))
    droid = add_character(campaign, made)
    assert (droid.career_key, treatment_plan(droid, droid).approach.skill) == ("TECHNICIAN", "MECH")
    assert healing_skill(with_species(droid, "R-series astromech")) == "MECH"
    assert healing_skill(with_species(droid, "Human")) == "MED"
    assert healing_skill(with_species(Character("Bolt", species="Droid"), "Zabrak")) == "MED"


@pytest.mark.parametrize(
    ("item", "species", "serves"),
    [
        (Item("Bar stool"), "Droid", False),
        (Item("Lockpicking tools"), "Droid", False),
        (Item("Hydrospanner"), "Droid", True),
        (Item("Kessa's old tool kit"), "Droid", True),
        (Item("Bent spoon", serves_as=Service.REPAIR_TOOLS), "Droid", True),
        (Item("Hydrospanner"), "Human", False),
        (Item("Medical droid"), "Human", False),
        (Item("2 Emergency Medpacs"), "Human", True),
    ],
)
def test_equipment_is_known_by_what_it_serves_as(item, species, serves):
    plan = treatment_plan(Character("Healer", items=(item,)), Character("Patient", species=species))
    assert (plan.modifiers == ()) is serves


def rename(campaign, who, sheet_list, name):
    (entry,) = sheet_list.of(character(campaign, who))
    save_belonging(campaign, who, sheet_list, replace(entry, name=name))
    return sheet_list.of(character(campaign, who))[0]


def test_a_renamed_stimpack_is_still_one(campaign):
    who = add_character(campaign, Character("Kessa", wounds=6, items=(Item("New gear", count=2),))).id
    rename(campaign, who, SheetList.ITEMS, "Stimpack")
    assert rename(campaign, who, SheetList.ITEMS, "Liquid courage").key == "gear:STIMPACK"
    use_stimpack(campaign, who)
    assert character(campaign, who).items[0].count == 1


def test_a_renamed_talent_gains_its_ranks_and_a_stock_name_points_to_stock(campaign):
    who = add_character(campaign, Character("Kessa", talents=(Talent("New talent"),))).id
    assert rename(campaign, who, SheetList.TALENTS, "Dockside Patter").key == "own:docksidepatter"
    assert rename(campaign, who, SheetList.TALENTS, "grit").key == "GRIT"
    rename(campaign, who, SheetList.TALENTS, "Stubborn")
    give_from_library(campaign, who, stock_talents()["GRIT"])
    assert [(each.name, each.ranks) for each in character(campaign, who).talents] == [("Stubborn", 2)]


def test_a_library_entry_keeps_its_copies_when_it_is_renamed(campaign):
    who, entry = add(campaign, "Kessa"), Talent("New talent")
    add_library_entry(campaign, entry)
    for name in ("Star Sense", "Void Sense"):
        edit_library_entry(campaign, replace(library_talents(campaign)[0], name=name))
        give_from_library(campaign, who, library_talents(campaign)[0])
    assert [(each.name, each.ranks) for each in character(campaign, who).talents] == [("Star Sense", 2)]


def test_a_renamed_injury_goes_on_acting(campaign):
    who = add(campaign, "Kessa")
    inflict_injury(campaign, who, injury_for(135))
    rename(campaign, who, SheetList.EFFECTS, "Bleeding Out (left leg)")
    assert character(campaign, who).suffers(BLEEDING)


def test_a_rank_says_whether_the_gate_locks_it(make_campaign):
    book = rulebook(make_campaign(gated=True))
    book = replace(book, skills=(replace(book.skill["COOL"], name="Level head"),))
    obstacles = [next_rank(Character("Kessa", ranks={"COOL": rank}), book, "COOL") for rank in (1, 2, 5)]
    assert [(bool(each.obstacle), each.is_locked) for each in obstacles] == [
        (False, False),
        (True, True),
        (True, False),
    ]


def test_an_import_turns_oggdudes_keys_into_ours(campaign):
    bring(campaign, pilot_xml=PILOT, talents_xml=TALENTS, armour_xml=ARMOUR)
    pilot = named(campaign, "Zoë Marr")
    assert [each.key for each in (*pilot.talents, *pilot.items)] == ["HARDY", "armor:COAT"]


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("Nobody’s Fool 2", ("NOBFOOL", "Nobody’s Fool", 2, "")),
        ("improved parry", ("PARRYIMP", "improved parry", 1, "")),
        ("Parry 3 (Improved)", ("PARRYIMP", "Parry (Improved)", 3, "")),
        ("Deadly Accuracy 2 (Ranged: Heavy)", ("DEADACC", "Deadly Accuracy (Ranged: Heavy)", 2, "RANGHVY")),
        *(
            (f"Stalker{each}", ("STALK", "Stalker", 2, ""))
            for each in ("2", " II", " [2]", " (2 ranks)", " (Rank 2)")
        ),
        ("Deadly Accuracy - Ranged Light", ("DEADACC", "Deadly Accuracy - Ranged Light", 1, "RANGLT")),
        ("TOUGH", ("TOUGH", "Toughened", 1, "")),
        ("Lethal Blow x2", ("LETHALBL", "Lethal Blow", 2, "")),
        ("Silhouette 0", ("SILHOUETTE0", "Silhouette 0", 1, "")),
        ("Offensive Driving", ("own:offensivedriving", "Offensive Driving", 1, "")),
        ("Dodge (Improved)", ("own:dodgeimproved", "Dodge (Improved)", 1, "")),
        ("Order 66", ("own:order66", "Order 66", 1, "")),
    ],
)
def test_a_talents_name_is_read_as_people_write_it(written, read):
    assert read_name(written) == read
