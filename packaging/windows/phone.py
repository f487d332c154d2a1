"""Plays a phone against a running Rimward on this computer: python phone.py LINK NAME"""

import json
import sys
from collections.abc import Iterator
from http.client import HTTPConnection, HTTPResponse
from time import sleep
from typing import Any
from urllib.parse import urlsplit
from uuid import uuid4


def expect(is_so: object, what: str) -> None:
    if not is_so:
        raise SystemExit(f"The phone expected {what}.")


def pressable(value: Any) -> Iterator[dict[str, Any]]:
    if isinstance(value, dict):
        if value.get("press"):
            yield value
        value = list(value.values())
    for each in value if isinstance(value, list) else ():
        yield from pressable(each)


class Phone:
    def __init__(self, link: str) -> None:
        parts = urlsplit(link)
        expect(parts.hostname == "127.0.0.1", "a link to this computer")
        self.host, self.path = parts.netloc, parts.path

    def ask(self, path: str, body: object = None) -> HTTPResponse:
        connection = HTTPConnection(self.host, timeout=60)
        method, sent = ("POST", json.dumps(body)) if body else ("GET", None)
        connection.request(method, path, sent, {"Content-Type": "application/json"})
        return connection.getresponse()

    def view(self, tab: str) -> Any:
        return json.load(self.ask(f"{self.path}/view?tab={tab}"))

    def tap(self, tab: str, words: str) -> None:
        keys = [each["press"] for each in pressable(self.view(tab)) if f'"{words}' in json.dumps(each)]
        expect(keys, f"{words} on the tab {tab}")
        answer = self.ask(f"{self.path}/press", {"id": uuid4().hex, "tab": tab, "key": keys[0]})
        expect(answer.status == 200, f"its tap on {words} to be taken")

    def comes_to_show(self, tab: str, words: str) -> bool:
        for _ in range(60):
            if words in json.dumps(self.view(tab)):
                return True
            sleep(1)
        return False


def play(phone: Phone, name: str) -> None:
    expect(b"main.js" in phone.ask(phone.path).read(), "the page")
    expect("text/javascript" in phone.ask("/static/main.js").headers["Content-Type"], "the page's script")
    expect(phone.ask(f"{phone.path}x/view").status == 403, "a wrong link to be refused")
    expect(phone.view("now")["name"] == name, f"the sheet of {name}")
    with phone.ask(f"{phone.path}/events") as events:
        expect(any(line.startswith(b"event:") for line in events), "a stream of events")
        phone.tap("skills", "Athletics")
        phone.tap("now", "Roll")
        expect(phone.comes_to_show("log", "Athletics"), "its roll in the log")


if __name__ == "__main__":
    play(Phone(sys.argv[1]), sys.argv[2])
