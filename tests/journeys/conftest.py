import pytest
from PySide6.QtWidgets import QFileDialog

from rimward.queries.characters import party
from tests.helpers.driving import menu


@pytest.fixture
def post(tmp_path, monkeypatch):
    """The folder that the system's file dialogs are answered with."""
    (folder := tmp_path / "post").mkdir()
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(folder))
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(folder / "reply"), ""))
    return folder


@pytest.fixture
def player(window, open_window, post, settings):
    """A second window, in which a player has opened the file that the GM sent."""
    menu(window, "Send to the players")
    assert len(list(post.iterdir())) == len(party(window.campaign))
    settings.change(reopen=None)
    return open_window(post / f"{party(window.campaign)[0].name} (from the GM).rimchar")
