import shutil
from pathlib import Path

import pytest

from rimward.errors import Refusal
from rimward.queries.characters import roster
from rimward.storage.campaign import Campaign
from rimward.storage.folders import campaigns_folder
from tests.formats.examples import HERE
from tests.helpers.fixtures import add
from tests.helpers.mishaps import needs_a_read_only_folder, read_only

LOCKED = ["file", pytest.param("folder", marks=needs_a_read_only_folder)]


@pytest.fixture
def shelf(tmp_path):
    (folder := tmp_path / "shelf").mkdir()
    return lambda version: Path(shutil.copy(HERE / f"campaign-{version}.rimward", folder))


def names(campaign):
    return [each.name for each in roster(campaign)]


@pytest.mark.parametrize("opened_before", [False, True])
@pytest.mark.parametrize("version", [1, 2])
@pytest.mark.parametrize("what", LOCKED)
def test_it_opens_for_reading_and_stays_as_it_was(shelf, what, version, opened_before):
    before = (path := shelf(version)).read_bytes()
    if opened_before:
        path.with_name(f".{path.name}.lock").touch()
    with read_only(path if what == "file" else path.parent), Campaign(path) as campaign:
        assert "Sela Dunmar" in names(campaign)
        with pytest.raises(Refusal, match="the file or its folder is read-only"):
            add(campaign, "Tolo")
    assert (path.read_bytes(), list(path.parent.glob("*.rimward"))) == (before, [path])


@pytest.mark.parametrize("version", [1, 2])
@pytest.mark.parametrize("what", LOCKED)
def test_it_takes_changes_once_that_is_allowed(shelf, what, version):
    path = shelf(version)
    with read_only(path if what == "file" else path.parent):
        campaign = Campaign(path)
    with campaign:
        add(campaign, "Newcomer")
        with pytest.raises(Refusal, match="already open"):
            Campaign(path)
    with Campaign(path) as again:
        assert "Newcomer" in names(again)


@needs_a_read_only_folder
def test_play_can_go_on_in_a_copy(shelf):
    before = (path := shelf(1)).read_bytes()
    with read_only(path.parent), Campaign(path) as campaign:
        campaign.file.carry_on_elsewhere()
        add(campaign, "Newcomer")
    assert (path.read_bytes(), campaign.path.parent) == (before, campaigns_folder())
    with Campaign(campaign.path) as again:
        assert {"Newcomer", "Sela Dunmar"} <= set(names(again))
