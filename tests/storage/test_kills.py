from benchmarks.kills import kill_repeatedly


async def test_killing_a_busy_bot_loses_no_answered_command_and_applies_none_twice(
    url, tmp_path, monkeypatch
):
    monkeypatch.setattr("benchmarks.kills.MOST_PER_LIFE", 64)
    tally = await kill_repeatedly(url, tmp_path, kills=2)
    assert tally.answered
    assert not tally.lost
    assert tally.damage == tally.sent
