import socket
import threading
import time
from dataclasses import replace

import pytest
from PySide6.QtCore import QTimer

from rimward.operations.characters import delete_character, edit_character
from rimward.operations.destiny import add_destiny
from rimward.web.streams import MOST_FOR_EACH
from tests.helpers.fixtures import add
from tests.helpers.serving import (
    Events,
    ask_kessa,
    begin,
    fetch,
    outcome,
    request,
    send_press,
    until,
    with_the_window_stuck,
)

pytestmark = pytest.mark.opens_blank


def test_a_stream_beats_and_tells_of_many_changes_as_one(served, monkeypatch):
    monkeypatch.setattr("rimward.web.streams.BEAT", 0.05)
    events = Events(served.link("Kessa"))
    for change in (1, -1) * 5:
        add_destiny(served.window.campaign, change, 0)
    until(lambda: events.names.count("changed") > 1 and events.names[-2:] == ["beat", "beat"])
    assert events.names[0] == "changed" and events.names.count("changed") == 2


def test_the_window_gets_a_turn_between_slow_views(served, monkeypatch):
    turns, seen, view, timer = [], [], served.hub.view, QTimer(served.window)

    def slowly(who, tab):
        seen.append(len(turns))
        time.sleep(0.01)
        return view(who, tab)

    monkeypatch.setattr(served.hub, "view", slowly)
    timer.timeout.connect(lambda: turns.append(1))
    timer.start(1)
    asked = [begin(request, f"{link}/view") for link in [*served.links.values()] * 3]
    with_the_window_stuck(lambda: len(served.serving.server.calls) == 12)
    assert {outcome(each).status for each in asked} == {200}
    assert len(set(seen)) == 12


def test_the_oldest_stream_makes_way_and_is_not_told_that_its_link_is_closed(served):
    oldest, *others = (Events(served.link("Kessa")) for _ in range(MOST_FOR_EACH + 1))
    outcome(oldest.ended)
    assert "closed" not in oldest.names and not any(each.ended.done() for each in others)


def test_the_links_follow_the_party(served):
    campaign, who, link = served.window.campaign, served.who("Kessa"), served.link("Kessa")
    events = Events(link)
    add(campaign, "Newcomer")
    assert fetch(f"{served.link('Newcomer')}/view").json["name"] == "Newcomer"
    edit_character(campaign, who, "name", lambda old: replace(old, name="Captain Varn"))
    assert served.link("Captain") == link and fetch(f"{link}/view").json["name"] == "Captain Varn"
    delete_character(campaign, who)
    outcome(events.ended)
    assert (events.names[-1], fetch(f"{link}/view").status, fetch(link).status) == ("closed", 403, 403)
    campaign.undo()
    assert fetch(f"{link}/view").status == 200


@pytest.mark.parametrize("leave", ["leave_campaign", "close"])
def test_closing_the_campaign_ends_the_streams_the_waiting_and_the_server(served, caplog, leave):
    link, key, server = served.link("Kessa"), ask_kessa(served), served.serving.server
    streams = [Events(each) for each in served.links.values()]
    with socket.create_connection(place := ("127.0.0.1", server.port)) as half_sent:
        half_sent.sendall(
            f"POST /p/{link[-24:]}/press HTTP/1.1\r\nHost: 127.0.0.1:{server.port}\r\n"
            "Content-Type: application/json\r\nContent-Length: 99\r\n\r\n{".encode()
        )
        waiting = [send_press(link, key), begin(request, f"{link}/view")]
        with_the_window_stuck(lambda: len(server.calls) == 2)
        getattr(served.window, leave)()
        # The window waits less than a second for the thread, so this would catch a slow stop.
        assert "phones" not in [each.name for each in threading.enumerate()]
    assert [each.result(10).status for each in waiting] == [503, 503]
    for each in streams:
        each.ended.result(10)
        assert each.names[-1] == "closed"
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(place)
    assert not caplog.text


def test_the_phones_can_go_off_the_moment_that_they_are_on(window, serve, caplog):
    for _ in range(2):
        window.workspace.audience.phones.switch_on_at("127.0.0.1", 0)
    assert fetch(f"{serve(window).link('Kessa')}/view").status == 200
    assert [each.name for each in threading.enumerate()].count("phones") == 1 and not caplog.text
