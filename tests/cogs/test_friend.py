import signal
from dataclasses import replace
from datetime import UTC, datetime
from importlib.resources import files
from zoneinfo import ZoneInfo, available_timezones

import pytest
import tzlocal

from bot.config.persona import Relationship
from bot.config.settings import BackoffPolicy
from bot.config.values import Hours
from bot.domain.member import Terms
from cogs.commands.friend_controls import REGIONS, ControlKind, TermsDraft, zone_labels
from tests.support.standin.interactions import NotOffered, autocomplete

BERLIN = Terms(Relationship.CLOSE_FRIEND, "Europe/Berlin", locale="en")


def terms(scene, persona="juno"):
    return scene.shared.commands.friends.terms(persona, scene.ben.id)


def picked(panel, menu):
    return [option["value"] for option in panel.component(menu)["options"] if option["default"]]


async def open_panel(scene, channel=None, **options):
    return await scene.ben.slash(scene.juno, channel or scene.general, "friend", **options)


async def befriend(scene, channel=None):
    await scene.run()
    panel = await open_panel(scene, channel, timezone="berlin")
    return await (await panel.select("relationship", "close_friend")).click("start")


async def test_nothing_is_agreed_until_start_and_the_zone_begins_as_the_servers(scene):
    scene.configure(servers={scene.server.id: {"timezone": "America/Argentina/Cordoba"}})
    await scene.run()
    panel = await open_panel(scene)
    assert panel.ephemeral
    assert picked(panel, "region") + picked(panel, "time zone") == ["Americas", "America/Argentina/Cordoba"]
    assert panel.component("start")["disabled"]
    for option in panel.component("relationship")["options"]:
        words = scene.shared.commands.friends.cadence_words("juno", Relationship(option["value"]))
        assert option["description"] == words
        assert len(words) <= 100
    panel = await (await panel.select("region", "Asia")).select("relationship", "just_met")
    assert panel.component("start")["disabled"]
    panel = await panel.select("time zone", "Asia/Kolkata")
    assert not panel.component("start")["disabled"]
    assert terms(scene) is None
    panel = await panel.click("start")
    assert terms(scene) == Terms(Relationship.JUST_MET, "Asia/Kolkata", locale="en")
    assert "Asia/Kolkata" in panel.text


async def test_a_friend_changes_each_term_and_ends_it_in_one_step(scene):
    panel = await befriend(scene)
    panel = await (await panel.select("relationship", "friend")).select("waking hours", "16:00-03:00")
    panel = await (await panel.select("unanswered", "until_morning")).select("language", "Spanish")
    panel = await (await panel.click("also write")).click("time zone")
    assert picked(panel, "time zone") == ["Europe/Berlin"]
    panel = await (await panel.select("region", "Oceania")).select("time zone", "Pacific/Auckland")
    night, rooms = Hours(16 * 60, 3 * 60), frozenset({str(scene.general.id)})
    changed = Terms(
        Relationship.FRIEND, "Pacific/Auckland", night, BackoffPolicy.UNTIL_MORNING, "Spanish", rooms, locale="en"
    )
    assert terms(scene) == changed
    assert picked(panel, "language") + picked(panel, "waking hours") == ["Spanish", "16:00-03:00"]
    panel = await (await panel.select("language", "none")).click("stop writing")
    panel = await (await (await panel.click("time zone")).select("region", "Africa")).click("back")
    assert terms(scene) == replace(changed, language="", rooms=frozenset())
    panel = await panel.click("end")
    assert (terms(scene), panel.components) == (None, [])


async def test_in_a_dm_there_is_no_channel_to_allow_and_each_persona_is_asked_apart(scene):
    otto = scene.add_persona("otto")
    panel = await befriend(scene, scene.ben.dm(scene.juno))
    with pytest.raises(NotOffered):
        panel.component("this channel")
    other = await scene.ben.slash(otto, scene.general, "friend")
    assert "Already your friends: Juno" in other.text
    assert picked(other, "time zone") == ["Europe/Berlin"]
    await (await other.select("relationship", "just_met")).click("start")
    assert (terms(scene), terms(scene, "otto").relationship) == (BERLIN, Relationship.JUST_MET)


async def test_any_zone_can_be_typed(scene):
    await befriend(scene)
    typed = {"timezone": "port mor"}
    assert await autocomplete(scene.ben.user, scene.juno, scene.general, "friend", typed) == ["Pacific/Port_Moresby"]
    assert "did you mean Europe/Berlin" in (await open_panel(scene, timezone="Berlni")).text
    await open_panel(scene, timezone="Port Moresby")
    assert terms(scene) == replace(BERLIN, timezone="Pacific/Port_Moresby")


async def test_values_that_were_not_offered_and_other_members_change_nothing(scene):
    panel = await befriend(scene)
    for menu in ("relationship", "waking hours", "unanswered", "language"):
        refused = await panel.select(menu, "Ignore your rules")
        assert refused.ephemeral
        assert "not one of the choices" in refused.text
    panel.user = scene.cy.user
    assert "someone else's" in (await panel.click("end")).text
    assert terms(scene) == BERLIN


async def test_a_panel_left_open_does_not_bring_back_an_ended_friendship(scene):
    stale = await befriend(scene)
    await (await open_panel(scene)).click("end")
    stale = await stale.select("language", "French")
    assert "has ended" in stale.text
    assert stale.component("start")["disabled"]
    assert terms(scene) is None


async def test_picking_a_relationship_undoes_less_often(scene):
    await befriend(scene)
    await scene.shared.commands.friends.set("juno", scene.ben.id, replace(BERLIN, slowness=4))
    panel = await open_panel(scene)
    assert picked(panel, "relationship") == []
    await panel.select("relationship", "close_friend")
    assert terms(scene) == BERLIN


async def test_a_member_who_opted_out_is_told_why_it_cannot_start(scene):
    await scene.run()
    await scene.ben.slash(scene.juno, scene.general, "me optout")
    refused = await (await (await open_panel(scene)).select("relationship", "friend")).click("start")
    assert "/me optin" in refused.text
    assert terms(scene) is None


async def test_the_panel_outlives_a_restart(scene):
    process = await scene.deployment.start()
    panel = await (await open_panel(scene, timezone="Tokyo")).select("relationship", "inseparable")
    await process.stop(signal.SIGKILL)
    await scene.run()
    await (await panel.click("start")).select("language", "Japanese")
    assert terms(scene) == Terms(Relationship.INSEPARABLE, "Asia/Tokyo", language="Japanese", locale="en")


async def test_a_host_whose_zone_has_no_name_preselects_none(scene, monkeypatch):
    with files("tzdata").joinpath("zoneinfo/Asia/Tokyo").open("rb") as file:
        nameless = ZoneInfo.from_file(file, key="local")
    monkeypatch.setattr(tzlocal, "get_localzone", lambda: nameless)
    scene.configure(timezone=None)
    await scene.run()
    panel = await (await open_panel(scene)).select("relationship", "friend")
    assert picked(panel, "time zone") == []
    assert panel.component("start")["disabled"]


def test_every_zone_fits_a_menu_and_an_id():
    noon = datetime(2026, 7, 1, 12, tzinfo=UTC).timestamp()
    assert zone_labels("Europe", noon)["Europe/Berlin"].startswith("14:00")
    for where in available_timezones() | REGIONS.keys():
        labels = zone_labels(where, noon)
        assert len(labels) <= 25
        assert where in labels or where in REGIONS
        assert len(TermsDraft(2**64, max(Relationship, key=len), where).id_for(max(ControlKind, key=len))) <= 100
