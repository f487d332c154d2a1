"""A real window with the phones on at 127.0.0.1. Import the fixtures `served` and `serve` to use them.

The window answers only while its event loop runs, so whatever waits for the server goes through `meanwhile`.
"""

import json
from concurrent.futures import Future
from dataclasses import dataclass
from http.client import HTTPConnection, HTTPMessage
from threading import Thread
from time import monotonic, sleep
from urllib.parse import urlsplit
from uuid import uuid4

import pytest
from PySide6.QtCore import QEventLoop, QTimer

from rimward.queries.log import latest
from rimward.ui.shell.screens import TABLE
from tests.helpers.driving import click, settle
from tests.helpers.phones import Phone


def until(condition, seconds=20):
    """Runs the window until something is so. Unlike QTest's waiting, this lets other threads run."""
    deadline, loop, timer = monotonic() + seconds, QEventLoop(), QTimer()
    timer.timeout.connect(loop.quit)
    timer.start(2)
    while not condition():
        assert monotonic() < deadline, "waited in vain"
        loop.exec()


def with_the_window_stuck(condition, seconds=20):
    """Waits until something is so, while the window answers nothing."""
    deadline = monotonic() + seconds
    while not condition():
        assert monotonic() < deadline, "waited in vain"
        sleep(0.002)


def begin(call, *args, **kwargs):
    """Starts a call in a thread of its own, and gives its future."""
    future = Future()

    def run():
        try:
            future.set_result(call(*args, **kwargs))
        except BaseException as error:
            future.set_exception(error)

    Thread(target=run, daemon=True).start()
    return future


def outcome(future, seconds=20):
    until(future.done, seconds)
    return future.result()


def meanwhile(call, *args, **kwargs):
    """Gives what a call gives, which runs in another thread while the window goes on."""
    return outcome(begin(call, *args, **kwargs))


@dataclass
class Answer:
    status: int
    headers: HTTPMessage
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)


def _sent(url, method="GET", body=None, headers=None):
    parts = urlsplit(url)
    assert parts.hostname == "127.0.0.1"
    connection = HTTPConnection(parts.netloc, timeout=20)
    try:
        connection.request(method, url.removeprefix(f"http://{parts.netloc}"), body, headers or {})
    except BaseException:
        connection.close()
        raise
    return connection


def request(url, method="GET", body=None, headers=None):
    """Blocks until it is answered."""
    connection = _sent(url, method, body, headers)
    try:
        answer = connection.getresponse()
        return Answer(answer.status, answer.headers, answer.read())
    finally:
        connection.close()


def fetch(url, method="GET", body=None, headers=None):
    return meanwhile(request, url, method, body, headers)


def send_press(link, key, *, tab="now", text="", press_id=None, headers=None):
    """Starts a press, and gives the future of its answer."""
    body = json.dumps({"id": press_id or uuid4().hex, "tab": tab, "key": key, "text": text})
    return begin(
        request, f"{link}/press", "POST", body, {"Content-Type": "application/json", **(headers or {})}
    )


class Events:
    """A phone's event stream. `lines` grows as they come, and `ended` is done when the server hangs up."""

    def __init__(self, link):
        self.lines = []
        self._connection = _sent(f"{link}/events")
        self._socket = self._connection.sock
        self.ended = begin(self._read)
        until(lambda: self.names or self.ended.done())

    @property
    def names(self):
        return [each.removeprefix("event: ") for each in self.lines if each.startswith("event: ")]

    def hang_up(self):
        self._socket.shutdown(2)
        until(self.ended.done)

    def _read(self):
        try:
            with self._connection.getresponse() as answer:
                for line in answer:
                    self.lines.append(line.decode().strip())
        finally:
            self._connection.close()


class Served:
    """`links` has each PC's link by name, and `link("Kessa")` finds one by the start of the name."""

    def __init__(self, window):
        self.window, self.switch = window, window.workspace.audience.phones
        self.serving = self.switch.switch_on_at("127.0.0.1", 0)
        self.table, self.hub, self.desk = (table := self.serving.table), table.hub, table.desk
        self.origin = f"http://127.0.0.1:{self.serving.server.port}"
        settle()

    @property
    def links(self):
        return {name: self.serving.link(who) for who, name in self.serving.names.items()}

    def who(self, name):
        return next(who for who, whole in self.serving.names.items() if whole.startswith(name))

    def link(self, name):
        return self.serving.link(self.who(name))


def ask_kessa(served):
    """Gives the key of her Roll button."""
    click(served.window.go(TABLE).party, "Kessa")
    click(served.window, "Ask")
    return Phone(served.hub, "Kessa").key("Roll")


def rolls(served):
    return len(latest(served.window.campaign, 99))


@pytest.fixture
def serve():
    """`serve(window)` switches its phones on. Closing the window, as every test does, switches them off."""
    return Served


@pytest.fixture
def served(window):
    """The narrative sample with its phones on."""
    return Served(window)
