"""Keeps a query's answer until the campaign changes. It must not read the log or the contest."""

from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar

from rimward.storage.campaign import Campaign

P = ParamSpec("P")
T = TypeVar("T")


def remembered(query: Callable[Concatenate[Campaign, P], T]) -> Callable[Concatenate[Campaign, P], T]:
    @wraps(query)
    def ask(campaign: Campaign, /, *args: P.args, **kwargs: P.kwargs) -> T:
        key = (query, args, tuple(kwargs.items()))
        return campaign.remember(key, lambda: query(campaign, *args, **kwargs))

    return ask
