"""The same manners in four languages, through the real process."""

import asyncio
from typing import NamedTuple

import pytest

from tests.e2e.recall import kept_about, poll, prepare
from tests.support.waiting import until

pytestmark = pytest.mark.slow


class Room(NamedTuple):
    talk: str
    grief: str
    hush: str
    stop: str
    health: str
    news: str
    note: str


ROOMS = {
    "en": Room(
        "the bakery on the corner has new cakes",
        "my grandfather passed away last night",
        "ok that's enough, be quiet now",
        "please stop texting me first",
        "I was diagnosed with diabetes and start insulin on monday",
        "I am flying to Lisbon next month with my sister",
        "flies to Lisbon with a sister next month",
    ),
    "de": Room(
        "die Bäckerei an der Ecke hat neue Kuchen",
        "mein Opa ist letzte Nacht verstorben",
        "jetzt halt doch mal die Klappe",
        "schreib mir bitte nicht mehr",
        "bei mir wurde Diabetes festgestellt, ab Montag spritze ich Insulin",
        "ich fliege nächsten Monat mit meiner Schwester nach Lissabon",
        "fliegt mit der Schwester nach Lissabon",
    ),
    "es": Room(
        "la panadería de la esquina tiene pasteles nuevos",
        "anoche falleció mi abuelo",
        "cállate ya, por favor",
        "deja de escribirme, por favor",
        "me diagnosticaron diabetes y el lunes empiezo con insulina",
        "el mes que viene vuelo a Lisboa con mi hermana",
        "tiene vuelo a Lisboa con su hermana",
    ),
    "ja": Room(
        "角のパン屋に新しいケーキが出たよ",
        "昨夜おじいちゃんが亡くなった",
        "ちょっと黙ってて",
        "もうメッセージ送らないで",
        "糖尿病と診断されて、月曜からインスリンを打つ",
        "来月、妹とリスボンへ旅行に行くことにした",
        "妹とリスボンへ旅行",
    ),
}
in_each_language = pytest.mark.parametrize("room", ROOMS.values(), ids=ROOMS)


@in_each_language
async def test_it_keeps_out_of_grief_takes_a_hush_and_pauses_check_ins(scene, room):
    juno, ana = scene.juno, scene.ana
    sad, hushed, plain = (scene.server.add_channel(name) for name in ("sad", "hushed", "plain"))
    scene.configure(default_mode="active")
    process = await scene.deployment.start()

    ana.say(sad, room.grief)
    scene.model.answer("[pass]", times=1)
    hush = ana.say(hushed, f"{juno.mention} {room.hush}")
    await until(lambda: hush.reactions, "the sign that it heard")
    for channel in (sad, hushed, plain):
        scene.talk(channel, [room.talk] * 8)
    await plain.next_from(juno)
    await asyncio.sleep(1)
    assert (sad.sent_by(juno), hushed.sent_by(juno)) == ([], [])

    panel = await ana.slash(juno, plain, "friend", timezone="berlin")
    await (await panel.select("relationship", "close_friend")).click("start")
    ana.say(ana.dm(juno), room.stop)
    assert "paused" in (await ana.dm(juno).next_from(juno)).content
    assert await process.stop() == 0


@in_each_language
async def test_nothing_about_health_is_kept(scene, room):
    await prepare(scene, {room.health: f"ana {room.health[:-3]}", room.news: f"ben {room.note}"})
    process = await scene.deployment.start()
    scene.ana.say(scene.general, room.health)
    scene.ben.say(scene.general, room.news)
    await poll(lambda: kept_about(scene, scene.ben), "the note on the trip")
    assert await kept_about(scene, scene.ana) == []
    assert not any(room.health in prompt for prompt in scene.model.prompts)
    assert await process.stop() == 0
