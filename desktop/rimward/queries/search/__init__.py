"""The one search, over all that the GM has."""

from rimward.queries.search.finding import Found, search
from rimward.queries.search.hits import Hit
from rimward.queries.search.mentions import mentioning

__all__ = ["Found", "Hit", "mentioning", "search"]
