from datetime import date

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit

from rimward.operations.characters import add_character
from rimward.operations.library import save_library_entry
from rimward.queries.characters import character
from rimward.queries.library import library_talents
from rimward.rules.characters import totals
from rimward.rules.characters.character import Character, Kind
from rimward.rules.characters.ledger import LedgerEntry
from rimward.rules.characters.stats import Stat
from rimward.rules.characters.talent import Talent
from rimward.rules.definitions.origins import Specialization
from rimward.rules.mechanisms.does import Does
from rimward.rules.mechanisms.rule import Rule, Whom, raises
from rimward.rules.mechanisms.when import Moment, When
from rimward.ui.kit.widgets.messages import current_message
from tests.helpers.driving import click, click_row, find, pick, popover, press, reads, type_into
from tests.helpers.editing import options_of, sheet_of

XP = (LedgerEntry(date(2026, 1, 1), 100),)


def talents(*names):
    return tuple(map(Talent, names))


@pytest.mark.parametrize(("kind", "tab"), [(Kind.PC, "Talents"), (Kind.NEMESIS, "Stat block")])
def test_a_talent_shows_its_state_rules_and_text_and_is_used(show, campaign, kind, tab):
    owned = talents("Stalker 2", "Second Wind 2", "Jump Up")
    screen, ana = sheet_of(show, campaign, tab, kind=kind, talents=owned, strain=5)
    expected = (
        "Stalker 2 ✓ Counted",
        "Second Wind 2 ○ Offered",
        "Jump Up – By hand",
        "Stealth Moves lightly.",
    )
    assert [each for each in expected if each not in reads(screen)] == []
    click(screen, "Use Second Wind")
    assert (ana().strain, "Use" in reads(screen).split("\n")) == (3, False)
    click(screen, "Renew Second Wind")
    click(screen, "Use Second Wind")
    assert ana().strain == 1


def test_a_stance_asks_how_much_to_pay(show, campaign):
    screen, ana = sheet_of(show, campaign, "Talents", talents=talents("Side Step 3"))
    pick(screen, "Use Side Step", "2 strain")
    assert (ana().strain, [each.rules[0].amount.n for each in ana().effects]) == (2, [2])


def test_a_choice_is_picked_and_a_name_that_tells_it_follows(show, campaign):
    screen, ana = sheet_of(show, campaign, "Talents", talents=talents("Dedication (Brawn)", "Smooth Talker"))
    assert options_of(screen, "Choose for Smooth") == ["Charm", "Coercion", "Deception", "Negotiation"]
    pick(screen, "Choose for Dedication", "cunning")
    click(screen, "Edit Smooth Talker")
    pick(screen, "Its choice", "charm")
    assert [(each.name, each.choice) for each in ana().talents] == [
        ("Dedication (Cunning)", "CUN"),
        ("Smooth Talker", "CHARM"),
    ]
    assert [totals.characteristic(ana(), key).value for key in ("BR", "CUN")] == [2, 3]


def test_a_talent_that_needs_a_die_is_used_only_with_one(show, campaign):
    fields = {"talents": talents("Healing Trance"), "bases": {Stat.FORCE_RATING: 1}, "wounds": 2}
    screen, ana = sheet_of(show, campaign, "Talents", **fields)
    assert "Use" not in reads(screen).split("\n")
    click(screen, "Commit to Healing Trance")
    click(screen, "Use Healing Trance")
    click(screen, "Release Healing Trance")
    assert (ana().wounds, totals.free_force_dice(ana())) == (1, 1)


def test_built_in_talents_are_on_offer_and_the_librarys_own_win(show, campaign):
    save_library_entry(campaign, Talent("Grit", own_rules=(raises(Stat.SOAK),)))
    screen, ana = sheet_of(show, campaign, "Talents")
    assert options_of(screen, "From the library").count("Grit") == 1
    pick(screen, "From the library", "toughened")
    for name in ("Grit", "Stalker 2"):
        click(screen, "+ Talent")
        field = type_into(screen, "Its name", name)
    assert [(each.key, each.ranks) for each in ana().talents] == [("TOUGH", 1), ("GRIT", 1), ("STALK", 2)]
    assert (ana().talents[1].rules, field.text()) == ((raises(Stat.SOAK),), "Stalker")


def test_buying_completes_a_name_and_buys_one_rank_at_a_time(show, campaign):
    screen, ana = sheet_of(show, campaign, "Talents", ledger=XP, specializations=(Specialization("Thief"),))
    click(screen, "Tree of Thief")
    click(screen, "Buy a talent")
    field = type_into(popover(), "Talent's name", "stal", enter=False)
    for key in (Qt.Key.Key_Down, Qt.Key.Key_Return, Qt.Key.Key_Return):
        press(field, key)
    click(screen, "Buy a talent")
    type_into(popover(), "Talent's name", "Stalker 2", enter=False)
    assert "Stalker 2: +2 Boost" in reads(popover())
    click(popover(), "Buy the talent")
    assert [(each.name, each.key, each.ranks) for each in ana().talents] == [("Stalker", "STALK", 2)]


def test_buying_asks_for_a_talents_choice(show, campaign):
    screen, ana = sheet_of(show, campaign, "Talents", ledger=XP, specializations=(Specialization("Thief"),))
    click(screen, "Tree of Thief")
    click(screen, "Buy a talent")
    type_into(popover(), "Talent's name", "deadly accuracy")
    assert "Choose the one" in current_message(popover())
    click(popover(), "Brawl")
    press(find(popover(), "Talent's name", QLineEdit), Qt.Key.Key_Return)
    assert [(each.name, each.choice) for each in ana().talents] == [("Deadly Accuracy (Brawl)", "BRAWL")]


def test_abilities_show_as_the_droid_mark_and_the_silhouette(show, campaign):
    screen, _ = sheet_of(show, campaign, "Talents", talents=talents("Droid", "Silhouette 3"))
    assert find(screen, "Sources of Silhouette").text() == "SILHOUETTE 3"
    click(screen, "A droid")
    assert find(screen, "A droid").isChecked() and "Remove that first" in current_message(screen)
    click(screen, "Edit Silhouette")
    click(screen, "Remove")
    assert "SILHOUETTE" not in reads(screen)


def test_keeping_a_chosen_or_renamed_talent_leaves_the_plain_one_on_offer(show, campaign):
    owned = (Talent("Dedication (Brawn)"), Talent("Stubborn", key="GRIT"))
    screen, _ = sheet_of(show, campaign, "Talents", talents=owned)
    for each in owned:
        click(screen, f"Edit {each.name}")
        click(screen, "Keep in library")
    assert {"Dedication", "Grit", "Stubborn"} <= set(options_of(screen, "From the library"))
    assert [(each.choice, each.rules) for each in library_talents(campaign)] == [
        ("", each.rules) for each in owned
    ]


@pytest.mark.parametrize(("answer", "score"), [("includes it", 3), ("Raise", 4)])
def test_a_first_choice_asks_whether_the_characteristic_has_it(show, campaign, answer, score):
    screen, ana = sheet_of(
        show, campaign, "Talents", talents=talents("Dedication"), characteristics={"CUN": 3}
    )
    pick(screen, "Choose for Dedication", "cunning")
    click_row(find(popover(), "Choices"), answer)
    assert (ana().talents[0].choice, totals.characteristic(ana(), "CUN").value) == ("CUN", score)


def test_using_a_talent_on_another_leaves_the_sheet_where_it_is(show, campaign):
    heal = Rule(Does.RECOVER, when=When(Moment.USE), whom=Whom.ALLIES)
    bo = add_character(campaign, Character("Bo", strain=2)).id
    screen, ana = sheet_of(show, campaign, "Talents", talents=(Talent("Kind word", own_rules=(heal,)),))
    click(screen, "Use Kind word")
    pick(popover(), "Somebody else", "Bo")
    click(popover(), "Apply")
    assert (character(campaign, bo).strain, screen.current) == (1, ana().id)
