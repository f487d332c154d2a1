"""Attachments, rules and upgrades through a second import, and through Rimward's own files."""

from dataclasses import replace

import pytest

from rimward.exchange.importers.batch import Imported
from rimward.exchange.own_csv import characters_csv
from rimward.exchange.own_json import characters_json
from rimward.operations.characters import edit_character
from rimward.operations.importing import new_batch, store_batch
from rimward.queries.campaigns import rulebook
from rimward.rules.characters.character import with_learned
from rimward.rules.characters.item import Repair
from rimward.rules.characters.stats import Stat
from rimward.rules.characters.talent import ForcePower, Upgrade
from rimward.rules.checks.modifier import Change
from rimward.rules.mechanisms.rule import Rule
from rimward.rules.mechanisms.when import Fact, When
from tests.helpers.files import bring, named
from tests.helpers.oggdude import (
    GUNS,
    TARGET,
    attachment,
    cell,
    character,
    gun,
    mod,
    pool,
    power,
    total,
    tree,
    xml,
)


def vey(more_damage=1, more_upgrades=()):
    return character(
        xml("Weapons", gun(attachment("KIT", mod("SETBACKADD"), mod("DAMADD") * more_damage))),
        tree(cell("SECWIND"), cell("TOUGH")),
        power("SENSE", "SENSEBASIC", *more_upgrades, "SENSECONTROL1", "SENSECONTROL3"),
        xml("Morality", MoralityValue=50),
        ForceRating=2,
    )


def edit(campaign, change):
    return edit_character(campaign, named(campaign, "Vey").id, "sheet", change)


def with_gun(who, **changes):
    return replace(who, items=(replace(who.items[0], **changes),))


def played(who):
    who = with_gun(who, repair=Repair.MINOR, fired=2, reloads=1)
    who = with_learned(who, lambda each: replace(each, used=1) if each.key == "SECWIND" else each)
    return with_learned(who, lambda each: replace(each, committed=1) if each.key == "SENSECONTROL1" else each)


def play_state(who):
    (item,) = who.items
    marked = {each.key: (each.used, each.committed) for each in who.learned if each.used or each.committed}
    return item.repair, item.fired, item.reloads, marked


def test_a_newer_file_brings_its_mods_and_upgrades_and_play_goes_on(campaign):
    bring(campaign, a_xml=vey(), b_xml=GUNS)
    before = play_state(edit(campaign, played))
    assert not bring(campaign, a_xml=vey()).changed
    report = bring(campaign, a_xml=vey(2, ["SENSECONTROL2"]))
    who = named(campaign, "Vey")
    assert (play_state(who), report.replaced, report.not_taken) == (before, [], [])
    assert (who.holdings.items[0].weapon.damage, len(who.powers[0].upgrades)) == (8, 3)


def test_an_upgrade_entered_in_both_places_is_there_once(campaign):
    bring(campaign, a_xml=character(tree()))
    sense = ForcePower("Sense", upgrades=(Upgrade("Upgrade Difficulty", committed=1),))
    edit(campaign, lambda old: replace(old, powers=(sense,)))
    bring(campaign, a_xml=vey())
    (sense,) = named(campaign, "Vey").powers
    assert {each.key: each.committed for each in sense.upgrades} == {"SENSECONTROL1": 1, "SENSECONTROL3": 0}


@pytest.fixture
def as_version_1(campaign, make_campaign):
    """A campaign with Vey as version 1 read the file, and as the upgrade left that."""
    bring(today := make_campaign(), a_xml=vey(), b_xml=GUNS)
    who = named(today, "Vey")
    who = with_gun(who, attachments=(), weapon=replace(who.items[0].weapon, damage=7), text="Attachment: KIT")
    sense = replace(who.powers[0], upgrades=(Upgrade("Control", ranks=2),))
    who = replace(who, powers=(sense,), morality=50, kept_totals={Stat.WOUND_THRESHOLD: -2})
    who = replace(who, bases=who.bases | {Stat.WOUND_THRESHOLD: 12})
    (batch := new_batch(campaign)).imported.append(Imported(who))
    store_batch(campaign, batch, "Import")
    bring(campaign, b_xml=GUNS, c_csv=TARGET)
    return named(today, "Vey")


def test_what_version_1_imported_comes_out_as_a_new_import_does(campaign, as_version_1):
    bring(campaign, a_xml=vey())
    assert named(campaign, "Vey") == as_version_1


def test_and_what_was_made_up_for_by_hand_is_not_doubled(campaign, as_version_1):
    with_it = When(needs=(Fact.THIS_WEAPON,))
    own = (Rule(Change.SETBACK, when=with_it), Rule(Change.BOOST, when=with_it))
    edit(campaign, lambda old: replace(with_gun(old, rules=own, fired=1), morality=44))
    edit(campaign, lambda old: with_learned(old, lambda e: replace(e, committed=int(e.name == "Control"))))
    bring(campaign, a_xml=vey())
    who = named(campaign, "Vey")
    assert (who.holdings.items[0].weapon.damage, total(who, Stat.WOUND_THRESHOLD), who.morality) == (
        7,
        12,
        44,
    )
    assert [(e.key, e.ranks, e.committed) for e in who.powers[0].upgrades] == [
        ("SENSECONTROL1", 1, 1),
        ("SENSECONTROL3", 1, 0),
    ]
    assert pool(campaign, "vey attack dummy with gun short") == "ggbpkk"


@pytest.mark.parametrize("ending", ["json", "csv"])
def test_our_own_files_carry_it_all_and_an_old_one_takes_nothing_back(campaign, make_campaign, ending):
    def exported(who):
        book = rulebook(campaign)
        data = characters_json(book, [who], {}) if ending == "json" else characters_csv(book, [who])
        return {f"out_{ending}": data}

    bring(campaign, a_xml=vey(), b_xml=GUNS)
    old, who = exported(named(campaign, "Vey")), edit(campaign, played)
    bring(other := make_campaign(), **exported(who))
    assert named(other, "Vey").learned == who.learned and named(other, "Vey").items == who.items
    bring(campaign, **old)
    assert named(campaign, "Vey") == who


def test_a_mod_that_is_edited_in_an_export_is_taken_and_told(campaign):
    bring(campaign, a_xml=vey(), b_xml=GUNS)
    text = characters_json(rulebook(campaign), [named(campaign, "Vey")], {}).decode()
    edit(campaign, played)
    report = bring(campaign, out_json=text.replace('"installed": 1', '"installed": 3'))
    who = named(campaign, "Vey")
    assert (who.holdings.items[0].weapon.damage, who.items[0].repair) == (9, Repair.MINOR)
    assert "Vey · Gear Gun, repair: minor here, sound in the file" in report.not_taken
