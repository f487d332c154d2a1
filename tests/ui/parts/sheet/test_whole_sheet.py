import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLineEdit, QScrollArea

from rimward.operations.characters import add_character
from rimward.queries.campaigns import overview
from rimward.queries.library import library_talents
from rimward.queries.log import latest
from rimward.rules.characters.character import Character, Kind
from rimward.rules.characters.weapon import Quality
from rimward.rules.checks.destiny import Destiny
from rimward.rules.rolling.dice import Die
from rimward.ui.kit.widgets.messages import current_message
from rimward.ui.screens.characters.screen import CharactersScreen
from tests.helpers.driving import (
    click,
    click_row,
    find,
    open_sheet,
    pick,
    popover,
    press,
    reads,
    settle,
    shown,
    type_into,
)

pytestmark = pytest.mark.opens_blank


def last_pools(window):
    return {each.name: str(each.roll.pool) for each in latest(window.campaign, 1)[0].record.attempts}


def test_a_full_sheet_fits_the_smallest_screen(window):
    window.resize(1366, 768)
    open_sheet(window, "Kessa")
    settle()
    assert {each.verticalScrollBar().maximum() for each in shown(window, QScrollArea)} == {0}
    assert (window.width(), window.height()) == (1366, 768)


def test_a_total_lists_its_sources_and_is_adjusted(window):
    kessa = open_sheet(window, "Kessa")
    click(window, "Sources of Soak")
    assert "Brawn +3\nHeavy clothing +1" in reads(popover())
    click(popover(), "Raise By hand")
    type_into(popover(), "Base", "2")
    assert "Soak 7" in reads(popover())
    press(popover(), Qt.Key.Key_Escape)
    type_into(window, "Wounds", "14")
    click(window, "Lower Strain")
    assert (kessa().wounds, kessa().strain) == (14, 4)
    assert "Wounds · down" in reads(window)


def test_particulars_and_career_skills(window):
    kessa = open_sheet(window, "Kessa")
    type_into(window, "Species", "Zabrak")
    type_into(window, "Specializations", "Pilot, Thief,")
    click(window, "Career skill Cool")
    assert "Switch on Edit freely" in current_message(window)
    click(window, "Edit freely")
    click(window, "Career skill Cool")
    click(window, "Career skill Streetwise")
    assert (kessa().species, [each.name for each in kessa().specializations]) == (
        "Zabrak",
        ["Pilot", "Thief"],
    )
    assert {"COOL", "SW"} & set(kessa().career_skills) == {"COOL"}


def test_a_new_talent_reaches_a_check_and_a_contest_and_can_be_unticked(window):
    open_sheet(window, "Brakka", "Talents")
    click(window, "+ Talent")
    type_into(window, "Its name", "Iron Gut")
    pick(window, "Add a rule", "boost")
    pick(window, "Scope of Boost", "resil")
    click(window, "Raise Ranks")
    assert "+2 Boost on Resilience" in reads(window)
    click(window, "Skills")
    click(window, "Roll Resilience")
    click(window, "Roll")
    assert last_pools(window) == {"Brakka": "yyygbbpp"}
    click(window, "Iron Gut")
    click(window, "Roll")
    assert last_pools(window) == {"Brakka": "yyygpp"}

    click(window, "Contest")
    pick(window, "Skill for all", "resil")
    click(window, "Roll all")
    assert last_pools(window)["Brakka"].count("b") == 2
    click(find(window, "Contestant Brakka"), "Modify")
    click(popover(), "Iron Gut")
    press(popover(), Qt.Key.Key_Escape)
    click(window, "Roll all")
    assert "b" not in last_pools(window)["Brakka"]


def test_a_talent_changes_a_characteristic_and_what_a_skill_uses(window):
    kessa = open_sheet(window, "Kessa", "Talents")
    click(window, "+ Ability")
    pick(window, "Add a rule", "willpower")
    pick(window, "Add a rule", "another")
    type_into(popover(), "Type to search", "lightsaber")
    type_into(popover(), "Type to search", "will")
    assert "New ability +1" in find(window, "Willpower", type(find(window, "Brawn"))).accessibleDescription()
    click(window, "Skills")
    assert find(window, "Roll Lightsaber").text() == "Ability Ability Ability"
    click(window, "Edit freely")
    click(window, "Raise Willpower")
    assert kessa().characteristics["WIL"] == 3


def test_using_a_talent_pays_and_marks_it(window):
    brakka = open_sheet(window, "Brakka", "Talents")
    before = brakka().strain
    click(window, "Use Dodge")
    assert brakka().strain == before + 1
    click(window, "Use Second Wind")
    assert (brakka().strain, [each.name for each in brakka().talents if each.used]) == (
        before,
        ["Second Wind"],
    )
    click(window, "Renew Second Wind")
    assert not any(each.used for each in brakka().talents)


def test_the_library_raises_a_rank_and_keeps_one_copy(window):
    kessa = open_sheet(window, "Kessa", "Talents")
    pick(window, "From the library", "grit")
    assert [each.ranks for each in kessa().talents if each.name == "Grit"] == [2]
    click(window, "Edit Grit")
    type_into(window, "Description", "Stubborn.")
    click(window, "Keep in library")
    assert [(each.ranks, each.text) for each in library_talents(window.campaign) if each.name == "Grit"] == [
        (1, "Stubborn.")
    ]
    click(window, "Remove")
    assert current_message(window) == "Grit is owned in the tree of Rim Courier. Give it up there."


def test_typing_stays_with_its_entry(window):
    kessa = open_sheet(window, "Kessa", "Talents")
    click(window, "Edit Grit")
    type_into(window, "Its name", "True Grit", enter=False)
    click(window, "Edit Natural Pilot")
    type_into(window, "Its name", " ")
    assert current_message(window) == "A name cannot be empty."
    assert [each.name for each in kessa().talents] == ["Skilled Jockey", "True Grit", "Natural Pilot"]


def test_gear_is_edited_worn_and_fired(window):
    kessa = open_sheet(window, "Kessa", "Gear")
    pick(window, "From the library", "padded")
    assert [each.name for each in kessa().items if each.is_worn] == ["Heavy clothing"]
    click(window, "Equip Padded armour")
    assert [each.name for each in kessa().items if each.is_worn] == ["Padded armour"]
    type_into(window, "Credits", "1,250")
    click(window, "Edit Heavy blaster pistol")
    type_into(window, "Qualities", "Accurate 1")
    assert (kessa().credits, kessa().items[0].weapon.qualities) == (1250, (Quality("Accurate", 1),))
    click(window, "Attack with Heavy blaster pistol")
    assert find(window, "Accurate (Heavy blaster pistol)").isChecked()
    click(window, "Medium")
    click(window, "Roll")
    assert last_pools(window) == {"Kessa Varn": "ygggbpp"}


def test_a_rule_that_overfills_the_pool_can_be_taken_back(window):
    kessa = open_sheet(window, "Kessa", "Gear")
    click(window, "Edit Comlink")
    pick(window, "Add a rule", "boost")
    type_into(window, "Amount of Boost", "99")
    assert find(window, "Attack with").text() == "Too many"
    click(window, "Drop Boost")
    assert [each.rules for each in kessa().items if each.name == "Comlink"] == [()]


def test_force_dice_are_rolled_and_committed_within_the_rating(window):
    ysel = open_sheet(window, "Ysel", "Force")
    click(window, "Roll Sense")
    assert last_pools(window) == {"Ysel Dorn": "w"}
    click(window, "Commit to Sense")
    assert not find(window, "Roll Force dice").isEnabled()
    click(window, "Edit Influence")
    click(window, "Raise Committed dice")
    assert "cannot commit more" in current_message(window)
    click(window, "Add an upgrade")
    type_into(popover(), "Type to search", "another")
    type_into(window, "Its name", "Strength")
    assert [each.committed for each in ysel().powers] == [1, 0, 0]
    assert ysel().powers[1].upgrades[0].name == "Strength"


def test_injuries_are_rolled_picked_shown_and_healed(window, dice):
    kessa = open_sheet(window, "Kessa", "Injuries")
    pick(window, "Pick an injury", "discouraging")
    assert overview(window.campaign).destiny == Destiny(2, 3)
    click(window, "Raise Extra tens")
    dice.load([Die.D20], [20])
    click(window, "Roll an injury")
    assert [each.name for each in kessa().effects] == ["Discouraging Wound", "Stinger"]
    click(window, "Heal Discouraging Wound")
    click(window, "Table")
    card = reads(find(window, "Kessa Varn"))
    assert all(words in card for words in ("Soak 4", "3/13", "5/13", "Stinger"))
    assert "Discouraging" not in card


def test_story_duty_and_morality(window):
    brakka = open_sheet(window, "Brakka", "Story")
    click(window, "Remove this Obligation")
    click(window, "+ Duty")
    type_into(window, "Duty's name", "Sabotage")
    click(window, "Raise Size")
    click(window, "Track Morality")
    type_into(window, "Motivation", "Peppers")
    click(window, "Skills")
    assert [(each.name, each.size) for each in brakka().duties] == [("Sabotage", 11)]
    assert (brakka().obligations, brakka().morality, brakka().motivation) == ((), 50, "Peppers")


def test_a_minion_group_opens_on_its_stat_block_and_weakens(window):
    group = open_sheet(window, "Dock")
    assert find(window, "Attack with Truncheon").text() == "Proficiency Proficiency Ability"
    type_into(window, "Wounds", "6")
    assert find(window, "Attack with Truncheon").text() == "Proficiency Ability Ability"
    click(window, "Raise Group size")
    click(window, "Skills")
    click(window, "Group skill Vigilance")
    assert "VIGIL" in group().group_skills
    click(window, "Table")
    assert "3 of 4 standing" in reads(window)


def test_d20_health_counts_down_and_gear_adds_to_checks(d20_window):
    oru = open_sheet(d20_window, "Oru")
    click(d20_window, "Lower Health")
    assert oru().wounds == 6
    assert find(d20_window, "Roll Climbing").text() == "d20+5"
    click(d20_window, "Gear")
    click(d20_window, "Carry Climbing rig")
    click(d20_window, "Skills")
    assert find(d20_window, "Roll Climbing").text() == "d20+3"


@pytest.mark.parametrize("for_player", [False, True])
def test_what_is_the_gms_is_hidden_from_a_player(show, campaign, for_player):
    def screen(context):
        context.for_player = for_player
        return CharactersScreen(context)

    add_character(campaign, Character("Spy", Kind.RIVAL, import_notes="Odd" * for_player))
    words = reads(show(screen, campaign))
    assert [each in words for each in ("GM notes", "Add to the scene", "Rival ▾")] == [not for_player] * 3
    assert ("Import notes" in words) == for_player


def test_credits_are_added_spent_set_and_corrected(window):
    kessa = open_sheet(window, "Kessa", "Gear")
    start = kessa().credits
    type_into(window, "Credits", "+400 bounty")
    QTest.keyClicks(find(window, "Credits", QLineEdit), "-25\r")
    assert kessa().credits == start + 375
    assert type_into(window, "Credits", "lots").text() == f"{start + 375:,}"
    assert "Type +400" in current_message(window)
    click(window, "Ledger of credits")
    click_row(find(popover(), "Credit entries"), "bounty")
    type_into(popover(), "Amount", "40")
    click(window, "Ledger of credits")
    click_row(find(popover(), "Credit entries"), "−25")
    click(popover(), "Remove")
    assert kessa().credits == start + 40
    type_into(window, "Credits", "7")
    assert (kessa().credits, [each.amount for each in kessa().credit_ledger]) == (7, [40, -start - 33])
