import pytest

from rimward.operations.characters import add_character
from rimward.queries.log import latest
from rimward.rules.characters.character import Character
from rimward.rules.rolling.dice import Die
from rimward.ui.kit.widgets.messages import current_message
from rimward.ui.screens.contest.screen import ContestScreen
from rimward.ui.shell.screens import CONTEST
from tests.helpers.driving import click, find, menu, pick, popover, reads, settle, shortcut, type_into

pytestmark = pytest.mark.opens_blank

NOTHING = "- - -"


def card(window, name):
    return find(window, f"Contestant {name}")


@pytest.fixture
def drinkers(window):
    click(window, "Contest")
    click(card(window, "Tolo-9"), "Remove")
    type_into(window, "The contest's name", "Drinking contest")
    pick(window, "Skill for all", "resil")
    click(window, "Hard")
    return window


@pytest.fixture
def drawn(drinkers, dice):
    pick(drinkers, "Add a contestant", "ysel")
    dice.load("yyygppp yggppp ggppp".replace(" ", ""), f"s - - - t - -  s - - t t t  - - {NOTHING}")
    click(drinkers, "Roll all")
    assert "A draw between Brakka and Kessa Varn" in reads(drinkers)
    return drinkers


def test_the_trays_have_their_size_before_the_first_frame(drawn):
    drawn.settings.change(animate=True)
    trays = [each.tray for each in drawn.go(CONTEST).lineup.cards]
    before = [each.size() for each in trays]
    find(drawn, "Roll all").click()
    at_once = [each.size() for each in trays]
    settle()
    assert before != at_once == [each.size() for each in trays]


def test_the_drinking_contest(drinkers, dice):
    assert "59% to win" in reads(card(drinkers, "Brakka"))
    assert "25% to win" in reads(card(drinkers, "Kessa"))
    assert "Draw 16%" in reads(drinkers)
    dice.load("yyygpppyggppp", f"s x - - t t t  sa sa - {NOTHING}")
    click(drinkers, "Roll all")
    verdict = reads(drinkers.go(CONTEST).verdict)
    assert "Brakka wins on the Triumph" in verdict
    assert "Successes 2 = 2" in verdict and "Triumphs 1 > 0" in verdict
    assert "Brakka Triumph Threat Threat Threat  Kessa Varn Advantage Advantage" in verdict
    assert "Winner" in reads(card(drinkers, "Brakka")) and "2nd" in reads(card(drinkers, "Kessa"))


def test_a_draw_is_rolled_again_by_those_who_drew(drawn, dice):
    dice.load("yyygpppyggppp", f"- - - - {NOTHING}  s - - {NOTHING}")
    click(drawn, "Roll again")
    assert "Kessa Varn wins on successes" in reads(drawn)
    again, first = latest(drawn.campaign, 2)
    assert (again.parent_id, len(again.record.attempts)) == (first.id, 2)

    shortcut(drawn, "Ctrl+Z")
    assert "Failed" in reads(card(drawn, "Ysel"))
    shortcut(drawn, "Ctrl+Shift+Z")
    assert latest(drawn.campaign, 1) == (again,)


def test_all_who_drew_can_lose(drawn):
    click(drawn, "All tied lose")
    assert "Brakka and Kessa Varn lose" in drawn.go(CONTEST).log.list.row_text(0)
    assert "Roll again" not in reads(drawn)


def test_a_draw_can_still_be_settled_after_a_restart(drawn, open_window):
    drawn.close()
    window = open_window()
    click(window, "Contest")
    pick(window, "Name the winner", "kessa")
    assert "The GM names Kessa Varn the winner" in window.go(CONTEST).log.list.row_text(0)


def test_each_contestant_has_their_own_skill_help_and_modifiers(drinkers):
    pick(card(drinkers, "Kessa"), "Add a helper", "tolo")
    click(card(drinkers, "Brakka"), "Modify")
    editor = popover()
    click(editor, "Raise Setback")
    pick(editor, "Skill", "brawn alone")
    editor.close()
    click(drinkers, "Roll all")
    assert [str(roll.pool) for roll in latest(drinkers.campaign, 1)[0].record.rolls] == [
        "ggggpppk",
        "yggbppp",
    ]


def test_real_dice_for_one_contestant_and_the_tray_for_the_other(drinkers, dice):
    click(drinkers, "Real dice")
    type_into(popover(), "What came up for Kessa", "9s", enter=False)
    dice.load("yyygppp", f"s - - - {NOTHING}")
    click(popover(), "Record")
    assert "Successes 9 > 1" in reads(drinkers)


def test_a_contest_takes_two_to_twelve(drinkers):
    click(card(drinkers, "Kessa"), "Remove")
    click(drinkers, "Roll all")
    assert current_message(drinkers) == "A contest takes 2 to 12 contestants, not 1."
    for _ in range(11):
        pick(drinkers, "Add a contestant", "an extra")
        click(popover(), "Done")
    click(drinkers, "Add a contestant")
    assert "not 13" in current_message(drinkers)
    click(drinkers, "Roll all")
    assert len(latest(drinkers.campaign, 1)[0].record.attempts) == 12
    assert drinkers.size().toTuple() == (1366, 768)


def test_a_d20_contest_goes_to_the_highest_total(d20_window, dice):
    click(d20_window, "Contest")
    dice.load([Die.D20] * 3, [1, 20, 2])
    click(d20_window, "Roll all")
    assert "Imre Sol wins with 2" in reads(d20_window)


def test_shortcuts_act_on_the_contest_on_view(drinkers):
    screen = drinkers.go(CONTEST)
    shortcut(drinkers, "Ctrl+B")
    assert screen.isVisible()
    shortcut(drinkers, "Ctrl+R")
    assert [roll.pool.dice.count(Die.BOOST) for roll in latest(drinkers.campaign, 1)[0].record.rolls] == [
        1,
        1,
    ]
    shortcut(drinkers, "Ctrl+Shift+A")
    assert screen.isVisible() and "Brakka" in reads(popover())


def test_a_party_made_later_enters_by_itself_but_only_once(show, campaign):
    screen = show(ContestScreen, campaign)
    add_character(campaign, Character("Kes"))
    click(card(screen, "Kes"), "Remove")
    add_character(campaign, Character("Tolo"))
    assert screen.lineup.plans == []


def test_a_contest_that_is_being_set_up_outlasts_closing_and_can_be_undone(window, open_window):
    screen = window.go(CONTEST)
    click(screen, "The party")
    click(screen, "Daunting")
    type_into(screen, "The contest's name", "Sabacc")
    plans, path = screen.lineup.plans, window.campaign.path
    window.close()
    screen = (window := open_window(path)).go(CONTEST)
    assert (screen.lineup.plans, len(plans), plans[0].difficulty) == (plans, 4, 4)
    assert find(screen, "The contest's name").text() == "Sabacc"
    click(screen.lineup.cards[0], "Remove")
    assert screen.lineup.plans == plans[1:]
    menu(window, "Undo")
    assert screen.lineup.plans == plans
