import socket
from dataclasses import replace
from types import SimpleNamespace

import pytest
import segno
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from rimward.operations.characters import delete_character, edit_character
from rimward.queries.characters import party
from rimward.queries.log import latest
from rimward.ui.kit.widgets.messages import current_message
from rimward.ui.shell.phones.addresses import Address, own_addresses
from tests.helpers.driving import click, click_row, find, menu, pick, popover, press, reads, settle, type_into
from tests.helpers.fixtures import add
from tests.helpers.phones import Phone
from tests.helpers.serving import Events, ask_kessa, fetch, outcome, until

pytestmark = pytest.mark.opens_blank


@pytest.fixture(autouse=True)
def loopback_only(monkeypatch):
    monkeypatch.setattr("rimward.ui.shell.phones.panel.own_addresses", lambda: [Address("127.0.0.1", "lo")])
    # Other tests run at the same time, and would take these.
    monkeypatch.setattr("rimward.ui.shell.phones.addresses._USUAL_PORTS", ())


def panel_of(window, *, switch_on=False):
    click(window, "Phones")
    panel = popover()
    if switch_on:
        click(panel, "Switch on")
    return panel


def copied_link(panel):
    click(panel, "Copy link")
    return QApplication.clipboard().text()


@pytest.mark.parametrize("game", ["window", "d20_window"])
def test_the_gm_switches_on_hands_out_a_link_and_sees_who_is_connected(request, game):
    window = request.getfixturevalue(game)
    name, chip = party(window.campaign)[1].name, find(window, "Phones")
    menu(window, "Phones")
    panel = popover()
    assert "plain HTTP" in reads(panel) and not window.context.desk
    press(panel.focusWidget(), Qt.Key.Key_Return)
    press(panel.focusWidget(), Qt.Key.Key_Down)
    link = copied_link(panel)
    assert fetch(f"{link}/view").json["name"] == name and chip.text() == "Phones 0"
    events = Events(link)
    until(lambda: chip.text() == "Phones 1")
    assert f"{name} connected" in reads(panel) and reads(panel).count("●") == 1
    events.hang_up()
    until(lambda: chip.text() == "Phones 0")
    events = Events(link)
    click(panel, "Switch off")
    outcome(events.ended)
    assert (events.names[-1], chip.text(), window.context.desk) == ("closed", "Phones", None)


@pytest.mark.parametrize("theme", ["dark", "light"])
def test_the_code_on_screen_is_the_link_in_black_on_white(window, settings, theme):
    settings.change(theme=theme)
    panel = panel_of(window, switch_on=True)
    click_row(panel.party.list, "Kessa")
    image = find(panel, "QR code for Kessa Varn").grab().toImage()
    rows = list(segno.make_qr(copied_link(panel), error="m").matrix_iter(border=4))
    middles = [int((at + 0.5) * image.width() / len(rows)) for at in range(len(rows))]
    # The outermost squares have the rounded corners.
    assert [[image.pixelColor(x, y).name() for x in middles[1:-1]] for y in middles[1:-1]] == [
        ["#000000" if dark else "#ffffff" for dark in row[1:-1]] for row in rows[1:-1]
    ]


def test_revoking_asks_first_and_shows_the_new_code(window):
    panel = panel_of(window, switch_on=True)
    old = copied_link(panel)
    click(panel, "Revoke")
    assert fetch(old).status == 200
    click(popover(), "Revoke the link")
    assert (fetch(old).status, fetch(copied_link(panel)).status) == (403, 200)


def test_links_outlast_a_restart_and_the_phones_are_off_until_switched_on(window, open_window):
    link = copied_link(panel := panel_of(window, switch_on=True))
    fetch(link)
    panel.close()
    window.close()
    again = open_window()
    with pytest.raises(ConnectionRefusedError):
        fetch(link)
    panel = panel_of(again, switch_on=True)
    assert copied_link(panel) == link and fetch(link).status == 200
    assert "scan again" not in reads(panel)


def test_a_port_that_is_taken_gives_way_to_another_and_says_so(window, settings):
    with socket.create_server(("127.0.0.1", 0)) as other:
        settings.change(phones_address="127.0.0.1", phones_port=(port := other.getsockname()[1]))
        panel = panel_of(window, switch_on=True)
    link = copied_link(panel)
    assert f"Port {port} is taken" in reads(panel) and fetch(link).status == 200
    assert f":{settings.now.phones_port}/" in link


def test_an_address_that_has_gone_gives_way_and_says_so(window, settings):
    settings.change(phones_address="192.168.7.7")
    panel = panel_of(window)
    pick(panel, "Address", "127")
    click(panel, "Switch on")
    assert "The address was 192.168.7.7 last time" in reads(panel)


def test_the_phones_stay_off_if_their_links_cannot_be_kept(window, home):
    (home / "phones").touch()
    panel = panel_of(window, switch_on=True)
    assert "Cannot keep the players' links" in current_message(panel) and not window.context.desk
    (home / "phones").unlink()
    click(panel, "Switch on")
    assert fetch(copied_link(panel)).status == 200


def test_only_private_addresses_are_offered_the_likeliest_first(monkeypatch):
    found = {
        "lo": ["127.0.0.1", ("::1", 0, 0)],
        "docker0": ["172.17.0.1"],
        "eth0": ["203.0.113.5", "169.254.3.3", "10.1.1.4"],
        "wlan0": ["192.168.1.20"],
    }
    adapters = [
        SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=each) for each in ips])
        for name, ips in found.items()
    ]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: adapters)
    assert [each.number for each in own_addresses()] == [
        "192.168.1.20",
        "10.1.1.4",
        "172.17.0.1",
        "127.0.0.1",
    ]


def test_a_whisper_goes_to_the_pc_that_it_was_typed_for_and_waits_while_the_panel_is_shut(served):
    panel = panel_of(served.window)
    click_row(panel.party.list, "Kessa")
    type_into(panel, "Words to whisper", "You know the <b>guard</b>.", enter=False)
    click_row(panel.party.list, "Tolo")
    click(panel, "Whisper")
    assert "cannot be empty" in current_message(panel)
    panel.close()
    panel = panel_of(served.window)
    click_row(panel.party.list, "Kessa")
    press(field := find(panel, "Words to whisper"), Qt.Key.Key_Return)
    assert [each.readers for each in latest(served.window.campaign, 9)] == [served.who("Kessa")]
    assert "You know the <b>guard</b>." in Phone(served.hub, "Kessa").reads and not field.text()
    assert b"guard" not in fetch(f"{served.link('Tolo')}/view").body


def test_the_odds_are_taken_off_the_phones_at_once_and_stay_off(served, serve):
    ask_kessa(served)
    assert b"%" in fetch(f"{served.link('Kessa')}/view").body
    click(panel := panel_of(served.window), "Players see the odds")
    assert b"%" not in fetch(f"{served.link('Kessa')}/view").body
    panel.close()
    assert not serve(served.window).desk.shows_odds


def test_the_open_panel_follows_the_party_down_to_nobody(served):
    panel, campaign = panel_of(served.window), served.window.campaign
    click_row(panel.party.list, "Kessa")
    add(campaign, "Aari")
    edit_character(campaign, served.who("Kessa"), "name", lambda old: replace(old, name="<i>Zed</i>"))
    assert "Aari not connected" in reads(panel) and "Kessa" not in reads(panel)
    assert find(panel, "QR code for <i>Zed</i>").link == served.link("<i>")
    for each in party(campaign):
        delete_character(campaign, each.id)
    assert "Copy link" not in reads(panel) and not panel.party.list.values


def test_the_panel_and_its_advice_fit_a_small_window(window):
    panel = panel_of(window, switch_on=True)
    room = 560 - (panel.y() - window.geometry().y())
    assert panel.height() <= room
    click(panel, "A phone cannot connect")
    settle()
    assert panel.height() <= room and all(each in reads(panel) for each in ("Wi-Fi", "firewall", "hotspot"))
