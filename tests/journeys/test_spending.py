from rimward.operations.rolls import roll_group
from rimward.queries.characters import party, scene
from rimward.queries.log import latest
from rimward.rules.checks.plan import Approach, CheckPlan
from rimward.rules.checks.spends import Setting
from rimward.rules.rolling.throwing import Throwing
from rimward.ui.kit.widgets.messages import current_message
from rimward.ui.shell.screens import CONTEST, RULES, TABLE
from tests.helpers.checking import astrogation, pool
from tests.helpers.driving import click, menu, pick, popover, reads, type_into


def kessa_rolls(window, symbols):
    astrogation(window)
    click(window, "Real dice")
    type_into(popover(), "What came up", symbols)


def sheet(window, name):
    return next(
        each for each in party(window.campaign) + scene(window.campaign) if each.name.startswith(name)
    )


def test_a_spend_is_one_click_is_logged_and_stays_spent(window, open_window):
    kessa_rolls(window, "s2a")
    click(window, "Spend: Recover 1 strain")
    assert sheet(window, "Kessa").strain == 4
    assert "Kessa Varn recovers 1 strain" in window.go(TABLE).log.list.row_text(0)
    menu(window, "Undo")
    assert sheet(window, "Kessa").strain == 5
    click(window, "Spend: Done sooner")
    path = window.campaign.path
    window.close()
    assert "All spent" in reads(open_window(path).go(TABLE).rolls)


def test_the_next_allys_boost_waits_in_view_and_joins_one_check(window):
    kessa_rolls(window, "a")
    click(window, "Spend: Boost the next ally")
    assert "+1 Boost waits: Kessa Varn's Advantage, for the next ally" in reads(window.go(TABLE).party)
    assert "b" not in pool(window)
    click(window, "Brakka")
    assert "b" in pool(window)
    click(window, "Roll")
    assert "b" not in pool(window)
    assert "waits" not in reads(window.go(TABLE).party)


def test_the_likely_target_is_at_hand_and_another_is_picked(window):
    kessa_rolls(window, "4t")
    click(window, "Spend: Boost Dock enforcers")
    pick(window, "Somebody else: Setback for Kessa Varn", "brak")
    assert [sheet(window, name).effects[-1].words(window.context.book) for name in ("Dock", "Brakka")] == [
        "+1 Boost waits: Kessa Varn's Threat",
        "+1 Setback waits: Kessa Varn's Threat",
    ]


def test_the_gm_edits_a_list_and_it_is_offered_kept_and_undone(window, open_window):
    rules = window.go(RULES)
    for name in ("Spends", "Social"):
        click(rules, name)
    type_into(rules, "New spend", "Rattle")
    pick(rules, "Cost of Rattle", "2 adv")
    pick(rules, "Effect of Rattle", "disor")
    pick(rules, "Target of Rattle", "opponent")
    type_into(rules, "Rename Rattle", "<b>{0}")
    click(rules, "Remove Get a little extra")
    click(rules, "Move up Make a contact")
    labels = [each.label for each in window.context.book.spends(Setting.SOCIAL)]
    assert labels[:2] == ["Make a contact", "<b>{0}"] and "Get a little extra" not in labels
    click(rules, "Back to the defaults")
    assert window.context.book.own_spends == ()
    menu(window, "Undo")
    path = window.campaign.path
    window.close()
    window = open_window(path)
    type_into(window, "Command bar", "kes negotiation = 2a")
    click(window, "Spend: <b>{0} Dock enforcers")
    assert sheet(window, "Dock").effects[-1].name == "Disoriented"
    assert "Dock enforcers: <b>{0}" in window.go(TABLE).log.list.row_text(0)


def test_a_renamed_spend_is_logged_by_its_new_name_and_still_acts(window):
    click(rules := window.go(RULES), "Spends")
    type_into(rules, "Rename Recover 1 strain", "Breathe")
    type_into(window.go(TABLE), "Command bar", "kes astro = a")
    click(window, "Spend: Breathe")
    assert sheet(window, "Kessa").strain == 4
    assert "Kessa Varn: Breathe" in window.go(TABLE).log.list.row_text(0)


def test_what_does_not_fit_is_under_more(window):
    type_into(window, "Command bar", "kes brawl = xd")
    pick(window, "More to spend on", "prone")
    assert sheet(window, "Kessa").effects[-1].name == "Prone"
    assert latest(window.campaign, 1)[0].record.attempts[0].unspent == "x"


def test_something_else_and_a_note(window):
    kessa_rolls(window, "3a")
    click(window, "Something else")
    click(popover(), "Raise Advantage")
    click(popover(), "Spend")
    assert "say what they buy" in current_message(popover())
    type_into(popover(), "What it buys", "An hour saved")
    click(window, "Note on this roll")
    type_into(popover(), "Note on this roll", "By the old smugglers' lane")
    (entry,) = latest(window.campaign, 1)
    assert (entry.record.attempts[0].unspent, entry.note) == ("a", "By the old smugglers' lane")
    assert "An hour saved" in window.go(TABLE).log.list.row_text(0)


def test_each_contestant_spends_their_own(window):
    window.go(CONTEST)
    click(window, "Real dice")
    for name, symbols in {"Brakka": "st", "Kessa": "2sa", "Tolo": "f"}.items():
        type_into(popover(), f"What came up for {name}", symbols)
    pick(window, "Whose symbols", "kes")
    click(window, "Spend: Recover 1 strain")
    click(window, "Spend: 1 strain")
    assert (sheet(window, "Brakka").strain, sheet(window, "Kessa").strain) == (2, 4)
    assert "Still to resolve" not in reads(window)


def test_each_roller_of_everyone_roll_spends_their_own(window):
    plans = [CheckPlan(Approach(each.id, "COOL")) for each in party(window.campaign)]
    roll_group(window.campaign, plans, Throwing(("-", "a", "s", "t")))
    pick(window, "Whose symbols", "ysel")
    click(window, "Spend: 1 strain")
    assert [each.unspent for each in latest(window.campaign, 1)[0].record.attempts] == ["", "a", "", ""]
    assert sheet(window, "Ysel").strain == 5


def test_dark_pips_are_offered_only_while_there_is_a_light_point(window):
    kessa_rolls(window, "n")
    for _ in range(3):
        assert "Use a dark pip" in reads(window)
        click(window, "Flip a light point")
    assert "Use a dark pip" not in reads(window)
