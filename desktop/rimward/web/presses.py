"""A tap on a phone is done once, however often it is sent."""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Callable

from fastapi import Request
from pydantic import BaseModel, Field, ValidationError
from starlette.requests import ClientDisconnect

from rimward.web.denials import TRY_AGAIN, Denial

LARGEST_BODY = 16_384
_SECONDS_TO_SEND = 10
_KEPT_FOR_EACH = 1000


class Press(BaseModel, frozen=True):
    id: str = Field(min_length=1, max_length=100)
    tab: str = Field(max_length=100)
    key: str = Field(min_length=1, max_length=100)
    text: str = ""


async def read_press(request: Request) -> Press:
    # A form on another site cannot send this type.
    if request.headers.get("content-type", "").partition(";")[0].strip().lower() != "application/json":
        raise Denial(415, "A press must be sent as JSON.")
    too_long = Denial(413, "That is too long to send.")
    if int(request.headers.get("content-length", 0)) > LARGEST_BODY:
        raise too_long
    body = b""
    try:
        async with asyncio.timeout(_SECONDS_TO_SEND):
            async for part in request.stream():
                if len(body := body + part) > LARGEST_BODY:
                    raise too_long
        return Press.model_validate_json(body)
    except (TimeoutError, ClientDisconnect):
        raise Denial(408, "That did not arrive whole, so nothing was done.") from None
    except ValidationError:
        raise Denial(400, "That could not be read, so nothing was done. Reload the page.") from None


class Presses:
    """The answers to each player's latest presses, and those that are still to come."""

    def __init__(self) -> None:
        self._answers: defaultdict[str, dict[str, asyncio.Task[str | Denial]]] = defaultdict(dict)

    async def once(self, who: str, press_id: str, do: Callable[[], Awaitable[str]]) -> str | Denial:
        answers = self._answers[who]

        async def answer() -> str | Denial:
            try:
                return await do()
            except Denial as denial:
                if denial.status in TRY_AGAIN:
                    # Nothing was done, so a resend is a first try.
                    answers.pop(press_id, None)
                return Denial(denial.status, denial.message)

        if press_id not in answers:
            if len(answers) >= _KEPT_FOR_EACH:
                del answers[next(iter(answers))]
            answers[press_id] = asyncio.create_task(answer())
        # The answer is kept even if the phone that asked has gone.
        return await asyncio.shield(answers[press_id])
