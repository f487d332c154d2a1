import csv
import io
from dataclasses import replace

import pytest

from rimward.exchange.own_csv import characters_csv
from rimward.exchange.own_json import characters_json
from rimward.operations.campaigns import change_rules
from rimward.operations.characters import add_character, set_portrait
from rimward.operations.samples import create_sample
from rimward.queries.campaigns import rulebook
from rimward.queries.characters import all_characters, portrait
from rimward.rules.characters.character import Character
from rimward.rules.characters.effect import Effect
from rimward.rules.characters.stats import Stat
from rimward.rules.characters.totals import stat
from rimward.rules.games import GameKey
from rimward.rules.mechanisms.rule import raises
from rimward.rules.rulebook import Skill
from rimward.storage.campaign import Campaign
from tests.helpers.files import ADVERSARIES, PILOT, TALENTS, bring, named


def exported(campaign, ending):
    book, sheets = rulebook(campaign), all_characters(campaign)
    data = characters_csv(book, sheets) if ending == "csv" else characters_json(book, sheets, {})
    return {f"out_{ending}": data}


def with_skill(campaign, key):
    book = rulebook(campaign)
    change_rules(
        campaign,
        replace(
            book,
            skills=(
                *book.skills,
                Skill(key, "Notes", "AG" if "AG" in book.characteristic else book.characteristics[0].key),
            ),
        ),
    )


@pytest.mark.parametrize("ending", ["json", "csv"])
@pytest.mark.parametrize("game", GameKey)
def test_an_export_imports_again_unchanged(make_campaign, tmp_path, game, ending):
    create_sample(tmp_path / "sample.rimward", game)
    with Campaign(tmp_path / "sample.rimward") as campaign:
        if game is GameKey.NARRATIVE:
            bring(campaign, a_xml=PILOT, b_xml=TALENTS, c_json=ADVERSARIES)
        with_skill(campaign, "own")
        odd = Character(
            "=1+1", ranks={"own": 1}, wounds=3, story=" -é\r\n" * 9000, notes="'x", gm_notes="Secret"
        )
        add_character(campaign, replace(odd, effects=(Effect("Limp", severity=1),)))
        sheets, file, fresh = all_characters(campaign), exported(campaign, ending), make_campaign(game)
        bring(campaign, **file)
        bring(fresh, **file)
        assert all_characters(campaign) == sheets
        kept_back = {"gm_notes": "", "import_notes": "", "stock": False, "tags": (), "sources": ()}
        assert all_characters(fresh) == tuple(replace(each, **kept_back) for each in sheets)


def test_a_skill_that_both_campaigns_added_is_one_skill(make_campaign):
    here, there = make_campaign(), make_campaign()
    with_skill(here, "ours")
    with_skill(there, "theirs")
    add_character(there, Character("Kessa", ranks={"theirs": 2}))
    bring(here, **exported(there, "json"))
    assert named(here, "Kessa").ranks == {"ours": 2}


def test_portraits_travel_in_json(campaign):
    kessa = Character("Kessa")
    bring(campaign, a_json=characters_json(rulebook(campaign), [kessa], {kessa.id: b"\xff\xd8\xfe"}))
    assert portrait(campaign, kessa.id) == b"\xff\xd8\xfe"
    set_portrait(campaign, kessa.id, b"chosen here")
    bring(campaign, campaign.path.with_name("a.json"))
    assert portrait(campaign, kessa.id) == b"chosen here"


def test_a_copied_row_is_a_new_character_but_a_second_file_is_not(campaign):
    kessa = add_character(campaign, Character("Kessa"))
    bring(campaign, **exported(campaign, "json"), **exported(campaign, "csv"))
    header, row = exported(campaign, "csv")["out_csv"].splitlines(keepends=True)
    report = bring(campaign, a_csv=header + row.replace(b"Kessa", b"Twin", 1) + row)
    assert (report.added, named(campaign, "Kessa")) == (["Twin"], kessa)


def test_formulas_stay_text(campaign):
    add_character(campaign, Character("=1+1", concept="@home"))
    assert b"'=1+1,PC,'@home" in exported(campaign, "csv")["out_csv"]


def test_edited_cells_win_and_the_rest_of_the_sheet_stays(campaign):
    bring(campaign, a_xml=PILOT, b_xml=TALENTS)
    sheet = named(campaign, "Zoë Marr")
    hurt = Effect("Cracked plate", rules=(raises(Stat.SOAK, -1),))
    add_character(campaign, replace(sheet, effects=(hurt,)))
    (row,) = csv.DictReader(io.StringIO(exported(campaign, "csv")["out_csv"].decode("utf-8-sig")))
    row |= {
        "Name": "Zo",
        "Brawn": "5",
        "Soak": "9",
        "Cool": "",
        "Charm": "2",
        "Talents": "Hardy 3; Sly",
        "Gear": "",
    }
    text = io.StringIO()
    csv.writer(text, delimiter=";").writerows([row, row.values()])
    bring(campaign, a_csv=text.getvalue())
    (now,) = all_characters(campaign)
    assert (now.name, now.characteristics["BR"], stat(now, Stat.SOAK).value) == ("Zo", 5, 9)
    assert (now.ranks, now.items, now.ledger) == ({"CHARM": 2, "CYBER": 1}, (), sheet.ledger)
    assert (now.talents[0], now.talents[1].name) == (replace(sheet.talents[0], ranks=3), "Sly")
    assert not bring(campaign, a_csv=text.getvalue()).changed


def test_characters_named_like_labels_or_headings_come_back(make_campaign):
    here, there = make_campaign(), make_campaign()
    for name in ("Brawn", "Minions", "Name", "PC", "Total", "Zed"):
        add_character(there, Character(name, concept="Name"))
    bring(here, **exported(there, "csv"))
    assert all_characters(here) == all_characters(there)
