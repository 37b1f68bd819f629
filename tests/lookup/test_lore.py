import json

import pytest

from bot.config.lore import MOST_ENTRIES
from bot.domain.events import ServerLeft
from bot.domain.requests import Record
from bot.engine.state.persistence import restore
from bot.llm.encoder import Encoder
from bot.lookup.lore import MOST_PIECES
from bot.search.query import query_for
from bot.search.ranking import Passage, rank
from tests.support.standin.interactions import NotOffered
from tests.support.waiting import until
from tests.writer.briefs import brief

GAME_NIGHT = {"title": "Game night", "text": "Fridays at 20:00 in the lounge."}
DRAGON = {"title": "Vermax", "text": "A red dragon who sleeps under the volcano.", "keywords": ["old wyrm", "赤竜"]}


@pytest.fixture(autouse=True)
def many_questions(scene):
    scene.configure(limits={"replies_per_member_minute": 60}, writing={"context_messages": 1})


async def lore(scene, command, **options):
    shown = await scene.ana.slash(scene.juno, scene.general, f"lore {command}", **options)
    assert shown.ephemeral
    return shown


async def upload(scene, book, name="book.json"):
    data = book if isinstance(book, bytes) else json.dumps(book).encode()
    return (await lore(scene, "import", file=scene.discord.upload(name, data, "application/json"))).text


async def prompt_for(scene, text, **where):
    await scene.ask(text=text, **where)
    return scene.model.prompts[-1]


async def restart(scene):
    await scene.end()
    scene.events.clear()
    await scene.run()


async def test_an_entry_survives_a_restart_and_stays_in_its_server_until_removed(scene):
    other = scene.discord.add_server("Other", scene.juno)
    other.add_channel("lobby")
    elsewhere, stranger = other.add_channel("general"), other.add_member("dee")
    await scene.run()
    assert "Added" in (await lore(scene, "add", title="Game night", text="Mondays.")).text
    assert "Replaced" in (await lore(scene, "add", title="game  NIGHT", text=GAME_NIGHT["text"])).text
    await restart(scene)
    assert "Fridays at 20:00" in (await lore(scene, "list")).text
    prompt = await prompt_for(scene, "when is game night?")
    assert "Fridays at 20:00" in prompt
    assert "Mondays" not in prompt
    assert "Fridays" not in await prompt_for(scene, "when is game night?", channel=elsewhere, member=stranger)
    assert "Fridays" not in await prompt_for(scene, "when is game night?", channel=scene.ana.dm(scene.juno))
    assert await scene.ana.autocomplete(scene.juno, scene.general, "lore remove", title="ga") == ["game NIGHT"]
    assert "no entry" in (await lore(scene, "remove", title="Film night")).text
    assert "Removed" in (await lore(scene, "remove", title="Game night")).text
    await restart(scene)
    assert "Fridays" not in await prompt_for(scene, "when is game night?")


async def test_it_takes_manage_server_and_is_erased_with_the_server(scene):
    await scene.run()
    with pytest.raises(NotOffered):
        await scene.ben.slash(scene.juno, scene.general, "lore add", **GAME_NIGHT)
    await lore(scene, "add", **GAME_NIGHT)
    runner = scene.shared.runner
    assert [record.kind for record in await runner.services.state.load() if "Fridays" in str(record.data)] == ["lore"]
    await runner.apply(ServerLeft("juno", scene.server.id))
    assert "Fridays" not in str([record.data for record in await runner.services.state.load()])
    assert not runner.engine.all_lore()


async def test_the_config_and_a_persona_file_give_lore_where_they_apply(scene):
    def entry(mark):
        return [{"title": f"Vault {mark}", "text": f"The vault opens to {mark}mark."}]

    personas = scene.deployment.folder / "personas"
    personas.mkdir()
    (personas / "juno.yaml").write_text(json.dumps({"name": "Juno", "lore": entry("own")}))
    channels = {scene.general.id: {"lore": entry("channel")}}
    scene.configure(lore=entry("top"), servers={scene.server.id: {"lore": entry("server"), "channels": channels}})
    await scene.run()
    everywhere = {"own", "top"}
    for channel, wanted in (
        (scene.general, {*everywhere, "server", "channel"}),
        (scene.lobby, {*everywhere, "server"}),
        (scene.ana.dm(scene.juno), everywhere),
    ):
        if channel is scene.lobby:
            await channel.next_from(scene.juno)  # the notice on joining
        prompt = await prompt_for(scene, "what opens the vault?", channel=channel)
        assert {mark for mark in ("own", "top", "server", "channel") if f"{mark}mark" in prompt} == wanted


async def test_it_is_found_by_keyword_in_any_message_and_by_meaning_in_any_language(scene):
    filler = " ".join(f"In year {number} the harvest was counted and the tithe paid." for number in range(40))
    annals = {"title": "Annals", "text": f"{filler} The lighthouse keeper owns a parrot named Biscuit."}
    scene.configure(lore=[GAME_NIGHT, DRAGON, annals])
    await scene.run()
    await scene.shared.runner.services.reader.prepare()
    for text, wanted in {
        "i met two OLD WYRMS today": {"volcano"},
        "赤竜に会った": {"volcano"},
        "do you like vermax?": {"volcano"},
        "¿dónde duerme el dragón rojo?": {"volcano"},
        "когда у нас вечер игр?": {"Fridays"},
        "what is the parrot called?": {"Biscuit"},
        "how are you?": set(),
        "how do i sort a list in python?": set(),
        "my old wyrmling plush tore": set(),
    }.items():
        prompt = await prompt_for(scene, text)
        assert {word for word in ("volcano", "Fridays", "Biscuit") if word in prompt} == wanted, text


async def test_a_large_book_keeps_to_the_budget_and_is_embedded_in_the_background(scene, briefs):
    entries = [{"key": ["guild"], "comment": f"Guild {at}", "content": f"It has {at} members."} for at in range(30)]
    entries.append({"content": "A physician cures toothache with cloves.", "comment": "Osric"})
    await scene.run()
    assert "31 entries" in await upload(scene, {"entries": entries})
    await until(lambda: not scene.shared.runner.services.gatherer.lookup.lore._embedding, "the embedding")
    assert "cloves" in await prompt_for(scene, "wer hilft bei Zahnschmerzen?")
    assert "It has 17 members" in await prompt_for(scene, "how big is guild 17?")
    assert len(briefs[-1].excerpts) == MOST_PIECES
    assert "Osric" in (await lore(scene, "list", page=3)).text
    await (await lore(scene, "remove", title="all")).click("Erase")
    assert "0 entries" in (await lore(scene, "list")).text


@pytest.mark.parametrize("size", ["capable", "small"])
async def test_a_constant_entry_is_in_every_reply_of_a_capable_model(scene, size):
    scene.configure(llm={"base_url": scene.model.url, "model": "any", "size": size})
    await scene.run()
    await upload(scene, {"entries": {"0": {"key": [], "constant": True, "content": "{{char}} lives in Eldoria."}}})
    assert ("Juno lives in Eldoria" in await prompt_for(scene, "nice weather")) == (size == "capable")


async def test_what_is_wrong_or_too_much_changes_nothing_and_says_why(scene):
    await scene.run()
    await lore(scene, "add", **GAME_NIGHT)
    good = {"comment": "Game night", "content": "Mondays"}
    for book, cause in (
        (b'{"entries": [', "line 1, column 14"),
        (b"\xff\xfe\xfd", "UTF-8"),
        (b"[" * 100_000, "nested too deeply"),
        ([], "one JSON object"),
        ({"name": "Kit"}, "no list of 'entries'"),
        ({"entries": {}}, "no entry"),
        ({"entries": [good, {"content": ["x"]}]}, "entry 2"),
        ({"entries": [{"comment": str(at), "content": "x"} for at in range(MOST_ENTRIES)]}, "1,000 entries"),
    ):
        assert cause in await upload(scene, book)
    huge = scene.discord.upload("book.json", b"{}") | {"size": 20_000_001}
    assert "20 MB" in (await lore(scene, "import", file=huge)).text
    for title, text in ((" ", "x"), ("x" * 101, "x"), ("x", "x" * 4001)):
        assert "4,000" in (await lore(scene, "add", title=title, text=text)).text
    assert (await lore(scene, "list")).text.splitlines()[1:] == [f"- Game night: {GAME_NIGHT['text']}"]
    most = [{"comment": str(at), "content": "x"} for at in range(MOST_ENTRIES - 1)]
    assert "Imported 999" in await upload(scene, {"entries": most})


def book_of(**texts):
    return {"entries": [{"comment": title, "content": text} for title, text in texts.items()]}


def texts(scene):
    return sorted(entry.text for entry in scene.shared.runner.engine.server_view(scene.server.id).lore)


@pytest.mark.parametrize("second", ["coast.json", "book.json"], ids=["two file names", "one file name"])
async def test_books_that_share_a_title_are_both_kept_and_each_replaces_only_itself(scene, second):
    await scene.run()
    await lore(scene, "add", title="Overview", text="Ours.")
    await upload(scene, book_of(Overview="Hills.", Mill="Grinds.", Well="Dry."))
    assert "Both are kept" in await upload(scene, book_of(Overview="Cliffs.", Port="Busy."), second)
    prompt = await prompt_for(scene, "give me the overview")
    assert all(text in prompt for text in ("Ours.", "Hills.", "Cliffs."))
    await restart(scene)
    assert "Replaced 3" in await upload(scene, book_of(Overview="Hills.", Mill="Grinds.", Inn="Warm."))
    assert "Replaced 2" in await upload(scene, book_of(Overview="Dunes.", Port="Idle."), second)
    assert texts(scene) == ["Dunes.", "Grinds.", "Hills.", "Idle.", "Ours.", "Warm."]
    assert "Overview (3): Dunes." in (await lore(scene, "list")).text
    await lore(scene, "remove", title="overview (3)")
    assert "book: book.json" in await scene.ana.autocomplete(scene.juno, scene.general, "lore remove", title="book")
    await (await lore(scene, "remove", title="book: book.json")).click("Erase")
    assert texts(scene) == ["Idle.", "Ours."]


async def test_a_book_is_known_again_under_another_file_name(scene):
    await scene.run()
    for name, text in (("vale.json", "Hills."), ("vale_1.json", "Peaks.")):
        await upload(scene, {"name": "Vale"} | book_of(Overview=text), name)
        await upload(scene, book_of(Port="Busy."), name)
    assert texts(scene) == ["Busy.", "Peaks."]


async def test_lore_stored_before_books_had_names_opens_and_is_not_doubled_by_an_import(scene):
    await scene.run()
    stored = [{"title": "Overview", "text": "Hills.", "keywords": []}, GAME_NIGHT | {"keywords": []}]
    record = Record(kind="lore", key=str(scene.server.id), server=scene.server.id, member=0, data={"entries": stored})
    restore(scene.shared.runner.engine._world, [record])
    await upload(scene, book_of(Overview="Hills.", Mill="Grinds."))
    assert texts(scene) == [GAME_NIGHT["text"], "Grinds.", "Hills."]


@pytest.mark.parametrize(
    "book",
    [
        {
            "lorebookVersion": 5,
            "entries": [{"displayName": "Keep", "keys": ["zorn"], "text": "Tall.", "enabled": True}],
        },
        {"kind": "memory", "name": "B", "entries": [{"name": "Keep", "keywords": ["zorn"], "entry": "Tall."}]},
        {"type": "risu", "ver": 1, "data": [{"comment": "Keep", "key": "fort, zorn", "content": "Tall."}]},
    ],
    ids=["NovelAI", "Agnai", "RisuAI"],
)
async def test_other_programs_books_are_imported(scene, book):
    await scene.run()
    assert "Imported 1 entry" in await upload(scene, book)
    assert "Keep: Tall." in await prompt_for(scene, "i saw zorn today")


async def test_patterns_signs_and_emoji_are_keywords_and_the_rest_are_named(scene):
    keys = {"mark1": "/gr[ae]ymoor/i", "mark2": "/(?:red|blue) tower/i", "mark3": "C++", "mark4": ".NET", "mark5": "⚔️"}
    entries = [{"comment": mark, "key": [key], "content": "👩\u200d🎨 می\u200cروم\u202e"} for mark, key in keys.items()]
    await scene.run()
    assert "`/drag.*/`" in await upload(scene, {"entries": [*entries, {"key": ["/drag.*/"], "content": "x"}]})
    for text, wanted in {
        "i like red, plan c, C# and a fishing net": set(),
        "off to Greymoor": {"mark1"},
        "i saw the red tower": {"mark2"},
        "i write c++17 and .net": {"mark3", "mark4"},
        "to arms ⚔": {"mark5"},
    }.items():
        prompt = await prompt_for(scene, text)
        assert {mark for mark in keys if mark in prompt} == wanted, text
    assert "👩\u200d🎨 می\u200cروم" in prompt
    assert "\u202e" not in prompt


async def test_words_are_stemmed_in_the_language_of_the_question():
    query = await query_for(brief("Weiß jemand, wo die alten Bücher eigentlich stehen?"))
    passages = [Passage("lore", "Unsere Lampe ist kaputt."), Passage("lore", "Jedes Buch liegt im Keller.")]
    await (without_a_model := Encoder()).close()
    scores = await rank(query, passages, without_a_model)
    assert (query.language, [scores[passage] > 0 for passage in passages]) == ("German", [False, True])
