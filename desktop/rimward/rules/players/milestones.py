"""What an entry of the log adds to the story of the night. Whoever may read the entry may know it."""

from enum import StrEnum

from rimward.frozen import frozen


class Happened(StrEnum):
    # `words` has the NPCs.
    MET = "met"
    # `name` is the fight's, if it has one that the players know, and `words` has the opposition.
    FIGHT_BEGUN = "fight_begun"
    # Likewise, with the rounds as its `number`. The next four say how it ended, and for whom.
    FIGHT_OVER = "fight_over"
    FOES_FELL = "foes_fell"
    FOES_LEFT = "foes_left"
    FOES_STOOD = "foes_stood"
    PARTY_FELL = "party_fell"
    # `name` is the PC, and `words` has the critical injury.
    INJURED = "injured"
    WENT_DOWN = "went_down"
    # What the earlier versions of the parent roll did to the PC `name` did not happen after all.
    TAKEN_BACK = "taken_back"
    # `name` is the winner of a drawn contest, if the GM named one.
    DRAW_SETTLED = "draw_settled"
    # `name` won the chase, and `words` has the other side.
    CAUGHT = "caught"
    ESCAPED = "escaped"
    # `name` is the race, and `words` has the racers who took the place `number`.
    PLACED = "placed"
    # The party gained `number` of the item `name`, or without one credits.
    GAINED = "gained"
    GAVE_UP = "gave_up"
    # `number` XP each, for the reason `name`.
    XP = "xp"


@frozen
class Milestone:
    """One fact for the recap. Aliases take the place of names in `name` and `words`."""

    what: Happened
    name: str = ""
    words: tuple[str, ...] = ()
    number: int = 0
