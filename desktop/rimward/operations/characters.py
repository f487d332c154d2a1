"""Creating, editing and deleting characters."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import count

from sqlmodel import Session

from rimward.errors import Refusal
from rimward.queries.campaigns import rulebook
from rimward.queries.characters import cast, character, find_character, portrait
from rimward.queries.encounters import encounter, encounters
from rimward.queries.vehicles import crewed_by
from rimward.rules.bestiary.card import adversary_card
from rimward.rules.bestiary.copies import copy_named, stands_in_for
from rimward.rules.characters import gate
from rimward.rules.characters.character import Character, valid_character
from rimward.rules.combat.encounter import unhurt
from rimward.rules.limits import new_id
from rimward.rules.rulebook import Rulebook
from rimward.rules.text import MAX_NAME, clean_name, folded
from rimward.storage.bin import move_to_bin
from rimward.storage.campaign import Campaign
from rimward.storage.notice import Topic
from rimward.storage.tables.bestiary import BestiaryRow
from rimward.storage.tables.cast import CharacterRow, PortraitRow

MAX_PORTRAIT = 4_000_000


def store_character(session: Session, sheet: Character, book: Rulebook) -> Character:
    """Checks a sheet and writes it. Every edit comes this way, so nothing gets round the checks."""
    return write_character(session, valid_character(sheet, book), book)


def write_character(session: Session, sheet: Character, book: Rulebook) -> Character:
    """Writes a sheet that has been checked, and its card if it is stock."""
    subtitle = " · ".join(filter(None, [f"Level {sheet.level}" if book.gated else "", sheet.concept]))
    # The name comes first, as lists are sorted by this column too.
    search = folded(f"{sheet.name}\n{sheet.concept}\n{sheet.kind}")
    row = CharacterRow(
        id=sheet.id,
        name=sheet.name,
        kind=sheet.kind,
        subtitle=subtitle,
        search=search,
        sheet=sheet,
        stock=sheet.stock,
    )
    if old := session.get(CharacterRow, sheet.id):
        row.in_scene, row.encounter_id = old.in_scene and not sheet.stock, old.encounter_id
        if old.stock and not sheet.stock and (card := session.get(BestiaryRow, sheet.id)):
            session.delete(card)
    session.merge(row)
    if sheet.stock:
        session.merge(BestiaryRow(id=sheet.id, character_id=sheet.id, card=adversary_card(sheet, book)))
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
        new = edit(old)
        if new.stock and unhurt(new) != new:
            raise Refusal(f"{old.name} is the bestiary's original. Put a copy in the scene to play with.")
        # Late, as the Table starts without the search that it needs.
        from rimward.operations.pages import keep_links

        keep_links(campaign, old.name, new.name)
        return store_character(session, new, rulebook(campaign))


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
    """Brings an NPC into the scene, or takes them out. For a stock entry, it is a copy who comes."""
    sheet = character(campaign, character_id)
    if in_scene and sheet.stock:
        copy_to_scene(campaign, character_id)
        return
    name = sheet.name
    with campaign.step(
        f"Bring {name} into the scene" if in_scene else f"Take {name} out of the scene"
    ) as session:
        session.get_one(CharacterRow, character_id).in_scene = in_scene
        if not in_scene:
            keep_hidden(campaign, character_id, False)


def copy_to_scene(campaign: Campaign, original_id: str, size: int | None = None) -> Character:
    """Puts a new copy of a stock adversary in the scene, hidden if the GM is rolling in secret."""
    original = character(campaign, original_id)
    if not original.stock:
        raise Refusal(f"{original.name} is not in the bestiary.")
    copy = copy_named(original, unused_name(campaign, original.name), size)
    with campaign.step(f"Bring {copy.name} into the scene"):
        copy = add_character(campaign, replace(copy, copy_of=original_id, is_hidden=campaign.in_secret))
        set_portrait(campaign, copy.id, portrait(campaign, original_id))
        set_in_scene(campaign, copy.id, True)
    return copy


def leave_scene(campaign: Campaign, who: str) -> bool:
    """Takes an NPC out of the scene, and tells whether they went to the bin.

    A stock entry's copy does, unless they have been given a name, notes or a place since.
    """
    sheet = character(campaign, who)
    original = find_character(campaign, sheet.copy_of)
    is_passing = bool(
        original
        and stands_in_for(sheet, original)
        and (sheet.notes, sheet.gm_notes, sheet.story) == (original.notes, original.gm_notes, original.story)
        and not places_of(campaign, who)
    )
    with campaign.step(f"Take {sheet.name} out of the scene"):
        set_in_scene(campaign, who, False)
        if is_passing:
            delete_character(campaign, who)
    return is_passing


def keep_hidden(campaign: Campaign, character_id: str, hidden: bool) -> None:
    """Hides an NPC in the scene from the players, or reveals them."""
    old = character(campaign, character_id)
    if old.is_hidden != hidden:
        with campaign.step(f"{'Hide' if hidden else 'Reveal'} {old.name}") as session:
            store_character(session, replace(old, is_hidden=hidden), rulebook(campaign))


def unused_name(campaign: Campaign, name: str, *, also: Iterable[str] = (), first: int = 2) -> str:
    """A name that none of the cast has: `Guard`, or `Guard 2` if that is taken."""
    taken = {listing.name for listing in cast(campaign)}.union(also)
    stem = name.rstrip("0123456789").rstrip() if name.rpartition(" ")[2].isdigit() else name
    numbered = (f"{stem[: MAX_NAME - 6]} {number}".strip() for number in count(first))
    return next(each for each in numbered if each not in taken) if name in taken else name


def duplicate_character(campaign: Campaign, character_id: str) -> Character:
    original = character(campaign, character_id)
    with campaign.step(f"Duplicate {original.name}"):
        copy = add_character(
            campaign,
            replace(original, id=new_id(), name=unused_name(campaign, original.name, also=[original.name])),
        )
        set_portrait(campaign, copy.id, portrait(campaign, character_id))
    return copy


def delete_character(campaign: Campaign, character_id: str) -> None:
    """Moves a character to the bin, with their portrait, revisions, vehicles and places."""
    sheet, places = character(campaign, character_id), places_of(campaign, character_id)
    kind = "Player character" if sheet.is_pc else "Stock adversary" if sheet.stock else "NPC"
    with campaign.step(f"Delete {sheet.name}") as session:
        if holder := session.get_one(CharacterRow, character_id).encounter_id:
            kind = f"NPC of {encounter(campaign, holder).name}"
        if sheet.alias:
            # Late, for the same reason as `keep_links`.
            from rimward.operations.pages import cover_links

            cover_links(campaign, character_id, sheet.name, sheet.alias)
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
