"""The present version of every format. It stands alone, so that a present file loads no upgrade."""

from rimward.errors import Refusal

VERSION = 2
# The first release that reads it.
FIRST_READ_BY = "0.2.0"


def refuse_if_newer(version: int) -> None:
    if version > VERSION:
        raise Refusal("It was made by a newer Rimward. Please update.")
