"""Races in the whole window: set-up, all five stages, the log, the players' screen and fairness."""

from dataclasses import replace

import pytest
from PySide6.QtCore import QAbstractAnimation, Qt
from PySide6.QtWidgets import QFileDialog

from rimward.operations.belongings import SheetList, save_belonging
from rimward.operations.campaigns import rename_campaign
from rimward.operations.destiny import set_destiny
from rimward.operations.effects import add_effect
from rimward.operations.races import start_race
from rimward.operations.vehicles import edit_vehicle
from rimward.queries.campaigns import overview
from rimward.queries.characters import character
from rimward.queries.journal import Filter, journal
from rimward.queries.races import current_race, race, race_event, set_up
from rimward.queries.vehicles import vehicle
from rimward.rules.characters.effect import Effect
from rimward.rules.characters.talent import Talent
from rimward.rules.checks.destiny import Destiny
from rimward.rules.checks.modifier import Change
from rimward.rules.log import EntryKind
from rimward.rules.mechanisms.rule import Until, on_checks
from rimward.rules.race.scenario import Scoring
from rimward.rules.rolling.dice import Die
from rimward.ui.kit.widgets.chip import Chip, Choices
from rimward.ui.kit.widgets.messages import current_message
from rimward.ui.screens.race import fairness
from rimward.ui.shell.screens import JOURNAL, RACE, TABLE
from tests.helpers.driving import (
    click,
    click_row,
    find,
    menu,
    pick,
    popover,
    press,
    reads,
    settle,
    shortcut,
    shown,
    type_into,
)
from tests.helpers.race_screen import (
    declare_all,
    enter,
    enter_stage,
    next_pool,
    play_until,
    skip_stages,
    start_a_duel,
)

pytestmark = pytest.mark.opens_blank


@pytest.fixture
def screen(window):
    click(window, "Race")
    return window.go(RACE)


def test_the_ring_race_through_all_five_stages(window, screen):
    campaign = window.campaign
    click(screen, "Start the race")
    kessa = race(campaign).scenario.field[0]
    assert (kessa.pilot, kessa.thrower) == ("Kessa Varn", "Kessa's player")
    enter_stage(screen, {"A-wing": "6s", "TIE Interceptor": "3s"})
    assert [race(campaign).lanes[who].score for who in (0, 1)] == [8, 5]
    enter_stage(screen, {"A-wing": "3s2t"})
    assert vehicle(campaign, kessa.vehicle_id).system_strain == 2

    enter_stage(screen, {"A-wing": "3sx"})
    assert "Kessa's player chooses." in reads(screen)
    click(screen, "Let them be")
    click(screen, "Choose")

    edit_vehicle(campaign, kessa.vehicle_id, "notes", lambda old: replace(old, notes="Red", hull_trauma=1))
    pick(screen, "Another racer", "A-wing")
    click(screen, "Evasive at speed 4")
    click(screen, "Declare")
    assert race(campaign).lanes[0].speed == 4
    declare_all(screen)
    assert "Kessa's player rolls for Kessa Varn" in reads(screen)
    enter(screen, "3s2td")
    enter(screen, "15")
    ship = vehicle(campaign, kessa.vehicle_id)
    assert (ship.notes, ship.hull_trauma, [hit.total for hit in ship.criticals]) == ("Red", 3, [10])
    assert "Jostled" in screen.running.track.lanes[0].toolTip()

    play_until(screen, 4)
    declare_all(screen)
    assert "TIE Interceptor fires at" in screen.running.prompt.title.text()
    while "fires at" in screen.running.prompt.title.text():
        enter(screen, "f")
    play_until(screen, 5)
    assert find(screen, "Podium: 1st A-wing")
    podium, *stages = journal(campaign, Filter(kinds=(EntryKind.RACE,)))
    assert podium.text.startswith("1st: A-wing (Kessa Varn), with")
    story = [line for entry in reversed(stages) for line in entry.text.splitlines()]
    assert len(stages) == 5 and story == [line.text for line in race(campaign).story]
    assert stages[0].record.attempts[-1].roll.known == screen.running.tray.dice

    click(screen, "New race")
    assert "Hull 3/6" in reads(screen)
    assert window.go(TABLE).rolls.entry is None
    click_row(window.go(JOURNAL).contents, "The whole log")
    assert story[1] in reads(window)


def test_undo_redo_and_a_restart(window, screen, open_window):
    start_a_duel(screen)
    before = race_event(window.campaign)
    shortcut(window, "Ctrl+R")
    after = race_event(window.campaign)
    assert window.campaign.undo_name == "Roll A-wing: The start"
    shortcut(window, "Ctrl+Z")
    assert race_event(window.campaign) == before
    shortcut(window, "Ctrl+Y")
    assert race_event(window.campaign) == after != before
    words = reads(screen)
    window.close()
    again = open_window()
    assert race_event(again.campaign) == after and words in reads(again)
    click(again, "Abandon")
    assert current_race(again.campaign) is None and "The field of 2" in reads(again)


def test_a_pilots_talents_are_offered_left_out_and_named_in_a_race(window, screen):
    campaign, kessa = window.campaign, set_up(window.campaign).field[0].character_id
    save_belonging(campaign, kessa, SheetList.TALENTS, Talent("Intense Focus"))
    strain = character(campaign, kessa).strain
    start_a_duel(screen)
    click(screen, "Raise Setback")
    plain = next_pool(screen).pool
    assert "By hand Natural Pilot" in reads(screen)
    click(screen, "Offer Intense Focus")
    click(screen, "Skilled Jockey")
    pool = next_pool(screen).pool
    assert [pool.dice.count(each) - plain.dice.count(each) for each in (Die.PROFICIENCY, Die.SETBACK)] == [
        1,
        1,
    ]
    enter(screen, "s")
    assert (race_event(campaign).latest.roll.pool, character(campaign, kessa).strain) == (pool, strain + 1)


def test_a_pilot_brings_talents_destiny_and_a_waiting_effect_once(window, screen):
    campaign, kessa = window.campaign, set_up(window.campaign).field[0].character_id
    add_effect(campaign, kessa, Effect("A tip", Until.NEXT_CHECK, (on_checks(Change.BOOST),)))
    set_destiny(campaign, Destiny(1, 0))
    start_a_duel(screen)
    plain = next_pool(screen)
    assert "A tip" in plain.sources
    click(screen, "Spend dark Destiny")
    assert "no dark Destiny point" in current_message(window)
    click(screen, "Spend light Destiny")
    click(screen, "Raise Setback")
    assert Die.SETBACK not in next_pool(screen).pool.dice, "Skilled Jockey removes one"
    shortcut(window, "Ctrl+Shift+B")
    pool = next_pool(screen).pool
    assert pool.dice.count(Die.SETBACK) == 1
    assert pool.dice.count(Die.PROFICIENCY) == plain.pool.dice.count(Die.PROFICIENCY) + 1
    click(screen, "Roll")
    assert race_event(campaign).latest.roll.pool == pool
    assert overview(campaign).destiny == Destiny(0, 1) and not character(campaign, kessa).effects
    assert not screen.running.prompt.next_roll.extras.by_hand
    assert "A tip" not in str(race(campaign).scenario.field[0].modifiers)


def test_nothing_is_told_until_the_dice_land(window, screen, qtbot):
    start_a_duel(screen)
    tv = window.workspace.audience.open_screen()
    window.settings.change(animate=True)
    story, track = len(screen.running.story.values), screen.running.track
    click(screen, "Roll")
    assert screen.running.tray.is_rolling() and tv.board.dice.stage.trays[0].is_rolling()
    assert track.lanes[0].lane.score == tv.board.sides[-1].track.lanes[0].lane.score == 0
    assert len(screen.running.story.values) == story
    press(screen, Qt.Key.Key_Space)
    assert tv.board.sides[-1].track.lanes[0].lane.score == race(window.campaign).lanes[0].score > 0
    assert tv.board.dice.stage.trays[0].dice == screen.running.tray.dice
    assert track.glide.state() is QAbstractAnimation.State.Running
    qtbot.waitUntil(lambda: track.glide.state() is QAbstractAnimation.State.Stopped)
    assert track.lanes[0].spot == track.lanes[0].goal
    menu(window, "Roll in secret")
    assert tv.board.sides[-1].isHidden()


def test_correcting_and_withdrawing(window, screen):
    click(screen, "Start the race")
    click(screen, "Lane of A-wing")
    type_into(popover(), "Score", "9")
    type_into(popover(), "Hull trauma", "2")
    click(popover(), "Apply")
    now = race(window.campaign)
    assert (now.order[0], now.lanes[0].score, window.campaign.undo_name) == (0, 9, "Correct A-wing")
    assert vehicle(window.campaign, now.scenario.field[0].vehicle_id).hull_trauma == 2
    assert screen.running.track.lanes[0].y() == 0
    click(screen, "Lane of Scyk")
    click(popover(), "Withdraw")
    assert "Scyk is out of the race: withdrawn." in reads(screen)


def test_declaring_again_and_repairing_by_hand(window, screen, dice):
    click(screen, "Start the race")
    first = screen.running.prompt.up
    pick(screen, "Another racer", "Scyk")
    click(screen, "Evasive at speed 3")
    click(screen, "Declare")
    assert race(window.campaign).lanes[4].speed == 3 and screen.running.prompt.up == first
    skip_stages(screen, 3, {"A-wing": "3s"})
    declare_all(screen)
    enter(screen, "d")
    dice.waiting += [2, 4]
    click(screen, "Roll")
    ship_id = set_up(window.campaign).field[0].vehicle_id
    (hit,) = vehicle(window.campaign, ship_id).criticals
    assert hit.total == race_event(window.campaign).latest.roll.tally.total
    click(screen, "Lane of A-wing")
    click(popover(), "Repair")
    click(popover(), "Apply")
    assert not vehicle(window.campaign, ship_id).criticals


def test_a_race_run_in_secret_stays_off_the_player_screen(window, screen):
    click(screen, "Start the race")
    click(screen, "Abandon")
    panel = window.workspace.audience.open_screen().board.sides[-1]
    menu(window, "Roll in secret")
    click(screen, "Start the race")
    play_until(screen, 1)
    menu(window, "Roll in secret")
    assert panel.isHidden() and all(each.is_secret for each in journal(window.campaign, Filter(), 1))
    play_until(screen, 2)
    assert not panel.isHidden()


def test_hidden_odds(window, screen):
    click(screen, "Start the race")
    assert "%" in reads(screen)
    window.settings.change(show_odds=False)
    assert "%" not in reads(screen) + find(screen, "Evasive at speed 4").toolTip()
    declare_all(screen)
    assert "%" not in reads(screen)


def test_setting_up_saving_and_opening(window, screen, tmp_path, monkeypatch):
    path = tmp_path / "ours.json"
    for dialog in ("getSaveFileName", "getOpenFileName"):
        monkeypatch.setattr(QFileDialog, dialog, lambda *_: (str(path), ""))
    pick(screen, "Racer 3", "Kessa")
    assert current_message(window) == "That character is already in the race."
    pick(screen, "Racer 3", "Harrow")
    pick(screen, "Ship 3", "Final")
    type_into(screen, "Player 3", "Brakka's player")
    click(screen, "Sore loser 3")
    click(screen, "Each stage alone")
    type_into(screen, "Dice of stage 1", "d20")
    assert current_message(window).startswith("At stage 1: ")
    type_into(screen, "Dice of stage 1", "pp")
    for _ in range(7):
        click(screen, "Add a racer")
    assert "from 2 to 12" in current_message(window)
    assert set_up(window.campaign).field[2].thrower == "Brakka's player"
    click(screen, "Save as a file…")
    pick(screen, "Scenario", "debate")
    click(screen, "Open a scenario…")
    ours = set_up(window.campaign)
    assert (len(ours.field), ours.scoring, ours.stages[0].dice) == (12, Scoring.STAGE, "pp")
    assert [(each.name, each.pilot) for each in ours.field if each.sore_loser] == [
        ("Final Demand", "Harrow Tace")
    ]
    assert [each.vehicle_id is not None for each in ours.field[:4]] == [True, False, True, False]
    path.write_text(path.read_text().replace('"scrape"', '"scratch"'))
    click(screen, "Open a scenario…")
    assert "At stage 4, rule 6, action" in current_message(window) and set_up(window.campaign) == ours
    click(screen, "Start the race")
    play_until(screen, 5)
    assert race(window.campaign).finished


def test_the_debate(window, screen):
    pick(screen, "Scenario", "debate")
    pick(screen, "Racer 1", "Ysel")
    click(screen, "Start the race")
    click(screen, "Play safe")
    play_until(screen, 3)
    assert "Ysel Dorn" in find(screen, "Podium").accessibleName()


def test_fairness_is_charted_cancelled_and_stopped_with_the_campaign(window, screen, qtbot, monkeypatch):
    monkeypatch.setattr(fairness, "RUNS", 40)
    click(screen, "Is this race fair?")
    dialog = window.findChild(fairness.FairnessDialog)
    qtbot.waitUntil(lambda: "% of 40 races" in reads(dialog), timeout=20_000)
    monkeypatch.setattr(fairness, "RUNS", 1_000_000)
    click(dialog, "All: Evasive")
    click(dialog, "Cancel")
    assert dialog.simulation.result.runs < 1_000_000 and "In an even field each would win 17%" in reads(
        dialog
    )
    click(dialog, "All: Stay on Target")
    thread = dialog.simulation
    menu(window, "Close the campaign")
    assert not thread.is_alive() and not shown(window, fairness.FairnessDialog)


def test_the_top_bar_fits(window):
    rename_campaign(window.campaign, "The Very Long Debt of the Second Notice, and What Came of It")
    click(window, "Start a session")
    click(window, "Start")
    set_destiny(window.campaign, Destiny(4, 4))
    window.resize(1366, 768)
    settle()
    tabs = find(window, "Race").parentWidget()
    assert isinstance(tabs, Choices) and [chip.y() for chip in tabs.chips.values()] == [0] * 9
    assert window.width() == 1366
    assert all(chip.width() >= chip.sizeHint().width() for chip in shown(tabs.parentWidget(), Chip))


def test_the_d20_game_has_no_race(d20_window):
    assert "Race" not in reads(d20_window).splitlines()


def test_a_change_on_a_ships_sheet_reaches_the_race_once(screen):
    campaign = screen.campaign
    start_race(campaign)
    who, ship = next((n, each.vehicle_id) for n, each in enumerate(set_up(campaign).field) if each.vehicle_id)
    edit_vehicle(campaign, ship, "hull", lambda old: replace(old, hull_trauma=2, handling=-1))
    for one in (race(campaign).lanes[who].vehicle, vehicle(campaign, ship)):
        assert (one.hull_trauma, one.handling) == (2, -1)
    edit_vehicle(campaign, ship, "hull", lambda old: replace(old, hull_trauma=99))
    assert who not in race(campaign).order
    campaign.undo()
    assert who in race(campaign).order
