"""Whatever is played, nothing private reaches the players.

Every text field that is not known to be public gets a marker, so a new field is covered at once.
"""

import os
from contextlib import suppress
from dataclasses import fields, is_dataclass, replace
from datetime import UTC, datetime
from functools import partial
from hashlib import blake2s
from itertools import count
from random import Random

import pytest

from rimward.errors import Refusal
from rimward.operations import belongings, characters, library, log, loot, offers, race_setup
from rimward.operations.advancement import award_xp
from rimward.operations.characters import store_character
from rimward.operations.encounter_rows import store_encounter
from rimward.operations.encounters import add_in_person
from rimward.operations.exports import as_csv, as_json
from rimward.operations.fights import start_encounter
from rimward.operations.handover import send
from rimward.operations.journal import as_markdown
from rimward.operations.log import write_entry
from rimward.operations.page_files import import_pages
from rimward.operations.pages import add_page, add_picture, share_page, write_page
from rimward.operations.vehicle_rows import store_vehicle
from rimward.queries.campaigns import rulebook
from rimward.queries.characters import all_characters, party
from rimward.queries.encounters import encounters, hidden_ids, running_encounter
from rimward.queries.for_players import (
    latest_public_roll,
    pool_to_pick_up,
    public_campaign,
    public_entries,
    public_ground,
    public_race,
    public_turn_order,
)
from rimward.queries.game_sessions import game_sessions
from rimward.queries.journal import Filter, journal
from rimward.queries.page_play import shared_page
from rimward.queries.pages import pages
from rimward.queries.printout import printout
from rimward.queries.recap import drafted_recap
from rimward.queries.vehicles import fleet
from rimward.rules.characters.character import Character, Kind
from rimward.rules.characters.stats import Stat
from rimward.rules.characters.talent import ForcePower, Talent
from rimward.rules.characters.weapon import Quality
from rimward.rules.checks.destiny import Destiny
from rimward.rules.checks.outcome import Outcome
from rimward.rules.checks.plan import Approach, CheckPlan
from rimward.rules.games import GameKey
from rimward.rules.log import EntryKind
from rimward.rules.players.log import Viewer
from rimward.rules.players.sheet import PlayerSheet
from rimward.rules.rolling.pool import Pool
from rimward.rules.rolling.roll import Roll
from rimward.storage.campaign import Campaign
from rimward.storage.tables.pages import PageRow
from tests.helpers.choosing import Chooser, NoChoice
from tests.helpers.moves import AREAS, make_a_move
from tests.helpers.phone_play import PhonePlay

MARKER = "Zqxmarker"
PLAYS, ROUNDS = range(int(os.environ.get("RIMWARD_PLAYS", 1))), 2
# These hold no words.
CODES = (
    "id",
    "key",
    "choice",
    "skill",
    "pilot",
    "gunner",
    "owner",
    "characteristic",
    "symbols",
    "of",
    "what",
    "extends",
    "giver",
    "one",
    "other",
)
# With these the GM hands something of an NPC's to the players.
GIFTS = (
    share_page,
    import_pages,
    library.copy_to_library,
    belongings.roll_force,
    offers.use,
    offers.take,
    loot.transfer,
)
# And with these, a name.
TELLING = (*GIFTS, log.set_secret, race_setup.set_pilot, write_page)
USABLE = ("Second Wind", "Dodge", "Parry", "Side Step", "Body Guard", "Fearsome", "Bacta Specialist")
# What players' views may be made of, besides the types of `rules.players`.
DICE = (Roll, Pool, Outcome, Destiny)


def marked(value, public=()):
    """The value with a marker in each text field, at any depth, but for its own `public` ones."""
    if isinstance(value, tuple):
        return tuple(map(marked, value))
    if not is_dataclass(value):
        return value
    # An attack names its weapon, and then the qualities that it uses.
    is_weapon = getattr(value, "weapon", None) or isinstance(value, Quality)
    changes = {}
    for each in fields(value):
        is_text = each.type is str and not each.name.endswith(CODES)
        if each.name not in (*public, "alias") and not (is_weapon and each.name == "name"):
            changes[each.name] = MARKER if is_text else marked(getattr(value, each.name))
    return replace(value, **changes)


def mark_the_campaign(campaign):
    listed = [each.name for each in fields(PlayerSheet)]
    with campaign.step("Mark") as session:
        for sheet in all_characters(campaign, with_copies=True):
            store_character(session, marked(sheet, listed if sheet.is_pc else ["name"]), rulebook(campaign))
        for ship in fleet(campaign):
            store_vehicle(session, marked(ship, ["name"]))
        for page in pages(campaign):
            hidden = f"\n\n%% {MARKER} %%\n\nLoot: {MARKER}" if page.shared else MARKER
            name, text = page.name if page.shared else MARKER, page.text[:200] + hidden
            session.merge(PageRow(id=page.id, page=replace(page, name=name, folder=(MARKER,), text=text)))
        for fight in encounters(campaign):
            store_encounter(
                session, marked(fight, ["name", "turns", "duty", "strike", "first_entry", "earlier_roll"])
            )


def mark_the_log(campaign, viewer):
    for each in journal(campaign, Filter()):
        if each.readers not in viewer.audiences:
            write_entry(campaign, replace(each, title=MARKER, text=MARKER, note=MARKER))
        elif each.kind is not EntryKind.NOTE and not each.note_shared:
            write_entry(campaign, replace(each, note=MARKER))


def views(campaign, viewer):
    yield (
        public_campaign(campaign),
        public_turn_order(campaign),
        public_ground(campaign),
        public_race(campaign),
    )
    yield public_entries(campaign, Filter(), viewer=viewer)
    yield latest_public_roll(campaign, datetime.min.replace(tzinfo=UTC))
    for sheet in all_characters(campaign):
        with suppress(Refusal):
            yield pool_to_pick_up(campaign, CheckPlan(Approach(sheet.id, rulebook(campaign).skills[0].key)))


def files(campaign, viewer):
    for session in (None, *game_sessions(campaign)):
        yield as_markdown(campaign, session, viewer=viewer)
        yield session and drafted_recap(campaign, session.id)
    yield [shared_page(campaign, each.id) for each in pages(campaign)]
    pcs, path = party(campaign), campaign.path.with_name("marked.rimchar")
    yield as_json(campaign, pcs), as_csv(campaign, pcs)
    for pc in pcs:
        send(campaign, {pc.id: path})
        yield path.read_bytes(), printout(rulebook(campaign), pc)


def types_in(value):
    if is_dataclass(value):
        return {type(value)}.union(*(types_in(getattr(value, each.name)) for each in fields(value)))
    return set().union(*map(types_in, value)) if isinstance(value, tuple | list) else set()


class TakenBack(Exception):
    pass


def search_all_that_players_get(campaign, viewer):
    with pytest.raises(TakenBack), campaign.step("Look"):
        mark_the_log(campaign, viewer)
        seen = list(views(campaign, viewer))
        assert MARKER not in repr([*seen, *files(campaign, viewer)])
        assert public_entries(campaign, Filter(MARKER), viewer=viewer) == ()
        own = (each for each in types_in(seen) if not each.__module__.startswith("rimward.rules.players"))
        assert set(own) <= set(DICE)
        raise TakenBack


@pytest.mark.parametrize("game", GameKey)
@pytest.mark.parametrize("seed", PLAYS)
def test_no_marker_reaches_the_players(game, seed, sample_file):
    random = Random(seed)
    with Campaign(sample_file(game, "play.rimward"), random=Random(seed)) as campaign:
        chooser, areas = Chooser(campaign, random), list(AREAS[game].values())
        random.shuffle(areas)
        share_page(campaign, pages(campaign)[0].id, True)
        for turn, area in enumerate(areas, 1):
            mark_the_campaign(campaign)
            # Later, play may have deleted everybody.
            assert turn > 1 or MARKER in repr(all_characters(campaign))
            for _ in range(12):
                with suppress(Refusal):
                    make_a_move(chooser, {move: way for move, way in area.items() if move not in GIFTS})
            if turn % 4 == 0 or turn == len(areas):
                viewer = Viewer(random.choice([None, *(each.id for each in party(campaign))]))
                search_all_that_players_get(campaign, viewer)


class Secrets:
    """What no phone may get: the marker, another player's sheet, and the names of some NPCs.

    A name is a secret only until the GM reveals it, or gives it to somebody whom the players know.
    """

    def __init__(self, campaign):
        self.campaign, self.names, self.owners, self._numbers = campaign, {}, {}, count()

    def plant(self):
        """Brings a hidden NPC and one under an alias into the scene and the fight."""
        campaign = self.campaign
        with campaign.step("Plant"):
            mark_the_campaign(campaign)
            for alias in ("", "A stranger") if len(self.names) < 2 else ():
                name, kind = f"Zqxname{next(self._numbers)}x Zqxsur{next(self._numbers)}x", Kind.RIVAL
                npc = characters.add_character(
                    campaign, Character(name, kind, alias=alias, is_hidden=not alias)
                )
                characters.set_in_scene(campaign, npc.id, True)
                characters.set_portrait(campaign, npc.id, MARKER.encode())
                if fight := running_encounter(campaign):
                    with suppress(Refusal):
                        add_in_person(campaign, fight.id, npc.id, hidden=not alias)
                self.names[npc.id] = name
            for pc in party(campaign):
                own = self.owners.setdefault(pc.id, f"Zqxown{next(self._numbers)}x")
                characters.edit_character(campaign, pc.id, "notes", partial(replace, notes=own))

    def follow_the_gm(self):
        sheets, hidden = all_characters(self.campaign, with_copies=True), hidden_ids(self.campaign)

        def is_kept(who, name):
            bearers = [each for each in sheets if name in each.name]
            return [each.id for each in bearers] == [who] and (who in hidden or bearers[0].alias)

        self.names = {who: name for who, name in self.names.items() if is_kept(who, name)}
        self.owners = {
            who: own for who, own in self.owners.items() if [e.id for e in sheets if own == e.notes] == [who]
        }

    def search(self, who, got):
        words = repr(got)
        others = (own for owner, own in self.owners.items() if owner != who)
        for secret in (MARKER, *" ".join(self.names.values()).split(), *others):
            at = words.find(secret)
            assert at < 0, words[max(at - 400, 0) : at + 100]


def set_the_table(campaign):
    """Gives the party wounds, XP and things to use, shares a page with a picture, and starts a fight."""
    shared, private = (add_page(campaign, name, text="![[map.png]]") for name in ("Shared", "Private"))
    add_picture(campaign, shared.id, "map.png", b"A map")
    add_picture(campaign, shared.id, "unshown.png", MARKER.encode())
    add_picture(campaign, private.id, "map.png", MARKER.encode())
    share_page(campaign, shared.id, True)
    award_xp(campaign, [each.id for each in party(campaign)], 60, "A long night")
    for pc in party(campaign) if rulebook(campaign).game.has_talents else ():
        gifted = replace(
            pc,
            talents=(*pc.talents, *map(Talent, USABLE)),
            powers=(ForcePower("Sense"),),
            bases=pc.bases | {Stat.FORCE_RATING: 2},
        )
        characters.edit_character(campaign, pc.id, "talents", lambda _, new=gifted: new)
    start_encounter(campaign, encounters(campaign)[0].id)


@pytest.mark.parametrize("game", GameKey)
@pytest.mark.parametrize("seed", PLAYS)
def test_no_marker_reaches_a_phone_whatever_is_pressed(game, seed, sample_file):
    random = Random(seed)
    with Campaign(sample_file(game, "play.rimward"), random=Random(seed)) as campaign:
        set_the_table(campaign)
        chooser, areas, secrets = Chooser(campaign, random), list(AREAS[game].values()), Secrets(campaign)
        play = PhonePlay(chooser, secrets.search)
        random.shuffle(areas)
        for turn, area in enumerate(areas, 1):
            secrets.plant()
            for _ in range(ROUNDS):
                with suppress(Refusal):
                    make_a_move(chooser, {move: way for move, way in area.items() if move not in TELLING})
                secrets.follow_the_gm()
                play.gms_turn()
                secrets.follow_the_gm()
                with suppress(NoChoice):
                    play.players_turn()
            if party(campaign) and (turn in (len(areas) // 3, len(areas))):
                who = chooser.pc
                with pytest.raises(TakenBack), campaign.step("Look"):
                    mark_the_log(campaign, Viewer(who))
                    play.read_everything(who)
                    raise TakenBack
                assert not play.hub.picture(who, blake2s(MARKER.encode(), digest_size=12).hexdigest())
        assert play.done.total() > len(areas)


def test_a_players_sheet_starts_as_a_character_does():
    assert PlayerSheet("Kessa", id="k").as_character() == Character("Kessa", id="k")
