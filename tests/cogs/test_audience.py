from itertools import combinations
from random import Random

import discord
import pytest
from discord import ChannelType, Permissions

from bot.domain.events import PlaceChanged, PlaceClosed
from bot.domain.place import Place, dm_place
from cogs.access import can_quote, views_allow_quote
from cogs.sender import Sender
from tests.support.waiting import until

SERVER, SOURCE, DESTINATION, STRANGER, BOT = 1, 2, 3, 4, 5
ROLES, NAMED_MEMBERS = (11, 12, 13, 14), (21, 22)
FLAGS = ("view_channel", "read_message_history", "connect")


def random_server(rng, state):
    def bits(chance):
        return Permissions(**{flag: rng.random() < chance for flag in FLAGS}).value

    def overwrites():
        targets = rng.sample([SERVER, *ROLES, *NAMED_MEMBERS], rng.randint(0, 5))
        return [
            {"id": id_, "type": int(id_ in NAMED_MEMBERS), "allow": bits(0.4), "deny": bits(0.3)} for id_ in targets
        ]

    def role(id_):
        admin = Permissions(administrator=rng.random() < 0.05).value
        return {"id": id_, "name": "role", "permissions": bits(0.8 if id_ == SERVER else 0.3) | admin}

    def channel(id_, kind, overwrites):
        shape = {"name": "channel", "position": 0, "bitrate": 1, "user_limit": 0}
        return {"id": id_, "type": kind.value, "permission_overwrites": overwrites, **shape}

    first = overwrites()
    # Channels that are nearly alike are the common case, and the hard one.
    second = rng.choice([overwrites(), rng.sample(first, max(0, len(first) - 1)), first])
    channels = [
        channel(SOURCE, rng.choice([ChannelType.text, ChannelType.forum, ChannelType.voice]), first),
        channel(DESTINATION, ChannelType.text, second),
    ]
    roles = [*map(role, (SERVER, *ROLES))]
    me = {"user": user(BOT), "roles": [], "flags": 0}  # the owner, who sees every channel
    data = {"id": SERVER, "owner_id": BOT, "roles": roles, "channels": channels, "members": [me]}
    return discord.Guild(data=data, state=state)


def user(id_):
    return {"id": id_, "username": "member", "discriminator": "0", "avatar": None}


def every_possible_member(guild, state):
    for id_ in (STRANGER, *NAMED_MEMBERS):
        for count in range(len(ROLES) + 1):
            for roles in combinations(ROLES, count):
                yield discord.Member(data={"user": user(id_), "roles": roles, "flags": 0}, guild=guild, state=state)


def test_it_agrees_with_discord_py_about_every_member_there_could_be():
    state = discord.Client(intents=discord.Intents(guilds=True))._connection
    state.user = discord.ClientUser(state=state, data=user(BOT))
    places = [Place(str(channel), frozenset(), SERVER, channel) for channel in (SOURCE, DESTINATION)]
    verdicts = []
    for seed in range(2000):
        guild = random_server(Random(seed), state)
        source, destination = guild.get_channel(SOURCE), guild.get_channel(DESTINATION)
        needed = Permissions(view_channel=True, read_message_history=True, connect=source.type is ChannelType.voice)
        readers = (m for m in every_possible_member(guild, state) if destination.permissions_for(m).view_channel)
        verdicts.append(all(source.permissions_for(member) >= needed for member in readers))
        assert can_quote(guild, *places) == verdicts[-1], f"seed {seed}"
    assert 0.2 < sum(verdicts) / len(verdicts) < 0.8


@pytest.fixture
def quotable(scene):
    places = {}

    def check(source, destination):
        for channel in (source, destination):  # kept, as a memory keeps the place where it was made
            places.setdefault(channel, scene.shared.places.get(channel.server.id, channel.id))
        return Sender(scene.shared.roster).can_quote(places[source], places[destination])

    return check


async def test_it_follows_permissions_as_they_change_with_no_member_list(scene, quotable):
    scene.juno.members = scene.juno.presences = False
    general, lobby, staff = scene.general, scene.lobby, scene.server.add_channel("staff", private=True)
    await scene.run()
    assert (quotable(general, lobby), quotable(general, staff), quotable(staff, general)) == (True, True, False)
    for target, permissions, expected in [
        (scene.ben, {"view_channel": False}, False),
        (scene.ben, {}, True),
        (scene.server.everyone, {"read_message_history": False}, False),
    ]:
        scene.events.clear()
        general.set_permissions(target, **permissions)
        await scene.event(PlaceChanged)
        assert quotable(general, lobby) is expected
    assert quotable(general, general)


async def test_threads_go_by_their_parent_unless_private_and_nothing_leaves_an_age_restriction(scene, quotable):
    general, lobby = scene.general, scene.lobby
    adult, other_adult = scene.server.add_channel("adult"), scene.server.add_channel("other")
    adult.nsfw = other_adult.nsfw = True
    public, adult_thread = general.add_thread("public"), adult.add_thread("thread")
    secret, other_secret = (general.add_thread("secret", private_to=[scene.juno]) for _ in range(2))
    await scene.run()
    allowed = [
        (public, lobby),
        (lobby, public),
        (lobby, secret),
        (secret, secret),
        (lobby, adult),
        (adult, other_adult),
    ]
    refused = [(secret, general), (secret, other_secret), (adult, lobby), (adult_thread, lobby), (adult, public)]
    assert [pair for pair in allowed + refused if quotable(*pair)] == allowed
    public.edit(archived=True)
    await scene.event(PlaceClosed, key=str(public.id))
    assert quotable(public, lobby)
    general.delete()
    await scene.event(PlaceClosed, key=str(general.id), deleted=True)
    assert not any(quotable(*pair) for pair in [(public, lobby), (general, lobby), (lobby, general)])


async def test_nothing_crosses_to_another_server_or_a_dm_or_passes_in_an_outage(scene, quotable):
    elsewhere = scene.discord.add_server("Elsewhere", scene.juno).add_channel("general")
    await scene.run()
    await scene.ask(elsewhere, member=elsewhere.server.add_member("dee"))
    sender, general = Sender(scene.shared.roster), scene.shared.places.get(scene.server.id, scene.general.id)
    places = [general, dm_place("juno", scene.ana.id), dm_place("juno", scene.ben.id), dm_place("otto", scene.ana.id)]
    assert all(sender.can_quote(one, other) == (one is other) for one in places for other in places)
    assert (quotable(elsewhere, scene.general), quotable(scene.lobby, scene.general)) == (False, True)
    scene.events.clear()
    scene.server.begin_outage()
    await scene.event(PlaceChanged)
    assert not quotable(scene.lobby, scene.general)


async def test_a_placeholder_is_no_reason_to_quote_and_only_those_who_see_the_destination_judge(scene):
    scene.add_persona("otto")
    staff = scene.server.add_channel("staff", private=True)
    games, club, vault = (scene.server.add_channel(name) for name in ("games", "club", "vault"))
    for channel in (games, club, vault):
        channel.set_permissions(scene.juno, view_channel=False)
    club.set_permissions(scene.ben, view_channel=False)
    vault.set_permissions(scene.bots["otto"], view_channel=False)
    await scene.run()
    views = [guild for _, guild in scene.shared.roster.guilds(scene.server.id)]

    def quotable(*channels):
        return views_allow_quote(views, *(scene.shared.places.get(scene.server.id, each.id) for each in channels))

    allowed = [(scene.general, games), (games, games), (games, club)]
    refused = [(staff, games), (club, games), (games, scene.general), (staff, vault), (vault, games)]
    assert [pair for pair in allowed + refused if quotable(*pair)] == allowed

    # An administrator's role arrives before the real channels do.
    scene.server.update_sight = lambda: None
    scene.server.member(scene.juno).edit(roles=[scene.server.add_role("boss", administrator=True)])
    await until(lambda: scene.shared.roster.guild("juno", scene.server.id).me.guild_permissions.administrator)
    assert not quotable(staff, vault)
