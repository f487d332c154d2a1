"""What a phone can ask. The token alone says who asks, and all that it learns is the hub's answer."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from fastapi import FastAPI, Request, Response
from fastapi.middleware.gzip import GZipMiddleware
from fastapi.responses import StreamingResponse
from starlette.exceptions import HTTPException

from rimward.json_values import to_json
from rimward.live.phones.hub import Hub
from rimward.web.calls import Calls
from rimward.web.denials import Denial, busy, wrong_link
from rimward.web.files import Files, picture
from rimward.web.guard import Guard
from rimward.web.links import Links
from rimward.web.presses import Press, Presses, read_press
from rimward.web.rates import Rate
from rimward.web.streams import Streams

T = TypeVar("T")
_JSON = "application/json"


def _address(request: Request) -> str:
    return request.client.host if request.client else ""


class Routes:
    """`is_busy` says, on the window's thread, that the campaign must not change just now."""

    def __init__(
        self, hub: Hub, links: Links, calls: Calls, streams: Streams, is_busy: Callable[[], bool]
    ) -> None:
        self._hub, self._links, self._calls, self._streams = hub, links, calls, streams
        self._is_busy, self._files, self._presses = is_busy, Files(), Presses()
        # A player is counted by character, so that no stranger can use up a player's share.
        self._reading, self._pressing = Rate(150, 60), Rate(40, 10)
        self._guessing, self._loading = Rate(30, 2), Rate(600, 200)

    def app(self, host: str) -> FastAPI:
        # Nothing records a request, since its path holds a token.
        app = FastAPI(
            openapi_url=None,
            redirect_slashes=False,
            telemetry={"tracing": False, "metrics": False, "logs": False},
        )
        app.add_route("/p/{token}", self._page)
        app.add_route("/p/{token}/view", self._view)
        app.add_route("/p/{token}/press", self._press, ["POST"])
        app.add_route("/p/{token}/events", self._events)
        app.add_route("/p/{token}/picture/{id}", self._picture)
        app.add_route("/static/{name:path}", self._static)
        app.add_exception_handler(Denial, self._denied)
        app.add_exception_handler(HTTPException, self._lost)
        app.add_middleware(GZipMiddleware, minimum_size=1400, compresslevel=3)
        app.add_middleware(Guard, host=host)
        return app

    async def _page(self, request: Request) -> Response:
        if not self._links.whose(request.path_params["token"]):
            return self._ask_the_gm(request, 403)
        self._asker(request, self._reading)
        return self._files.page("page.html")

    async def _view(self, request: Request) -> Response:
        who, tab = self._asker(request, self._reading), request.query_params.get("tab", "")
        view = await self._ask(request, partial(self._hub.view, who, tab))
        return Response(to_json(view, brief=True), media_type=_JSON)

    async def _press(self, request: Request) -> Response:
        who, press = self._asker(request, self._pressing), await read_press(request)
        do = partial(self._ask, request, partial(self._pressed, who, press))
        answer = await self._presses.once(who, press.id, do)
        return answer.response() if isinstance(answer, Denial) else Response(answer, media_type=_JSON)

    def _pressed(self, who: str, press: Press) -> str:
        if self._is_busy():
            raise busy()
        return to_json(self._hub.press(who, press.tab, press.key, press.text), brief=True)

    async def _events(self, request: Request) -> Response:
        events = self._streams.events(self._asker(request, self._reading), request.path_params["token"])
        return StreamingResponse(events, media_type="text/event-stream")

    async def _picture(self, request: Request) -> Response:
        who = self._asker(request, self._reading)
        if not (
            image := await self._ask(request, partial(self._hub.picture, who, request.path_params["id"]))
        ):
            raise Denial(404, "There is no such picture.")
        return picture(image)

    async def _static(self, request: Request) -> Response:
        self._loading.count(_address(request))
        return self._files.static(request.path_params["name"], request.headers.get("if-none-match", ""))

    async def _denied(self, request: Request, error: Exception) -> Response:
        assert isinstance(error, Denial)
        return error.response()

    async def _lost(self, request: Request, error: Exception) -> Response:
        assert isinstance(error, HTTPException)
        if error.status_code == 404 and request.method in ("GET", "HEAD"):
            return self._ask_the_gm(request, 404)
        answer = Denial(error.status_code, "That cannot be asked here.").response()
        answer.headers.update(error.headers or {})
        return answer

    def _ask_the_gm(self, request: Request, status: int) -> Response:
        try:
            self._guessing.count(_address(request))
        except Denial as denial:
            return denial.response()
        return self._files.page("ask.html", status)

    def _asker(self, request: Request, rate: Rate) -> str:
        if not (who := self._links.whose(request.path_params["token"])):
            self._guessing.count(_address(request))
            raise wrong_link()
        rate.count(who)
        return who

    async def _ask(self, request: Request, call: Callable[[], T]) -> T:
        def if_still_admitted() -> T:
            # The link may have been revoked while this waited.
            if not self._links.whose(request.path_params["token"]):
                raise wrong_link()
            return call()

        return await self._calls.ask(if_still_admitted)
