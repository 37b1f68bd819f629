"""A server's first hour in one language, and a search for English in all that was sent."""

import re
from typing import NamedTuple

from bot.base.translation import in_language, tr
from tests.languages.test_catalogs import pairs
from tests.support.waiting import until


class Words(NamedTuple):
    locale: str
    talk: tuple[str, ...]
    reminder: str
    soon: str


WORDS = {
    "de": Words(
        "de",
        ("Wer kommt am Samstag zum Vereinsfest?", "Ich bringe einen Apfelkuchen mit", "Wir treffen uns am Bootshaus"),
        "erinnere mich morgen um 9 an den Kuchen",
        "in 1 Sekunde",
    ),
    "es": Words("es-419", ("¿Quién viene el sábado?",), "recuérdame mañana a las 9 el pastel", "en 1 segundo"),
    "fr": Words("fr", ("Qui vient samedi ?",), "rappelle-moi demain à 9h le gâteau", "dans 1 seconde"),
    "pt_BR": Words("pt-BR", ("Quem vem no sábado?",), "me lembra amanhã às 9 do bolo", "em 1 segundo"),
    "ru": Words("ru", ("Кто придёт в субботу?",), "напомни завтра в 9 про пирог", "через 1 секунду"),
    "ja": Words(
        "ja",
        ("土曜日のお祭りに来る人いる？", "アップルパイを持っていくね", "ボート小屋の前に集合しよう"),
        "明日の9時にケーキをリマインドして",
        "1秒後",
    ),
}
# Discord's, by the field of a request.
LIMITS = {"content": 2000, "label": 80, "placeholder": 150, "description": 100, "title": 45}


def speak(scene, language):
    scene.ana.roles += [scene.server.add_role("mods", manage_messages=True)]
    scene.server.locale = WORDS[language].locale
    for member in (scene.ana, scene.ben, scene.cy):
        member.user.locale = WORDS[language].locale


async def walk(scene, language):
    """Goes from the join notice through the panels, a reminder, /catchup, /review, /me and some errors."""
    juno, room, ana, ben, words = scene.juno, scene.general, scene.ana, scene.ben, WORDS[language]

    def shown(english):
        with in_language(language):
            return tr(english)

    await scene.lobby.next_from(juno)
    setup = await (await ana.slash(juno, room, "setup")).select(shown("Channels or categories to speak up in"), room)
    await room.next_from(juno)
    hours = await setup.click(shown("Time zone and waking hours"))
    await hours.submit({shown("Time zone"): "Nirgendwo"})
    await setup.click(shown("More settings"))
    persona = await ana.slash(juno, room, "persona")
    for button in ("Edit", "Story", "Traits", "Try a line", "House rules", "Nickname and picture", "Reset"):
        await persona.click(shown(button))
    friend = await ben.slash(juno, room, "friend", timezone="berlin")
    friend = await friend.select(shown("Relationship: how often I may text first"), "close_friend")
    await friend.click(shown("Start"))

    confirmation = await scene.ask(member=ben, text=words.reminder)
    assert ":R>" in confirmation.content
    await ben.press(confirmation, shown("Change"))
    await ben.slash(juno, room, "remind set", when=words.soon, text="123")
    await until(lambda: any("⏰" in each.content for each in room.sent_by(juno)), "the reminder")
    scene.talk(room, words.talk)
    await scene.cy.slash(juno, room, "catchup", span="2h")
    for command in ("review", "me show", "me erase", "why", "help", "stats", "mood", "channel", "lore list", "snooze"):
        await ana.slash(juno, room, command)
    await ben.slash(juno, room, "remind list")
    await ana.use_menu(juno, confirmation, "Correct this")
    await ana.slash(juno, room, "mood", name="xyz")
    await ana.slash(juno, room, "catchup", span="xyz")
    await ben.slash(juno, room, "remind set", when="xyz", text="123")


def texts_sent(scene):
    """Yields each field that a member reads, with its text. The commands' own descriptions go in every language."""

    def within(value):
        for key, each in value.items() if isinstance(value, dict) else enumerate(value):
            if isinstance(each, dict | list):
                yield from within(each)
            elif key in LIMITS and each:
                yield key, each

    for call in scene.discord.calls:
        if call.body and not call.path.endswith("/commands"):
            yield from within(call.body)


def english_in(texts, language):
    """The source's sentences and labels that were sent untranslated."""
    found = set()
    for english, translated, _ in pairs(language):
        parts = [part for part in re.split(r"\{\w+\}|`[^`]*`", english) if len(part.split()) >= 3]
        found |= {part for part in parts if any(part[:60] in text for text in texts)}
        found |= {english} & set(texts) - {translated}
    return found
