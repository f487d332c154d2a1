"""Phones without a browser, in a process of their own: python -m tests.benchmarks._phones LINK...

Each reads its view whenever it is told of a change, as the page does, and prints when and what it got.
"""

import gzip
import json
import os
import sys
import time
from http.client import HTTPConnection
from threading import Thread
from urllib.parse import urlsplit

_TABS = ("now", "now", "skills", "log")


def follow(number, link):
    host, path = urlsplit(link)[1:3]
    stream, reader = HTTPConnection(host), HTTPConnection(host)
    stream.request("GET", f"{path}/events")
    for line in stream.getresponse():
        if line.startswith(b"event: changed"):
            tab = _TABS[number % len(_TABS)]
            reader.request("GET", f"{path}/view?tab={tab}", headers={"Accept-Encoding": "gzip"})
            answer = reader.getresponse()
            body = answer.read()
            view = json.loads(gzip.decompress(body) if answer.headers["Content-Encoding"] else body)
            # One write, so that the phones' lines do not mix.
            os.write(1, f"{json.dumps([number, time.monotonic(), view.get('destiny')])}\n".encode())


if __name__ == "__main__":
    for each in enumerate(sys.argv[1:]):
        Thread(target=follow, args=each).start()
