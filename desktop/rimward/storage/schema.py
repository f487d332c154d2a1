"""All the tables of a campaign file."""

from functools import cache

from sqlalchemy import MetaData
from sqlmodel import SQLModel


@cache
def schema() -> MetaData:
    """Loads every table. Whatever goes through them all, or writes to any, asks for them here."""
    from rimward.storage.tables import (  # noqa: F401
        bestiary,
        bin,
        campaign,
        cast,
        contests,
        encounters,
        handovers,
        library,
        log,
        pages,
        race,
        stashes,
    )

    return SQLModel.metadata
