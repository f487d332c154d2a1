"""The keys of the menus, on every system."""

import runpy
import sys
from collections import Counter

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence

from rimward.ui.shell import actions


@pytest.fixture(params=["linux", "win32", "darwin"])
def keys(request, monkeypatch, qapp):
    """Each key that an action has there."""
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", request.param)
        menus = runpy.run_path(actions.__file__)["MENUS"]
    return [QKeySequence(key) for menu in menus.values() for each in menu if each for key in each.keys]


def test_none_is_ctrl_and_alt_which_is_altgr_and_types_letters(keys):
    both = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier
    assert [each.toString() for each in keys if each[0].keyboardModifiers() & both == both] == []


def test_each_is_a_key_and_no_two_actions_share_one(keys):
    counts = Counter(each.toString() for each in keys)
    assert [key for key, count in counts.items() if count > 1 or not key] == []
