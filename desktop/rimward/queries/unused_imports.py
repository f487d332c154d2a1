"""The imported adversaries and vehicles that a campaign keeps among its own, and has never used."""

import json
import re

from sqlalchemy import text
from sqlmodel import col, func, select

from rimward.queries.characters import scene
from rimward.queries.vehicles import fleet, vehicles
from rimward.rules.characters.character import Character
from rimward.rules.combat.encounter import unhurt
from rimward.rules.vehicles.crew import crew, undamaged
from rimward.rules.vehicles.vehicle import Vehicle
from rimward.storage.campaign import Campaign
from rimward.storage.tables.cast import CharacterRow
from rimward.storage.tables.library import ImportRow

_STOCK_SOURCES = ("swa:character:", "swa:vehicle:", "oggdude:adversary:", "oggdude:vehicle:")
_ID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")
_NAMING = "SELECT encounter FROM encounter UNION ALL SELECT chase FROM chase UNION ALL SELECT event FROM race"
_MENTIONING = (
    "SELECT contest FROM contest UNION ALL SELECT page FROM page UNION ALL SELECT id FROM handover "
    "UNION ALL SELECT vehicle_id FROM stash "
    "UNION ALL SELECT DISTINCT about.value FROM log_entry, json_each(entry, '$.about') AS about"
)
# What a GM writes on somebody who has become part of the story.
_WRITTEN = ("name", "concept", "story", "notes", "gm_notes", "alias")


def _ids_in(campaign: Campaign, query: str) -> set[str]:
    with campaign.reading() as session:
        rows = session.connection().execute(text(query))
        return {each for (stored,) in rows for each in _ID.findall(stored or "")}


def taking_part(campaign: Campaign) -> set[str]:
    """The ids of all who have a place in an encounter, the chase, the race or a crew."""
    return _ids_in(campaign, _NAMING) | {who for each in fleet(campaign) for who in crew(each)}


def unused_imports(campaign: Campaign) -> list[Character | Vehicle]:
    """Those that would be stock if they were imported today, and that nothing has happened to.

    They have no place anywhere, are not in the log or on a page, are unhurt, and have not been written on.
    """
    source = func.json_extract(CharacterRow.sheet, "$.source_key")
    query = select(col(CharacterRow.sheet)).where(
        col(CharacterRow.stock).is_(False),
        col(CharacterRow.encounter_id).is_(None),
        source.like("swa:%") | source.like("oggdude:adversary:%"),
    )
    with campaign.reading() as session:
        sheets = session.exec(query.order_by(CharacterRow.search)).all()
        rested: list[Character | Vehicle] = [e for e in sheets if not e.is_pc and unhurt(e) == e]
        rested += [each for each in vehicles(campaign) if not crew(each) and undamaged(each) == each]
        if not (imported := [each for each in rested if each.source_key.startswith(_STOCK_SOURCES)]):
            return []
        used = taking_part(campaign) | _ids_in(campaign, _MENTIONING) | {each.id for each in scene(campaign)}
        rows = select(ImportRow.id, ImportRow.value).where(col(ImportRow.id).like("other %"))
        filed = dict(session.exec(rows).all())
    return [e for e in imported if e.id not in used and not _is_written_on(e, filed.get(f"other {e.id}"))]


def _is_written_on(entry: Character | Vehicle, as_imported: str | None) -> bool:
    then = json.loads(as_imported) if as_imported else {"name": entry.name, "notes": entry.notes}
    return any(getattr(entry, each, "") != then.get(each, "") for each in _WRITTEN)
