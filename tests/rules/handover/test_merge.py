from dataclasses import replace

from hypothesis import given, settings

from rimward.rules.characters.advancement import buy_rank
from rimward.rules.characters.effect import Effect
from rimward.rules.characters.item import Item
from rimward.rules.characters.ledger import available
from rimward.rules.handover.changes import difference, differences
from rimward.rules.handover.places import Place
from rimward.rules.handover.revisions import Shared, cells
from tests.helpers.copies import BOOK, DAY, KESSA, PACK, histories, pair, post, seeded_ids


def test_changes_to_different_fields_and_parts_all_stay():
    gm, player = pair()
    gm.edit(
        wounds=4, effects=(Effect("Maimed", severity=3),), items=(replace(PACK, count=2),), gm_notes="Spy"
    )
    player.edit(ranks={"COOL": 1}, items=(replace(PACK, name="Stim"), Item("Rope")))
    before = Shared(gm.sheet)
    assert not gm.take(player.send()).conflicts
    assert (gm.sheet.wounds, len(gm.sheet.effects), gm.sheet.gm_notes) == (4, 1, "Spy")
    assert [(each.name, each.count) for each in gm.sheet.items] == [("Stim", 2), ("Rope", 1)]
    assert differences(before, Shared(gm.sheet), BOOK) == (
        "Cool: 0 → 1",
        "Gear Stimpack, name: “Stimpack” → “Stim”",
        "Gained Rope",
    )


def test_a_deletion_is_honoured_unless_the_other_side_changed_the_entry():
    gm, player = pair()
    player.edit(items=())
    assert not gm.take(player.send()).shared.sheet.items
    gm, player = pair()
    player.edit(items=())
    gm.edit(items=(replace(PACK, count=9),))
    assert gm.take(player.send()).conflicts == (Place("items", key=PACK.id),)
    assert not player.take(gm.send()).conflicts
    assert player.sheet.items == gm.sheet.items == (replace(PACK, count=9),)


def test_a_conflict_keeps_our_value_and_is_asked_once():
    gm, player = pair()
    gm.edit(wounds=4)
    player.edit(wounds=1)
    file = player.send()
    (place,) = gm.take(file).conflicts
    assert difference(Shared(gm.sheet), file[0], place, BOOK).words == "Wounds: 4 → 1"
    player.edit(notes="More")
    assert not gm.take(player.send()).conflicts
    assert not player.take(gm.send()).conflicts
    assert gm.sheet.wounds == player.sheet.wounds == 4


def test_sending_twice_is_no_conflict_and_the_older_file_takes_nothing_back():
    gm, player = pair()
    player.edit(credits=10)
    first = player.send()
    player.edit(credits=20)
    second = player.send()
    assert not any(gm.take(file).conflicts for file in (first, second, first, second))
    assert gm.sheet.credits == 20


def test_an_award_written_down_on_both_sides_counts_once_even_if_the_files_cross():
    gm, player = pair()
    gm.award(15)
    player.award(15)
    to_player, to_gm = gm.send(), player.send()
    assert gm.take(to_gm).duplicates
    player.take(to_player)
    gm.take(player.send())
    assert available(gm.sheet.ledger) == available(player.sheet.ledger) == 115


def test_a_rank_bought_on_both_sides_is_paid_once():
    gm, player = pair()
    for side in (gm, player):
        side.sheet = buy_rank(side.sheet, BOOK, "COOL", DAY)
    merged = gm.take(player.send())
    assert (gm.sheet.ranks, available(gm.sheet.ledger)) == ({"COOL": 1}, 90)
    assert not merged.duplicates + merged.conflicts


@settings(max_examples=150, derandomize=True, deadline=None)
@given(histories("award", "remove", "own", "send", "send", "take", "take"))
@seeded_ids()
def test_in_any_history_each_award_counts_once_and_nothing_is_asked(history):
    sides, files, due, own = pair(), ([], []), {KESSA.ledger[0].id: 100}, [0, 0]
    for step, (verb, who, n) in enumerate(history, 1):
        side = sides[who]
        if verb == "award":
            due[side.award(step).id] = step
        elif verb == "remove" and side.sheet.ledger:
            gone = side.sheet.ledger[n % len(side.sheet.ledger)]
            side.edit(ledger=tuple(each for each in side.sheet.ledger if each != gone))
            due.pop(gone.id, None)
        elif verb == "own":
            own[who] = n
            side.edit(**{("wounds", "credits")[who]: n})
        elif merged := post(verb, side, files[who], files[1 - who], n):
            assert not merged.conflicts + merged.duplicates
    sides[0].take(sides[1].send())
    sides[1].take(sides[0].send())
    for side in sides:
        assert (available(side.sheet.ledger), [side.sheet.wounds, side.sheet.credits]) == (
            sum(due.values()),
            own,
        )


@settings(max_examples=150, derandomize=True, deadline=None)
@given(histories("wounds", "count", "drop", "award", "send", "send", "take", "take"))
@seeded_ids()
def test_after_any_quarrel_one_round_trip_leaves_both_copies_alike(history):
    sides, files = pair(), ([], [])
    for verb, who, n in history:
        edits = {
            "wounds": {"wounds": n % 3},
            "count": {"items": (replace(PACK, count=n % 3),)},
            "drop": {"items": ()},
        }
        if verb in edits:
            sides[who].edit(**edits[verb])
        elif verb == "award":
            sides[who].award(5)
        else:
            post(verb, sides[who], files[who], files[1 - who], n)
    sides[0].take(sides[1].send())
    assert not sides[1].take(sides[0].send()).conflicts
    assert cells(Shared(sides[0].sheet)) == cells(Shared(sides[1].sheet))


def test_a_long_text_is_shown_from_where_it_changed():
    old, new = (Shared(replace(KESSA, story="Long ago. " * 50 + end)) for end in ("", "Then she left."))
    (line,) = differences(old, new, BOOK)
    assert line.startswith("Story: “…")
    assert line.endswith("Then she left.”")
