"""What a persona's cache says of a place: its names, its topic and the server's emoji."""

import re
from random import Random

import discord

from bot.domain.brief import ChannelInfo
from bot.domain.place import Place
from bot.text.words import word_set
from cogs.messages import spell_out
from cogs.roster import Roster

OWN_EMOJI_CHANCE = 0.5

_NAMES = {
    "🎉": word_set("party partying tada pog poggers pogchamp hype hypers yay celebrate congrats gg"),
    "😄": word_set("lol lul lulw kek kekw lmao laugh laughing haha omegalul"),
    "💛": word_set("love heart hearts hug"),
    "👋": word_set("wave waving"),  # for a hello and a goodbye alike
    "👀": word_set("eyes wow"),
    "💪": word_set("flex strong muscle"),
    "😋": word_set("yum yummy nom tasty"),
    "🐾": word_set("paw paws aww awww cute"),
    "🎶": word_set("jam jamming vibe vibing music"),
    "👍": word_set("thumbsup approve approved yep"),
}
_SOURING = word_set("no not anti un fake sad cry crying broken break dead rip angry mad evil hate attack pooper bye")
_NAME_PART = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")


def read_setting(guild: discord.Guild, place: Place, roster: Roster) -> ChannelInfo:
    """Returns a place's server name, channel name, topic and emoji. A thread gets its parent's name, not its title."""
    channel = guild.get_channel(place.parent or place.channel)
    topic, _ = spell_out(getattr(channel, "topic", None) or "", guild, {}, roster)
    return ChannelInfo(guild.name, channel.name if channel else "", topic, tuple(map(str, _usable(guild))))


def local_emoji(guild: discord.Guild, plain: str, rng: Random) -> str:
    """Returns `plain`, or at random one of the server's custom emoji whose name means the same."""
    if plain not in _NAMES or rng.random() >= OWN_EMOJI_CHANCE:
        return plain
    fitting = [emoji for emoji in _usable(guild) if _means(emoji.name, _NAMES[plain])]
    return str(rng.choice(fitting)) if fitting else plain


def _usable(guild: discord.Guild) -> list[discord.Emoji]:
    return [emoji for emoji in guild.emojis if emoji.is_usable()]


def _means(name: str, meanings: frozenset[str]) -> bool:
    parts = {name.lower(), *map(str.lower, _NAME_PART.findall(name))}
    return not parts.isdisjoint(meanings) and parts.isdisjoint(_SOURING)
