"""Where a name is linked to, outside the pages."""

import re

from rimward.queries.search.entries import WITH_A_NOTE, newest, thing_of
from rimward.queries.search.matching import database_of, quoted
from rimward.rules.search.terms import APOSTROPHES
from rimward.rules.text import folded, spelling
from rimward.rules.things import Thing, ThingKind
from rimward.storage.campaign import Campaign

_LINKING = """
SELECT kind, id, CAST(name AS BLOB), CAST(body AS BLOB) FROM search_text
WHERE number IN (SELECT rowid FROM search_index(?)) AND kind != 'page'
    AND (instr(body, '@') OR instr(body, '[['))
ORDER BY kind = 'session', kind, CASE kind WHEN 'session' THEN CAST(substr(name, 9) AS INTEGER) END, name"""
_APOSTROPHE = re.compile(f"[{APOSTROPHES}]")


def mentioning(campaign: Campaign, name: str) -> list[Thing]:
    """The characters, encounters, vehicles, recaps and notes of the log that have `@Name` or `[[Name]]`."""
    if not spelling(name):
        return []
    words = r"\s+".join(map(re.escape, _plain(name).split()))
    link = re.compile(rf"(?<!\w)@{words}(?![^\W_])|\[\[\s*{words}\s*(?:[\]|#]|$)", re.MULTILINE)
    # The index has `Neevo's` as one word, so the name is looked for as a beginning.
    joined = _APOSTROPHE.sub("", name)
    match = " OR ".join(f"{quoted(each)}*" for each in {joined, folded(joined)})
    with database_of(campaign) as database:
        things = [
            Thing(ThingKind(kind), key, called.decode(errors="replace"))
            for kind, key, called, body in database.execute(_LINKING, (match,))
            if link.search(_plain(body.decode(errors="replace")))
        ]
        notes = newest(database, f"{quoted(_plain(name))} AND {WITH_A_NOTE}", with_links=True)
        return things + [thing_of(entry) for entry, _ in notes if link.search(_plain(entry.note))]


def _plain(text: str) -> str:
    return folded(_APOSTROPHE.sub("'", text))
