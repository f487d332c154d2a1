import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from rimward.errors import Damaged, Refusal
from rimward.operations.characters import delete_character
from rimward.operations.log import add_note, delete_note
from rimward.queries.campaigns import overview
from rimward.queries.characters import everyone
from rimward.storage import backups
from rimward.storage.backups import Backup
from rimward.storage.campaign import Campaign
from tests.helpers.fixtures import add

NOW = datetime(2026, 12, 31, 20, tzinfo=UTC)


def back_up(campaign, minutes=0):
    folder = backups.folder_for(campaign.path, overview(campaign).id)
    return backups.back_up(campaign.path, folder, NOW + timedelta(minutes=minutes))


def names(path):
    with Campaign(path) as campaign:
        return [each.name for each in everyone(campaign)]


def test_a_backup_is_restored_beside_the_campaign_and_replaces_nothing(campaign):
    add(campaign, "Kessa")
    backup = back_up(campaign)
    add(campaign, "Brakka")
    before = campaign.path.read_bytes()
    first, second = (backups.restore(backup, campaign.path) for _ in range(2))
    assert len({first, second, campaign.path}) == 3
    assert names(first) == names(second) == ["Kessa"]
    assert campaign.path.read_bytes() == before


def test_an_unchanged_campaign_is_not_backed_up_again(campaign):
    assert back_up(campaign)
    assert back_up(campaign, 10) is None
    add(campaign, "Kessa")
    assert back_up(campaign, 20)


@pytest.mark.parametrize("harm", ["a page", "a value"])
def test_a_damaged_campaign_makes_no_backup_and_drops_none(campaign, harm):
    add(campaign, "Kessa")
    good, folder = back_up(campaign), backups.folder_for(campaign.path, overview(campaign).id)
    campaign.close()
    if harm == "a page":
        data = campaign.path.read_bytes()
        campaign.path.write_bytes(data[:8192] + b"\xff" * 4096 + data[12288:])
    else:
        with closing(sqlite3.connect(campaign.path)) as database, database:
            database.execute("UPDATE character SET sheet = substr(sheet, 9)")
    with pytest.raises(Damaged):
        backups.back_up(campaign.path, folder, NOW + timedelta(days=1))
    assert list(folder.iterdir()) == [good.path]


def test_a_damaged_backup_is_passed_over(campaign):
    add(campaign, "Kessa")
    back_up(campaign)
    add(campaign, "Brakka")
    newest = back_up(campaign, 10)
    data = newest.path.read_bytes()
    newest.path.write_bytes(data[:300] + bytes(200) + data[500:])
    assert names(backups.restore_newest_good(campaign.path)) == ["Kessa"]


def test_backups_follow_a_campaign_that_was_moved(campaign, tmp_path):
    backup = back_up(campaign)
    assert backups.backups_of(tmp_path / "elsewhere.rimward", overview(campaign).id) == [backup]


def test_a_vanished_file_is_not_made_again_by_its_backup(campaign):
    overview(campaign)
    campaign.path.unlink()
    with pytest.raises(Refusal, match="Cannot back up"):
        back_up(campaign)
    assert not campaign.path.exists()


def test_ten_years_of_game_nights_thin_to_a_few_dozen():
    kept = []
    for week in range(520):
        for minutes in range(0, 240, 10):
            kept.insert(0, Backup(NOW + timedelta(weeks=week, minutes=minutes), Path()))
        surplus = backups.thinned_out(kept)
        kept = [each for each in kept if each not in surplus]
    ages = [kept[0].at - each.at for each in kept]
    assert len(kept) < 45
    assert ages[:5] == [timedelta(minutes=10 * n) for n in range(5)]
    assert {each.at.year for each in kept} == set(range(2026, 2037))
    assert sum(timedelta(days=1) < age < timedelta(weeks=10) for age in ages) >= 9


def test_a_copy_holds_nothing_that_was_deleted(campaign, tmp_path):
    add(campaign, "Kessa")
    delete_character(campaign, add(campaign, "Zanzibar"))
    delete_note(campaign, add_note(campaign, "quisling").id)
    campaign.save_copy(copy := tmp_path / "copy.rimward")
    assert b"anzibar" not in copy.read_bytes() and b"uisling" not in copy.read_bytes()
    assert names(copy) == ["Kessa"]


def test_a_copy_never_replaces_a_file(campaign):
    with pytest.raises(Refusal, match="already exists"):
        campaign.save_copy(campaign.path)


def test_a_copy_rescues_a_campaign_whose_file_was_deleted(campaign, tmp_path):
    add(campaign, "Kessa")
    campaign.path.unlink()
    with pytest.raises(Refusal, match="moved or deleted"):
        add(campaign, "Brakka")
    campaign.save_copy(copy := tmp_path / "rescued.rimward")
    assert names(copy) == ["Kessa"]
