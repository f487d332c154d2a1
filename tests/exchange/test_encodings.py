import pytest

from rimward.errors import Refusal
from rimward.exchange.importers.encodings import ENCODINGS, encoding_named
from rimward.queries.characters import all_characters
from rimward.rules.characters.ledger import earned
from tests.helpers.files import PILOT, bring

CREW = "Name,Type,XP\nPadmé,PC,40\nBo,PC,5\n"


def names(campaign):
    return sorted(each.name for each in all_characters(campaign))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
def test_unicode_needs_no_word_whatever_is_chosen(campaign, encoding):
    report = bring(campaign, a_csv=CREW.encode(encoding), encoding="cp1251")
    assert (names(campaign), report.remarks, report.encoded_sample) == (["Bo", "Padmé"], [], b"")


def test_the_report_says_which_encoding_was_taken_and_what_depends_on_it(campaign):
    assert bring(campaign, a_csv=CREW.encode("mac-roman")).remarks == [
        "a.csv is not Unicode, and was read as Western (Windows-1252), which gives PadmŽ."
        " If that is wrong, choose another encoding, or save the file as UTF-8 and import it again."
    ]


def test_other_words_are_shown_where_no_name_depends_on_it(campaign):
    text = PILOT.replace("Zoë", "Zoe").replace("Left home.", "Left the café")
    assert "which gives café." in "".join(bring(campaign, a_xml=text.encode("cp1252")).remarks)


def test_a_text_that_windows_1252_cannot_read_asks_for_its_encoding(campaign):
    data = "Name,Type\nFrançois,PC".encode("mac-roman")
    with pytest.raises(Refusal, match=r"neither Unicode nor Western \(Windows-1252\).*UTF-8"):
        bring(campaign, a_csv=data)
    assert bring(campaign, a_csv=data, encoding="mac_roman").added == ["François"]


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_each_encoding_on_offer_reads_its_own_letters(campaign, encoding):
    name = "".join(each for each in "ñłЖλğשعąơก兵한" if each.encode(encoding, "ignore")) + "x"
    assert not name.isascii() and encoding_named(encoding) == encoding
    assert bring(campaign, a_csv=f"Name,Type\n{name},PC".encode(encoding), encoding=encoding).added == [name]


@pytest.mark.parametrize(("saved_as", "chosen"), [("mac-roman", "mac_roman"), ("utf-8", "cp1252")])
def test_importing_the_file_again_mends_a_misread_name(campaign, saved_as, chosen):
    bring(campaign, a_csv=CREW.encode("mac-roman"))
    report = bring(campaign, a_csv=CREW.encode(saved_as), encoding=chosen)
    assert (report.added, report.updated, names(campaign)) == ([], ["Padmé"], ["Bo", "Padmé"])
    assert sorted(earned(each.ledger) for each in all_characters(campaign)) == [5, 40]
    assert not bring(campaign, a_csv=CREW.encode(saved_as), encoding=chosen).changed


@pytest.mark.parametrize("name", ["klingon", "base64", "", "\0"])
def test_what_is_no_encoding_is_refused(name):
    with pytest.raises(Refusal, match="no encoding"):
        encoding_named(name)
