from tests.storage.kills import kill_often


def test_a_killed_process_leaves_every_finished_action_and_no_half_of_one(tmp_path):
    assert kill_often(tmp_path, 4, kills_a_file=2)["kills"] == 4
