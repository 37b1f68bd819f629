from contextlib import asynccontextmanager

import pytest

from bot.domain.events import PlaceClosed, Reconnected
from cogs.listeners import servers
from tests.support.waiting import until


@pytest.fixture(autouse=True)
def short_waits(monkeypatch):
    monkeypatch.setattr(servers, "PAUSE_S", 0.01)
    monkeypatch.setattr(servers, "RETRY_WAIT_S", 0.01)


def new_session(scene):
    return scene.discord.gateway.gap(scene.juno)


@asynccontextmanager
async def restart(scene):
    await scene.end()
    yield
    await scene.run()


@asynccontextmanager
async def outage(scene):
    scene.server.begin_outage()
    yield
    scene.server.end_outage()


def deleted(scene):
    return {int(event.key) for event in scene.all_events(PlaceClosed, deleted=True)}


@pytest.mark.parametrize("gap", [new_session, restart, outage])
async def test_what_was_deleted_in_a_gap_is_told_from_what_was_archived_or_hidden(scene, gap):
    gone, hidden = (scene.server.add_channel(name) for name in ("gone", "hidden"))
    archived, under_hidden = scene.general.add_thread("archived"), hidden.add_thread("under")
    left = scene.general.add_thread("left", private_to=[scene.ana, scene.juno])
    under_gone, gone_thread = gone.add_thread("under"), scene.general.add_thread("gone")
    scene.configure(limits={"replies_per_member_minute": 100})
    await scene.run()
    for channel in (gone, hidden, archived, under_hidden, left, under_gone, gone_thread):
        await scene.ask(channel)
    scene.events.clear()
    async with gap(scene):
        gone.delete()
        gone_thread.delete()
        archived.edit(archived=True)
        hidden.set_permissions(scene.juno, view_channel=False)
        left.remove(scene.juno)
        scene.discord.faults.fail("GET", f"/channels/{gone.id}$", 503)
    await until(lambda: len(deleted(scene)) >= 3)
    assert deleted(scene) == {gone.id, under_gone.id, gone_thread.id}
    assert scene.all_events(Reconnected)
    asked = {int(call.path.rpartition("/")[2]) for call in scene.discord.calls_to("GET", r"/channels/\d+$")}
    assert asked == deleted(scene) | {archived.id, left.id}
