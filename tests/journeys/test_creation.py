"""A whole character, made step by step: with a data set, and without one."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QListView

from rimward.operations.library import save_library_entry
from rimward.queries.characters import party
from rimward.rules.characters import totals
from rimward.rules.characters.item import Attachment, Item
from rimward.rules.characters.ledger import available
from rimward.rules.characters.stats import Stat
from rimward.ui.kit.widgets.messages import current_message
from tests.helpers.data_set import zipped
from tests.helpers.driving import (
    click,
    click_row,
    find,
    menu,
    pick,
    popover,
    press,
    reads,
    shown,
    type_into,
)
from tests.helpers.sending import dialog, drop, named

pytestmark = pytest.mark.opens_blank


def begin(window, name):
    menu(window, "Guided creation")
    type_into(guide := dialog(window), "Name", name)
    return guide


def choose(guide, what, typed):
    type_into(guide, f"Search the {what}", typed)


def take_ranks(guide, whose, *skills):
    for skill in skills:
        click(guide, f"{skill} from {whose}")


def buy(guide, *cells):
    for cell in cells:
        click(guide, cell)
        click(guide, "Buy for")


def still_to_do(guide):
    click(guide, "9. Review")
    return [words for _, words in find(guide, "Unfinished", QListView).values]


def test_a_newcomer_makes_a_whole_character_with_no_data_and_undoes_it_at_once(window):
    before = party(window.campaign)
    guide = begin(window, "Grozz")
    choose(guide, "species", "wook")
    assert {"There is no specialization.", "Bounty Hunter: 4 free ranks still to choose."} <= set(
        still_to_do(guide)
    )
    click_row(find(guide, "Unfinished", QListView), "no specialization")
    choose(guide, "careers", "hired")
    choose(guide, "specializations", "door")
    click(guide, "Next")
    take_ranks(guide, "Hired Gun", "Athletics", "Melee", "Resilience", "Vigilance", "Discipline")
    assert "Unpick one" in current_message(guide)
    take_ranks(guide, "Door Breaker", "Coercion", "Perception")
    click(guide, "Next")
    type_into(guide, "Its kind", "Debt")
    type_into(guide, "Motivation", "Freedom")
    click(guide, "10 XP for +10")
    click(guide, "Next")
    for each in ("Buy Brawn 4", "Buy Melee 2", "Buy Melee 3"):
        click(guide, each)
    assert "up to 2 at creation" in current_message(guide)
    click(guide, "Next")
    buy(guide, "Toughened, row 1", "Dodge, row 2")
    click(guide, "Next")
    type_into(guide, "Search the shop", "combat knife")
    press(guide.focusWidget(), Qt.Key.Key_Return)
    assert still_to_do(guide) == [
        "35 XP are unspent. They keep, but characteristics can be bought only now.",
        "The pocket money is not rolled.",
    ]
    type_into(guide, "Pocket money", "42")
    click(guide, "Create the character")
    made = named(window, "Grozz")
    assert made.ranks == {"ATHL": 1, "BRAWL": 1, "COERC": 1, "MELEE": 2, "PERC": 1, "RESIL": 1, "VIGIL": 1}
    assert (available(made.ledger), totals.stat(made, Stat.WOUND_THRESHOLD).value) == (35, 20)
    assert (made.credits, made.items[-1].name) == (517, "Combat knife")
    assert ([(each.name, each.size) for each in made.obligations], made.motivation) == (
        [("Debt", 20)],
        "Freedom",
    )
    assert window.shown_character() == made.id
    menu(window, "Undo")
    assert party(window.campaign) == before


def test_a_character_is_made_from_the_data_set(window, tmp_path):
    drop(window, zipped(tmp_path))
    click(popover(), "Done")
    guide = begin(window, "Ock")
    choose(guide, "species", "mole")
    click(guide, "Deep")
    assert "Molefolk: nothing is chosen for Upbringing." in still_to_do(guide)
    click(guide, "1. Species")
    click(guide, "Lookout")
    click(guide, "Next")
    choose(guide, "careers", "delv")
    choose(guide, "specializations", "tunn")
    click(guide, "Next")
    take_ranks(guide, "Delver", "Athletics", "Cool", "Survival")
    take_ranks(guide, "Tunneller", "Perception", "Stealth")
    click(guide, "Next")
    pick(guide, "Its kind from the list", "pluck")
    completions = type_into(guide, "Weakness", "loo", enter=False).completer().popup()
    for key in (Qt.Key.Key_Down, Qt.Key.Key_Return):
        press(completions, key)
    click(guide, "Start at 71")
    click(guide, "6. Talents")
    buy(guide, "Long Ears", "Grit, row 1")
    click(guide, "Dedication")
    click(guide, "Agility")
    click(guide, "Buy for 10 XP")
    click(guide, "Next")
    pick(guide, "Add a Force power", "tremor")
    click(guide, "Mentor")
    buy(guide, "Tremor, row 1", "Strength")
    click(guide, "Next")
    type_into(guide, "Search the shop", "rivet", enter=False)
    click(guide, "Buy")
    click(guide, "Next")
    click(guide, "Create the character")
    made = named(window, "Ock")
    assert made.ranks == {"ATHL": 1, "COOL": 1, "PERC": 2, "STEAL": 1, "SURV": 1}
    assert (available(made.ledger), made.credits, made.morality) == (100 - 20 - 10 - 10, 200, 71)
    assert "Gloom" in made.motivation
    assert [each.name for each in made.learned] == [
        "Long Ears",
        "Grit",
        "Dedication (Agility)",
        "Tremor",
        "Strength",
    ]
    assert find(window, "Roll Perception").text() == "Proficiency Proficiency Boost"


def test_going_back_to_change_the_career_gives_back_what_no_longer_fits(window):
    guide = begin(window, "Ro")
    click(guide, "2. Career")
    choose(guide, "specializations", "door")
    click(guide, "5. Skills")
    click(guide, "Buy Agility 3")
    click(guide, "Next")
    buy(guide, "Toughened, row 1")
    assert "75 XP left" in reads(guide)
    click(guide, "2. Career")
    choose(guide, "careers", "colonist")
    assert current_message(guide) == "1 purchase no longer fitted, and the XP is back."
    assert "80 XP left" in reads(guide)


def test_free_entry_starts_in_the_mode_that_costs_nothing(window):
    click(begin(window, "Paper"), "Free entry")
    press(find(window, "Cool bubbles"), Qt.Key.Key_2)
    assert (named(window, "Paper").ranks, named(window, "Paper").ledger) == ({"COOL": 2}, ())
    click(window, "Edit freely")
    press(find(window, "Charm bubbles"), Qt.Key.Key_1)
    assert ("XP" in current_message(window), named(window, "Paper").ranks) == (True, {"COOL": 2})


@pytest.mark.parametrize(("way", "agree"), [("Free entry", "Start a blank sheet"), ("Cancel", "Leave")])
def test_the_guide_asks_before_it_throws_choices_away(window, way, agree):
    before, guide = len(party(window.campaign)), begin(window, "Ro")
    choose(guide, "species", "wook")
    click(guide, way)
    click(popover(), "Cancel")
    assert ("Wookiee" in reads(guide), len(party(window.campaign))) == (True, before)
    click(guide, way)
    click(popover(), agree)
    assert (shown(window, QDialog), len(party(window.campaign))) == ([], before + (way == "Free entry"))


def test_closing_the_guide_asks_only_once_something_is_chosen(d20_window):
    click(begin(d20_window, "Ro"), "Cancel")
    assert shown(d20_window, QDialog) == []
    click(guide := begin(d20_window, "Ro"), "Raise Health")
    guide.close()
    assert ("Leave without" in reads(popover()), guide.isVisible()) == (True, True)


def test_what_is_returned_gives_back_what_was_paid(window):
    guide = begin(window, "Ro")
    click(guide, "8. Gear")
    type_into(guide, "Search the shop", "combat knife", enter=False)
    type_into(guide, "Price to pay", "5")
    click(guide, "Buy")
    assert "495 credits" in guide.summary.text()
    click(guide, "Sell or improve mine")
    click(guide, "Return it")
    assert "500 credits" in guide.summary.text()


def test_the_gear_step_opens_on_something_that_can_be_bought(window):
    save_library_entry(window.campaign, Attachment("A barrel", key="barrel", price=10))
    click(guide := begin(window, "Ro"), "8. Gear")
    assert isinstance(find(guide, "Goods", QListView).current, Item)
    assert "nothing that it is made for" not in reads(guide)
