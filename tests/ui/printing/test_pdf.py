import re
from dataclasses import replace
from io import BytesIO

import pytest
from pypdf import PdfReader
from PySide6.QtCore import QLocale

from rimward.operations.characters import add_character
from rimward.queries.campaigns import rulebook
from rimward.queries.characters import party
from rimward.queries.printout import printout
from rimward.rules.characters.character import Character, Kind
from rimward.rules.characters.weapon import Quality, Weapon
from rimward.rules.definitions.origins import Specialization
from rimward.rules.games import GameKey
from rimward.rules.text import MAX_NAME
from rimward.ui.printing.cards import lay_out_cards
from rimward.ui.printing.pages import Pages
from rimward.ui.printing.pdf import as_pdf, usual_paper
from rimward.ui.printing.sheet import lay_out_sheet
from tests.helpers.printable import CARBINE, KESSA, KNIGHT, TROOPERS, enormous, pages

pytestmark = pytest.mark.usefixtures("qapp")


def printed(campaign, *characters, paper="a4"):
    return as_pdf(campaign, [add_character(campaign, each) for each in characters], paper)


def test_a_sheet_has_the_whole_character_but_not_the_gms_notes(campaign):
    text = " ".join(pages(printed(campaign, KESSA)))
    expected = (
        "Kessa Varn|Human · Smuggler · Scoundrel|Agility 4|Wounds 13 taken 4|Soak 4|Encumbrance 3/8|"
        "Carbine Gunnery 9 3 Medium|Pierce 2|4 (+1)|Credits 1,250|XP earned 135|XP to spend 25|Star Sense 2|"
        "once an encounter|Foresee|Duration|Padded coat|"
        "Stimpack ×3|Cracked rib|Debt 15|Courier 5|Morality 55|"
        "Freedom first.|Born on a fuel barge.|Ask about the crate."
    )
    skills = [each.name for each in rulebook(campaign).skills]
    assert [each for each in expected.split("|") + skills if each not in text] == []
    assert "SECRET" not in text


def test_a_d20_sheet_has_bonuses_and_no_strain(make_campaign):
    campaign = make_campaign(GameKey.D20, gated=True)
    skill = rulebook(campaign).skills[0]
    hale = Character("Hale", level=2, characteristics={skill.characteristic: 3}, ranks={skill.key: 2})
    gun = replace(CARBINE, weapon=Weapon(skill.key, dice="2d6+1"))
    (text,) = pages(printed(campaign, replace(hale, items=(gun,))))
    assert f"Carbine {skill.name} 2d6+1 d20 +5" in text
    assert re.search(rf"{skill.name} \w+ d20 \+5", text)
    assert "Expertise picks used 2 of 4" in text
    assert "Strain" not in text


@pytest.mark.parametrize(("paper", "size"), [("a4", (595, 842)), ("letter", (612, 792))])
def test_the_file_is_sound_and_of_the_chosen_size(campaign, paper, size):
    document = PdfReader(BytesIO(printed(campaign, KESSA, paper=paper)), strict=True)
    assert document.metadata.title == "Kessa Varn"
    assert {(page.mediabox.width, page.mediabox.height) for page in document.pages} == {size}


@pytest.mark.parametrize(("locale", "paper"), [("en_US", "letter"), ("fr_CA", "letter"), ("en_GB", "a4")])
def test_the_usual_paper_follows_the_country(locale, paper, request):
    before = QLocale()
    request.addfinalizer(lambda: QLocale.setDefault(before))
    QLocale.setDefault(QLocale(locale))
    assert usual_paper() == paper


@pytest.mark.parametrize("character", [KESSA, TROOPERS])
def test_a_long_character_runs_on_and_loses_nothing(campaign, character):
    texts = pages(printed(campaign, enormous(character)))
    assert len(texts) > 3
    for number, text in enumerate(texts, 1):
        assert character.name in text
        assert text.endswith(f"Page {number} of {len(texts)}")
    for word, count in (("Talent", 90), ("Gun", 40), ("word", 1500)):
        assert re.findall(rf"{word}(\d+)x", " ".join(texts)) == [str(n) for n in range(count)]
    assert sum(map(len, re.findall(r"\bW+\b", " ".join(texts)))) == 900


@pytest.mark.parametrize("kind", [Kind.PC, Kind.NEMESIS])
def test_nothing_leaves_the_page(campaign, kind):
    wide = "W" * MAX_NAME
    gun = replace(CARBINE, name=wide, weapon=replace(CARBINE.weapon, qualities=(Quality(wide),) * 60))
    giant = replace(
        enormous(KESSA), kind=kind, name=wide, specializations=(Specialization(wide),) * 60, items=(gun,)
    )
    sheet, run = printout(rulebook(campaign), giant), Pages("", 523, 710)
    lay_out_sheet(sheet, run) if giant.is_pc else lay_out_cards([sheet], run)
    for page in run.pages:
        assert 0 < max(y + strip.height for _, y, strip in page) <= run.height + 0.01
        assert max(x + strip.width for x, _, strip in page) <= run.width + 0.01


def test_cards_share_a_page_and_are_not_split(campaign):
    texts = pages(printed(campaign, *(replace(TROOPERS, id=str(n)) for n in range(9))))
    assert texts[0].count("Dock guards") >= 4
    assert all(text.count("Dock guards") == text.count("Carbine") for text in texts)
    assert "SECRET" not in "".join(texts)


def test_markup_stays_text(campaign):
    odd = replace(KESSA, name="<img src=x> D&D", story="<b>bold</b> &amp; a fine office", notes="שלום 🚀")
    text = " ".join(pages(printed(campaign, odd)))
    assert "<img src=x> D&D" in text
    assert "<b>bold</b> &amp; a fine office" in text


def test_a_sheet_says_what_talents_do_and_how_its_weapons_are_fitted(campaign):
    text = " ".join(pages(printed(campaign, KNIGHT)))
    expected = (
        "Stalker 2 +2 Boost on Coordination and Stealth|Second Wind Recovers 1 strain|"
        "Quick Draw Once a round|› Brawn|1 Force die committed|Silhouette 2|"
        "Carbine Gunnery 10 3 Medium|Limited Ammo 3, Pierce 2|"
        "With Long barrel (Honed ×2), Scope (+1 Boost with this weapon)|"
        "hard points 2/3|minor damage|2 shots left, 1 reload|Mesh Cortosis"
    )
    assert [each for each in expected.split("|") if each not in text] == []


def test_a_card_begins_with_what_matters_as_its_owner_is_attacked(campaign):
    (text,) = pages(printed(campaign, replace(KNIGHT, kind=Kind.NEMESIS)))
    guarding = text[text.index("When attacked") : text.index("Skills")]
    assert all(each in guarding for each in ("Adversary 2", "Parry 3", "Turns 5 damage aside", "Reflect"))
    assert "Stalker" not in guarding


def test_a_card_that_is_a_little_too_long_gets_smaller_type_and_stays_whole(campaign):
    def is_split(lines):
        told = replace(TROOPERS, story="\n".join(["A line."] * lines))
        return "continued" in " ".join(pages(as_pdf(campaign, [told], "a4")))

    assert (is_split(57), is_split(80)) == (False, True)


def test_a_sheet_has_its_vehicle_room_for_more_and_a_page_for_each_tree(window):
    campaign = window.campaign
    kessa, ysel = (next(e for e in party(campaign) if e.name.startswith(n)) for n in ("Kessa", "Ysel"))
    *sheet, tree = pages(as_pdf(campaign, [kessa], "a4"))
    assert all(each in " ".join(sheet) for each in ("A-wing", "Laser cannons", "Critical injuries"))
    assert all(each in tree for each in ("Rim Courier", "3 of 20 owned", "Dedication", "25 XP"))
    titles = pages(as_pdf(campaign, [ysel], "a4"))[-len(ysel.trees) :]
    assert all(tree.name in page for tree, page in zip(ysel.trees, titles, strict=True))
