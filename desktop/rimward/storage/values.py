"""The rules' frozen values as JSON, in columns and in files."""

from functools import cache
from typing import Any, TypeVar, cast

from pydantic import TypeAdapter, ValidationError
from sqlalchemy import Dialect, Text, TypeDecorator

from rimward.errors import Damaged

T = TypeVar("T")


@cache
def _adapter(kind: Any) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def to_json(value: object) -> str:
    return _adapter(cast(Any, type(value))).dump_json(value).decode()


def from_json(kind: type[T], text: str | bytes) -> T:
    value: T = _adapter(cast(Any, kind)).validate_json(text)
    return value


class Value(TypeDecorator[Any]):
    """A column that holds one frozen value. Being frozen, it cannot be edited in place and go unsaved."""

    impl = Text
    cache_ok = True

    def __init__(self, kind: type) -> None:
        super().__init__()
        self.kind = kind

    def process_bind_param(self, value: Any, dialect: Dialect) -> str | None:
        return None if value is None else to_json(value)

    def process_result_value(self, value: Any, dialect: Dialect) -> Any:
        try:
            return None if value is None else from_json(self.kind, value)
        except ValidationError as error:
            raise Damaged(
                f"The campaign is damaged: a stored {self.kind.__name__} cannot be read."
            ) from error
