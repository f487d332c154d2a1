"""What the self-test does with the phones: serves on loopback, and fetches what a phone would."""

import json
import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection, HTTPException
from urllib.parse import urlsplit

from rimward.errors import Refusal
from rimward.ui.shell.phones.addresses import LOOPBACK
from rimward.ui.shell.screens import TABLE
from rimward.ui.shell.selftest.tour import Failed, Tour, expect, wait

_PATIENCE = 20


def serve_a_phone(tour: Tour) -> None:
    audience = tour.window.workspace.audience
    try:
        serving = audience.phones.switch_on_at(LOOPBACK, 0)
    except Refusal as refusal:
        raise Failed(f"the phones do not switch on: {refusal}") from refusal
    who, name = next(iter(serving.names.items()))
    with ThreadPoolExecutor(1) as pool:
        visit = pool.submit(_visit, serving.link(who), name)
        while not visit.done():
            wait(10)
    visit.result()
    tour.window.go(TABLE)
    panel = audience.open_phones()
    expect(panel.party.code.link == serving.link(who), "the panel shows no code")
    tour.picture("phones", panel)
    tour.click("Switch off")
    expect(not audience.phones.serving, "the phones stay on")
    panel.close()


def _visit(link: str, name: str) -> None:
    host, path = urlsplit(link)[1:3]
    files = re.findall(r'"(/static/[^"]+)"', _fetch(host, path).decode())
    expect(files and all(_fetch(host, each) for each in files), "the phones' page lacks its files")
    expect(json.loads(_fetch(host, f"{path}/view"))["name"] == name, "a phone does not show its character")
    expect(b"changed" in _fetch(host, f"{path}/events", first_line=True), "a phone hears of no change")
    _fetch(host, "/p/wrong", status=403)


def _fetch(host: str, path: str, *, status: int = 200, first_line: bool = False) -> bytes:
    try:
        with closing(HTTPConnection(host, timeout=_PATIENCE)) as connection:
            connection.request("GET", path)
            with connection.getresponse() as answer:
                expect(answer.status == status, f"the phones' server answers {answer.status} to {path}")
                return answer.readline() if first_line else answer.read()
    except (OSError, HTTPException) as error:
        raise Failed(f"the phones' server does not answer: {error}") from error
