from io import BytesIO

import pytest
from pypdf import PdfReader
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QFileDialog

from rimward.queries.characters import all_characters, cast_sheets, party
from rimward.ui.kit.widgets.messages import current_message
from rimward.ui.shell.screens import CHARACTERS
from tests.helpers.driving import click, menu, popover
from tests.helpers.printable import pages


@pytest.fixture
def save_as(monkeypatch, tmp_path):
    def choose(name):
        monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (name and str(tmp_path / name), ""))
        return tmp_path / name

    return choose


def test_the_print_button_saves_the_sheet_on_view_and_opens_it(window, save_as, monkeypatch):
    opened, path, who = [], save_as("sheet.pdf"), party(window.campaign)[1]
    monkeypatch.setattr(QDesktopServices, "openUrl", opened.append)
    window.go(CHARACTERS).show_character(who.id)
    click(window, "Print")
    click(popover(), "Letter")
    click(popover(), "Save and open")
    assert all(who.name in text for text in pages(path.read_bytes()))
    assert PdfReader(BytesIO(path.read_bytes())).pages[0].mediabox.width == 612
    assert [url.fileName() for url in opened] == ["sheet.pdf"]
    assert window.settings.now.paper == "letter"


def test_the_menu_prints_the_party(d20_window, save_as):
    path = save_as("party")
    menu(d20_window, "Print the sheet")
    click(popover(), "The party")
    click(popover(), "Save as PDF")
    firsts = [text for text in pages(path.with_suffix(".pdf").read_bytes()) if "Page 1 of" in text]
    for text, each in zip(firsts, party(d20_window.campaign), strict=True):
        assert text.startswith(each.name)
    assert current_message(d20_window).startswith("Saved party.pdf")


def test_the_menu_prints_cards(window, save_as):
    path = save_as("cards.pdf")
    menu(window, "NPC stat cards")
    click(popover(), "All NPCs")
    click(popover(), "Save as PDF")
    text = " ".join(pages(path.read_bytes()))
    assert all(each.name in text for each in cast_sheets(window.campaign) if not each.is_pc)


@pytest.mark.parametrize("kind", ["json", "csv"])
def test_the_menu_exports_everyone(window, save_as, kind):
    path = save_as(f"all.{kind}")
    menu(window, "Export characters")
    click(popover(), f"Save as {kind.upper()}")
    assert all(each.name in path.read_text("utf-8") for each in all_characters(window.campaign))


@pytest.mark.parametrize(
    ("name", "message"), [("", ""), ("gone/a.pdf", "Cannot write a.pdf"), ("old", "old.pdf is already there")]
)
def test_a_cancelled_or_refused_print_changes_nothing(window, save_as, tmp_path, name, message):
    (tmp_path / "old.pdf").write_text("old")
    save_as(name)
    menu(window, "Print the sheet")
    click(popover(), "Save as PDF")
    assert message in current_message(window)
    assert [each.read_text() for each in tmp_path.rglob("*.pdf")] == ["old"]


def test_an_empty_campaign_says_so(open_window, campaign):
    campaign.close()
    window = open_window(campaign.path)
    menu(window, "Print the sheet")
    assert current_message(window) == "There are no characters yet."
