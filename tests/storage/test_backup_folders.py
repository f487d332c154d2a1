"""Whose backups are whose, through copying and renaming, and in the second folder."""

import os
import shutil
from datetime import UTC, datetime, timedelta
from hashlib import sha256
from itertools import count
from pathlib import Path
from zipfile import ZipFile

import pytest

from rimward.errors import Refusal
from rimward.operations.campaigns import create_campaign
from rimward.queries.characters import everyone
from rimward.rules.games import GameKey
from rimward.storage import backups
from rimward.storage.backups import backups_of, find_backups
from rimward.storage.campaign import Campaign
from tests.formats.examples import HERE
from tests.helpers.contents import id_of
from tests.helpers.fixtures import add

NOW = datetime(2026, 1, 1, 20, tzinfo=UTC)


@pytest.fixture
def times():
    return (NOW + timedelta(minutes=each) for each in count())


@pytest.fixture
def play(times):
    """Adds a character to a file, and gives the backup made on closing."""

    def played(path, name="Somebody", second=None):
        with Campaign(path) as campaign:
            add(campaign, name)
        return backups.back_up(path, id_of(path), next(times), second)

    return played


@pytest.fixture
def path(tmp_path):
    create_campaign(tmp_path / "First.rimward", "Test", GameKey.NARRATIVE)
    return tmp_path / "First.rimward"


@pytest.fixture
def backup_by_0_1_0(home, times):
    def made(path):
        marks = "-".join(sha256(os.fsencode(each)).hexdigest()[:8] for each in (id_of(path), path.resolve()))
        (folder := home / "Backups" / f"{path.stem[:40]} {marks}").mkdir(parents=True, exist_ok=True)
        backup = folder / f"{next(times):%Y-%m-%d %H.%M.%S.%f} UTC.zip"
        with ZipFile(backup, "w") as archive:
            archive.write(path, "campaign.rimward")
        os.utime(backup, ns=(path.stat().st_mtime_ns,) * 2)
        return backup

    return made


def copied(path, name, copy=shutil.copy2):
    return Path(copy(path, path.with_name(f"{name}.rimward")))


def renamed(path, name):
    (new := path.parent / f"{name}.rimward").parent.mkdir(exist_ok=True)
    return path.rename(new)


def restored_names(path):
    with Campaign(backups.restore_newest_good(path)) as campaign:
        return [each.name for each in everyone(campaign)]


@pytest.mark.parametrize("copy", [shutil.copy, shutil.copy2])
def test_a_copy_and_its_original_keep_apart_even_once_one_is_deleted(path, play, copy):
    first = play(path, "Kessa")
    other = copied(path, "Copy", copy)
    assert backups_of(other) == []
    of_the_copy = play(other, "Only in the copy")
    assert (backups_of(path), backups_of(other)) == ([first], [of_the_copy])
    assert find_backups(path).others == [of_the_copy]
    other.unlink()
    path.write_bytes(b"")
    assert restored_names(path) == ["Kessa"]


def test_they_follow_a_campaign_through_every_name_and_back(path, play):
    made = [play(path)]
    for name in ("Second", "moved/Third", "../Fourth", "First"):
        path = renamed(path, name).resolve()
        assert backups_of(path) == made
        made.insert(0, play(path))
    assert backups_of(path) == made


def test_a_renamed_campaign_finds_its_own_and_not_its_copies(path, play):
    first = play(path)
    play(copied(path, "Living copy"))
    play(gone := copied(path, "Deleted copy"))
    gone.unlink()
    later = play(path := renamed(path, "Second"))
    assert backups_of(path) == [later, first]


@pytest.mark.parametrize("harm", [lambda data: bytes(100) + data[100:], lambda data: data[: len(data) // 2]])
def test_those_of_a_renamed_and_ruined_campaign_are_found(path, play, harm):
    play(path, "Kessa")
    path = renamed(path, "Second")
    path.write_bytes(harm(path.read_bytes()))
    assert restored_names(path) == ["Kessa"]


def test_those_of_a_moved_and_emptied_file_are_found_by_its_name(path, play):
    play(path, "Kessa")
    (path := renamed(path, "moved/First")).write_bytes(b"")
    assert restored_names(path) == ["Kessa"]


def test_a_new_campaign_at_an_old_path_has_none(path, play):
    play(path)
    path.unlink()
    create_campaign(path, "Another", GameKey.D20)
    assert backups_of(path) == []


def test_those_that_version_0_1_0_made_follow_too(tmp_path, backup_by_0_1_0):
    path = Path(shutil.copy(HERE / "evening-1.rimward", tmp_path))
    made = [backup_by_0_1_0(path), backup_by_0_1_0(path := renamed(path, "Second"))]
    of_the_copy = backup_by_0_1_0(other := copied(path, "Copy", shutil.copy))
    assert [each.path for each in backups_of(other)] == [of_the_copy]
    path = renamed(path, "Third")
    assert [each.path for each in backups_of(path)] == made[::-1]
    assert "Sela Dunmar" in restored_names(path)
    with Campaign(path) as campaign:
        assert [each.path for each in backups_of(path)] == [campaign.upgrade.backup, *made[::-1]]


@pytest.fixture
def second(tmp_path):
    (tmp_path / "usb").mkdir()
    return backups.set_up_second_folder(tmp_path / "usb")


def test_the_second_folder_outlives_the_first(path, play, second, home):
    for number in range(8):
        play(path, f"Guard {number}", second)
    assert len(list(second.glob("*/*.zip"))) == 5
    shutil.rmtree(home)
    path.write_bytes(b"")
    with Campaign(backups.restore_newest_good(path, find_backups(path, None, second).own)) as campaign:
        assert len(everyone(campaign)) == 8


def test_an_unplugged_drive_is_passed_over_and_catches_up(path, play, second, times):
    away = second.rename(path.with_name("unplugged"))
    backup = play(path, second=second)
    assert list(second.parent.iterdir()) == []
    away.rename(second)
    assert backups.back_up(path, id_of(path), next(times), second) is None
    assert [each.read_bytes() for each in second.glob("*/*.zip")] == [backup.path.read_bytes()]


def test_the_second_folder_gets_a_backup_that_the_first_cannot_take(path, play, second, home):
    home.mkdir()
    (home / "Backups").write_text("A file in the folder's place")
    with pytest.raises(Refusal, match="Cannot back up"):
        play(path, second=second)
    assert len(find_backups(path, None, second).own) == 1
