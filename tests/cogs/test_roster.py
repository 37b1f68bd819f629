from cogs.roster import MOST_DMS, Roster


def test_the_dm_unused_for_longest_is_forgotten():
    roster = Roster(lambda: None)
    for member in (*range(1, MOST_DMS + 1), 1, MOST_DMS + 1):
        roster.note_dm("juno", member, channel=member + 100_000)
    assert len(roster.dm_channels) == len(roster.dm_members) == MOST_DMS
    assert (roster.dm_channels["juno", 1], roster.dm_members[100_001]) == (100_001, 1)
    assert ("juno", 2) not in roster.dm_channels
