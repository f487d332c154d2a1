"""An export that comes back changes only what was edited in it."""

import csv
import io
import json
from dataclasses import replace
from datetime import date
from pathlib import Path

import pytest

from rimward.errors import Refusal
from rimward.operations.characters import add_character, delete_character, edit_character, set_portrait
from rimward.operations.exports import as_csv, as_json
from rimward.queries.characters import all_characters, portrait
from rimward.rules.characters.character import Character
from rimward.rules.characters.item import Item
from rimward.rules.characters.ledger import LedgerEntry, earned
from rimward.rules.characters.stats import Stat
from rimward.rules.characters.talent import Talent
from rimward.rules.characters.totals import stat
from rimward.rules.mechanisms.rule import raises
from tests.helpers.files import bring, named

DAY = date(2024, 5, 6)
BRAKKA = Character(
    "Brakka",
    ranks={"MELEE": 2},
    credits=100,
    notes="Loud.",
    ledger=(LedgerEntry(DAY, 50),),
    items=(Item("Rope"),),
)
VEST = Item("Vest", rules=(raises(Stat.SOAK, 1),))


@pytest.fixture
def party(campaign):
    add_character(campaign, BRAKKA)
    add_character(campaign, Character("Kessa", credits=5))
    return campaign


def change(campaign, name="Brakka", **changes):
    return edit_character(campaign, named(campaign, name).id, "sheet", lambda old: replace(old, **changes))


def play(campaign):
    ledger = (*BRAKKA.ledger, LedgerEntry(DAY, -15))
    return change(
        campaign, ranks={"MELEE": 3}, credits=1100, notes="Quiet.", ledger=ledger, items=(Item("Rope"),)
    )


def table(campaign):
    return as_csv(campaign, all_characters(campaign)).decode("utf-8-sig")


def edited(text, name, **cells):
    rows = [row | cells if row["Name"] == name else row for row in csv.DictReader(io.StringIO(text))]
    writer = csv.DictWriter(out := io.StringIO(), list(max(rows, key=len)))
    writer.writeheader()
    writer.writerows(rows)
    return out.getvalue()


def test_one_edited_cell_changes_nothing_else(party):
    text, played = table(party), play(party)
    report = bring(party, a_csv=edited(text, "Kessa", Credits="75"))
    assert (named(party, "Brakka"), named(party, "Kessa").credits) == (played, 75)
    assert (report.updated, report.unchanged, report.replaced) == (["Kessa"], ["Brakka"], [])


def test_an_edit_of_the_same_character_leaves_the_rest_of_the_play(party):
    text, played = table(party), play(party)
    bring(party, a_csv=edited(text, "Brakka", Cool="1"))
    assert named(party, "Brakka") == replace(played, ranks={"COOL": 1, "MELEE": 3})


@pytest.mark.parametrize(("name", "export"), [("a_json", as_json), ("a_csv", as_csv)])
def test_an_untouched_export_changes_nothing_and_says_what_it_has_otherwise(party, name, export):
    data, played = export(party, all_characters(party)), play(party)
    report = bring(party, **{name: data})
    assert (named(party, "Brakka"), report.changed) == (played, False)
    assert report.not_taken == [
        "Brakka · XP spent: 15 here, 0 in the file",
        "Brakka · Melee: 3 here, 2 in the file",
        "Brakka · Credits: 1,100 here, 100 in the file",
        "Brakka · Notes: “Quiet.” here, “Loud.” in the file",
    ]
    assert report.summary == "2 unchanged and 4 differences not taken"


def test_an_edit_of_the_json_is_taken_alone(party):
    body, played = json.loads(as_json(party, [named(party, "Brakka")])), play(party)
    body["characters"][0]["concept"] = "Bouncer"
    bring(party, a_json=json.dumps(body))
    assert named(party, "Brakka") == replace(played, concept="Bouncer")


def test_a_value_edited_on_both_sides_is_replaced_and_both_are_given(party):
    text = table(party)
    play(party)
    report = bring(
        party, a_csv=edited(text, "Brakka", Credits="75", Melee="1", Notes="Tall.", Concept="Cook")
    )
    assert report.replaced == [
        "Brakka · Melee: was 3 here, is now 1",
        "Brakka · Credits: was 1,100 here, is now 75",
        "Brakka · Notes: was “Quiet.” here, is now “Tall. Quiet.”",
    ]


def test_an_edit_counts_once_however_often_its_file_is_imported(party):
    text = edited(table(party), "Kessa", Credits="75")
    bring(party, a_csv=text)
    change(party, "Kessa", credits=60)
    bring(party, a_csv=edited(text, "Kessa", Cool="2"))
    assert (named(party, "Kessa").credits, named(party, "Kessa").ranks) == (60, {"COOL": 2})


def test_the_same_edit_of_a_new_export_counts_again(party):
    for _ in range(2):
        change(party, "Kessa", credits=5)
        bring(party, a_csv=edited(table(party), "Kessa", Credits="75"))
        assert named(party, "Kessa").credits == 75


def test_an_edit_is_not_lost_beside_an_untouched_export(party):
    bring(
        party, a_csv=edited(table(party), "Kessa", Credits="75"), b_json=as_json(party, all_characters(party))
    )
    assert named(party, "Kessa").credits == 75


def test_what_both_sides_added_counts_once(party):
    text, tough = table(party), Talent("Toughened", own_rules=(raises(Stat.WOUND_THRESHOLD, 2),))
    change(party, items=(*BRAKKA.items, VEST), talents=(tough,))
    report = bring(party, a_csv=edited(text, "Brakka", Soak="3", Gear="Rope; Vest", Talents="Toughened 2"))
    now = named(party, "Brakka")
    assert (stat(now, Stat.SOAK).value, now.items[1:], now.talents) == (
        3,
        (VEST,),
        (replace(tough, ranks=2),),
    )
    assert "Brakka · Talent Toughened, ranks: was 1 here, is now 2" in report.replaced


def test_an_added_xp_column_adds_to_the_ledger(party):
    bring(party, a_csv=edited(table(party), "Brakka", XP="65"))
    ledger = named(party, "Brakka").ledger
    assert (ledger[0], earned(ledger)) == (BRAKKA.ledger[0], 65)


def test_what_a_spreadsheet_does_unasked_is_no_edit(campaign):
    sheet = add_character(campaign, Character("Сторож", concept="007", story="a" * 30_000 + "The end."))
    text = table(campaign)
    assert not bring(campaign, a_csv=text.replace(",007,", ",7,").encode("cp1252", "replace")).changed
    bring(campaign, b_csv=text.replace(",aaa", ",Baa", 1))
    assert all_characters(campaign) == (replace(sheet, story="B" + sheet.story[1:]),)


def test_rows_copied_in_two_exports_are_two_characters(party):
    for name in ("Twin", "Triplet"):
        text = edited(table(party), "Kessa", Credits="9")
        header, *rows = text.splitlines(keepends=True)
        (row,) = (each for each in rows if each.startswith("Kessa"))
        bring(party, a_csv=header + row.replace("Kessa", name, 1) + "".join(rows))
    assert sorted(each.name for each in all_characters(party)) == ["Brakka", "Kessa", "Triplet", "Twin"]
    assert named(party, "Brakka").id == BRAKKA.id


def test_a_portrait_chosen_since_the_export_stays(party):
    set_portrait(party, BRAKKA.id, b"old")
    data = as_json(party, [named(party, "Brakka")])
    set_portrait(party, BRAKKA.id, b"new")
    assert bring(party, a_json=data).not_taken == ["Brakka · Portrait: one picture here, another in the file"]
    assert portrait(party, BRAKKA.id) == b"new"
    report = bring(party, a_json=data.replace(b'"b2xk"', b'"YWJj"'))
    assert (portrait(party, BRAKKA.id), len(report.replaced)) == (b"abc", 1)


@pytest.mark.parametrize("ending", ["json", "csv"])
def test_an_export_of_version_1_leaves_what_was_played_since(make_campaign, ending):
    path = Path(__file__).parents[1] / "formats" / f"export-1.{ending}"
    bring(campaign := make_campaign(gated=True), path)
    played = change(campaign, "Sela Dunmar", credits=2000)
    report = bring(campaign, path)
    assert named(campaign, "Sela Dunmar") == played
    assert report.not_taken == ["Sela Dunmar · Credits: 2,000 here, 1,250 in the file"]


def test_json_of_version_1_cannot_show_an_edit_and_says_so(make_campaign):
    text = (Path(__file__).parents[1] / "formats" / "export-1.json").read_text(encoding="utf-8")
    bring(campaign := make_campaign(gated=True), a_json=text)
    report = bring(campaign, a_json=text.replace('"credits": 1250', '"credits": 9'))
    assert report.not_taken == ["Sela Dunmar · Credits: 1,250 here, 9 in the file"]
    assert "cannot show what was edited" in report.remarks[0] and not report.changed


def test_a_sheet_moves_between_two_copies_of_a_campaign_when_the_user_says_so(party, make_campaign):
    bring(desktop := make_campaign(), first_json=as_json(party, all_characters(party)))
    change(desktop, gm_notes="A spy")
    played, data = play(party), as_json(party, all_characters(party))
    report = bring(desktop, second_json=data)
    assert report.exports_differ and "Brakka · Melee: 2 here, 3 in the file" in report.not_taken
    report = bring(desktop, second_json=data, take_exports=True)
    assert named(desktop, "Brakka") == replace(played, gm_notes="A spy")
    assert "Brakka · Melee: was 2 here, is now 3" in report.replaced and not report.not_taken


def test_a_damaged_record_of_the_export_is_refused(party):
    body = json.loads(as_json(party, [named(party, "Brakka")])) | {"as_exported": "AAAA"}
    with pytest.raises(Refusal, match="“as_exported” is damaged"):
        bring(party, a_json=json.dumps(body))


def test_an_old_export_does_not_bring_back_one_who_was_deleted_since(party):
    text = table(party)
    delete_character(party, BRAKKA.id)
    assert bring(party, a_csv=text).not_taken == ["Brakka: deleted here, and stays in the bin"]
    assert [each.name for each in all_characters(party)] == ["Kessa"]
    assert bring(party, a_csv=text, take_exports=True).added == ["Brakka"]
