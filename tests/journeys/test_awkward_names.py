"""Whatever people call things stays text, on every screen and in every export."""

import csv
import json
from dataclasses import replace
from io import StringIO

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QTextDocument
from PySide6.QtWidgets import QAbstractButton, QLabel, QTableWidget, QTextEdit

from rimward.exchange.character_file import read_character_file
from rimward.exchange.scenario_file import read_scenario, write_scenario
from rimward.operations import encounters, fights, race_setup, races
from rimward.operations.campaigns import change_rules, rename_campaign
from rimward.operations.characters import add_character, set_in_scene
from rimward.operations.contests import roll_contest
from rimward.operations.exports import as_csv, as_json
from rimward.operations.game_sessions import start_session
from rimward.operations.handover import send
from rimward.operations.journal import as_markdown
from rimward.operations.library import copy_to_library
from rimward.operations.log import add_note
from rimward.operations.rolls import roll_check
from rimward.operations.vehicles import add_vehicle
from rimward.queries.campaigns import rulebook
from rimward.queries.game_sessions import running_session
from rimward.queries.races import set_up
from rimward.rules.characters.character import Character, Kind, ObligationOrDuty
from rimward.rules.characters.effect import Effect
from rimward.rules.characters.talent import ForcePower, Talent
from rimward.rules.checks.plan import Approach, CheckPlan
from rimward.rules.games import GAMES, GameKey
from rimward.rules.players.sheet import player_sheet
from rimward.rules.rulebook import Skill
from rimward.rules.vehicles.vehicle import Mount, Vehicle
from rimward.ui.kit.widgets.chip import Chip
from rimward.ui.parts.sheet.designs import DESIGNS
from rimward.ui.printing.pdf import as_pdf
from rimward.ui.shell.screens import CHARACTERS, screens_of
from tests.helpers.driving import reads, shown
from tests.helpers.fighting import weapon
from tests.helpers.printable import pages

NAME = "=1+1 <img src=x> D&D 🎲 שלום"
RIVAL = f"{NAME} *too*"


def fill(campaign):
    """Gives the name to all that can have one. Returns a player character and a rival."""
    book = rulebook(campaign)
    rename_campaign(campaign, NAME)
    change_rules(
        campaign, replace(book, skills=(*book.skills, Skill("ODD", NAME, book.characteristics[0].key)))
    )
    talent, item = Talent(NAME, text=NAME), replace(weapon(skill="ODD", name=NAME), text=NAME)
    owned = {
        "talents": (talent,),
        "items": (item,),
        "effects": (Effect(NAME, text=NAME),),
        "ranks": {"ODD": 1},
    }
    owned |= {"powers": (ForcePower(NAME),), "obligations": (ObligationOrDuty(NAME),)}
    owned |= dict.fromkeys(["concept", "species", "career", "motivation", "story", "notes"], NAME)
    hero = add_character(campaign, Character(NAME, **owned))
    rival = add_character(campaign, Character(RIVAL, Kind.RIVAL, **owned))
    set_in_scene(campaign, rival.id, True)
    copy_to_library(campaign, talent)
    copy_to_library(campaign, item)
    start_session(campaign, [hero.id], NAME)
    add_note(campaign, NAME)
    plans = [CheckPlan(Approach(each.id, "ODD")) for each in (hero, rival)]
    roll_contest(campaign, NAME, plans)
    roll_check(campaign, plans[0])
    encounters.add_copy(campaign, encounters.add_encounter(campaign, NAME, NAME).id, rival.id)
    if book.game_key is GameKey.NARRATIVE:
        ship = Vehicle(NAME, model=NAME, notes=NAME, pilot=hero.id, mounts=(Mount(NAME, item.weapon),))
        race_setup.set_ship(campaign, 0, add_vehicle(campaign, ship))
        race_setup.set_pilot(campaign, 0, hero.id)
    return hero, rival


def is_mangled(text):
    """Escaped twice, or without its tag or its ampersand, or with a picture in place of the tag."""
    return "&amp;" in text or "&lt;" in text or "=1+1  D" in text or "DD 🎲" in text or "\ufffc" in text


def assert_stays_text(root):
    """Gives the words on view."""
    widgets = shown(root)
    tips = [each.toolTip() for each in widgets]
    for each in widgets:
        if isinstance(each, QLabel) and ("<img" in each.text() or "D&D" in each.text()):
            assert each.textFormat() is Qt.TextFormat.PlainText
            assert not each.buddy(), "a label with a buddy swallows ampersands"
        elif isinstance(each, QAbstractButton) and not isinstance(each, Chip):
            assert "D&D" not in each.text(), "a stock button swallows ampersands"
        elif isinstance(each, QTextEdit):
            assert not is_mangled(each.toPlainText())
        elif isinstance(each, QTableWidget):
            tips += [item.toolTip() for item in each.findItems("", Qt.MatchFlag.MatchContains) if item]
    for tip in tips:
        assert "<img" not in tip
        (document := QTextDocument()).setHtml(tip)
        assert not is_mangled(document.toPlainText())
    words = reads(root)
    assert not is_mangled(words)
    return words


@pytest.mark.parametrize("game", GameKey)
def test_on_every_screen(make_campaign, open_window, game):
    with make_campaign(game) as campaign:
        people = fill(campaign)
    window = open_window(campaign.path)
    campaign, players = window.campaign, window.workspace.audience.open_screen()

    def walk():
        for screen in screens_of(GAMES[game]):
            view = window.go(screen)
            assert_stays_text(window)
            assert screen.title == "Rules" or NAME in reads(view), screen.title
        assert NAME in assert_stays_text(players.board)

    walk()
    sheet = window.go(CHARACTERS).sheet
    for each in people:
        window.go(CHARACTERS).show_character(each.id)
        for title in DESIGNS[game].tabs:
            sheet.show_tab(title)
            assert_stays_text(window)
    fights.start_on_the_spot(campaign)
    fights.roll_initiative(campaign)
    if game is GameKey.NARRATIVE:
        races.start_race(campaign)
    walk()
    set_in_scene(campaign, people[0].id, True)
    assert any("D&&D" in item.text() for item in window.menu_items.values()), "Undo names the step"


def test_in_every_export(campaign, tmp_path, qapp):
    people = fill(campaign)
    assert [each["name"] for each in json.loads(as_json(campaign, people))["characters"]] == [NAME, RIVAL]

    cells = [
        cell for row in csv.reader(StringIO(as_csv(campaign, people).decode("utf-8-sig"))) for cell in row
    ]
    assert f"'{NAME}" in cells
    assert not any(cell.startswith("=") for cell in cells)

    document = QTextDocument()
    document.setMarkdown(as_markdown(campaign, running_session(campaign), for_gm=True).decode())
    assert RIVAL in document.toPlainText()
    assert document.toPlainText().count("=1+1") == document.toPlainText().count(NAME)

    for each in people:
        printed = " ".join(pages(as_pdf(campaign, [each], "a4")))
        assert "<img src=x> D&D" in printed
        assert not is_mangled(printed)

    send(campaign, {people[0].id: tmp_path / "sent"})
    assert read_character_file(tmp_path / "sent").character == player_sheet(people[0])
    write_scenario(tmp_path / "race", set_up(campaign))
    assert read_scenario(tmp_path / "race").field[0].vehicle.name.startswith(NAME)
