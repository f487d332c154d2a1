"""What players may see. Their screens and exports read the campaign through here and nowhere else."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from itertools import islice

from rimward.queries.campaigns import overview, rulebook
from rimward.queries.characters import cast, find_character, party
from rimward.queries.checks import ready_check, repaired
from rimward.queries.encounters import able, aliases, hidden_ids, running_encounter
from rimward.queries.game_sessions import running_session
from rimward.queries.ground import Token, groups_on, tokens
from rimward.queries.journal import Filter, journal
from rimward.queries.log import find_entry
from rimward.queries.races import current_race, race_event
from rimward.rules.checks.plan import CheckPlan
from rimward.rules.command.lexicon import words_of
from rimward.rules.game_session import GameSession
from rimward.rules.log import Entry, EntryKind
from rimward.rules.players.aliases import renamed
from rimward.rules.players.log import (
    THE_TABLE,
    PublicEntry,
    PublicSession,
    Viewer,
    newest_of_stage,
    public_entry,
    public_session,
)
from rimward.rules.players.race import PublicRace, race_for_players, under_aliases
from rimward.rules.players.table import PickUp, PublicCampaign, PublicSlot, PublicSpot, PublicToken, TurnOrder
from rimward.rules.race.state import Race
from rimward.storage.campaign import Campaign

_PAGE = 200
_ROLLS = Filter(kinds=(EntryKind.ROLL, EntryKind.CONTEST, EntryKind.CHASE, EntryKind.SESSION), with_dice=True)
_RACE = Filter(kinds=(EntryKind.RACE,), with_dice=True)


def public_campaign(campaign: Campaign) -> PublicCampaign:
    about, session = overview(campaign), running_session(campaign)
    name = session_for_players(campaign, session).name if session else ""
    return PublicCampaign(about.name, name, about.destiny)


def session_for_players(campaign: Campaign, session: GameSession | None) -> PublicSession:
    """Under the present aliases, and those of NPCs who have been deleted since it was written."""
    noted = session.aliases if session else {}
    people = [set(words_of(each.name)) for each in cast(campaign)] if noted else []
    gone = {name: alias for name, alias in noted.items() if not any(e >= set(words_of(name)) for e in people)}
    return public_session(session, gone | aliases(campaign))


def public_entries(
    campaign: Campaign, wanted: Filter, count: int | None = None, viewer: Viewer = THE_TABLE
) -> tuple[PublicEntry, ...]:
    """What the viewer may read of the log, newest first. A search finds only words that they can see."""
    game, pcs = rulebook(campaign).game, {each.id for each in party(campaign)}
    if wanted.character_id and wanted.character_id not in pcs:
        return ()
    entries = (public_entry(game, each, pcs) for each in _readable(campaign, wanted, count, viewer))
    # The index knows private words too, so it only narrows the search.
    typed = words_of(wanted.search)
    return tuple(islice((each for each in entries if _begins_words(typed, each.words)), count))


def _readable(campaign: Campaign, wanted: Filter, page: int | None, viewer: Viewer) -> Iterator[Entry]:
    before = None
    while found := journal(campaign, wanted, page or _PAGE, before=before, readers=viewer.audiences):
        yield from found
        before, page = found[-1].id, None


def _begins_words(typed: Sequence[str], text: str) -> bool:
    words = words_of(text) if typed else []
    return all(any(word.startswith(each) for word in words) for each in typed)


def latest_public_roll(campaign: Campaign, since: datetime) -> PublicEntry | None:
    """The newest dice that the table may see, if they were thrown in the present session and since then."""
    game, session = rulebook(campaign).game, running_session(campaign)
    raced = (newest_of_stage(game, each) for each in journal(campaign, _RACE, 1, readers=THE_TABLE.audiences))
    newest = sorted([*raced, *public_entries(campaign, _ROLLS, 1)], key=lambda each: each.at)
    recent = [
        each for each in newest if each.at >= since and each.session_id == (session.id if session else None)
    ]
    return recent[-1] if recent else None


def public_turn_order(campaign: Campaign) -> TurnOrder | None:
    """The turn order as players see it, or None before initiative.

    Unused slots are left out, and so is one for each hidden combatant.
    """
    fight = running_encounter(campaign)
    if not fight or not fight.turns.slots:
        return None
    entries = {each.initiative_entry for each in fight.combatants if each.initiative_entry}
    secret = {each for each in entries if (found := find_entry(campaign, each)) and found.is_secret}
    turns = fight.turns
    hidden = hidden_ids(campaign) | {each.id for each in fight.combatants if each.initiative_entry in secret}
    unused = turns.unused({who: is_pc for who, is_pc in able(campaign, fight).items() if who not in hidden})
    slots, known_as = [], aliases(campaign)
    for at, slot in enumerate(turns.slots):
        who = slot.claimant or slot.owner
        if at not in unused and who not in hidden:
            sheet = find_character(campaign, who) if who else None
            slots.append(
                PublicSlot(slot.is_pc, at == turns.current, renamed(sheet.name, known_as) if sheet else "")
            )
    return TurnOrder(turns.round, tuple(slots)) if slots else None


def public_ground(campaign: Campaign) -> tuple[PublicSpot, ...]:
    """The spots from the first to the last that has somebody in sight. None while it is not laid out."""
    fight = running_encounter(campaign)
    seen = [each for each in tokens(campaign, fight) if not each.is_unseen] if fight else []
    # A ground on which only the hidden have been placed would give them away.
    if not fight or campaign.in_secret or all(each.id not in fight.ground.places for each in seen):
        return ()
    known_as, at = aliases(campaign), [each.place.spot for each in seen]

    def public(one: Token) -> PublicToken:
        return PublicToken(renamed(one.name, known_as), one.with_pcs, one.is_up, one.is_in_cover)

    return tuple(
        PublicSpot(
            renamed(fight.ground.about(spot), known_as),
            tuple(tuple(map(public, group)) for group in groups_on(fight.ground, seen, spot)),
        )
        for spot in range(min(at), max(at) + 1)
    )


def public_race(campaign: Campaign) -> PublicRace | None:
    """The race as players see it, if they may.

    They do not while it is played in secret; and once it is over, only until something else is logged.
    """
    race, event = current_race(campaign), race_event(campaign)
    if not (race and event) or campaign.in_secret:
        return None
    wanted = Filter() if race.finished else Filter(kinds=(EntryKind.RACE,))
    is_news = any(each.id.startswith(event.id) for each in public_entries(campaign, wanted, 1))
    return race_for_players(as_players_know_it(campaign, race)) if is_news else None


def as_players_know_it(campaign: Campaign, race: Race) -> Race:
    pilots = filter(None, (each.character_id for each in race.scenario.field))
    return under_aliases(race, aliases(campaign, *pilots))


def pool_to_pick_up(campaign: Campaign, drafted: CheckPlan | None) -> PickUp | None:
    """The dice that a player is to pick up, only for a PC's check that will be rolled in the open."""
    plan = drafted and repaired(campaign, drafted)
    if not plan or campaign.in_secret or {*plan.cast, plan.target} & hidden_ids(campaign):
        return None
    if plan.approach.who not in [each.id for each in party(campaign)]:
        return None
    check = ready_check(campaign, plan)
    leader = check.leader
    return PickUp(leader.name, leader.skill_name or leader.characteristic_name, check.pools[0].pool)
