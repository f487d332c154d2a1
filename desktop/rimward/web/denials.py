"""The answers that are not what was asked for, in words for a player."""

from fastapi.responses import JSONResponse

TRY_AGAIN = (429, 503)


class Denial(Exception):
    """A request that is turned down, with its HTTP status."""

    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status, self.message = status, message

    def response(self) -> JSONResponse:
        headers = {"Retry-After": "1"} if self.status in TRY_AGAIN else {}
        return JSONResponse({"message": self.message}, self.status, headers)


def wrong_link() -> Denial:
    return Denial(403, "This link does not work, or no longer does. Ask the GM for yours.")


def too_often() -> Denial:
    return Denial(429, "That is too much at once. Try again in a moment.")


def switched_off() -> Denial:
    return Denial(503, "The GM has switched the phones off.")


def busy() -> Denial:
    return Denial(503, "The GM is in the middle of something, so nothing was done. Try again in a moment.")


def fault() -> Denial:
    return Denial(500, "Something went wrong on the GM's laptop. Tell the GM.")
