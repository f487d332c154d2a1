"""The window without a mouse."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QLineEdit, QWidget

from rimward.operations.campaigns import rename_campaign
from rimward.queries.campaigns import overview
from rimward.queries.characters import party
from rimward.queries.game_sessions import running_session
from rimward.rules.creation.making import Step
from rimward.ui.kit.widgets.messages import current_message
from rimward.ui.shell.screens import CHARACTERS, JOURNAL, SCREENS, TABLE
from tests.helpers.driving import ACTIONS, find, menu, press, settle, shortcut, shown


def test_no_two_actions_share_a_key():
    keys = [each for action in ACTIONS for each in action.keys]
    assert len(keys) == len(set(keys))


@pytest.fixture
def like_a_mac(qapp):
    """A Mac's Tab goes only to text fields and lists, unless its owner has found the setting."""
    hints = qapp.styleHints()
    usual = hints.tabFocusBehavior()
    hints.setTabFocusBehavior(Qt.TabFocusBehavior.TabFocusTextControls)
    yield
    hints.setTabFocusBehavior(usual)


@pytest.mark.parametrize("screen", SCREENS, ids=lambda screen: screen.title)
@pytest.mark.opens_blank
def test_tab_reaches_every_control(window, screen, like_a_mac):
    controls = shown(window.go(screen), QWidget)
    reached = set()
    while window.focusNextChild() and window.focusWidget() not in reached:
        reached.add(window.focusWidget())
    wanted = [each for each in controls if each.focusPolicy() & Qt.FocusPolicy.TabFocus and each.isEnabled()]
    assert [name for each in wanted if each not in reached and (name := each.accessibleName())] == []


@pytest.mark.parametrize(
    ("screen", "name"), [(TABLE, "Boost"), (TABLE, "Add a"), (JOURNAL, "Search the campaign")]
)
def test_undo_works_from_a_field_without_words(window, screen, name):
    before = overview(window.campaign).name
    rename_campaign(window.campaign, "Another name")
    field = find(window.go(screen), name, QLineEdit)
    field.setFocus()
    shortcut(field, "Ctrl+Z")
    assert overview(window.campaign).name == before


def go_on(qtbot, times=1):
    settle()
    dialog = QApplication.activeModalWidget()
    with qtbot.waitActive(dialog):
        dialog.activateWindow()
    for _ in range(times):
        press(dialog, Qt.Key.Key_Return, Qt.KeyboardModifier.ControlModifier)


def test_ctrl_enter_goes_through_the_guide(window, qtbot):
    before = len(party(window.campaign))
    window.go(CHARACTERS).guide()
    # Without a Force rating, the Force's step is passed over.
    go_on(qtbot, len(Step) - 1)
    assert len(party(window.campaign)) == before + 1


def test_ctrl_enter_starts_and_ends_a_session(d20_window, qtbot):
    for word in ("begins", "ends"):
        menu(d20_window, "Start or end a session")
        go_on(qtbot)
        assert current_message(d20_window).endswith(word)
    assert running_session(d20_window.campaign) is None
