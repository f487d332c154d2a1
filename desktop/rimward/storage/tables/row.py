"""What the rows of all tables have in common."""

from typing import Any

from sqlalchemy import text
from sqlmodel import Field, SQLModel


class Row(SQLModel):
    # Rows are never validated, and building their validators would slow the start.
    model_config = SQLModel.model_config | {"defer_build": True}


def stock_column() -> Any:
    return Field(default=False, index=True, sa_column_kwargs={"server_default": text("0")})
