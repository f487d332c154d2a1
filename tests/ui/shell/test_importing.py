import base64
import json

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication, QFileDialog

from rimward.queries.characters import all_characters, portrait
from rimward.ui.kit.widgets.messages import current_message
from rimward.ui.shell.importing.flow import import_files
from rimward.ui.shell.screens import CHARACTERS
from tests.helpers.driving import click, menu, popover, reads
from tests.helpers.files import ADVERSARIES, BOSS, PILOT, named


@pytest.fixture
def chosen(monkeypatch, tmp_path):
    def choose(name, text):
        (path := tmp_path / name).write_text(text, encoding="utf-8")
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
    assert window.go(CHARACTERS).current == named(window.campaign, "Dock boss").id
    menu(window, "Undo")
    assert all_characters(window.campaign) == before


def test_the_button_shows_why_a_file_is_refused(d20_window, chosen):
    chosen("docks.json", ADVERSARIES)
    click(d20_window.go(CHARACTERS), "Import…")
    assert "another game" in current_message(d20_window)


def test_a_large_portrait_is_made_small(window, chosen, tmp_path):
    picture = QImage(1024, 600, QImage.Format.Format_RGB32)
    picture.fill(0x336699)
    picture.save(str(tmp_path / "face.bmp"))
    written = base64.b64encode((tmp_path / "face.bmp").read_bytes()).decode()
    text = PILOT.replace("</Character>", f"<Portrait>{written}</Portrait></Character>")
    import_files(window, [chosen("pilot.xml", text)])
    assert QImage.fromData(portrait(window.campaign, named(window.campaign, "Zoë Marr").id)).width() == 512


def test_a_long_import_shows_progress_and_can_be_cancelled(window, chosen):
    before = all_characters(window.campaign)
    path = chosen("many.json", json.dumps([BOSS | {"id": n} for n in range(1500)]))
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
    assert "The same goes for 7 more." in reads(popover())
