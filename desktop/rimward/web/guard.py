"""What every request must pass, and what every answer carries."""

import logging

from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from rimward.web.denials import Denial, fault

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; font-src 'self'; "
    "connect-src 'self'; manifest-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_HEADERS = {
    "Content-Security-Policy": _POLICY,
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",
}
_LONGEST_ADDRESS = 1000
_log = logging.getLogger("rimward")


class Guard:
    """Turns away what is meant for another host or comes from another site, and keeps faults to itself."""

    def __init__(self, app: ASGIApp, host: str) -> None:
        # A browser leaves out the usual port.
        self._app, self._hosts = app, {host, host.removesuffix(":80")}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        has_begun = False

        async def with_headers(message: Message) -> None:
            nonlocal has_begun
            if message["type"] == "http.response.start":
                has_begun, headers = True, MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        denial = self._denial(scope)
        try:
            await (denial.response() if denial else self._app)(scope, receive, with_headers)
        except Exception:
            _log.exception("Unexpected error in the phones' server")
            if not has_begun:
                await fault().response()(scope, receive, with_headers)

    def _denial(self, scope: Scope) -> Denial | None:
        headers = Headers(scope=scope)
        if headers.get("host") not in self._hosts:
            return Denial(421, "Use the link just as the GM gave it.")
        if not set(headers.getlist("origin")) <= {f"http://{each}" for each in self._hosts}:
            return Denial(400, "Only Rimward's own page may ask that.")
        if len(scope["path"]) + len(scope["query_string"]) > _LONGEST_ADDRESS:
            return Denial(414, "That address is too long.")
        return None
