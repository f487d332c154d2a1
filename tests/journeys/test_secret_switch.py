"""Secret stays as it was left, whatever becomes of the file's name."""

import json
import shutil
from pathlib import Path

import pytest

from rimward.json_values import from_json
from rimward.queries.log import latest
from rimward.ui.parts.settings import Preferences
from tests.helpers.driving import click

pytestmark = pytest.mark.opens_blank


def closed(window):
    path = window.campaign.path
    window.leave_campaign()
    window.backup_timer.job.result()
    return path


def rolls_in_secret(window, path):
    window.open_file(path)
    click(window, "Roll")
    is_secret = latest(window.campaign, 1)[0].is_secret
    closed(window)
    return is_secret


def switch(window, path):
    window.open_file(path)
    click(window, "Roll in secret")
    closed(window)


def test_it_follows_a_file_that_is_renamed_and_renamed_back(window):
    switch(window, first := closed(window))
    second = first.rename(first.with_name("Second.rimward"))
    assert rolls_in_secret(window, second)
    switch(window, second)
    assert not rolls_in_secret(window, second.rename(first))
    switch(window, first)
    assert rolls_in_secret(window, first.rename(second))


def test_switching_it_off_in_a_copy_leaves_the_original_in_secret(window, tmp_path):
    switch(window, original := closed(window))
    copy = Path(shutil.copy(original, tmp_path / "copy.rimward"))
    assert rolls_in_secret(window, copy)
    switch(window, copy)
    assert (rolls_in_secret(window, original), rolls_in_secret(window, copy)) == (True, False)


@pytest.mark.parametrize("name", ["narrative", "Renamed before the update"])
def test_the_settings_of_version_0_1_0_count(window, name):
    path = closed(window)
    window.settings.now = from_json(Preferences, json.dumps({"animate": False, "in_secret": [str(path)]}))
    path = path.rename(path.with_stem(name))
    assert rolls_in_secret(window, path)
    path = path.rename(path.with_stem("Later"))
    assert rolls_in_secret(window, path)
    switch(window, path)
    assert not rolls_in_secret(window, path)
