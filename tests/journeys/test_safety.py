import shutil
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import pytest
from PySide6.QtWidgets import QFileDialog

from rimward.queries.characters import party
from rimward.queries.log import latest
from rimward.storage.campaign import Campaign
from rimward.ui.kit.widgets.messages import current_message
from rimward.ui.shell.safety.faults import show_faults_in
from rimward.ui.shell.screens import TABLE
from tests.helpers.driving import click, dialog, find, menu, pick, reads, type_into


def closed(window):
    path = window.campaign.path
    window.close()
    window.backup_timer.job.result()
    return path


def ruin_a_sheet(path):
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("UPDATE character SET sheet = '{' WHERE name = 'Brakka'")


@pytest.mark.parametrize(
    "harm",
    [
        lambda path: path.write_bytes(b""),
        lambda path: path.write_bytes(path.read_bytes()[:5000]),
        lambda path: path.write_bytes(b"\0" * 100 + path.read_bytes()[100:]),
        lambda path: path.unlink(),
        ruin_a_sheet,
    ],
)
def test_a_damaged_campaign_offers_its_backup_at_the_next_start(window, open_window, harm):
    click(window, "Roll")
    log = latest(window.campaign, 5)
    harm(path := closed(window))
    left = path.exists() and path.read_bytes()

    again = open_window()
    click(dialog(), "Open the newest good backup")
    assert latest(again.campaign, 5) == log
    assert (path.exists() and path.read_bytes()) == left


def test_a_backup_is_restored_from_the_menu(window):
    window.backup_timer.back_up()
    window.backup_timer.job.result()
    click(window, "Roll")
    original = window.campaign.path
    menu(window, "Backups")
    click(dialog(), "Restore")
    assert "restored from" in window.campaign.path.name
    assert latest(window.campaign, 5) == ()
    with Campaign(original) as campaign:
        assert len(latest(campaign, 5)) == 1


def test_a_second_folder_gets_the_backups_and_serves_on_a_new_computer(
    window, tmp_path, home, monkeypatch, qtbot
):
    (usb := tmp_path / "usb").mkdir()
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(usb))
    click(window, "Roll")
    log = latest(window.campaign, 5)
    menu(window, "Backups")
    click(dialog(), "Choose a second folder")
    qtbot.waitUntil(lambda: "Its newest backup is from" in reads(dialog()), timeout=60_000)
    assert len(find(dialog(), "Backups").values) == 1
    click(dialog(), "Not now")

    away = usb.rename(tmp_path / "unplugged")
    window.backup_timer.back_up()
    qtbot.waitUntil(
        lambda: "second folder for backups is not there" in current_message(window), timeout=60_000
    )
    menu(window, "Close the campaign")
    window.backup_timer.job.result()
    assert not usb.exists()

    shutil.rmtree(home / "Backups")
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(next(away.rglob("*.zip"))), ""))
    menu(window, "Open a backup")
    assert window.campaign.path.name.startswith("narrative (restored") and latest(window.campaign, 5) == log


def test_a_copys_backups_are_listed_apart(window, tmp_path):
    window.open_file(Path(shutil.copy(window.campaign.path, tmp_path / "Copy.rimward")))
    window.backup_timer.job.result()
    menu(window, "Backups")
    assert "as “narrative”" not in reads(dialog())
    click(dialog(), "Its copies")
    assert "as “narrative”" in reads(dialog())


def test_save_a_copy(window, tmp_path, monkeypatch):
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_, **__: (str(tmp_path / "sent"), ""))
    menu(window, "Save a copy")
    with Campaign(tmp_path / "sent.rimward") as copy:
        assert party(copy) == party(window.campaign)


def test_text_still_being_typed_survives_closing(window, open_window):
    type_into(window, "Add a note", "Half a thou", enter=False)
    pick(window, "More for Kessa Varn", "sheet")
    type_into(window, "Name", "Kessa Var", enter=False)
    window.close()
    campaign = open_window().campaign
    assert latest(campaign, 1)[0].note == "Half a thou"
    assert "Kessa Var" in [each.name for each in party(campaign)]


def test_a_recap_still_being_typed_survives_closing(window, open_window):
    click(window, "Start a session")
    click(dialog(), "Start")
    click(window, "Session 1")
    type_into(dialog(), "Recap", "They got away")
    window.close()
    again = open_window()
    click(again, "Session 1")
    assert find(dialog(), "Recap").toPlainText() == "They got away"


def test_on_a_full_disk_the_screen_keeps_to_what_is_stored(window):
    with window.campaign.reading() as session:
        session.connection().exec_driver_sql("PRAGMA max_page_count = 1")
    for _ in range(200):
        click(window, "Roll")
        if current_message(window):
            break
    assert current_message(window) == "Cannot save to narrative.rimward: the disk is full."
    assert window.go(TABLE).rolls.entry == next(iter(latest(window.campaign, 1)), None)


def test_a_name_that_is_not_valid_is_put_back(window):
    pick(window, "More for Kessa Varn", "sheet")
    field = type_into(window, "Name", "")
    assert "cannot be empty" in current_message(window)
    assert (field.text(), "Not saved yet" in reads(window)) == ("Kessa Varn", False)


def test_a_second_window_is_told_that_the_campaign_is_open(window, open_window):
    second = open_window()
    assert not second.has_campaign
    assert "already open" in current_message(second)


@pytest.mark.qt_no_exception_capture
def test_an_unexpected_exception_is_shown_and_logged_and_play_goes_on(window, dice, monkeypatch, caplog):
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    show_faults_in(window)
    with monkeypatch.context() as broken:
        broken.setattr(dice, "randrange", lambda _: 1 // 0)
        click(window, "Roll")
    assert "Something went wrong (ZeroDivisionError" in current_message(window)
    assert "Traceback" in caplog.text
    click(window, "Roll")
    assert len(latest(window.campaign, 5)) == 1 and "Rolling…" not in reads(window)
