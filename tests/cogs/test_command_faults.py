import asyncio
from types import SimpleNamespace

import pytest

from bot.reminders.schedule import Schedule
from bot.store.errors import StoreError
from tests.support.standin.interactions import begin_command
from tests.support.waiting import until


async def test_a_fault_of_the_disk_goes_to_the_log_and_its_path_to_no_member(scene, monkeypatch, caplog):
    async def full(*_):
        raise StoreError("cannot use the database /srv/chimein.db: the disk is full.")

    monkeypatch.setattr(Schedule, "add", full)
    await scene.run()
    shown = await scene.ben.slash(scene.juno, scene.general, "remind set", when="in 5m", text="tea")
    assert "did not work" in shown.text
    assert "/srv" not in shown.text
    assert "/srv/chimein.db: the disk is full" in caplog.text
    assert "Traceback" not in caplog.text


@pytest.mark.parametrize("status", [429, 503])
async def test_a_command_whose_answer_discord_fails_on_is_not_called_a_failure(scene, monkeypatch, caplog, status):
    hurried = SimpleNamespace(**vars(asyncio) | {"sleep": lambda _: asyncio.sleep(0)})
    monkeypatch.setattr("discord.webhook.async_.asyncio", hurried)  # its five tries would take 25 s
    await scene.run()
    if status == 429:
        scene.discord.faults.rate_limit("POST", "^/webhooks/", 1, times=5)
    else:
        scene.discord.faults.fail("POST", "^/webhooks/", status, times=5)
    asked = begin_command(scene.ana.user, scene.juno, scene.general, "mood", {"name": "shy"})
    await until(lambda: "Discord failed" in caplog.text or "A command failed" in caplog.text)
    assert "Traceback" not in caplog.text
    assert not asked.answered
