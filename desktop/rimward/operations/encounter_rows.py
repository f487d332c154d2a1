"""Writing an encounter's row, which rolls, turns and the encounter's own operations all do."""

from dataclasses import replace
from typing import Any

from sqlmodel import Session

from rimward.errors import Refusal
from rimward.queries.encounters import fighter, running_encounter
from rimward.rules.combat.encounter import Encounter
from rimward.rules.text import clean_name, clean_text, folded
from rimward.storage.campaign import Campaign
from rimward.storage.tables.encounters import EncounterRow


def store_encounter(session: Session, new: Encounter) -> Encounter:
    new = replace(new, name=clean_name(new.name, "An encounter's name"), notes=clean_text(new.notes))
    session.merge(EncounterRow(id=new.id, search=folded(new.name), running=new.running, encounter=new))
    return new


def running(campaign: Campaign) -> Encounter:
    if fight := running_encounter(campaign):
        return fight
    raise Refusal("No encounter is running. Start one on the Encounter screen.")


def change_part(campaign: Campaign, step: str, who: str, **changes: Any) -> None:
    """Changes somebody's part in the running fight."""
    fight = running(campaign)
    with campaign.step(step) as session:
        store_encounter(session, fight.with_combatant(replace(fighter(campaign, fight, who).part, **changes)))
