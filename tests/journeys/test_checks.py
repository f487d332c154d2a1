from PySide6.QtCore import Qt

from rimward.queries.campaigns import overview
from rimward.queries.log import latest
from rimward.rules.checks.destiny import Destiny
from rimward.rules.rolling.dice import Die
from rimward.ui.kit.widgets.counter import Counter
from rimward.ui.kit.widgets.messages import current_message
from rimward.ui.parts.check.modifiers import ModifierBar
from rimward.ui.shell.screens import TABLE
from tests.helpers.checking import add_rare, astrogation, pool
from tests.helpers.driving import (
    click,
    click_row,
    find,
    pick,
    popover,
    press,
    reads,
    shortcut,
    shown,
    type_into,
)


def test_the_pilot_and_the_droid_plot_a_course(window, dice):
    astrogation(window)
    assert pool(window) == "yygppp"
    pick(window, "Add a helper", "tolo")
    click(window, "Raise Setback")
    assert pool(window) == "yyypppk"
    assert find(window, "Tolo-9's Intellect 3").text().endswith("55%")
    assert find(window, "Take a Boost").text().endswith("57%")
    assert find(window, "Alone").text().endswith("50%")

    click(window, "The pool")
    assert "Tolo-9's Intellect 3 · Kessa Varn's Astrogation 3" in reads(popover())
    press(popover(), Qt.Key.Key_Escape)

    dice.load("yyypppk", "x sa ss t ft - t")
    click(window, "Roll")
    assert "3 Success, including 1 Triumph · 2 Threat" in reads(window)
    log = window.go(TABLE).log.list
    assert "Hard, with Tolo-9" in log.row_text(0)
    click_row(log, "Kessa Varn")
    assert "Proficiency Triumph" in log.row_text(0)


def test_the_gm_can_take_the_boost_or_refuse_help(window):
    astrogation(window)
    pick(window, "Add a helper", "tolo")
    click(window, "Take a Boost")
    assert pool(window) == "yygbppp"
    click(window, "Alone")
    click(window, "Roll")
    assert pool(window) == "yygppp"
    assert latest(window.campaign, 1)[0].record.attempts[0].helpers == ()


def test_a_helper_who_is_better_at_both_can_take_the_lead(window):
    click(window, "Ysel Dorn")
    pick(window, "Skill", "resil")
    pick(window, "Add a helper", "brakka")
    click(window, "Let Brakka lead")
    assert pool(window) == "yyygbpp"
    assert find(window, "Helper Ysel Dorn")


def test_the_usual_modifiers_are_one_click_and_the_rest_behind_more(window):
    astrogation(window)
    for name in ("Raise Boost", "Raise Upgrade", "Raise Upgrade difficulty"):
        click(window, name)
    add_rare(window, "Triumph", "Threat")
    assert pool(window) == "yyybrpp"
    add_rare(window, "Downgrade", "Downgrade difficulty")
    click(window, "Threat", Qt.MouseButton.RightButton)
    assert pool(window) == "yygbppp"
    assert find(window, "The pool").pools[0].pool.fixed == "x"


def test_a_rare_counter_is_in_view_only_while_it_is_not_0(window):
    bar = shown(window, ModifierBar)[0]

    def counted():
        return {each.accessibleName(): each.value for each in shown(bar, Counter)}

    assert counted() == {}
    type_into(window, "Command bar", "kes astro 2 threat remove setback", enter=False)
    assert counted() == {"Threat": 2, "Remove Setback": 1}
    for name in ("Threat", "Remove Setback"):
        click(bar, name, Qt.MouseButton.RightButton)
    assert counted() == {"Threat": 1}


def test_another_characteristic_or_one_alone(window):
    astrogation(window)
    pick(window, "Characteristic", "agility")
    assert pool(window) == "yyygppp"
    pick(window, "Skill", "brawn alone")
    assert pool(window) == "gggppp"


def test_an_extra_opposes_from_two_numbers(window):
    astrogation(window)
    pick(window, "Opposed by", "an extra")
    type_into(popover(), "Rank", "3")
    click(popover(), "Done")
    assert pool(window) == "yygrrp"


def test_the_sixty_first_die_is_refused_at_the_field(window):
    astrogation(window)
    field = type_into(window, "Boost", "54")
    type_into(window, "Boost", "55")
    assert "at most 60 dice" in current_message(window)
    assert (field.text(), len(pool(window))) == ("54", 60)


def test_help_and_modifiers_do_not_slip_into_the_next_check(window):
    astrogation(window)
    pick(window, "Add a helper", "tolo")
    click(window, "Raise Boost")
    click(window, "Roll")
    assert pool(window) == "yyybppp"
    pick(window, "Skill", "resil")
    assert pool(window) == "yggppp"


def test_destiny_flips_with_the_roll_once_and_comes_back_on_undo(window):
    astrogation(window)
    promised = find(window, "Spend light Destiny").text().split()[-1]
    click(window, "Spend light Destiny")
    assert pool(window) == "yyyppp"
    assert f"{promised} Success" in reads(window)
    click(window, "Roll")
    assert (overview(window.campaign).destiny, pool(window)) == (Destiny(2, 3), "yygppp")
    shortcut(window, "Ctrl+Z")
    assert overview(window.campaign).destiny == Destiny(3, 2)


def test_the_odds_can_be_hidden(window):
    astrogation(window)
    pick(window, "Add a helper", "tolo")
    assert "%" in reads(window)
    window.settings.change(show_odds=False)
    assert "%" not in reads(window)


def test_free_dice(window, dice):
    click(window, "Free dice")
    click(window, "Roll")
    assert current_message(window) == "Add a die to the pool first."
    click(window, "Raise Force")
    dice.load("w", "ll")
    click(window, "Roll")
    assert "2 light pips" in reads(window)
    click(window, "Lower Force")
    click(window, "Raise d100")
    dice.load([Die.TENS, Die.UNITS], [90, 10])
    click(window, "Roll")
    assert window.go(TABLE).rolls.headline.text() == "100"


def test_a_d20_check_meets_any_number(d20_window, dice):
    click(d20_window, "Imre Sol")
    pick(d20_window, "Skill", "xenoling")
    type_into(d20_window, "Difficulty", "19")
    assert pool(d20_window) == "d20+7"
    assert "45% Success" in reads(d20_window)
    dice.load([Die.D20], [12])
    click(d20_window, "Roll")
    assert "Success\n12 + 7 = 19 against 19" in reads(d20_window)


def test_a_tied_opposed_d20_roll_goes_to_the_target(d20_window, dice):
    click(d20_window, "Imre Sol")
    pick(d20_window, "Skill", "xenoling")
    pick(d20_window, "Opposed by", "oru")
    pick(d20_window, "Opponent's skill", "stealth")
    ours, theirs = (built.pool.bonus for built in find(d20_window, "The pool").pools)
    dice.load([Die.D20, Die.D20], [15 - ours, 15 - theirs])
    click(d20_window, "Roll")
    assert "Failure\n15 against 15: a tie goes to Oru" in reads(d20_window)
