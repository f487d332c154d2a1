"""Creating, editing and deleting characters."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import count

from sqlmodel import Session

from rimward.errors import Refusal
from rimward.queries.campaigns import rulebook
from rimward.queries.characters import character, everyone, portrait
from rimward.queries.encounters import encounter, encounters
from rimward.queries.vehicles import crewed_by
from rimward.rules.characters import gate
from rimward.rules.characters.character import Character, valid_character
from rimward.rules.limits import new_id
from rimward.rules.rulebook import Rulebook
from rimward.rules.text import MAX_NAME, clean_name, folded
from rimward.storage.bin import move_to_bin
from rimward.storage.campaign import Campaign
from rimward.storage.notice import Topic
from rimward.storage.tables import CharacterRow, PortraitRow

MAX_PORTRAIT = 4_000_000


def store_character(session: Session, sheet: Character, book: Rulebook) -> Character:
    """Checks a sheet and writes it. No other code writes one, so nothing gets round the checks."""
    sheet = valid_character(sheet, book)
    subtitle = " · ".join(filter(None, [f"Level {sheet.level}" if book.gated else "", sheet.concept]))
    # The name comes first, as lists are sorted by this column too.
    search = folded(f"{sheet.name}\n{sheet.concept}\n{sheet.kind}")
    row = CharacterRow(
        id=sheet.id, name=sheet.name, kind=sheet.kind, subtitle=subtitle, search=search, sheet=sheet
    )
    if old := session.get(CharacterRow, sheet.id):
        row.in_scene, row.encounter_id = old.in_scene, old.encounter_id
    session.merge(row)
    return sheet


def add_character(campaign: Campaign, sheet: Character) -> Character:
    with campaign.step(f"Add {sheet.name.strip()}") as session:
        return store_character(session, sheet, rulebook(campaign))


def edit_character(
    campaign: Campaign,
    character_id: str,
    what: str,
    edit: Callable[[Character], Character],
    *,
    merge: bool = False,
) -> Character:
    """Applies an edit to a character's sheet.

    `what` names the undo step, as in "Change Kessa's notes"; `merge` makes quick edits one step.
    """
    old = character(campaign, character_id)
    with campaign.step(f"Change {old.name}'s {what}", f"{old.id} {what}" if merge else None) as session:
        return store_character(session, edit(old), rulebook(campaign))


def set_characteristic(campaign: Campaign, character_id: str, key: str, value: int) -> None:
    name = rulebook(campaign).characteristic[key].name
    edit_character(
        campaign,
        character_id,
        name,
        lambda old: replace(old, characteristics=old.characteristics | {key: value}),
        merge=True,
    )


def set_rank(campaign: Campaign, character_id: str, skill: str, rank: int) -> None:
    name = rulebook(campaign).skill[skill].name
    edit_character(campaign, character_id, name, lambda old: replace(old, ranks=old.ranks | {skill: rank}))


def link_skill(campaign: Campaign, character_id: str, skill: str, characteristic: str) -> None:
    """Makes this character always roll the skill with that characteristic."""
    listed = rulebook(campaign).skill[skill]

    def link(old: Character) -> Character:
        linked = {key: value for key, value in old.linked.items() if key != skill}
        return replace(
            old, linked=linked | ({} if characteristic == listed.characteristic else {skill: characteristic})
        )

    edit_character(campaign, character_id, listed.name, link)


def set_level(campaign: Campaign, character_id: str, level: int, *, empty_bubbles: bool = False) -> None:
    """Sets a character's level.

    Refuses one below a filled bubble, unless the user has agreed to `empty_bubbles`.
    """
    highest = gate.highest_rank(rulebook(campaign), level)

    def change(old: Character) -> Character:
        ranks = {key: min(rank, highest) for key, rank in old.ranks.items()} if empty_bubbles else old.ranks
        return replace(old, level=level, ranks=ranks)

    edit_character(campaign, character_id, "level", change)


def set_portrait(campaign: Campaign, character_id: str, image: bytes | None) -> None:
    if image and len(image) > MAX_PORTRAIT:
        raise Refusal(f"A stored portrait can take at most {MAX_PORTRAIT // 1_000_000} MB.")
    with campaign.step(f"Change {character(campaign, character_id).name}'s portrait") as session:
        if image:
            session.merge(PortraitRow(id=character_id, image=image))
        elif row := session.get(PortraitRow, character_id):
            session.delete(row)


def set_in_scene(campaign: Campaign, character_id: str, in_scene: bool) -> None:
    name = character(campaign, character_id).name
    with campaign.step(
        f"Bring {name} into the scene" if in_scene else f"Take {name} out of the scene"
    ) as session:
        session.get_one(CharacterRow, character_id).in_scene = in_scene
        if not in_scene:
            keep_hidden(campaign, character_id, False)


def keep_hidden(campaign: Campaign, character_id: str, hidden: bool) -> None:
    """Hides an NPC in the scene from the players, or reveals them."""
    old = character(campaign, character_id)
    if old.is_hidden != hidden:
        with campaign.step(f"{'Hide' if hidden else 'Reveal'} {old.name}") as session:
            store_character(session, replace(old, is_hidden=hidden), rulebook(campaign))


def unused_name(campaign: Campaign, name: str, *, also: Iterable[str] = (), first: int = 2) -> str:
    """A name that no character has: `Guard`, or `Guard 2` if that is taken."""
    taken = {listing.name for listing in everyone(campaign)}.union(also)
    stem = name.rstrip("0123456789").rstrip() if name.rpartition(" ")[2].isdigit() else name
    numbered = (f"{stem[: MAX_NAME - 6]} {number}".strip() for number in count(first))
    return next(each for each in numbered if each not in taken) if name in taken else name


def duplicate_character(campaign: Campaign, character_id: str) -> Character:
    original = character(campaign, character_id)
    with campaign.step(f"Duplicate {original.name}"):
        copy = add_character(
            campaign, replace(original, id=new_id(), name=unused_name(campaign, original.name))
        )
        set_portrait(campaign, copy.id, portrait(campaign, character_id))
    return copy


def delete_character(campaign: Campaign, character_id: str) -> None:
    """Moves a character to the bin, with their portrait, revisions, vehicles and places."""
    sheet, places = character(campaign, character_id), places_of(campaign, character_id)
    kind = "Player character" if sheet.is_pc else "NPC"
    with campaign.step(f"Delete {sheet.name}") as session:
        if holder := session.get_one(CharacterRow, character_id).encounter_id:
            kind = f"NPC of {encounter(campaign, holder).name}"
        move_to_bin(session, (Topic.CHARACTERS, character_id), sheet.name, kind, campaign.clock(), places)


def places_of(campaign: Campaign, who: str) -> list[tuple[str, str]]:
    """The table and id of each encounter and vehicle in which a character has a place."""
    fights = (each for each in encounters(campaign) if any(part.id == who for part in each.combatants))
    places: list[tuple[str, str]] = [(Topic.ENCOUNTERS, each.id) for each in fights]
    return places + [(Topic.VEHICLES, each.id) for each in crewed_by(campaign, [who])]


def set_alias(campaign: Campaign, who: str, alias: str) -> None:
    """Gives an NPC another name for the players, or with an empty one their own again."""
    if (sheet := character(campaign, who)).is_pc:
        raise Refusal(f"The players know {sheet.name} by name.")
    alias = clean_name(alias, "A name for the players", optional=True)
    edit_character(campaign, who, "alias", lambda old: replace(old, alias=alias))
