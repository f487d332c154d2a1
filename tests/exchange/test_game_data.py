from dataclasses import replace
from zipfile import ZipFile

import pytest

from rimward.errors import Refusal
from rimward.operations.advancement import advance, award_xp, today
from rimward.operations.exports import as_csv, as_json
from rimward.operations.game_data import give_library
from rimward.operations.library import edit_library_entry, save_library_entry
from rimward.operations.updates import update_entries
from rimward.queries.campaigns import rulebook
from rimward.queries.characters import party
from rimward.queries.library import catalogue, library, sheet_updates
from rimward.rules.characters import totals
from rimward.rules.characters.figures import fitted
from rimward.rules.characters.ledger import available, earned
from rimward.rules.characters.refunds import without_cell
from rimward.rules.trade.fitting import fit_attachment
from rimward.rules.trees import buying
from rimward.rules.trees.standing import standing
from rimward.storage.campaign import Campaign
from tests.helpers import data_set, files
from tests.helpers.data_set import VEY, zipped
from tests.helpers.files import bring, named

TUNNELLER = "Data/Specializations/Tunneller.xml"


def vey(campaign):
    return named(campaign, "Vey")


def open_cells(who):
    return standing(who, who.trees[0]).open


def buy(campaign, cell, choice=""):
    def change(old):
        answers = buying.Answers(choice)
        return buying.buy_cell(old, rulebook(campaign), old.trees[0], cell, today(campaign), answers)

    advance(campaign, vey(campaign).id, "Buy", change)


def test_a_data_set_brings_every_kind_with_its_source_and_its_dice(campaign, tmp_path):
    report = bring(campaign, zipped(tmp_path))
    own = library(campaign)
    assert (report.unclear, report.added) == ([], ["Ore barge"])
    assert {each.name for each in own} == {
        *("Long Ears", "Rivet gun", "Ram spring", "Molefolk", "Delver", "Tunneller", "Tremor"),
        *("A cave-in", "Pluck", "Gloom"),
    }
    assert (own.talents[0].text, own.talents[0].source) == (
        "Hears a pin drop. Add [Boost].",
        "Burrows and Barges p. 7",
    )
    tremor = own.find("power", "TREMOR")
    assert [(each.name, each.span, each.price) for each in tremor.cells[1:]] == [
        ("Range", 1, 5),
        ("Strength", 3, 10),
    ]


@pytest.mark.parametrize("as_a_folder", [False, True])
def test_custom_data_lies_over_the_rest(campaign, tmp_path, as_a_folder):
    path = zipped(tmp_path, **{"DataCustom/Specializations/Mine.xml": data_set.specialization("Sapper", 12)})
    if as_a_folder:
        ZipFile(path).extractall(path := tmp_path / "unpacked")
    bring(campaign, path)
    (tree,) = (each for each in library(campaign).trees if each.is_specialization)
    assert (tree.name, tree.cells[-1].price) == ("Sapper", 12)


def test_a_broken_file_costs_only_itself_and_is_named_with_its_line(campaign, tmp_path):
    report = bring(campaign, zipped(tmp_path, **{TUNNELLER: "<Specialization>\n<Key>T</Key>\n<Name>T</Key>"}))
    (told,) = (each for each in report.lines if "Tunneller.xml" in each)
    assert "line 3" in told
    assert ([each.name for each in library(campaign).trees], len(library(campaign))) == (["Tremor"], 9)


def test_a_character_arrives_with_her_tree_and_goes_on_advancing(campaign, tmp_path):
    bring(campaign, zipped(tmp_path), vey_xml=VEY)
    assert open_cells(vey(campaign)) == {"0,1": 5, "0,3": 5, "1,0": 10, "1,2": 10}
    buy(campaign, "1,0", "AG")
    advance(
        campaign,
        vey(campaign).id,
        "Refund",
        lambda old: without_cell(old, old.trees[0].id, "0,2", today(campaign)),
    )
    who = vey(campaign)
    assert (totals.characteristic(who, "AG").value, available(who.ledger)) == (3, 25)


@pytest.mark.parametrize(("is_refunded_there", "used", "left"), [(True, 5, 35), (False, 20, 25)])
def test_a_refund_counts_once_when_a_newer_file_comes(campaign, tmp_path, is_refunded_there, used, left):
    bring(campaign, zipped(tmp_path), vey_xml=VEY)
    on = today(campaign)
    advance(campaign, vey(campaign).id, "Refund", lambda old: without_cell(old, old.trees[0].id, "0,0", on))
    newer = VEY.replace("<UsedExperience>10", f"<UsedExperience>{used}")
    bring(campaign, vey_xml=newer.replace("<Purchased>true", "<Purchased>false", is_refunded_there))
    assert (earned(vey(campaign).ledger), available(vey(campaign).ledger)) == (40, left)


def test_data_that_comes_later_completes_the_character_in_place(make_campaign, tmp_path):
    together, apart = make_campaign(), make_campaign()
    bring(together, zipped(tmp_path), vey_xml=VEY)
    bring(apart, vey_xml=VEY)
    who = vey(apart).id
    award_xp(apart, [who], 15, "The heist")
    bring(apart, zipped(tmp_path))
    assert [each.id for each in party(apart)] == [who]
    assert replace(vey(apart), ledger=vey(apart).ledger[:-1]) == vey(together)
    assert available(vey(apart).ledger) == 45


def test_newer_data_changes_no_sheet_until_that_is_asked(campaign, tmp_path):
    bring(campaign, zipped(tmp_path), vey_xml=VEY)
    before = vey(campaign)
    newer = {TUNNELLER: data_set.specialization(price=12), "Data/Talents.xml": data_set.talents("Hears all.")}
    bring(campaign, zipped(tmp_path, **newer))
    assert vey(campaign) == before
    found = sheet_updates(campaign, before.id)
    assert [each.old.name for each in found] == ["Long Ears", "Tunneller"]
    update_entries(campaign, before.id, [each.old.id for each in found])
    who = vey(campaign)
    assert (open_cells(who)["1,0"], who.talents[1].text, who.ledger) == (12, "Hears all.", before.ledger)
    assert sheet_updates(campaign, who.id) == []


def test_an_import_into_a_campaign_leaves_the_computer_alone(make_campaign, tmp_path):
    bring(make_campaign(), zipped(tmp_path))
    assert catalogue(make_campaign()).find("species", "MOLE") is None


@pytest.mark.parametrize(("write", "name"), [(as_json, "out_json"), (as_csv, "out_csv")])
def test_trees_and_attachments_survive_an_export_to_where_there_is_no_data(
    make_campaign, tmp_path, write, name
):
    bring(home := make_campaign(), zipped(tmp_path), vey_xml=VEY)
    buy(home, "1,0", "AG")
    spring = library(home).attachments[0]
    advance(
        home, vey(home).id, "Fit", lambda old: fit_attachment(old, old.items[0].id, spring, 0, today(home))
    )
    bring(away := make_campaign(), **{name: write(home, [vey(home)])})
    assert vey(away) == vey(home)
    assert (len(vey(away).trees[0].owned), fitted(vey(away).items[0]).weapon.damage) == (3, 7)


def test_the_gms_library_is_one_file_with_the_house_rules(make_campaign, tmp_path):
    bring(gm := make_campaign(), zipped(tmp_path))
    edit_library_entry(gm, replace(library(gm).items[0], price=999))
    path = tmp_path / "ours.rimlib"
    assert give_library(gm, path) == 10
    bring(other := make_campaign(), path)
    assert [replace(e, id="", source_key="") for e in library(other)] == [
        replace(e, id="", source_key="") for e in library(gm)
    ]
    path.write_bytes(path.read_bytes().replace(b'"price":999', b'"price":"dear"'))
    with pytest.raises(Refusal, match=r"ours\.rimlib.*price"):
        bring(make_campaign(), path)


def test_a_copy_still_tells_an_edit_of_a_definition_from_its_file(campaign, tmp_path):
    bring(campaign, zipped(tmp_path))
    save_library_entry(campaign, replace(library(campaign).species[0], xp=5))
    campaign.save_copy(path := tmp_path / "copy.rimward")
    with Campaign(path) as copy:
        assert not bring(copy, zipped(tmp_path)).changed
        assert library(copy).species[0].xp == 5


def test_a_signature_abilitys_upgrade_is_not_named_after_the_tree_that_it_hangs_from(campaign):
    nodes = "".join(
        f"<CharSigAbilityNode><Key>{key}</Key><Row>{row}</Row><Col>0</Col><Cost>10</Cost>"
        "<Purchased>true</Purchased></CharSigAbilityNode>"
        for row, key in enumerate(("BASE", "LONGER"))
    )
    ability = (
        "<SigAbilities><CharSigAbility><Key>DASH</Key><Name>Dash</Name><SpecKey>COURIER</SpecKey>"
        f"<SigAbilityNodes>{nodes}</SigAbilityNodes></CharSigAbility></SigAbilities>"
    )
    files.bring(campaign, a_xml=files.PILOT.replace("<Attributes>", f"{ability}<Attributes>"))
    who = files.named(campaign, "Zoë Marr")
    assert [each.name for each in who.talents if "Dash" in each.name] == ["Dash", "Dash: LONGER"]
    assert who.trees[-1].attached_to == "specialization:COURIER"
