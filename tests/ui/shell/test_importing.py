import base64
import json
from dataclasses import replace

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication, QFileDialog

from rimward.operations.exports import as_json
from rimward.operations.handover import send
from rimward.queries.characters import all_characters, party, portrait
from rimward.queries.vehicles import vehicles
from rimward.ui.kit.widgets.lists import RunList
from rimward.ui.kit.widgets.messages import current_message
from rimward.ui.parts import waiting
from rimward.ui.shell.importing.flow import import_files
from rimward.ui.shell.screens import CHARACTERS, VEHICLES
from tests.helpers.driving import click, find, menu, pick, popover, reads, type_into
from tests.helpers.files import ADVERSARIES, BOSS, PILOT, SKIFF, named

pytestmark = pytest.mark.opens_blank


@pytest.fixture
def chosen(monkeypatch, tmp_path):
    def choose(name, text, encoding="utf-8"):
        (path := tmp_path / name).write_text(text, encoding=encoding)
        monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *_: ([str(path)], ""))
        return path

    return choose


def test_the_menu_imports_reports_and_is_undone_in_one_step(window, chosen):
    before = all_characters(window.campaign)
    chosen("docks.json", ADVERSARIES)
    menu(window, "Import…")
    for words in ("2 added", "Dock boss, Sled", "Skill Surveillance: 2", "“Resillience” as Resilience"):
        assert words in reads(popover())
    click(popover(), "Done")
    assert find(window, "Bestiary", RunList).current.name == "Dock boss"
    menu(window, "Undo")
    assert all_characters(window.campaign) == before


def test_the_button_shows_why_a_file_is_refused(d20_window, chosen):
    chosen("docks.json", ADVERSARIES)
    click(d20_window.go(CHARACTERS), "Import…")
    assert "another game" in current_message(d20_window)


def test_a_character_file_is_taken_in_as_if_it_were_dropped(d20_window, chosen):
    send(d20_window.campaign, {party(d20_window.campaign)[0].id: chosen("sent.rimchar", "")})
    menu(d20_window, "Import…")
    assert "Cannot import" not in (said := current_message(d20_window))
    assert party(d20_window.campaign)[0].name in (said or reads(QApplication.activeModalWidget()))


def test_a_large_portrait_is_made_small(window, chosen, tmp_path):
    picture = QImage(1024, 600, QImage.Format.Format_RGB32)
    picture.fill(0x336699)
    picture.save(str(tmp_path / "face.bmp"))
    written = base64.b64encode((tmp_path / "face.bmp").read_bytes()).decode()
    text = PILOT.replace("</Character>", f"<Portrait>{written}</Portrait></Character>")
    import_files(window, [chosen("pilot.xml", text)])
    assert QImage.fromData(portrait(window.campaign, named(window.campaign, "Zoë Marr").id)).width() == 512


def test_a_long_import_shows_progress_and_can_be_cancelled(window, chosen, monkeypatch):
    monkeypatch.setattr(waiting, "_QUICK_SECONDS", 0.005)
    before = all_characters(window.campaign)
    path = chosen("many.json", json.dumps([BOSS | {"id": n} for n in range(150)]))
    QTimer.singleShot(0, lambda: click(QApplication.activeModalWidget(), "Cancel"))
    import_files(window, [path])
    assert "cancelled" in current_message(window)
    assert all_characters(window.campaign) == before


def test_advice_that_many_sheets_need_is_given_once(window, chosen):
    guard = {"type": "Minion", "characteristics": {"Brawn": 2}, "weapons": ["Pike"]}
    guards = [guard | {"name": f"Guard {n}"} for n in range(8)]
    chosen("guards.json", json.dumps(guards))
    menu(window, "Import…")
    assert reads(popover()).count("import a weapon list") == 1
    assert "Guard 5 and 2 more" in reads(popover())
    click(popover(), "Copy")
    assert "Not understood:\n  No stats for Pike" in QApplication.clipboard().text()


def names(window):
    return {each.name for each in all_characters(window.campaign)}


def test_another_encoding_is_chosen_in_the_report(window, chosen):
    before = names(window)
    chosen("crew.csv", "Name,Type\nСторож,Rival", "cp1251")
    menu(window, "Import…")
    assert "read as Western (Windows-1252), which gives Ñòîðîæ" in reads(popover())
    click(popover(), "Encoding")
    assert "Cyrillic (Windows-1251) Сторож" in reads(popover())
    type_into(popover(), "Type to search", "1251")
    assert "read as Cyrillic (Windows-1251), which gives Сторож" in reads(popover())
    assert names(window) == before | {"Сторож"}
    click(popover(), "Done")
    menu(window, "Undo")
    assert (names(window), window.campaign.undo_name) == (before, None)


def test_an_encoding_that_cannot_read_the_file_leaves_the_import_as_it_was(window, chosen):
    chosen("crew.csv", "Name,Type\nPadmé,Rival", "cp1252")
    menu(window, "Import…")
    pick(popover(), "Encoding", "Japanese")
    assert "neither Unicode nor Japanese" in current_message(window)
    assert "Padmé" in names(window)


def test_a_file_that_cannot_be_read_at_first_asks_for_its_encoding(window, chosen):
    chosen("crew.csv", "Name,Type\nFrançois,Rival", "mac-roman")
    menu(window, "Import…")
    assert "save it as UTF-8" in reads(popover())
    pick(popover(), "Encoding", "Mac Roman")
    assert "François" in names(window)


def test_the_report_offers_to_update_a_namesake(window, chosen):
    for name, brawn in (("a.csv", 3), ("b.csv", 4)):
        chosen(name, f"Name,Brawn\nWarden,{brawn}")
        menu(window, "Import…")
        click(popover(), "Update the namesakes" if brawn == 4 else "Done")
    assert "1 updated" in reads(popover())
    assert named(window.campaign, "Warden").characteristics["BR"] == 4


def test_the_report_shows_what_an_export_has_otherwise_and_offers_to_take_it(window, chosen):
    brakka = named(window.campaign, "Brakka")
    chosen("laptop.json", as_json(window.campaign, [replace(brakka, credits=7777)]).decode())
    menu(window, "Import…")
    assert f"Brakka · Credits: {brakka.credits:,} here, 7,777 in the file" in reads(popover())
    assert named(window.campaign, "Brakka") == brakka
    click(popover(), "Take the file's sheets")
    assert "is now 7,777" in reads(popover())
    assert named(window.campaign, "Brakka").credits == 7777


def test_a_vehicle_shows_its_massive_and_its_import_notes(window, chosen):
    chosen("skiff.xml", SKIFF.replace("<Speed>", "<Massive>2</Massive><Plot>Stolen</Plot><Speed>"))
    menu(window, "Import…")
    click(popover(), "Done")
    assert "Plot: Stolen" in reads(window)
    pick(window, "More", "move")
    screen = window.go(VEHICLES)
    assert "Plot: Stolen" in find(screen, "Import notes").toPlainText()
    click(screen, "Raise Massive")
    assert [each.massive for each in vehicles(window.campaign) if each.name == "Skiff"] == [3]
