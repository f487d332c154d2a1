"""What the self-test does as a player: a character goes out of the sample, earns XP, and comes back."""

from pathlib import Path

from PySide6.QtWidgets import QApplication

from rimward.operations.advancement import award_xp
from rimward.operations.handover import send
from rimward.queries.characters import character, party
from rimward.ui.shell.screens import CHARACTERS
from rimward.ui.shell.selftest.tour import Tour, expect


def play_as_player(tour: Tour, folder: Path) -> None:
    window, file = tour.window, folder / "character.rimchar"
    sample, who = window.campaign.path, party(window.campaign)[0].id
    window.go(CHARACTERS).guide()
    tour.picture("creation", QApplication.activeModalWidget())
    tour.click("Cancel", QApplication.activeModalWidget())

    send(window.campaign, {who: file})
    window.leave_campaign()
    window.open_file(file)
    expect(window.for_player, "the GM's file does not open for a player")
    award_xp(window.campaign, [who], 15, "A good recap")
    tour.click("Advancement")
    tour.picture("advancement")
    if window.context.game.has_talents:
        tour.click("Talents")
        tour.click("Tree of")
        tour.click("Point Blank, row 1")
        tour.picture("tree")
        tour.click("Buy for")
        expect(character(window.campaign, who).ledger[-1].purchase, "a talent cannot be bought")
    tour.click("Shop")
    tour.picture("shop")
    tour.click("Dice tray")
    tour.picture("player")
    send(window.campaign, {who: file})
    sent = character(window.campaign, who)

    window.open_file(sample)
    window.open_file(file)
    tour.picture("review", QApplication.activeModalWidget())
    tour.click("Accept", QApplication.activeModalWidget())
    expect(character(window.campaign, who).ledger == sent.ledger, "the player's XP did not reach the GM")
