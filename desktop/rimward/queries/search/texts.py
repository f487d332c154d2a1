"""Searching the names and texts of `storage.search_index`."""

import sqlite3
from collections import Counter
from collections.abc import Iterator

from rimward.frozen import frozen
from rimward.queries.search.hits import Band, Hit
from rimward.queries.search.matching import all_terms, any_term, one_term
from rimward.rules.search.terms import Wanted
from rimward.rules.things import Thing, ThingKind

_OWN_BANDS: dict[str, Band] = {ThingKind.CHARACTER: Band.PEOPLE, ThingKind.PAGE: Band.PAGES}
_NUMBERS = "SELECT rowid FROM search_index(?)"
# A word in the name counts ten times one in the text.
_SCORED = """
SELECT number, kind, is_stock, bm25(search_index, 10, 1) AS score
FROM search_index(:match) CROSS JOIN search_text ON number = search_index.rowid
WHERE :kind ISNULL OR kind = :kind ORDER BY score, number DESC"""
_NAMED = """
SELECT number, is_stock
FROM search_index(:match) CROSS JOIN search_text ON number = search_index.rowid
WHERE :kind ISNULL OR kind = :kind
ORDER BY name = :typed COLLATE NOCASE DESC, kind NOT IN ('character', 'page'),
    instr(lower(name), lower(:typed)) != 1, length(name), name"""
# As bytes, since damaged text must not stop a search.
_ONE = "SELECT kind, id, is_stock, CAST(name AS BLOB), CAST(body AS BLOB) FROM search_text WHERE number = ?"


@frozen
class Texts:
    """The campaign's index, or the library's."""

    database: sqlite3.Connection

    def with_all(self, wanted: Wanted, kind: ThingKind | None, most: int) -> list[Hit]:
        """Up to `most` of each band that have every term, the best first."""
        match = all_terms(wanted.terms)
        asked = {"kind": kind, "typed": " ".join(wanted.typed.split())}
        named = self.database.execute(_NAMED, asked | {"match": f"names: {match}"}).fetchall()
        bands = {number: Band.STOCK_NAME if is_stock else Band.OWN_NAME for number, is_stock in named}
        if not wanted.is_short:
            for number, its_kind, is_stock, _ in self.database.execute(_SCORED, asked | {"match": match}):
                if number not in bands:
                    bands[number] = _band(its_kind, is_stock)
        return list(self._hits(bands, wanted, most))

    def with_most(self, wanted: Wanted, kind: ThingKind | None, most: int) -> list[Hit]:
        """Up to `most` of each band that have any term, those with more of them first."""
        counts = Counter(
            n for each in wanted.terms for (n,) in self.database.execute(_NUMBERS, [one_term(each)])
        )
        rows = self.database.execute(_SCORED, {"match": any_term(wanted.terms), "kind": kind})
        ranked = sorted(rows, key=lambda row: -counts[row[0]])
        bands = {number: _band(its_kind, is_stock) for number, its_kind, is_stock, _ in ranked}
        return list(self._hits(bands, wanted, most))

    def _hits(self, bands: dict[int, Band], wanted: Wanted, most: int) -> Iterator[Hit]:
        taken: Counter[Band] = Counter()
        for number, band in bands.items():
            if taken[band] < most:
                taken[band] += 1
                kind, key, is_stock, name, body = self.database.execute(_ONE, (number,)).fetchone()
                thing = Thing(ThingKind(kind), key, name.decode(errors="replace"))
                label = "Bestiary" if is_stock else kind.capitalize()
                yield Hit(thing, label, body.decode(errors="replace"), band, wanted.terms)


def _band(kind: str, is_stock: bool) -> Band:
    return Band.STOCK_TEXT if is_stock else _OWN_BANDS.get(kind, Band.OWN_TEXT)
