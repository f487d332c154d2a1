import sys
from base64 import urlsafe_b64decode

import pytest

from rimward.errors import FileTrouble
from rimward.web.links import Links


def admitted(campaign_id="one", party=("kessa", "tolo")):
    links = Links(campaign_id)
    links.admit(party)
    return links


def test_a_token_is_for_one_pc_of_one_campaign_and_lasts_until_it_is_revoked():
    token = admitted().token("kessa")
    assert len(urlsafe_b64decode(token)) >= 16
    assert (admitted().whose(token), admitted("two").whose(token)) == ("kessa", None)
    tolos = admitted().token("tolo")
    admitted().revoke("kessa")
    assert (admitted().whose(token), admitted().whose(tolos)) == (None, "tolo")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows keeps a user's folder private by other means")
def test_only_the_user_can_read_the_tokens_whatever_the_campaigns_id(home):
    path = admitted("../../elsewhere").path
    assert path.parent == home / "phones" and list(path.parent.iterdir()) == [path]
    assert (path.stat().st_mode & 0o777, path.parent.stat().st_mode & 0o777) == (0o600, 0o700)


@pytest.mark.parametrize("damage", [b"", b"\xff{", b"[]", b'{"kessa": 7}', b'{"kessa": "a"}'])
def test_a_damaged_file_gives_new_tokens_and_never_a_weak_one(damage):
    admitted().path.write_bytes(damage)
    links = admitted()
    assert links.whose("a") is None and admitted().whose(links.token("kessa")) == "kessa"


def test_a_revocation_that_cannot_be_kept_says_so():
    links = admitted()
    links.path.unlink()
    links.path.mkdir()
    with pytest.raises(FileTrouble, match="Cannot keep the players' links"):
        links.revoke("kessa")
    assert list(links.path.parent.iterdir()) == [links.path]


def test_no_token_is_in_the_campaign_or_the_settings(served, home):
    tokens, path = [link[-24:].encode() for link in served.links.values()], served.window.campaign.path
    served.window.leave_campaign()
    kept = path.read_bytes() + (home / "settings.ini").read_bytes()
    assert len(set(tokens)) == 4 and not any(each in kept for each in tokens)
