import pytest
from PySide6.QtWidgets import QFileDialog

from rimward.queries.campaigns import overview
from rimward.rules.games import GameKey
from rimward.storage.campaign import Campaign
from rimward.storage.folders import campaigns_folder
from rimward.ui.kit.widgets.messages import current_message
from rimward.ui.screens.welcome.screen import Welcome
from tests.helpers.driving import click, click_row, find, reads, type_into


@pytest.fixture
def chosen():
    return []


@pytest.fixture
def welcome(qtbot, settings, chosen):
    screen = Welcome(settings)
    qtbot.addWidget(screen)
    screen.chosen.connect(chosen.append)
    screen.resize(1366, 740)
    with qtbot.waitActive(screen):
        screen.show()
    return screen


def read(path):
    with Campaign(path) as campaign:
        return overview(campaign)


def test_a_new_campaign_needs_a_name_and_overwrites_nothing(welcome, chosen):
    click(welcome, "New campaign")
    click(welcome, "Create campaign")
    assert ("cannot be empty" in current_message(welcome), chosen) == (True, [])
    click(welcome, "Gated by level")
    type_into(welcome, "Campaign name", "Rim: Part 1/2")
    welcome.ask_new()
    click(welcome, "Galactic Adventures")
    assert "Gated by level" not in reads(welcome)
    type_into(welcome, "Campaign name", "Rim: Part 1/2")
    assert chosen == [campaigns_folder() / f"Rim Part 1 2{end}.rimward" for end in ("", " 2")]
    first, second = map(read, chosen)
    assert (first.name, first.rulebook.game_key, first.rulebook.gated) == ("Rim: Part 1/2", "narrative", True)
    assert second.rulebook.game_key is GameKey.D20


def test_the_folder_can_be_changed(welcome, chosen, tmp_path, monkeypatch):
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(tmp_path))
    click(welcome, "New campaign")
    click(welcome, "Change folder")
    assert f"in {tmp_path}" in reads(welcome).splitlines()
    type_into(welcome, "Campaign name", "Here")
    assert chosen == [tmp_path / "Here.rimward"]


def test_a_sample_is_copied_once_and_can_be_started_afresh(welcome, chosen):
    for name in ("Open The Long Debt",) * 2 + ("Start The Long Debt afresh", "Open The Long Debt"):
        click(welcome, name)
    assert chosen[0] == chosen[1] != chosen[2] == chosen[3]
    assert read(chosen[0]).name == read(chosen[2]).name == "The Long Debt"


def test_open_and_recent_with_a_missing_file(welcome, chosen, settings, campaign, tmp_path, monkeypatch):
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(campaign.path), ""))
    click(welcome, "Open a file")
    settings.opened(campaign.path)
    settings.opened(tmp_path / "Lost.rimward")
    recent = find(welcome, "Recent campaigns")
    click_row(recent, "Lost missing")
    assert "no longer in" in current_message(welcome)
    assert settings.now.recent == (campaign.path,)
    click_row(recent, campaign.path.stem)
    assert chosen == [campaign.path] * 2
