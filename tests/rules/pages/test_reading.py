from dataclasses import replace
from random import Random

import pytest

from rimward.exchange.page_markdown import page_markdown
from rimward.rules.games import GameKey
from rimward.rules.pages.blocks import (
    Aside,
    Dice,
    Drawn,
    EncounterCard,
    Link,
    LootCard,
    PageCheck,
    Paragraph,
    TextSpan,
    every_block,
)
from rimward.rules.pages.links import Linkable
from rimward.rules.pages.page import Page
from rimward.rules.pages.phrases import Phrases
from rimward.rules.pages.reading import read_page
from rimward.rules.players.pages import public_blocks
from rimward.rules.rolling.dice import Die, Symbol
from rimward.rules.things import Thing, ThingKind
from rimward.storage.stock import stock_rulebook

NEEVO = Thing(ThingKind.CHARACTER, "n", "Neevo Tarsk")
FIGHT = Thing(ThingKind.ENCOUNTER, "f", "Bay Nine")
ODD = Thing(ThingKind.VEHICLE, "v", "R2_*D2* (Mk. II)")
KNOWN = Linkable([Thing(ThingKind.CHARACTER, "short", "Neevo"), NEEVO, FIGHT, ODD])


def read(text, game=GameKey.NARRATIVE, known=KNOWN):
    return read_page(Page("A page", text=text), known, Phrases(stock_rulebook(game)))


def spans(text, kind, game=GameKey.NARRATIVE):
    found = (block for block in every_block(read(text, game)) if isinstance(block, Paragraph))
    return [each for block in found for each in block.spans if isinstance(each, kind)]


@pytest.mark.parametrize(
    ("text", "checks"),
    [
        ("It takes Hard Streetwise to find.", [(3, "SW")]),
        ("**Hard ([DI][DI][DI]) Streetwise check**", [(3, "SW")]),
        ("a :daunting: Discipline check", [(4, "DISC")]),
        ("an average cool check", [(2, "COOL")]),
        ("Easy Knowledge [Lore], Underworld or Ranged (Light).", [(1, "LORE"), (1, "UND"), (1, "RANGLT")]),
        ("Hard Charm, Hard Coercion", [(3, "CHARM"), (3, "COERC")]),
        ("He has an easy charm, and a hard cool stare.", []),
        ("Hard **Perception**, *Easy* Cool, **Hard Charm**", [(3, "PERC"), (1, "COOL"), (3, "CHARM")]),
        ("Hard Streetwiser", []),
    ],
)
def test_a_difficulty_and_a_skill_are_a_check(text, checks):
    assert [(each.difficulty, each.skill) for each in spans(text, PageCheck)] == checks


@pytest.mark.parametrize(
    ("text", "checks"),
    [
        ("Try Charm or Deception vs @Neevo Tarsk.", [("CHARM", "n", None), ("DECEP", "n", None)]),
        ("an opposed Stealth check against @Neevo Tarsk's Vigilance", [("STEAL", "n", ("VIGIL", None))]),
        ("Her charm against @Neevo Tarsk, and Charm vs @Bay Nine", []),
    ],
)
def test_a_skill_against_somebody_is_an_opposed_check(text, checks):
    assert [(each.skill, each.opponent, each.resisting) for each in spans(text, PageCheck)] == checks
    assert page_markdown(public_blocks(read(text), {}, {})) == text.replace("@", "")


def test_the_d20_game_has_its_own_checks_and_dice():
    text = "Very Difficult Hacking, DC 15 Zero-G and Easy Strength: 2d6+1. Not R2-d4 or `code`, but `d20-1`."
    found = [(e.difficulty, e.skill or e.characteristic) for e in spans(text, PageCheck, GameKey.D20)]
    assert found == [(22, "HACK"), (15, "ZEROG"), (10, "STR")]
    assert [each.pool.bonus for each in spans(text, Dice, GameKey.D20)] == [1, -1]


def test_every_dice_markup_is_drawn():
    drawn = [
        each.mark
        for each in spans("[Threat] :boost: [SE] [SETBACK] [Light pip] [Light] [se] 10:30:00", Drawn)
    ]
    assert drawn == [Symbol.THREAT, Die.BOOST, Die.SETBACK, Die.SETBACK, Symbol.LIGHT]


def test_a_link_is_the_longest_name_however_it_is_written():
    text = "@neevo tarsk's, @Neevo. me@Neevo @Nobody [[People/Neevo Tarsk#Debts|him]] [[Nobody]]"
    text += " @R2_*D2* (Mk. II)!"
    assert [(each.words, each.thing and each.thing.id) for each in spans(text, Link)] == [
        ("Neevo Tarsk", "n"),
        ("Neevo", "short"),
        ("him", "n"),
        ("Nobody", None),
        (ODD.name, "v"),
    ]


def test_a_link_follows_its_thing_through_a_renaming_and_not_the_name():
    page = KNOWN.linked(Page("A page", text="@Neevo Tarsk and [[Neevo Tarsk|him]]"))
    later = Linkable([Thing(ThingKind.CHARACTER, "other", "Neevo Tarsk"), replace(NEEVO, name="Old Tarsk")])
    assert later.renamed(page).text == "@Old Tarsk and [[Old Tarsk|him]]"
    assert later.linked(later.renamed(page)).links == {"old tarsk": "n"}
    assert Linkable([]).linked(page).links == page.links


def test_lines_of_loot_and_encounters_stand_alone():
    first, fight, loot, last = read("Then:\n@Bay Nine\n**Loot:** 1,200 credits.\nGo to @Bay Nine now")
    assert (fight, loot) == (EncounterCard(FIGHT), LootCard("1,200 credits"))
    assert isinstance(first, Paragraph) and isinstance(last, Paragraph)


@pytest.mark.parametrize(
    "text",
    [
        "A box.\n**Loot:**\n- 5 credits\n- a comlink",
        "## Loot\n1. 5 credits,\n2. a comlink",
        "| a |\n|-|\n| Loot: 5 credits, a comlink |",
    ],
)
def test_loot_in_a_list_or_a_table_is_a_card_that_players_do_not_get(text):
    assert read(text)[-1] == LootCard("5 credits, a comlink")
    assert "credits" not in repr(public_blocks(read(text), {}, {}))


def test_players_get_a_link_to_a_page_as_it_was_written_before_any_renaming():
    page = Page("Letter", text="Ask for @The butler.", links={"the butler": "p"})
    later = Linkable([Thing(ThingKind.PAGE, "p", "The butler did it")])
    blocks = read_page(page, later, Phrases(stock_rulebook(GameKey.NARRATIVE)))
    assert "did it" in repr(blocks) and "did it" not in repr(public_blocks(blocks, {}, {}))


def test_a_missing_comment_mark_turns_no_later_comment_inside_out():
    public = repr(public_blocks(read("Open. %% SECRET\n\nMore. %% SECRET %% Last."), {}, {}))
    assert "Open." in public and "SECRET" not in public


def test_html_stays_text_and_an_address_is_only_shown():
    text = '<img src="/etc/passwd"><b>bold</b> [site](https://example.org)'
    assert "".join(each.text for each in spans(text, TextSpan)) == text.replace("[site]", "site ")


def test_players_get_no_aside_loot_encounter_or_real_name():
    text = (
        "---\ntags: SECRET\n---\n> @Neevo Tarsk %% SECRET\n\nSECRET %% waits <!-- SECRET -->\n\n"
        "| a |\n|---|\n| b %%SECRET%% |\n\n`%%SECRET%%` ![%%SECRET%%](x.png) [[x|%%SECRET%%]]\n\n"
        "@Bay Nine\n\n- Loot: SECRET\n\n<!-- never closed SECRET"
    )
    public = repr(public_blocks(read(text), {"n": "A Rodian"}, {}))
    assert "A Rodian" in public and "waits" in public
    assert not any(each in public for each in ("SECRET", "Neevo", "Bay Nine"))


def test_any_text_is_read_and_what_players_get_is_written_the_same_way_again():
    pieces = [
        *"@[]|#>*_`!-\n\n  ",
        "[[",
        "]]",
        "%%",
        "Neevo",
        "Hard Cool",
        "d6",
        "[BO]",
        "1. ",
        "---",
        "Loot: ",
        "x.png",
    ]
    random = Random(16)
    for _ in range(400):
        text = "".join(random.choices(pieces, k=25))
        public = public_blocks(read(text), {}, {})
        assert not [each for each in every_block(public) if isinstance(each, Aside | LootCard)]
        assert KNOWN.renamed(KNOWN.linked(Page("A page", text=text))).text == text
    public = public_blocks(
        read("# A *b*\n\n> **c** 2 * 3\n\n3. d\n   - e\n\n| f |\n|---|\n| [BO] |\n\n![g](h.png)"), {}, {}
    )
    assert public_blocks(read(page_markdown(public).replace("\\[", "[")), {}, {}) == public


@pytest.mark.parametrize(
    "top", ["---\nis: SECRET\n--- ", "\n--- \nis: SECRET\n---", "---\nis: SECRET\n...", "---\n---"]
)
def test_untidy_properties_are_the_gms_too_and_take_nothing_with_them(top):
    assert page_markdown(public_blocks(read(f"{top}\nOne\n\n---\nTwo"), {}, {})) == "One\n\n---\n\nTwo"


def test_a_part_of_a_name_in_a_link_gives_way_to_the_alias():
    text = "[[Neevo Tarsk|Tarsk]], [[Neevo Tarsk|old neevo]], [[Neevo Tarsk|the fixer]]"
    assert page_markdown(public_blocks(read(text), {"n": "A Rodian"}, {})) == "A Rodian, a Rodian, the fixer"


def test_obsidians_embeds_labels_and_links_in_tables_are_read():
    (table,) = read("| Who | What |\n|-|-|\n| [[Neevo|him]] | owes |\n| [[Neevo\\|he]] | pays |")
    assert page_markdown([table]).splitlines()[2:] == ["| him | owes |", "| he | pays |"]
    assert [each.thing for each in spans("![[Neevo Tarsk#Debts]]", Link)] == [NEEVO]
    assert KNOWN.linked(Page("A page", text="![[Neevo Tarsk]] ![[map.png]]")).links == {"neevo tarsk": "n"}
    assert "".join(each.text for each in spans("`[[a|b]]` is 2 ^3 ^a1b2c3", TextSpan)) == "[[a|b]] is 2 ^3"
