"""A column that holds one of the rules' frozen values as JSON."""

import sqlite3
from typing import Any

from pydantic import ValidationError
from sqlalchemy import Dialect, Text, TypeDecorator

from rimward.errors import Damaged
from rimward.json_values import from_stored_json, to_json


class Value(TypeDecorator[Any]):
    """A column that holds one frozen value. Being frozen, it cannot be edited in place and go unsaved."""

    impl = Text
    cache_ok = True

    def __init__(self, kind: type, brief: bool = False) -> None:
        super().__init__()
        self.kind, self.brief = kind, brief

    def process_bind_param(self, value: Any, dialect: Dialect) -> str | None:
        return None if value is None else to_json(value, brief=self.brief)

    def process_result_value(self, value: Any, dialect: Dialect) -> Any:
        return None if value is None else self.read(value)

    def read(self, stored: str) -> Any:
        try:
            return from_stored_json(self.kind, stored)
        except ValidationError as error:
            raise Damaged(
                f"The campaign is damaged: a stored {self.kind.__name__} cannot be read."
            ) from error


def first_value(database: sqlite3.Connection, column: Any, where: dict[str, object]) -> Any:
    """What a table's column holds in the first row that matches, or None."""
    matches = " AND ".join(f'"{name}" = ?' for name in where) or "1"
    query = f'SELECT "{column.key}" FROM "{column.class_.__tablename__}" WHERE {matches} LIMIT 1'
    found = database.execute(query, tuple(where.values())).fetchone()
    return column.type.read(found[0]) if found and isinstance(column.type, Value) else found and found[0]
