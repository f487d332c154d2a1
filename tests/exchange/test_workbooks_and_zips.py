from datetime import date
from zipfile import ZIP_BZIP2

import pytest

from rimward.errors import Refusal
from rimward.operations.characters import add_character
from rimward.operations.exports import as_csv
from rimward.queries.characters import all_characters
from rimward.rules.characters.character import Character
from tests.helpers.files import COLUMNS, PILOT, ROWS, TALENTS, bring, named
from tests.helpers.workbooks import ods, saved, xlsx, xlsx_book, zipped

either_kind = pytest.mark.parametrize(("name", "make"), [("a_xlsx", xlsx), ("a_ods", ods)])


@either_kind
@pytest.mark.parametrize("table", [ROWS, COLUMNS])
def test_a_workbook_gives_the_same_as_its_csv(make_campaign, name, make, table):
    clean, other = make_campaign(), make_campaign()
    bring(clean, a_csv=ROWS)
    bring(other, **{name: make(Crew=table)})
    assert all_characters(other) == all_characters(clean)


@either_kind
def test_every_sheet_is_read_and_its_name_is_a_heading(campaign, name, make):
    sheets = {
        "Party": "Name,Brawn\nKessa,2",
        "Minions": "Name,Brawn\nTrooper,3",
        "Loot": "Item,Price\nRope,5",
    }
    report = bring(campaign, **{name: make(**sheets, Secrets="Name,Notes\nKessa,A spy", Empty="")})
    kessa = named(campaign, "Kessa")
    assert (kessa.kind, kessa.gm_notes, kessa.notes, named(campaign, "Trooper").kind) == (
        "pc",
        "A spy",
        "",
        "minion",
    )
    assert [each.partition(": ")[2] for each in report.unclear] == [
        "Not a table of characters: Item, Price (2 rows)"
    ]


def test_hidden_sheets_ticks_errors_and_dates(campaign):
    book = xlsx_book(Crew="Name,Type,Cool,Melee,Soak,Defence\nThug,Minion", Old=ROWS)
    book["Old"].sheet_state = "hidden"
    for column, value in zip("CDEF", (True, False, "#REF!", date(2024, 1, 1)), strict=True):
        book["Crew"][f"{column}2"] = value
    report = bring(campaign, a_xlsx=saved(book))
    assert (report.added, named(campaign, "Thug").group_skills) == (["Thug"], ("COOL",))
    assert report.remarks == ["Passed over the hidden sheets of a.xlsx: Old."]
    assert "Soak: #REF!" in report.unclear[0] and "2024-01-01" in report.unclear[1]


@either_kind
def test_an_export_that_was_saved_as_a_workbook_comes_back_with_its_edit(campaign, name, make):
    add_character(campaign, Character("Kessa", credits=12345, wounds=3))
    text = as_csv(campaign, all_characters(campaign)).decode("utf-8-sig")
    bring(campaign, **{name: make(Sheet=text.replace(",12345,", ",70,"))})
    assert (named(campaign, "Kessa").credits, named(campaign, "Kessa").wounds) == (70, 3)


def test_a_zip_is_read_like_a_folder(campaign):
    files = {
        "party/zoe.xml": PILOT,
        "__MACOSX/party/._zoe.xml": b"\0\5",
        "Data.zip": zipped({"Data\\Talents.xml": TALENTS, "Data/Hooks.xml": "<Hooks/>"}),
        "crew.xlsx": xlsx(Crew=ROWS),
        "broken.json": "[{",
        "map.png": b"\x89PNG",
    }
    report = bring(campaign, a_zip=zipped(files))
    assert sorted(report.added) == ["Deckhand", "Renée", "Zoë Marr"]
    assert named(campaign, "Zoë Marr").talents[0].name == "Hardy"
    assert [each[:38] for each in report.unclear if "Cannot" in each] == [
        "Cannot import broken.json in a.zip. It"
    ]
    assert bring(
        campaign, a_zip=zipped(files | {"crew.xlsx": xlsx(Crew=ROWS.replace("3,4", "5,4"))})
    ).updated == ["Renée"]


def far_cell():
    book = xlsx_book(Crew=ROWS)
    book["Crew"]["BZ1048576"] = "x"
    return saved(book)


def locked():
    data = bytearray(zipped({"a.csv": ROWS}))
    data[data.rindex(b"PK\1\2") + 8] |= 1
    return bytes(data)


def nested(depth):
    return zipped({"a.zip": nested(depth - 1)} if depth > 1 else {"a.csv": ROWS})


@pytest.mark.parametrize(
    ("name", "make", "cause"),
    [
        ("a_zip", lambda: zipped({"a.csv": ROWS})[:-30], "damaged or cut short"),
        ("a_zip", lambda: zipped({"a.csv": ROWS}, 0).replace(b"Rival", b"Rivet"), "damaged"),
        ("a_zip", locked, "password"),
        ("a_zip", lambda: zipped({"a.csv": ROWS}, ZIP_BZIP2), "unusual method"),
        ("a_zip", lambda: zipped({"a.csv": bytes(50_000_001)}), "50 MB when unpacked"),
        ("a_zip", lambda: zipped({f"{n}.csv": bytes(44_000_000) for n in range(7)}), "300 MB"),
        ("a_zip", lambda: zipped({f"{n}.csv": "" for n in range(10_001)}), "10,000 files"),
        ("a_zip", lambda: nested(4), "3 deep"),
        ("a_zip", lambda: zipped({"map.png": "x"}), "nothing to import"),
        ("a_xlsx", far_cell, "1,000,000 cells"),
        ("a_ods", lambda: ods(4000, Crew="x,y"), "1,000,000 cells"),
        ("a_xlsx", lambda: zipped({"xl/workbook.xml": bytes(50_000_001)}), "50 MB when unpacked"),
        ("a_xlsx", lambda: zipped({"word/document.xml": "<a/>"}), "not an .xlsx or .ods"),
        ("a_xls", lambda: b"\xd0\xcf\x11\xe0\0\0", "Save it as a plain .xlsx"),
    ],
)
def test_what_cannot_be_unpacked_or_is_too_large_is_refused(campaign, name, make, cause):
    with pytest.raises(Refusal, match=cause):
        bring(campaign, **{name: make()})
    assert campaign.undo_name is None


def test_zips_may_lie_three_deep(campaign):
    assert bring(campaign, a_zip=nested(3)).added == ["Renée", "Deckhand"]
