import json
import socket
from contextlib import ExitStack, suppress
from dataclasses import replace

import pytest

from rimward.json_values import to_json
from rimward.operations.characters import edit_character, set_portrait
from rimward.queries.characters import everyone
from rimward.storage.stock import resource
from rimward.web.denials import Denial
from rimward.web.presses import LARGEST_BODY
from rimward.web.rates import Rate
from tests.helpers.serving import (
    Events,
    ask_kessa,
    fetch,
    meanwhile,
    outcome,
    request,
    rolls,
    send_press,
    until,
)

pytestmark = pytest.mark.opens_blank

JSON = {"Content-Type": "application/json"}
ROUTES = ("", "/view", "/events", "/picture/a")
PNG = b"\x89PNG\r\n\x1a\n"


def test_every_route_gives_just_the_hubs_answer_for_the_tokens_character(served):
    ask_kessa(served)
    for who in served.serving.names:
        set_portrait(served.window.campaign, who, PNG + who.encode())
    portraits = {who: served.hub.view(who, "now").portrait for who in served.serving.names}
    pages = set()
    for who in portraits:
        link, other = served.serving.link(who), next(each for each in portraits if each != who)
        pages.add(fetch(link).body)
        for tab in (*(key for key, _ in served.hub.view(who, "now").tabs), "unknown"):
            read = fetch(f"{link}/view?tab={tab}&who={other}&token={served.serving.link(other)[-24:]}")
            assert read.body.decode() == to_json(served.hub.view(who, tab), brief=True)
        own = fetch(f"{link}/picture/{portraits[who]}")
        assert (own.body, own.headers["Content-Type"]) == (PNG + who.encode(), "image/png")
        assert {fetch(f"{link}/picture/{each}").status for each in (portraits[other], other, who)} == {404}
    assert len(pages) == 1


def test_pages_events_errors_and_headers_hold_nothing_of_the_campaign(served):
    campaign, link = served.window.campaign, served.link("Kessa")
    events = Events(link)
    for each in everyone(campaign):
        edit_character(campaign, each.id, "name", lambda old: replace(old, name=f"MARKER {old.name}"))
    answers = [
        *(fetch(each) for each in (link, served.origin + "/", f"{link}/picture/MARKER", f"{link}/MARKER")),
        *(fetch(f"{served.origin}/p/MARKER{each}") for each in ROUTES),
        fetch(f"{link}/press", "POST", '{"id": ["MARKER"]}', JSON),
        fetch(link, headers={"Host": "MARKER"}),
        outcome(send_press(link, "MARKER", tab="MARKER", text="MARKER")),
    ]
    assert [each.status for each in answers] == [200, 404, 404, 404, 403, 403, 403, 403, 400, 421, 409]
    for each in answers:
        assert b"MARKER" not in each.body + each.headers.as_bytes() and "Server" not in each.headers
        assert each.headers["Content-Security-Policy"].startswith("default-src 'none'; script-src 'self';")
        assert (each.headers["Referrer-Policy"], each.headers["Cache-Control"]) == ("no-referrer", "no-store")
    served.switch.switch_off()
    outcome(events.ended)
    assert {each.partition(": ")[2] for each in events.lines} - {"beat"} == {"changed", "closed", ""}


def test_markup_in_a_name_or_a_picture_is_never_served_as_a_page(served):
    campaign, who, link = served.window.campaign, served.who("Kessa"), served.link("Kessa")
    name = "<script>{{7*7}}</script>"
    edit_character(campaign, who, "name", lambda old: replace(old, name=name))
    set_portrait(campaign, who, b"<svg xmlns='http://www.w3.org/2000/svg'/>")
    view = fetch(f"{link}/view")
    image = fetch(f"{link}/picture/{view.json['portrait']}")
    assert view.json["name"] == name and b"7*7" not in fetch(link).body
    assert [
        (each.headers["Content-Type"], each.headers["X-Content-Type-Options"]) for each in (view, image)
    ] == [
        ("application/json", "nosniff"),
        ("application/octet-stream", "nosniff"),
    ]


def test_a_wrong_or_revoked_link_gets_nothing_but_the_word_to_ask_the_gm(served):
    old, key, events = served.link("Kessa"), ask_kessa(served), Events(served.link("Kessa"))
    others = Events(served.link("Tolo"))
    served.serving.revoke(served.who("Kessa"))
    outcome(events.ended)
    assert events.names[-1] == "closed" and not others.ended.done()
    new = served.link("Kessa")
    for link in (old, new[:-1], f"{served.origin}/p/{served.who('Kessa')}", f"{served.origin}/p/%C3%A9%00"):
        page, *rest = (fetch(link + each) for each in ROUTES)
        assert page.status == 403 and b"Ask the GM" in page.body
        for answer in (*rest, outcome(send_press(link, key))):
            assert answer.status == 403 and "Ask the GM" in answer.json["message"]
    assert rolls(served) == 0 and fetch(f"{new}/view").status == 200


def test_another_host_or_origin_is_turned_away(served):
    link, key, port = served.link("Kessa"), ask_kessa(served), served.serving.server.port
    hosts = (f"table.example:{port}", "127.0.0.1", "127.0.0.1:1", "")
    origins = ("http://table.example", "null", f"https://127.0.0.1:{port}", f"{served.origin}.example")
    for name, values, status in (("Host", hosts, 421), ("Origin", origins, 400)):
        for headers in ({name: each} for each in values):
            answers = [fetch(link + each, headers=headers) for each in ROUTES]
            answers.append(outcome(send_press(link, key, headers=headers)))
            assert {each.status for each in answers} == {status}
    assert rolls(served) == 0
    assert outcome(send_press(link, key, headers={"Origin": served.origin})).status == 200


def test_a_bad_request_gets_a_clear_status_and_changes_nothing(served):
    link, good = served.link("Kessa"), {"id": "tap", "tab": "now", "key": ask_kessa(served)}
    long = json.dumps(good | {"text": "a" * LARGEST_BODY}).encode()
    for body, headers, status in (
        (json.dumps(good), {"Content-Type": "text/plain"}, 415),
        (long, JSON, 413),
        (b"%x\r\n%s\r\n0\r\n\r\n" % (len(long), long), JSON | {"Transfer-Encoding": "chunked"}, 413),
        (b"", JSON | {"Content-Length": str(10**12)}, 413),
        *((each, JSON, 400) for each in (b"", b"\xff", b"[]", b"[" * 9000, b'{"id": "tap"}')),
        *((json.dumps(good | each), JSON, 400) for each in ({"id": ""}, {"text": 7}, {"text": "\ud800"})),
    ):
        answer = fetch(f"{link}/press", "POST", body, headers)
        assert (answer.status, list(answer.json)) == (status, ["message"])
    assert [fetch(f"{link}/press").status, fetch(f"{link}/view", "POST").status] == [405, 405]
    assert fetch(f"{link}/view?tab={'a' * 2000}").status == 414
    assert rolls(served) == 0


def test_only_the_pages_own_files_are_served(served):
    script = fetch(f"{served.origin}/static/main.js")
    assert script.body == resource("phone", "main.js").read_bytes()
    assert script.headers["Content-Type"].startswith("text/javascript")
    assert (
        fetch(f"{served.origin}/static/main.js", headers={"If-None-Match": script.headers["ETag"]}).status
        == 304
    )
    for path in ("static/page.html", "static/../games/d20.json", "static/..%2Fgames%2Fd20.json", "docs"):
        assert fetch(f"{served.origin}/{path}").status == 404


def test_one_who_asks_too_often_waits_and_the_others_do_not(served):
    def is_slowed(url, *rest):
        return meanwhile(lambda: any(request(url, *rest).status == 429 for _ in range(1000)))

    assert is_slowed(f"{served.link('Tolo')}/press", "POST", "{}", JSON)
    assert is_slowed(f"{served.origin}/p/wrong")
    assert outcome(send_press(served.link("Kessa"), ask_kessa(served))).status == 200


def test_a_rate_allows_a_burst_and_then_so_many_a_second():
    now = 0
    rate = Rate(3, 2, lambda: now)
    for allowed in (3, 2, 2):
        for _ in range(allowed):
            rate.count("Kessa")
        with pytest.raises(Denial):
            rate.count("Kessa")
        now += 1


def is_hung_up(line):
    with suppress(ConnectionError):
        return line.recv(1) == b""
    return True


def test_connections_past_the_limit_and_silent_ones_are_closed(served, monkeypatch):
    monkeypatch.setattr("rimward.web.connections.MOST_FROM_ONE", 3)
    monkeypatch.setattr("rimward.web.connections._SILENCE", 0.3)
    events, place = Events(served.link("Kessa")), ("127.0.0.1", served.serving.server.port)
    with ExitStack() as stack:
        silent = [stack.enter_context(socket.create_connection(place, 10)) for _ in range(2)]
        with pytest.raises(ConnectionError):
            fetch(served.link("Tolo"))
        assert all(map(is_hung_up, silent))
    assert fetch(served.link("Tolo")).status == 200
    served.desk.changed.tell()
    until(lambda: events.names.count("changed") == 2)
