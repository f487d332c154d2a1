import time

import pytest
from PySide6.QtWidgets import QApplication

from rimward.errors import FileTrouble
from rimward.ui.kit.widgets.messages import current_message
from tests.helpers.driving import dialog, menu
from tests.helpers.serving import (
    Events,
    ask_kessa,
    fetch,
    outcome,
    rolls,
    send_press,
    until,
    with_the_window_stuck,
)

pytestmark = pytest.mark.opens_blank


def test_a_phone_hears_of_the_question_reads_it_and_rolls(served):
    link = served.link("Kessa")
    events = Events(link)
    key = ask_kessa(served)
    until(lambda: events.names.count("changed") > 1)
    assert key in fetch(f"{link}/view?tab=now").body.decode()
    assert outcome(send_press(link, key)).status == 200
    assert rolls(served) == 1


def test_a_resent_press_is_answered_alike_and_done_once(served):
    link, key = served.link("Kessa"), ask_kessa(served)
    answers = [outcome(send_press(link, key, press_id="tap")) for _ in range(3)]
    assert {(each.status, each.body) for each in answers} == {(200, answers[0].body)}
    assert rolls(served) == 1


def test_a_press_that_is_resent_while_it_waits_for_the_window_is_done_once(served):
    link, key = served.link("Kessa"), ask_kessa(served)
    sent = [send_press(link, key, press_id="tap") for _ in range(4)]
    with_the_window_stuck(lambda: served.serving.server.calls)
    time.sleep(0.1)
    assert len(served.serving.server.calls) == 1
    assert [outcome(each).status for each in sent] == [200] * 4 and rolls(served) == 1


def test_a_double_tap_rolls_once_and_a_withdrawn_question_is_refused_kindly(served):
    link, key = served.link("Kessa"), ask_kessa(served)
    taps = [send_press(link, key), send_press(link, key)]
    done, refused = sorted(map(outcome, taps), key=lambda each: each.status)
    assert (done.status, refused.status, rolls(served)) == (200, 409, 1)
    assert "withdrawn or settled" in refused.json["message"]


def test_one_players_id_or_key_is_of_no_use_to_another(served):
    kessa, tolo, key = served.link("Kessa"), served.link("Tolo"), ask_kessa(served)
    assert (outcome(send_press(tolo, key, press_id="tap")).status, rolls(served)) == (409, 0)
    assert outcome(send_press(kessa, key, press_id="tap")).status == 200
    assert outcome(send_press(tolo, key, press_id="tap")).status == 409


def test_nothing_changes_under_a_dialog_and_the_same_press_works_after_it(served):
    link, key = served.link("Kessa"), ask_kessa(served)
    menu(served.window, "Bin")
    answer = outcome(send_press(link, key, press_id="tap"))
    assert (answer.status, rolls(served)) == (503, 0) and "Try again" in answer.json["message"]
    assert fetch(f"{link}/view").status == 200
    dialog().reject()
    assert (outcome(send_press(link, key, press_id="tap")).status, rolls(served)) == (200, 1)


def test_a_press_that_the_window_is_too_slow_for_is_never_done_late(served, monkeypatch):
    monkeypatch.setattr("rimward.web.calls._PATIENCE", 0.05)
    sent = send_press(served.link("Kessa"), ask_kessa(served))
    assert sent.result(10).status == 503
    until(lambda: not served.serving.server.calls)
    assert rolls(served) == 0


def test_a_press_that_waits_while_its_link_is_revoked_is_not_done(served):
    sent = send_press(served.link("Kessa"), ask_kessa(served))
    with_the_window_stuck(lambda: served.serving.server.calls)
    served.serving.revoke(served.who("Kessa"))
    assert (outcome(sent).status, rolls(served)) == (403, 0)


@pytest.mark.parametrize(("error", "status"), [(KeyError, 500), (FileTrouble, 503)])
def test_a_fault_tells_the_phone_nothing_and_leaves_the_gm_alone(served, monkeypatch, caplog, error, status):
    def fail(*_):
        raise error("/home/gm/plot")

    link = served.link("Kessa")
    for name in ("view", "press", "picture"):
        monkeypatch.setattr(served.hub, name, fail)
    for answer in (fetch(f"{link}/view"), fetch(f"{link}/picture/a"), outcome(send_press(link, "a"))):
        assert answer.status == status and list(answer.json) == ["message"] and b"plot" not in answer.body
    assert ("/home/gm/plot" in caplog.text) == (status == 500) and link[-24:] not in caplog.text
    assert not current_message(served.window) and not QApplication.activeModalWidget()


def test_a_fault_in_the_servers_own_thread_is_kept_from_the_phone_too(served, monkeypatch, caplog):
    monkeypatch.setattr(served.hub, "view", lambda *_: object())
    answer = fetch(f"{served.link('Kessa')}/view")
    assert (answer.status, list(answer.json)) == (500, ["message"]) and "Unexpected error" in caplog.text
