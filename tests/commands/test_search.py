import shlex

from tests.helpers.searching import neevo, npc, write_page


def test_an_open_campaign_is_searched_and_not_changed(shell, campaign):
    neevo(campaign)
    write_page(campaign, "Debts", "# Leads\n\nThe **Rodian** owed [[Quill]] a favour.\x1b[2J")
    before, line = campaign.path.read_bytes(), f"search {shlex.quote(str(campaign.path))}"
    first, second = shell.json(f"{line} rodian owe")["results"]
    excerpt = "Rodian fixer · The party owes him 2,500 credits."
    assert first == {"kind": "character", "name": "Neevo Tarsk", "excerpt": excerpt}
    assert second["kind"] == "page" and second["excerpt"].startswith("The Rodian owed Quill a favour.")
    text = shell.text(f"{line} rodian --kind page")
    assert text.startswith("Debts · Page\n  The Rodian") and "\x1b" not in text and "Neevo" not in text
    assert shell.json(f"{line} zzz") == shell.json(f"{line} '\"*'") == {"results": []}
    assert campaign.path.read_bytes() == before


def test_a_limit_is_kept_and_bad_input_is_refused(shell, campaign, tmp_path):
    for number in range(3):
        npc(campaign, f"Zorba {number}")
    line = f"search {shlex.quote(str(campaign.path))}"
    assert len(shell.json(f"{line} zorba --limit 2")["results"]) == 2
    assert "There are more" in shell.text(f"{line} zorba --limit 2")
    assert "Give a word" in shell.complaint(f"{line} ' '")
    assert "at most 200" in shell.complaint(f"{line} {'a' * 201}")
    assert "from 1 to 1,000" in shell.complaint(f"{line} zorba --limit 0")
    assert "invalid choice" in shell.complaint(f"{line} zorba --kind ship")
    assert "no such file" in shell.complaint(f"search {shlex.quote(str(tmp_path / 'none.rimward'))} zorba")
