import pytest

from rimward.rules.characters.talent import Talent, Upgrade
from rimward.rules.trees.words import as_read, at_length, gist, in_one_line, without_pages
from tests.helpers.copies import BOOK

PAGES = (
    "Please see page 9 of the Red Sun Core Rulebook, page 10 of Ash and Ice, "
    "or page 11 of the Dust Sourcebook, for details."
)


@pytest.mark.parametrize(
    ("text", "read"),
    [
        (f"Rope\n{PAGES}", "See Red Sun p. 9; Ash and Ice p. 10; Dust p. 11."),
        ("Long.\nPlease see page 4 of the Dust sourcebook for details", "Long.\nSee Dust p. 4."),
        (
            "Rope for climbing. Please see page 4 of my notes.",
            "Rope for climbing. Please see page 4 of my notes.",
        ),
    ],
)
def test_a_data_sets_heading_goes_and_its_pages_are_short(text, read):
    assert as_read("Rope", text) == read


def test_the_pages_stay_only_where_no_rule_says_what_a_talent_does():
    by_hand, counted = Talent("Knack", text=PAGES), Talent("Grit", text=PAGES)
    assert (gist(by_hand, BOOK), at_length(by_hand, BOOK)) == ("See Red Sun p. 9.", as_read("", PAGES))
    assert at_length(counted, BOOK) == "Strain threshold +1"
    assert without_pages(as_read("", PAGES)) == ""


def test_a_usual_upgrade_says_what_it_is_for_unless_it_has_a_text():
    assert gist(Upgrade("Range", text=PAGES), BOOK) == "Reaches further."
    assert gist(Upgrade("Range", text=f"Two bands.\n{PAGES}"), BOOK) == "Two bands."


def test_in_one_line_the_pages_come_last():
    assert in_one_line("A radio.\nSee Dust p. 4.\nIt is small.") == "A radio. It is small. · See Dust p. 4."
