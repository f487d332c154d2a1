"""Encounters, prepared and running, and what the players may know of them."""

from collections.abc import Collection
from functools import partial

from sqlmodel import col, select

from rimward.errors import Refusal
from rimward.frozen import frozen
from rimward.queries.campaigns import rulebook
from rimward.queries.characters import aliased_ids, cast, character, find_character, scene
from rimward.queries.remembered import remembered
from rimward.rules.characters import totals
from rimward.rules.characters.character import Character
from rimward.rules.combat.encounter import Combatant, Encounter
from rimward.rules.combat.short_names import numbered
from rimward.rules.combat.turns import Able
from rimward.rules.players.aliases import shares_a_word
from rimward.storage.campaign import Campaign
from rimward.storage.tables.encounters import EncounterRow


@frozen
class Fighter:
    """A combatant with its sheet."""

    part: Combatant
    sheet: Character

    @property
    def id(self) -> str:
        return self.part.id

    @property
    def with_pcs(self) -> bool:
        return self.sheet.is_pc or self.part.is_ally

    @property
    def is_up(self) -> bool:
        return totals.standing(self.sheet) > 0


@remembered
def encounters(campaign: Campaign) -> tuple[Encounter, ...]:
    with campaign.reading() as session:
        return tuple(
            session.exec(select(col(EncounterRow.encounter)).order_by(EncounterRow.search, EncounterRow.id))
        )


def encounter(campaign: Campaign, encounter_id: str) -> Encounter:
    if found := campaign.value_of(EncounterRow.encounter, id=encounter_id):
        return found
    raise Refusal("That encounter is no longer in the campaign.")


@remembered
def running_encounter(campaign: Campaign) -> Encounter | None:
    return campaign.value_of(EncounterRow.encounter, running=True)


def fighters(campaign: Campaign, of: Encounter) -> tuple[Fighter, ...]:
    """An encounter's combatants with their sheets, without those who have left it or been deleted."""
    found = ((each, find_character(campaign, each.id)) for each in of.combatants if not each.has_left)
    return tuple(Fighter(part, sheet) for part, sheet in found if sheet)


def fighter(campaign: Campaign, of: Encounter, who: str) -> Fighter:
    if found := next((each for each in fighters(campaign, of) if each.id == who), None):
        return found
    raise Refusal("That character is not in the encounter.")


def acting(campaign: Campaign) -> Fighter | None:
    """Whoever has the turn in the running fight."""
    fight = running_encounter(campaign)
    return next((e for e in fighters(campaign, fight) if e.id == fight.turns.acting), None) if fight else None


def acting_for(campaign: Campaign, who: str) -> Character | None:
    """Whoever has the turn, if that is this combatant or one of their side."""
    fight, now = running_encounter(campaign), acting(campaign)
    is_a_friend = fight and now and fight.part(who) and fighter(campaign, fight, who).with_pcs is now.with_pcs
    return now.sheet if now and is_a_friend else None


def without_slot(campaign: Campaign, of: Encounter) -> list[Fighter]:
    """Those who have no slot yet: everybody before initiative, and latecomers after it."""
    return [each for each in fighters(campaign, of) if not each.part.has_slot]


def able(campaign: Campaign, of: Encounter) -> Able:
    """The ids of those who have a slot and still stand, each with whether it is on the PCs' side."""
    return {each.id: each.with_pcs for each in fighters(campaign, of) if each.part.has_slot and each.is_up}


def hidden_ids(campaign: Campaign) -> frozenset[str]:
    """Those whom the players have not been shown: in the running encounter, or since an earlier one."""
    fight = running_encounter(campaign)
    unseen = {each.id: each.is_hidden for each in scene(campaign)}
    unseen |= {each.id: each.is_unseen for each in (fight.combatants if fight else ())}
    return frozenset(who for who, is_unseen in unseen.items() if is_unseen)


def ally_ids(campaign: Campaign) -> frozenset[str]:
    """The NPCs who are fighting on the party's side."""
    fight = running_encounter(campaign)
    return frozenset(each.id for each in fight.combatants if each.is_ally) if fight else frozenset()


@remembered
def aliases(campaign: Campaign, *also: str) -> dict[str, str]:
    """Every alias, by the real name and its parts.

    Among namesakes those in the scene or the fight count, and `also` these.
    """
    if not (aliased := aliased_ids(campaign)):
        return {}
    fight = running_encounter(campaign)
    ids = (*(e.id for e in scene(campaign)), *(e.id for e in (fight.combatants if fight else ())), *also)
    here = [sheet for each in ids if (sheet := find_character(campaign, each))]
    known = {each.name for each in here if not each.alias}
    away = (each for each in map(partial(character, campaign), aliased) if each.name not in known)
    covered = {each.name: each.alias for each in (*away, *here) if each.alias}
    # Nor does the original of a copy that is here make its name a public one.
    originals = {numbered(each.name)[0] for each in here if each.alias} - known
    return with_their_parts(campaign, covered, originals)


def with_their_parts(
    campaign: Campaign, covered: dict[str, str], unknown: Collection[str] = ()
) -> dict[str, str]:
    """Aliases also by those parts of the names that nobody else has, leaving the `unknown` aside."""
    # Late, as the Table starts without them.
    from rimward.queries.library import origin_names
    from rimward.rules.players.name_parts import with_parts

    book, hidden = rulebook(campaign), hidden_ids(campaign)
    people = (e.name for e in cast(campaign) if e.name not in (*covered, *unknown) and e.id not in hidden)
    terms = (each.name for sort in (book.skills, book.characteristics) for each in sort)
    return with_parts(covered, [*people, *terms, *origin_names(campaign)])


def public_name(campaign: Campaign, fight: Encounter) -> str:
    """An encounter's name, unless it could give away somebody hidden, or a real name behind an alias."""
    sheets = filter(None, (find_character(campaign, each.id) for each in fight.combatants))
    is_telling = any(each.is_unseen for each in fight.combatants) or any(
        each.alias and shares_a_word(fight.name, each.name) for each in sheets
    )
    return "" if is_telling else fight.name
