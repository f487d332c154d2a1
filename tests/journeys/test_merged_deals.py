"""The review of a file whose deals clash with one's own."""

from datetime import date
from functools import partial

from rimward.exchange.character_file import read_character_file
from rimward.operations.characters import edit_character
from rimward.operations.handover import accept, send
from rimward.queries.characters import character, party
from rimward.rules.trade.market import sell_item
from tests.helpers.driving import click, reads
from tests.helpers.looting import award
from tests.helpers.sending import dialog, drop


def test_the_review_asks_the_question_that_an_answer_raises(window, player, post):
    who, file = party(player.campaign)[0], post / "passed.rimchar"
    pack = next(each for each in who.items if each.name == "Stimpack")
    award(window.campaign, "2 stimpacks", who.id)
    send(window.campaign, {who.id: file})
    accept(player.campaign, read_character_file(file))
    for side, count, price in ((window, 1, 6), (player, 1, 6), (player, pack.count + 1, 12)):
        sale = partial(sell_item, item_id=pack.id, count=count, price=price, on=date(2026, 5, 4))
        edit_character(side.campaign, who.id, "gear", sale)
    send(player.campaign, {who.id: file})
    drop(window, file)
    assert "Undone" not in reads(dialog(window))
    click(dialog(window), "Not the same")
    assert "Undone by the answers above: +12 credits" in reads(dialog(window))
    click(dialog(window), "The player's")
    click(dialog(window), "Accept")
    assert character(window.campaign, who.id).credits == who.credits + 18
