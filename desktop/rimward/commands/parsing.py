"""Reading the words of a command."""

import re
from argparse import ArgumentParser
from typing import Any, NoReturn

from rimward.errors import Refusal
from rimward.rules.checks.check import MAX_RATING, Ratings
from rimward.rules.text import within


class Parser(ArgumentParser):
    """An argument parser that complains as every other refusal does, in one line."""

    def __init__(self, prog: str, **options: Any) -> None:
        super().__init__(prog, allow_abbrev=False, **options)

    def error(self, message: str) -> NoReturn:
        raise Refusal(f"{message[0].upper()}{message[1:]}. See {self.prog} --help.")


def whole_number(text: str, low: int, high: int, what: str) -> int:
    if not re.fullmatch(r"[+-]?[0-9]{1,30}", text.strip()):
        raise Refusal(f"{what} must be a whole number from {low:,} to {high:,}, not {text!r}.")
    return within(int(text), low, high, what)


def parse_ratings(text: str, name: str) -> Ratings:
    """Reads a pair of ratings: `2/3` is characteristic 2, rank 3."""
    characteristic, slash, rank = text.partition("/")
    if not slash:
        raise Refusal(f"{text!r} is not a rating. Write characteristic/rank, as in 2/3.")
    return Ratings(
        whole_number(characteristic, 0, MAX_RATING, "A characteristic"),
        whole_number(rank, 0, MAX_RATING, "A rank"),
        name,
    )
