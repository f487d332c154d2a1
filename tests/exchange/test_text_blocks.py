"""Stat blocks as plain text: pasted, typed, and in files."""

from datetime import date
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rimward.errors import Refusal
from rimward.exchange.importers.batch import ImportBatch
from rimward.exchange.importers.blocks.adversaries import read_pasted, read_text
from rimward.exchange.importers.blocks.tidying import out_of_capitals, unwrapped
from rimward.exchange.importers.limits import MAX_PASTED
from rimward.exchange.importers.reading import read_files
from rimward.queries.characters import all_characters
from rimward.rules.characters import totals
from rimward.rules.characters.character import Character, Kind
from rimward.rules.characters.stats import BLOCK_STATS, Stat
from rimward.rules.games import GameKey
from rimward.storage.stock import stock_rulebook
from tests.helpers.files import ROWS, SAMPLES, bring, named
from tests.helpers.stat_blocks import D20_BLOCK, LAYOUTS, TOLL_KEEPER, essentials, written

BOOK = stock_rulebook(GameKey.NARRATIVE)
SCORES = "BRAWN AGILITY INTELLECT CUNNING WILLPOWER PRESENCE"
TOTALS = "SOAK VALUE W. THRESHOLD M/R DEFENSE"
TOP = "Guard [Rival]\n3 2 2 4 2 1\n5 13 1 | 0\n"


def batch(game=GameKey.NARRATIVE):
    return ImportBatch(stock_rulebook(game), date(2026, 1, 1))


def one(text, game=GameKey.NARRATIVE):
    (who,) = read_pasted(batch(game), text)
    return who


def figures(who):
    return list(who.characteristics.values()), [totals.stat(who, each).value for each in BLOCK_STATS]


def test_a_block_from_a_pdf():
    who = one(TOLL_KEEPER)
    assert (who.name, who.kind, who.credits) == ("Toll Keeper", Kind.NEMESIS, 1200)
    assert who.story == "Owns the only bridge, and a rifle to match."
    assert figures(who) == ([3, 2, 2, 4, 3, 1], [16, 13, 5, 1, 1, 2])
    assert who.ranks == {"COERC": 3, "RANGHVY": 2, "UND": 1}
    assert [(each.key, each.ranks) for each in who.talents] == [("ADV", 2), ("FORCERAT", 2), ("TOUGH", 1)]
    assert [each.name for each in who.powers] == ["Sense"]
    rifle, coat, bombs = who.items
    assert (rifle.name, rifle.weapon.damage, rifle.weapon.critical) == ("Long rifle", 9, 3)
    assert list(map(str, rifle.weapon.qualities)) == ["Auto-fire", "Pierce 1"]
    assert (coat.name, coat.soak, bombs.count) == ("Plated coat", 2, 2)
    assert who.import_notes == ""


@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_layout_gives_the_same(layout):
    who = one(TOLL_KEEPER)
    assert essentials(one(written(who, BOOK, layout)), BOOK) == essentials(who, BOOK)


@pytest.mark.parametrize(
    "numbers",
    [
        f"3 2 2 4 2 1\n{SCORES}\n{TOTALS}\n5 13 1 | 0",
        f"{SCORES}\n3 2 2 4 2 1\n5 13 1 0\n{TOTALS}",
        f"5 13 1 | 0\n{SCORES}\n3 2 2 4 2 1\n{TOTALS}",
        f"{TOTALS}\n5 13 1 I 0\n322421\n{SCORES}",
        f"{SCORES} {TOTALS}\n3 2 2 4 2 1 5 13 10",
        "3 2 2 4 2 1\nSOAK\nVALUE\n5\nWOUND\nTHRESHOLD\n13\nMELEE RANGED\nDEFENSE\n1 0",
        "B3 A2 I2 C4 W2 P1\nSoak 5, WT 13, Defence: melee 1, ranged 0",
        "3/2/2/4/2/1\n| Soak | Wounds | Strain | Defence |\n|---|---|---|---|\n| 5 | 13 | - | 1/0 |",
        "3 2 2 4 2 1 5 13 1 0",
    ],
)
def test_numbers_find_their_headings(numbers):
    who = one(f"Guard [Rival]\n{numbers}\nSkills: Cool 1.")
    assert (figures(who), who.import_notes) == (([3, 2, 2, 4, 2, 1], [13, 0, 5, 1, 0, 0]), "")


@pytest.mark.parametrize("numbers", ["3 2 2 4 2", "3 2 2 4 2 1 1"])
def test_numbers_that_do_not_fit_are_pointed_out(numbers):
    notes = one(f"Guard [Rival]\n{numbers}\n{SCORES}\n{TOTALS}\n5 13 1 | 0").import_notes
    assert f"do not match their headings, so check them: {numbers}" in notes


@pytest.mark.parametrize(
    "title",
    ["GUARD [MINION]", "Guard (minion)", "Guard, Minion", "Minion: Guard", "Guard\n[Minion]",
     "[Minion] Guard", "Name: Guard\nType: Minion", "## **Guard** – Minion"],
)  # fmt: skip
def test_titles(title):
    who = one(f"{title}\n2 2 2 2 2 2\n3 4 0 0\nSkills: Melee, Cool.")
    assert (who.name, who.kind, who.group_skills) == ("Guard", Kind.MINION, ("MELEE", "COOL"))


def test_blocks_without_tiers_are_told_apart():
    text = "Guard\n3 2 2 2 2 1\n4 12 0 0\nGear: comlink\nOld Marn\nSells maps.\n1 2 3 3 3 3\n1 11 14 0 0"
    guard, marn = read_pasted(batch(), text)
    assert [each.name for each in guard.items] == ["Comlink"]
    assert (marn.name, marn.kind, marn.story) == ("Old Marn", Kind.NEMESIS, "Sells maps.")


def test_what_is_not_understood_is_kept():
    lists = "Skills: Juggling 2, Cool\n212\nPEOPLE OF THE RIM\n1.\n"
    lists += "Talents: Sly (adds \ue905 to lies).\nGear: rope."
    who = one(f"Chapter 4\n{TOP}{lists}\nTactics: runs when hurt.\nGM notes: A spy.")
    assert (who.ranks, who.gm_notes, who.talents[0].text) == ({"COOL": 1}, "A spy.", "adds □ to lies")
    for kept in ("Chapter 4", "Juggling", "212", "PEOPLE OF THE RIM", "runs when hurt", "dice symbols"):
        assert kept in who.import_notes


def test_what_is_missing_is_said():
    who = one("Guard [Nemesis]\nBrawn 3")
    assert "No Agility, Intellect, Cunning, Willpower or Presence; taken as 2" in who.import_notes
    assert "No strain threshold; taken as 12" in who.import_notes
    assert totals.standing(who) == 1


def test_typed_lists_have_a_line_for_each_entry():
    who = one(
        f"{TOP}Skills\nCharm 3\nRanged (Light) 1\nTalents:\nDurable 2: lowers rolls, but not below 1.\n"
        "Grit 1: one more strain, always.\nWeapons:\nHook: Melee, Damage +1, Crit 3\n"
        "Gear: 2 frag grenades, vest (Soak 1), datapad and 1,500 credits"
    )
    assert (who.ranks, who.credits) == ({"CHARM": 3, "RANGLT": 1}, 1500)
    assert [(each.name, each.ranks) for each in who.talents] == [("Durable", 2), ("Grit", 1)]
    assert [(each.name, each.count, each.weapon and each.weapon.damage) for each in who.items] == [
        ("Hook", 1, 1), ("Frag grenade", 2, 8), ("Vest", 1, None), ("Datapad", 1, None),
    ]  # fmt: skip
    assert totals.stat(who, Stat.SOAK).value == 5


def test_damage_that_is_in_the_figures_is_not_added_again():
    assert one(f"{TOP}Talents: Feral Strength 2 (+2 damage when up close).").talents[0].rules
    assert not one(f"{TOP}Talents: Feral Strength 2 (+2 damage, included in the profile).").talents[0].rules


def test_a_d20_block():
    who = one(D20_BLOCK, GameKey.D20)
    assert (who.name, who.level, who.concept, who.credits) == ("Oda Rusk", 5, "Salvage boss", 40)
    assert (list(who.characteristics.values()), figures(who)[1][0]) == ([2, -1, 3, 1, 2, 0], 30)
    assert who.ranks == {"INTIM": 2, "MARKS": 2}
    assert (who.items[0].weapon.skill, who.items[0].weapon.dice) == ("MARKS", "1d6+1")
    assert (who.notes, who.import_notes) == ("Sees in the dark", "")


@pytest.mark.parametrize(("text", "game"), [(D20_BLOCK, GameKey.NARRATIVE), (TOLL_KEEPER, GameKey.D20)])
def test_a_block_of_the_other_game_is_refused(text, game):
    with pytest.raises(Refusal, match="another game"):
        one(text, game)


def test_too_long_a_text_is_refused():
    with pytest.raises(Refusal, match="at most 50,000 characters"):
        one("x" * (MAX_PASTED + 1))


def test_words_are_mended():
    assert (
        unwrapped(["Under-", "world, hold-", "out, DL-", "44, auto-", "matic"])
        == "Underworld, hold-out, DL-44, automatic"
    )
    assert out_of_capitals("TIE PILOT OF THE 181ST, DR. IG-88") == "TIE Pilot of the 181st, Dr. IG-88"


@given(
    st.lists(
        st.sampled_from([*TOLL_KEEPER.splitlines(), "", "Rival", "7", "- ", "Talents:", "(", "Name: X", "."])
    )
)
def test_no_jumble_of_lines_loses_a_stray_word(lines):
    cast = read_pasted(batch(), "\n".join([*lines, "", "Zyzzyva lives here."]))
    assert not cast or "yzzyva" in repr(cast)


def test_a_file_imports_once_and_keeps_namesakes_apart(campaign):
    text = TOLL_KEEPER + TOP + TOP.replace("Rival", "Minion")
    assert bring(campaign, cast_txt=text.encode("utf-16")).added == ["Toll Keeper", "Guard", "Guard"]
    assert len(bring(campaign, cast_txt=text.replace("\n", "\r\n")).unchanged) == 3
    assert bring(campaign, cast_txt=text.replace("1,200", "900")).updated == ["Toll Keeper"]
    assert named(campaign, "Toll Keeper").credits == 900


def test_a_table_in_a_text_file_is_still_a_table(campaign):
    assert bring(campaign, crew_txt=ROWS).added == ["Renée", "Deckhand"]


def test_other_text_is_refused_if_named_and_passed_over_in_a_folder(campaign, tmp_path):
    (folder := tmp_path / "blocks").mkdir()
    (folder / "readme.txt").write_text("Version 1 2 3\nHave fun.")
    (folder / "guard.txt").write_text(TOP)
    with pytest.raises(Refusal, match="Nor has it a stat block"):
        bring(campaign, folder / "readme.txt")
    assert bring(campaign, folder).unclear == []
    assert [each.name for each in all_characters(campaign)] == ["Guard"]


@pytest.fixture(scope="module")
def direct():
    read_files(read := batch(), [SAMPLES / "swa"])
    return read


@pytest.mark.skipif(not SAMPLES.exists(), reason="the real sample files are not beside the checkout")
@pytest.mark.parametrize("layout", LAYOUTS)
def test_real_adversaries_come_back_from_text(direct, layout):
    again = batch()
    cast = [each.value for each in direct.imported if isinstance(each.value, Character)]
    read_text(again, "\n".join(written(who, direct.book, layout) for who in cast))
    for who, read in zip(cast, (each.value for each in again.imported), strict=True):
        wanted, got = essentials(who, direct.book), essentials(read, direct.book)
        if wanted["weapons"] != got["weapons"]:
            # A quality that no rule knows is kept in the notes instead.
            unknown = [q.name for item in who.items for q in item.all_qualities if q.key.startswith("own:")]
            assert any(name in read.import_notes for name in unknown)
            wanted["weapons"], got["weapons"] = ([w[:-1] for w in each["weapons"]] for each in (wanted, got))
        assert got == wanted


@pytest.mark.parametrize(
    "figures",
    [
        "SILHOUETTE SPEED HANDLING\n3 5 +1\nDEF (FORE/PORT/STARBOARD/AFT) ARMOR\n1 - - 1 3\nHT THRESHOLD\n10",
        "Silhouette 3, Speed 5, Handling +1, Armor 3, Hull Trauma 10, System Strain 10",
        "Crew: one pilot. Silhouette: 3; Speed: 2; Handling: -1; Hull threshold: 10",
        "3 5 +1\n1 - - 1 3\n10 10\nHull Type/Class: Starfighter.\nWeapons: Laser (Damage 6; Critical 3).",
    ],
)
def test_a_vehicles_block_is_left_out_by_name_and_the_people_come_in(figures):
    skiff, sled = (f"{name}\nIt is fast, and it is old.\n{figures}\n" for name in ("DUNE SKIFF", "Sled"))
    with pytest.raises(Refusal, match="Left out: Dune Skiff"):
        read_pasted(batch(), skiff)
    people = [f"{TOP}Skills: Cool 2.\n", f"Clerk\n{SCORES}\n1 2 3 2 2 3\nSkills: Charm 1.\n"]
    alone = [(essentials(each, BOOK), each.story, each.import_notes) for each in map(one, people)]
    for gap, at in product(("", "\n"), range(3)):
        read = read_pasted(part := batch(), gap.join([*people[:at], skiff, sled, *people[at:]]))
        assert [(essentials(each, BOOK), each.story, each.import_notes) for each in read] == alone
        assert [each.partition(".")[0] for each in part.remarks] == ["Left out: Dune Skiff and Sled"]


def test_a_vehicle_among_the_gear_stays_gear():
    who = one(f"{TOP}Equipment: Swoop (Silhouette 2, Speed 3,\nHandling +1, Hull 4, System strain 3).")
    assert [each.name for each in who.items] == ["Swoop"]


def test_a_pilot_whose_talents_speak_of_vehicles_is_read():
    who = one(f"{TOP}Talents: Tuner (adds 1 to\nhandling\nand heals 2 hull trauma and system strain).")
    assert [each.name for each in who.talents] == ["Tuner"]
