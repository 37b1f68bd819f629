from contextlib import closing

import pytest
import sqlcipher3

from bot.store.database import migrate, read_migrations


def test_the_shipped_migrations_are_numbered_without_gaps():
    numbers = list(read_migrations())
    assert numbers
    assert numbers == list(range(1, len(numbers) + 1))


def test_two_migrations_cannot_share_a_number(tmp_path):
    (tmp_path / "001_a.sql").touch()
    (tmp_path / "001_b.sql").touch()
    with pytest.raises(RuntimeError, match="numbered 1"):
        read_migrations(tmp_path)


def test_a_migration_applies_once_and_whole_or_not_at_all():
    first = "CREATE TABLE a (n); -- ends in a comment"
    with closing(sqlcipher3.connect(":memory:", isolation_level=None)) as connection:
        with pytest.raises(sqlcipher3.OperationalError):
            migrate(connection, {1: first, 2: "CREATE TABLE b (n); nonsense"})
        assert connection.execute("SELECT name FROM sqlite_schema").fetchall() == [("a",)]
        migrate(connection, {1: first, 2: "CREATE TABLE b (n)"})
        assert connection.execute("PRAGMA user_version").fetchall() == [(2,)]
