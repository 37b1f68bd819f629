from bot.store.database import open_database
from bot.store.residue import note_residue, rewrite
from tests.support.full_disk import full_disk


async def test_a_rewrite_that_does_not_fit_raises_nothing_and_is_done_later(tmp_path):
    async with open_database(tmp_path, "a long enough test key") as db:
        assert not await rewrite(db)
        async with db.transaction() as tx:
            await note_residue(tx)
        with full_disk():
            assert not await rewrite(db)
        assert [await rewrite(db), await rewrite(db)] == [True, False]
