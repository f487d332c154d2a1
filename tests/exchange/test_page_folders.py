from dataclasses import replace
from pathlib import Path

import pytest

from rimward.errors import Refusal
from rimward.exchange.page_folder import PageFile, holds_pages, read_pages, write_pages
from rimward.exchange.page_markdown import page_markdown
from rimward.operations.bin import empty_bin, restore_from_bin
from rimward.operations.characters import delete_character, edit_character, set_alias
from rimward.operations.encounters import add_encounter, delete_encounter
from rimward.operations.page_files import export_pages, import_pages
from rimward.operations.pages import add_page, add_picture, move_folder, rename_page, share_page, write_page
from rimward.queries.bin import binned
from rimward.queries.links import mentions, names
from rimward.queries.page_play import blocks_of, shared_page
from rimward.queries.pages import pages, pictures
from rimward.rules.characters.character import Kind
from rimward.rules.pages.blocks import Link
from rimward.rules.pages.reading import picture_names
from rimward.rules.things import Thing, ThingKind
from tests.helpers.fixtures import add


def vault(folder, files):
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data if isinstance(data, bytes) else data.encode())
    return folder


def take_in(campaign, folder):
    files, remarks = read_pages(folder, Path.read_bytes)
    return import_pages(campaign, files), remarks


def test_a_vault_comes_in_with_its_folders_links_and_pictures(campaign, tmp_path):
    neevo = add(campaign, "Neevo")
    files = {
        "Act 1/Bay.md": "\ufeff[[Neevo]] [bar](../Bar%20Ten.md)\r\n![[map.png|300]] ![x](img/a%20b.png)",
        "Act 1/img/a b.png": b"ab",
        "Bar Ten.md": "Café".encode("utf-16"),
        "Files/Map.png": b"map",
        ".obsidian/x.md": "settings",
    }
    done, remarks = take_in(campaign, vault(tmp_path / "vault", files))
    bar, bay = pages(campaign)
    assert (len(done.added), remarks, bar.text, bay.folder, bay.shared) == (2, [], "Café", ("Act 1",), False)
    assert set(bay.links.values()) == {neevo, bar.id}
    assert pictures(campaign, bay.id, picture_names(bay.text)) == {"map.png": b"map", "img/a b.png": b"ab"}
    campaign.undo()
    assert not pages(campaign)


def test_no_path_in_a_page_is_read_and_a_bad_file_costs_only_itself(campaign, tmp_path):
    (outside := tmp_path / "outside.png").write_bytes(b"private")
    files = {"A.md": f"![](../outside.png) ![](<{outside}>)", "Long.md": "x" * 100_001, "Old.md": b"caf\xe9"}
    _, remarks = take_in(campaign, vault(tmp_path / "vault", files))
    first, old = pages(campaign)
    assert (pictures(campaign, first.id, picture_names(first.text)), old.text) == ({}, "café")
    assert [sum(words in each for each in remarks) for words in ("not in the folder", "100,000", "1252")] == [
        2,
        1,
        1,
    ]
    with pytest.raises(Refusal, match="no Markdown files"):
        take_in(campaign, vault(tmp_path / "empty", {"a.txt": ""}))


def test_pages_go_out_and_come_back_unchanged_and_an_edit_keeps_the_old_text(campaign, tmp_path):
    who = add_page(campaign, "Who is it?", ("A/B", "con"), "Nobody")
    twin = add_page(campaign, "Who is it?", ("A/B", "con"), "Somebody")
    bay = add_page(campaign, "Bay")
    write_page(campaign, bay.id, f"@Who is it? ![[{add_picture(campaign, bay.id, 'm[a]p.png', b'map')}]]")
    folder = export_pages(campaign, tmp_path)
    assert (folder / "Bay.md").read_text() == "[[Who is it|Who is it?]] ![[m a p.png]]"
    assert (folder / "attachments" / "m a p.png").read_bytes() == b"map"
    assert take_in(campaign, folder)[0].unchanged == 3
    assert export_pages(campaign, tmp_path) != folder

    (folder / "Bay.md").write_text("Rewritten")
    assert [each.id for each in take_in(campaign, folder)[0].updated] == [bay.id]
    restore_from_bin(campaign, binned(campaign)[0].id)
    kept = next(each for each in pages(campaign) if each.id not in (who.id, twin.id, bay.id))
    assert kept.text.startswith("@Who is it?") and pictures(campaign, kept.id, ["m a p.png"])


def test_the_players_folder_has_only_what_is_shared(campaign, tmp_path):
    add_page(campaign, "SECRET plan", text="SECRET")
    shared = add_page(campaign, "Letter", ("SECRET folder",), "Dear all ![[a.png]] %% SECRET ![[b.png]] %%")
    add_picture(campaign, shared.id, "a.png", b"open")
    add_picture(campaign, shared.id, "b.png", b"SECRET")
    with pytest.raises(Refusal, match="No page is shared"):
        export_pages(campaign, tmp_path, for_players=True)
    share_page(campaign, shared.id, True)
    folder = export_pages(campaign, tmp_path, for_players=True)
    written = {each.relative_to(folder).as_posix(): each.read_bytes() for each in folder.rglob("*.*")}
    assert written == {"Letter.md": b"Dear all\n\n![[a.png]]", "attachments/a.png": b"open"}


def test_a_link_typed_before_its_character_outlasts_a_renaming(campaign):
    first, who = add_page(campaign, "First", text="Ask @Neevo."), add(campaign, "Neevo")
    edit_character(campaign, who, "name", lambda old: replace(old, name="Tarsk"))
    assert mentions(campaign, Thing(ThingKind.CHARACTER, who, "Tarsk"))[0].id == first.id


def test_a_link_typed_before_its_page_outlasts_that_pages_renaming(campaign):
    first = add_page(campaign, "First", text="See [[Second]].")
    rename_page(campaign, (second := add_page(campaign, "Second")).id, "Third")
    assert mentions(campaign, Thing(ThingKind.PAGE, second.id, "Third"))[0].id == first.id


def test_files_with_almost_one_name_are_not_doubled_by_a_second_import(campaign, tmp_path):
    deep = "a/b/c/d/e/f/g/h"
    files = {"Bay #9.md": "1", "Bay 9.md": "2", f"{deep}/i/x.md": "3", f"{deep}/j/x.md": "4"}
    take_in(campaign, folder := vault(tmp_path / "vault", files))
    assert take_in(campaign, folder)[0].unchanged == 4
    take_in(campaign, vault(folder, {"Bay 9.md": "5", f"{deep}/i/x.md": "6"}))
    now = sorted((each.name, each.text) for each in pages(campaign))
    assert now == [("Bay #9", "1"), ("Bay 9", "5"), ("x", "4"), ("x", "6")]


def test_a_link_finds_the_right_one_of_pages_with_one_name(campaign, tmp_path):
    files = {
        "One/Notes.md": "",
        "Two/Notes.md": "",
        "Two/Near.md": "[[Notes]]",
        "Far.md": "[[Two/Notes#Top]] [[One/Notes]] [last](./Two/Notes.md)",
    }
    take_in(campaign, vault(tmp_path / "vault", files))
    far, near, *notes = pages(campaign)
    one, two = (each.id for each in sorted(notes, key=lambda each: each.folder))
    linked = [e.thing.id for e in blocks_of(campaign, far)[0].spans if isinstance(e, Link)]
    assert (linked, near.links) == ([two, one, two], {"notes": two})
    assert names(campaign).renamed(far).text == far.text
    assert (export_pages(campaign, tmp_path) / "Two" / "Near.md").read_text() == "[[Two/Notes|Notes]]"


def test_a_page_is_read_again_after_a_renaming_and_not_after_a_wound(campaign):
    who = add(campaign, "Neevo")
    page = add_page(campaign, text="@Neevo")
    before = blocks_of(campaign, page)
    edit_character(campaign, who, "wounds", lambda old: replace(old, wounds=1))
    assert blocks_of(campaign, page) is before
    edit_character(campaign, who, "name", lambda old: replace(old, name="Tarsk"))
    assert blocks_of(campaign, page)[0].spans[0].words == "Tarsk"


def test_a_shared_page_does_not_name_a_deleted_encounter_or_aliased_npc(campaign, tmp_path):
    who, fight = add(campaign, "Neevo", Kind.RIVAL), add_encounter(campaign, "Ambush").id
    set_alias(campaign, who, "A Rodian")
    share_page(campaign, add_page(campaign, "Letter", text="@Neevo waits.\n\n@Ambush").id, True)
    delete_character(campaign, who)
    delete_encounter(campaign, fight)
    empty_bin(campaign)
    assert (export_pages(campaign, tmp_path, for_players=True) / "Letter.md").read_text() == "A Rodian waits."


def test_an_alias_covers_a_link_until_its_deleted_npc_is_back(campaign):
    letter = add_page(campaign, "Letter", text="[[Neevo]] waits.").id
    share_page(campaign, letter, True)
    set_alias(campaign, who := add(campaign, "Neevo", Kind.RIVAL), "A Rodian")

    def read():
        return page_markdown(shared_page(campaign, letter).blocks)

    delete_character(campaign, who)
    empty_bin(campaign)
    assert read() == "A Rodian waits."
    add_page(campaign, "Neevo")
    assert read() == "A Rodian waits."
    campaign.undo()
    campaign.undo()
    restore_from_bin(campaign, binned(campaign)[0].id)
    set_alias(campaign, who, "")
    assert read() == "Neevo waits."


def test_a_folder_moves_with_its_links_in_one_step(campaign):
    first = add_page(campaign, "First", ("Old",), "[[Second]]")
    second = add_page(campaign, "Second", ("Old", "Inner"), "[[First]]")
    move_folder(campaign, ("Old",), ("New",))
    assert [(each.folder, *each.links.values()) for each in pages(campaign)] == [
        (("New",), second.id),
        (("New", "Inner"), first.id),
    ]
    campaign.undo()
    assert pages(campaign) == (first, second)


def test_what_explorer_leaves_in_a_folder_does_not_outnumber_its_pages(tmp_path):
    assert holds_pages(vault(tmp_path / "vault", {"A.md": "", "desktop.ini": "", "Thumbs.db": ""}))


def test_pages_go_out_and_come_back_by_paths_that_are_too_long_for_windows(tmp_path):
    folders = ("The long way round by the outer rim and home again",) * 6
    write_pages(tmp_path / "out", {"/".join((*folders, "Bay.md")): b"Deep"})
    assert holds_pages(tmp_path / "out")
    assert read_pages(tmp_path / "out", Path.read_bytes) == ([PageFile("Bay", folders, "Deep")], [])
