from dataclasses import replace

from rimward.operations.characters import edit_character
from rimward.operations.log import add_note, set_secret
from rimward.queries.campaigns import overview
from rimward.queries.characters import party
from rimward.queries.game_sessions import game_sessions, running_session
from rimward.queries.log import latest
from rimward.rules.characters import totals
from rimward.rules.characters.ledger import available
from rimward.rules.characters.stats import Stat
from rimward.rules.checks.destiny import Destiny
from rimward.rules.log import EntryKind
from rimward.rules.mechanisms.cost import Uses
from rimward.rules.rolling.dice import Die
from rimward.rules.rolling.pool import D100
from rimward.ui.kit.widgets.messages import current_message
from rimward.ui.shell.screens import TABLE
from rimward.ui.shell.session.forms import SessionForm
from tests.helpers.checking import astrogation
from tests.helpers.driving import click, find, menu, popover, reads, shown, type_into
from tests.helpers.ruling import spent_talent


def form(window, button):
    click(window, button)
    (opened,) = shown(window, SessionForm)
    return opened


def thresholds(window):
    return [totals.stat(each, Stat.STRAIN_THRESHOLD).value for each in party(window.campaign)]


def gains(before, after):
    return [new - old for old, new in zip(before, after, strict=True)]


def test_a_night_from_attendance_to_the_recap(window, open_window, dice):
    """The party, in order, is Brakka, Kessa, Tolo-9 and Ysel."""
    usual, xp = thresholds(window), [available(each.ledger) for each in party(window.campaign)]
    once = spent_talent(Uses.SESSION)
    brakka = party(window.campaign)[0].id
    edit_character(window.campaign, brakka, "talents", lambda old: replace(old, talents=(once,)))
    start = form(window, "Start a session")
    click(start, "Tolo-9 came")
    assert "1–20 Kessa Varn Debt 21–35 Brakka Betrayal 36–45 Ysel Dorn" in reads(start)
    dice.load("www", "ll n l")
    dice.load(D100, [20, 2])
    click(start, "Start")
    assert overview(window.campaign).destiny == Destiny(3, 1)
    assert gains(usual, thresholds(window)) == [-4, -2, 0, -2]
    assert [len(tray.dice) for tray in window.go(TABLE).rolls.stage.trays] == [3, 2]
    assert "Brakka's Obligation (Betrayal) comes up on 22, doubles" in reads(window.go(TABLE).rolls)

    astrogation(window)
    click(window, "Real dice")
    type_into(popover(), "What came up", "2s")
    click(window, "Brakka")
    click(window, "Roll")
    set_secret(window.campaign, latest(window.campaign, 1)[0].id, True)
    add_note(window.campaign, "Quill is lying")
    path = window.campaign.path
    window.close()
    window = open_window(path)

    end = form(window, "Session 1")
    draft = find(end, "Recap").toPlainText()
    assert draft == "Brakka, Kessa Varn and Ysel Dorn came."
    click(end, "Tolo-9 came")
    click(end, "Kessa Varn came")
    type_into(end, "XP each", "15")
    type_into(end, "Reason for the XP", "Out of the docks")
    type_into(end, "Recap", "They got away.")
    dice.load([Die.D10], [7])
    click(end, "End the session")
    after = party(window.campaign)
    assert gains(xp, [available(each.ledger) for each in after]) == [15, 0, 15, 15]
    assert (after[3].morality, after[3].conflict, after[3].ledger[-1].reason) == (61, 0, "Out of the docks")
    assert thresholds(window) == usual and not after[0].talents[0].used
    (night,) = game_sessions(window.campaign)
    assert night.recap == "They got away."
    assert [(each.kind, each.session_id) for each in latest(window.campaign, 2)] == [
        (EntryKind.SESSION, night.id),
        (EntryKind.AWARD, night.id),
    ]
    menu(window, "Undo")
    assert gains(usual, thresholds(window)) == [-4, -2, 0, -2]
    assert running_session(window.campaign)


def test_real_dice_start_a_session_and_one_undo_takes_it_back(window):
    usual, start = thresholds(window), form(window, "Start a session")
    click(start, "Real dice")
    type_into(popover(), "What came up for Destiny", "1l")
    type_into(popover(), "What came up for Obligation", "5")
    assert "from 4 to 8" in current_message(popover())
    type_into(popover(), "What came up for Destiny", "1l4n")
    click(popover(), "Record")
    assert overview(window.campaign).destiny == Destiny(1, 4)
    assert gains(usual, thresholds(window)) == [-1, -2, -1, -1]
    menu(window, "Undo")
    assert (thresholds(window), overview(window.campaign).destiny) == (usual, Destiny(3, 2))
    assert "Start a session" in reads(window)


def test_the_opening_rolls_can_be_left_out_and_a_recap_begun_early_is_kept(window):
    usual, start = thresholds(window), form(window, "Start a session")
    click(start, "Roll Destiny")
    click(start, "Roll Obligation")
    type_into(start, "The session's title", "The cliffhanger")
    assert (thresholds(window), overview(window.campaign).destiny) == (usual, Destiny(3, 2))
    end = form(window, "Session 1")
    type_into(end, "Recap", "So far, so good")
    click(end, "Keep playing")
    assert find(form(window, "Session 1"), "Recap").toPlainText() == "So far, so good"


def test_a_d20_session_has_attendance_and_xp_but_no_dice(d20_window):
    start = form(d20_window, "Start a session")
    assert "Destiny" not in reads(start) and "Real dice" not in reads(start)
    click(start, "Start")
    end = form(d20_window, "Session 1")
    type_into(end, "XP each", "20", enter=False)
    click(end, "End the session")
    assert {(each.ledger[-1].xp, each.ledger[-1].reason) for each in party(d20_window.campaign)} == {
        (20, "Session 1")
    }
    assert form(d20_window, "Start a session").windowTitle() == "Start session 2"
