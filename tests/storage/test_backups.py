import re
import shutil
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path
from zipfile import ZipFile

import pytest

from rimward.errors import Damaged, Refusal
from rimward.operations.characters import delete_character
from rimward.operations.library import save_library_entry
from rimward.operations.log import add_note, delete_note
from rimward.queries.campaigns import overview
from rimward.queries.characters import everyone
from rimward.rules.characters.item import Item
from rimward.rules.characters.weapon import Weapon
from rimward.storage import backups
from rimward.storage.backup_files import Backup, backups_in, new_backup, thin, thinned_out
from rimward.storage.campaign import Campaign
from rimward.storage.checking import check_values
from rimward.storage.notice import Topic
from tests.formats.examples import HERE
from tests.helpers.contents import id_of
from tests.helpers.fixtures import add
from tests.helpers.mishaps import flip_a_bit, moves_an_open_file, read_only

NOW = datetime(2026, 12, 31, 20, tzinfo=UTC)


def back_up(campaign, minutes=0):
    return backups.back_up(campaign.path, id_of(campaign.path), NOW + timedelta(minutes=minutes))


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
    good, campaign_id = back_up(campaign), overview(campaign).id
    campaign.close()
    if harm == "a page":
        data = campaign.path.read_bytes()
        campaign.path.write_bytes(data[:8192] + b"\xff" * 4096 + data[12288:])
    else:
        with closing(sqlite3.connect(campaign.path)) as database, database:
            database.execute("UPDATE character SET sheet = substr(sheet, 9)")
    with pytest.raises(Damaged):
        backups.back_up(campaign.path, campaign_id, NOW + timedelta(days=1))
    assert {each.name for each in good.path.parent.iterdir()} == {good.path.name, "campaign.json"}


def test_a_damaged_backup_is_passed_over(campaign):
    add(campaign, "Kessa")
    back_up(campaign)
    add(campaign, "Brakka")
    newest = back_up(campaign, 10)
    data = newest.path.read_bytes()
    newest.path.write_bytes(data[:300] + bytes(200) + data[500:])
    assert names(backups.restore_newest_good(campaign.path)) == ["Kessa"]


@pytest.mark.parametrize("field", [b'name":"Rope', b'encumbrance":', b'critical":'], ids=bytes.decode)
def test_a_flipped_bit_in_any_fields_name_is_neither_backed_up_nor_restored(campaign, field):
    save_library_entry(campaign, Item("Rope", encumbrance=4, weapon=Weapon()))
    good = back_up(campaign)
    campaign.close()
    flip_a_bit(campaign.path, field, field)
    with pytest.raises(Damaged, match="the library item “rope” cannot be read"):
        back_up(campaign, 10)
    # As Rimward 0.1.0 would have.
    with ZipFile(good.path.with_name(good.path.name.replace("20.00", "20.10")), "w") as archive:
        archive.write(campaign.path, "campaign.rimward")
    assert len(backups.backups_of(campaign.path)) == 2
    assert field in backups.restore_newest_good(campaign.path).read_bytes()


def test_a_flipped_bit_in_a_file_of_version_1_is_caught_too(tmp_path):
    path = Path(shutil.copy(HERE / "evening-1.rimward", tmp_path))
    flip_a_bit(path, b'"motivation":', b"motivation")
    with pytest.raises(Damaged, match="cannot be read"):
        backups.back_up(path, id_of(path), NOW)


def test_no_field_of_any_table_can_lose_its_name_unseen(tmp_path):
    path, tried = Path(shutil.copy(HERE / "campaign-2.rimward", tmp_path)), set()
    fields = set(re.findall(r"\.(\w+)!?:", (HERE / "campaign-2.shape").read_text(encoding="utf-8")))
    with closing(sqlite3.connect(path)) as database:
        for table in Topic:
            cursor = database.execute(f'SELECT * FROM "{table}"')
            at = -2 if cursor.description[-1][0] == "stock" else -1
            column = cursor.description[at][0]
            stored = "".join(row[at] for row in cursor if isinstance(row[at], str))
            for name in fields.intersection(re.findall(r'"(\w+)\\?":', stored)):
                flipped = chr(ord(name[0]) ^ 1) + name[1:]
                old, new = (
                    f'"{each}\\":' if table == Topic.BIN else f'"{each}":' for each in (name, flipped)
                )
                change = (
                    f'UPDATE "{table}" SET "{column}" = replace("{column}", ?, ?) WHERE instr("{column}", ?)'
                )
                if database.execute(change, (old, new, old)).rowcount:
                    tried.add((table, name))
                    with pytest.raises(Damaged):
                        check_values(database, path)
                database.rollback()
    assert {table for table, _ in tried} == set(Topic) - {Topic.PORTRAITS, Topic.PICTURES}


def test_a_vanished_file_is_not_made_again_by_its_backup(campaign):
    campaign_id = overview(campaign).id
    campaign.close()
    campaign.path.unlink()
    with pytest.raises(Refusal, match="Cannot back up"):
        backups.back_up(campaign.path, campaign_id, NOW)
    assert not campaign.path.exists()


def test_ten_years_of_game_nights_thin_to_a_few_dozen():
    kept = []
    for week in range(520):
        for minutes in range(0, 240, 10):
            kept.insert(0, Backup(NOW + timedelta(weeks=week, minutes=minutes), Path()))
        surplus = thinned_out(kept)
        kept = [each for each in kept if each not in surplus]
    ages = [kept[0].at - each.at for each in kept]
    assert len(kept) < 45
    assert ages[:5] == [timedelta(minutes=10 * n) for n in range(5)]
    assert {each.at.year for each in kept} == set(range(2026, 2037))
    assert sum(timedelta(days=1) < age < timedelta(weeks=10) for age in ages) >= 9


def test_an_old_backup_that_cannot_be_deleted_waits_for_the_next_thinning(tmp_path):
    made = [new_backup(tmp_path, NOW + timedelta(minutes=n)) for n in range(7)]
    for each in made:
        each.path.touch()
    # Windows refuses for the open file, and the others for the folder.
    with made[1].path.open("rb"), read_only(tmp_path):
        thin(made[-1])
    assert made[1].path.exists()
    thin(made[-1])
    assert backups_in(tmp_path) == made[:1:-1]


def test_a_copy_holds_nothing_that_was_deleted(campaign, tmp_path):
    add(campaign, "Kessa")
    delete_character(campaign, add(campaign, "Zanzibar"))
    delete_note(campaign, add_note(campaign, "quisling").id)
    campaign.save_copy(copy := tmp_path / "copy.rimward")
    assert b"anzibar" not in copy.read_bytes() and b"uisling" not in copy.read_bytes()
    assert names(copy) == ["Kessa"]


def test_a_copy_leaves_no_merging_of_the_logs_index_for_later_rolls(campaign, tmp_path):
    with campaign.step("Write") as session:
        # So that a short log is rebuilt in pieces, as a long one is.
        session.connection().exec_driver_sql("INSERT INTO log_index (log_index, rank) VALUES ('hashsize', 1)")
        for words in ("one", "two", "three"):
            add_note(campaign, words)
    campaign.save_copy(copy := tmp_path / "copy.rimward")
    with closing(sqlite3.connect(copy)) as database:
        assert database.execute("SELECT count(DISTINCT segid) FROM log_index_idx").fetchone() == (1,)


def test_a_copy_never_replaces_a_file(campaign):
    with pytest.raises(Refusal, match="already exists"):
        campaign.save_copy(campaign.path)


@moves_an_open_file
def test_a_copy_rescues_a_campaign_whose_file_was_deleted(campaign, tmp_path):
    add(campaign, "Kessa")
    campaign.path.unlink()
    with pytest.raises(Refusal, match="moved or deleted"):
        add(campaign, "Brakka")
    campaign.save_copy(copy := tmp_path / "rescued.rimward")
    assert names(copy) == ["Kessa"]
