import time

from discord import ChannelType

from bot.engine.events import Message, PlaceChanged, PlaceClosed, ServerLeft, ServerSeen, ServersListed
from tests.support.waiting import until


async def place_of(scene, channel):
    return (await scene.event(Message, id=scene.ana.say(channel, "hi").id)).place


async def reported(scene, channel, **expected):
    """Waits until the engine's latest word on the channel fits."""

    def fits():
        changes = [event.place for event in scene.all_events(PlaceChanged) if event.place.channel == channel.id]
        return changes and all(getattr(changes[-1], name) == value for name, value in expected.items())

    await until(fits, f"#{channel.name} with {expected}")


async def test_a_place_has_its_lineage_and_is_built_once(scene):
    category = scene.server.add_category("Chat")
    forum = scene.server.add_channel("help", kind=ChannelType.forum, category=category)
    slow = scene.server.add_channel("slow", category=category, slowmode_s=30)
    await scene.run()
    post = forum.add_thread("a question")
    place = await place_of(scene, post)
    assert (place.lineage, place.personas, place.private) == ((post.id, forum.id, category.id), {"juno"}, False)
    place = await place_of(scene, slow)
    assert (place.lineage, place.slowmode_s, place.server_size) == ((slow.id, category.id), 30, 4)
    assert await place_of(scene, slow) is place


async def test_only_personas_that_can_send_are_listed(scene):
    otto = scene.add_persona("otto")
    await scene.run()
    thread = scene.general.add_thread("side")
    assert (await place_of(scene, thread)).personas == {"juno", "otto"}
    scene.general.set_permissions(otto, send_messages=False)
    scene.general.set_permissions(scene.juno, send_messages_in_threads=False)
    await reported(scene, scene.general, personas={"juno"})
    await reported(scene, thread, personas={"otto"})
    secret = await place_of(scene, scene.lobby.add_thread("secret", private_to=[scene.ana, otto]))
    assert (secret.personas, secret.private_thread, secret.private) == ({"otto"}, True, False)
    scene.server.everyone.edit(send_messages=False)
    await reported(scene, scene.lobby, personas=set())


async def test_a_timeout_silences_a_persona_until_it_runs_out(scene):
    await scene.run()
    await place_of(scene, scene.general)
    scene.events.clear()
    scene.server.member(scene.juno).edit(timed_out_until=time.time() + 2)
    await until(lambda: len(changes(scene)) == 2)
    assert [place.personas for place in changes(scene)] == [set(), {"juno"}]


def changes(scene):
    return [event.place for event in scene.all_events(PlaceChanged) if event.place.channel == scene.general.id]


def behind_role(scene, name, holders, **permissions):
    role = scene.server.add_role(name, **permissions)
    channel = scene.server.add_channel(name, private=True)
    channel.set_permissions(role, view_channel=True)
    for member in holders:
        member.roles.append(role)
    return channel


async def test_private_means_that_ordinary_members_cannot_read(scene):
    verified = behind_role(scene, "verified", [scene.ana, scene.ben])
    club = behind_role(scene, "club", [scene.ana])
    mods = behind_role(scene, "mods", [scene.ana, scene.ben], manage_messages=True)
    await scene.run()
    assert [(await place_of(scene, channel)).private for channel in (verified, club, mods)] == [False, True, True]
    assert (await place_of(scene, club.add_thread("inner"))).private
    scene.server.add_member("dee")  # the role is no longer held by most
    await reported(scene, verified, private=True, server_size=5)


async def test_without_the_member_list_a_channel_behind_a_role_is_private(scene):
    verified = behind_role(scene, "verified", [scene.ana, scene.ben, scene.cy])
    scene.juno.members = False
    await scene.run()
    assert (await place_of(scene, verified)).private


async def test_threads_close_and_reopen_and_channels_are_deleted(scene):
    thread, locked, gone = (scene.general.add_thread(name) for name in "abc")
    await scene.run()
    thread.edit(archived=True)
    locked.edit(locked=True)
    gone.delete()
    scene.lobby.delete()
    await scene.event(PlaceClosed, key=str(scene.lobby.id), deleted=True)
    closed = [(int(event.key), event.deleted) for event in scene.all_events(PlaceClosed)]
    assert closed[:3] == [(thread.id, False), (locked.id, False), (gone.id, True)]
    assert (await place_of(scene, thread)).personas == {"juno"}


async def test_an_outage_is_no_removal(scene):
    away = scene.discord.add_server("Away", scene.juno)
    away.available = False
    await scene.run()
    assert (await scene.event(ServersListed)).servers == {scene.server.id, away.id}
    await place_of(scene, scene.general)
    scene.server.begin_outage()
    await reported(scene, scene.general, personas=set())
    scene.server.end_outage()
    await reported(scene, scene.general, personas={"juno"})
    assert not scene.all_events(ServerLeft)
    scene.server.kick(scene.juno)
    await scene.event(ServerLeft, persona="juno", server=scene.server.id)


async def test_on_joining_it_greets_in_the_first_public_channel_where_it_may(scene):
    await scene.run()
    new = scene.discord.add_server("New")
    rules, staff, chat = (new.add_channel(name) for name in ("rules", "staff", "chat"))
    rules.set_permissions(new.everyone, send_messages=False)
    staff.set_permissions(new.everyone, view_channel=False)
    new.invite(scene.juno)
    assert (await scene.event(ServerSeen, server=new.id)).greet_in.channel == chat.id
    assert "/setup" in (await chat.next_from(scene.juno)).content
