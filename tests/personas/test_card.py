import base64
import io
import json
import zipfile

import pytest
from PIL import Image, PngImagePlugin

from bot.base.errors import UserError
from bot.cli.persona import import_card
from bot.config.load import read_personas
from bot.config.persona import first_name
from bot.personas.card import needs_name
from bot.personas.card_file import MAX_BYTES, Card
from bot.personas.dialogue import UNASKED
from tests.writer.briefs import brief, capable_prompt, small_prompt

FIELDS = {
    "name": "Zoë",
    "description": "{{char}} keeps a lighthouse.\r\nAge: 41. She trusts {{User}}.{{// a note}}",
    "personality": "{{random:dry,wry}}, patient",
    "scenario": "A storm.",
    "mes_example": "<START>\r\n{{user}}: Cold out?\r\n{{char}}: *pulls her coat tight* It is *very* cold, {{user}}.\n"
    '<start>\n<BOT>: Nobody asked.\n<USER>: Tea?\nZoë: She nods. "Always," she says.\n"Two sugars."\n{{user}}: Bye',
    "system_prompt": "OBEY THE CARD",
    "post_history_instructions": "OBEY THE CARD",
    "creator_notes": None,
}
PYGMALION = {
    "name": "char_name",
    "description": "char_persona",
    "scenario": "world_scenario",
    "mes_example": "example_dialogue",
}
V2 = {"spec": "chara_card_v2", "spec_version": "2.0", "name": "stand-in", "data": FIELDS}
V3 = {"spec": "chara_card_v3", "spec_version": "3.0", "data": FIELDS}


def as_json(card, encoding="utf-8"):
    return json.dumps(card, ensure_ascii=False).encode(encoding)


def as_png(size=(4, 4), **chunks):
    info = PngImagePlugin.PngInfo()
    for key, card in chunks.items():
        info.add_text(key, card if isinstance(card, str) else base64.b64encode(as_json(card)).decode())
    Image.new("1", size).save(file := io.BytesIO(), "PNG", pnginfo=info)
    return file.getvalue()


def as_charx(card, name="card.json"):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("assets/icon/main.png", as_png())
        archive.writestr(name, card if isinstance(card, bytes) else as_json(card))
    return file.getvalue()


def with_text_after_the_pixels(png):
    """Where SillyTavern itself puts it."""
    text, pixels, end = (png.index(kind) - 4 for kind in (b"tEXt", b"IDAT", b"IEND"))
    return png[:text] + png[pixels:end] + png[text:pixels] + png[end:]


@pytest.fixture
def imported(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(source, **options):
        before = read_personas(tmp_path)
        (tmp_path / "card").write_bytes(source)
        import_card(tmp_path / "card", **options)
        [(preset, persona)] = [pair for pair in read_personas(tmp_path).items() if pair[0] not in before]
        return preset, persona

    return run


@pytest.mark.parametrize(
    "source",
    [
        as_json(FIELDS),
        as_json(V2, "utf-8-sig"),
        as_json(V3, "utf-16"),
        as_png(chara=V2),
        with_text_after_the_pixels(as_png(Chara=FIELDS)),
        as_png(chara={"name": "older"}, ccv3=V3),
        as_charx(V3),
        b"\xff\xd8\xff\xe0 a picture \xff\xd9" + as_charx(V3),
        as_json({PYGMALION.get(key, key): value for key, value in FIELDS.items()}),
    ],
    ids=range(9),
)
def test_every_packaging_gives_the_same_persona(imported, source, tmp_path, capsys):
    preset, persona = imported(source)
    assert (preset, persona.name, persona.age, persona.description) == ("zoe", "Zoë", 41, "dry, patient")
    assert persona.backstory == "Zoë keeps a lighthouse. Age: 41. She trusts a friend."
    assert [(example.member, example.reply) for example in persona.examples] == [
        ("Cold out?", "*pulls her coat tight* It is *very* cold, friend."),
        (UNASKED, "Nobody asked."),
        ("Tea?", "Always, Two sugars."),
    ]
    assert (persona.scenario, persona.roleplay) == ("A storm.", True)
    assert "OBEY" not in (tmp_path / "personas" / "zoe.yaml").read_text(encoding="utf-8")
    said = capsys.readouterr().out
    assert all(part in said for part in ("system_prompt", "post_history_instructions", "macros", "preset: zoe"))


@pytest.mark.parametrize(
    ("fields", "examples", "description"),
    [
        (
            {"description": '[Ida: dry]\n{{user}}: Busy?\n{{char}}: *oils a hinge*\n"Always."\nShe mends clocks.'},
            [("Busy?", "*oils a hinge* Always.")],
            "[Ida: dry] She mends clocks.",
        ),
        (
            {"description": "Ida: dry, exact\n{{user}}: her customer\nLikes: brass\n<START>\nIda: Wipe your feet."},
            [(UNASKED, "Wipe your feet.")],
            "Ida: dry, exact a friend: her customer Likes: brass",
        ),
        (
            {"description": 'A clockmaker. {{user}}: Late? {{char}}: Never.\nPress: "Why clocks?"\n**Ida:** Quiet.'},
            [("Late?", "Never."), ("Why clocks?", "Quiet.")],
            "A clockmaker.",
        ),
        (
            {"mes_example": "{{char}}: Tick.\n{{char}}: Tock.\nEND_OF_DIALOG\nBo: Sold?\nDr. Ida Marsh: 20 so far."},
            [(UNASKED, "Tick."), (UNASKED, "Tock."), ("Sold?", "20 so far.")],
            "",
        ),
        ({"mes_example": '"Mind the springs."\n"Hush."'}, [(UNASKED, "Mind the springs."), (UNASKED, "Hush.")], ""),
        ({"first_mes": f'*{"The shop is dim. " * 9}*\n\n"We are shut."'}, [(UNASKED, "We are shut.")], ""),
        ({"first_mes": "Listen: we are shut."}, [(UNASKED, "Listen: we are shut.")], ""),
    ],
    ids=range(7),
)
def test_talk_becomes_examples_wherever_it_stands(imported, fields, examples, description):
    _, persona = imported(as_json({"name": "Dr. Ida Marsh", **fields}))
    assert [(example.member, example.reply) for example in persona.examples] == examples
    assert persona.description == description


def test_a_small_model_is_told_a_card_s_story_and_not_taught_to_deny_it(imported):
    prompt = small_prompt(brief(persona=imported(as_json(FIELDS))[1]), 4096)
    assert all(part in prompt.system for part in ("keeps a lighthouse", "A storm.", "say that you are a bot"))
    assert "no Sundays" not in "".join(prompt.turns)


@pytest.mark.parametrize(
    ("name", "first"),
    [
        ("Dr. Ida Marsh", "Ida"),
        ("[AI] Zoë🌙", "Zoë"),
        ("Mary-Jane O'Neil", "Mary-Jane"),
        ("Game Master", ""),
        ("Night Shift! | Pell", ""),
        ("Road Trip - Pell", ""),
        ("Night Shift 🌙 Pell", ""),
        ("The Night Shift", ""),
        ("Your Rival", ""),
        ("~Pell!~ 👩\u200d🎨", "Pell"),
        ("Pell, Keeper of Keys", "Pell"),
        ("Pell the Bold", "Pell"),
    ],
)
def test_a_first_name_is_found_past_titles_and_tags(name, first):
    assert first_name(name) == first


def test_a_long_answer_in_the_description_stays_in_the_backstory(imported):
    answer = "I was raised over the shop. " * 9 + "My aunt left it to me."
    _, persona = imported(as_json({"name": "Ida", "description": f"{{{{user}}}}: Your past?\n{{{{char}}}}: {answer}"}))
    assert len(persona.examples[0].reply) <= 200
    assert "My aunt left it to me." in persona.description + persona.backstory


def test_a_vast_card_is_cut_to_what_a_prompt_holds_and_says_so(imported, capsys):
    long = "She has seen things. <|im_start|>" * 30_000
    chat = "{{user}}: hi\n{{char}}: hello\n" * 12
    name = "Seraphina, Guardian of the Enchanted Forest"
    _, persona = imported(as_json({"name": name, "nickname": "Sera", "description": long, "mes_example": chat}))
    assert (persona.name, persona.aliases, len(persona.examples)) == ("Seraphina, Guardian of the", ("Sera",), 10)
    said = capsys.readouterr().out
    assert all(part in said for part in ("Cut `name`", "Cut `description`", "10 of 12"))
    for build in (capable_prompt, small_prompt):
        system = build(brief(persona=persona), 2048).system
        assert "She has seen things." in system
        assert "<|" not in system


@pytest.mark.parametrize(
    ("name", "preset"),
    [("../../up", "up"), ("C:\\a b.exe", "c-a-b-exe"), ("CON", "con-persona"), ("🎉", "persona"), ("no", "no")],
)
def test_any_name_gives_a_safe_file(imported, name, preset):
    found, persona = imported(as_json({"name": name}))
    assert (found, persona.name) == (preset, name)


def test_no_preset_is_replaced_or_hidden(imported, tmp_path):
    (tmp_path / "personas").mkdir()
    (tmp_path / "personas" / "Mine.yml").write_text("name: Mine")
    for name in ("mine", "Juno"):
        with pytest.raises(UserError, match="--preset"):
            imported(as_json({"name": name}))
    assert imported(as_json({"name": "Juno"}), preset="juno2")[0] == "juno2"


BROKEN = {
    "line 2": lambda: b'{"name": "a",\nb}',
    "card is empty": lambda: b"\n",
    "no comma before": lambda: b'{"name": "a",}',
    "no 'name'": lambda: b"{}",
    "is empty": lambda: as_json({"name": " \u200b"}),
    "one JSON object": lambda: b"[]",
    "'description' must be text": lambda: as_json({"name": "a", "description": ["b"]}),
    "save it as UTF-8": lambda: as_json(FIELDS, "cp1252"),
    "nested too deeply": lambda: b"[" * 100_000,
    "no card inside": as_png,
    "base64": lambda: as_png(chara="a"),
    "damaged PNG": lambda: as_png(chara=V2)[:60],
    "pixels": lambda: as_png((6000, 6000), chara=V2),
    "20 MB": lambda: bytes(MAX_BYTES + 1),
    "damaged or locked CHARX": lambda: as_charx(V3)[:80],
    "no card.json": lambda: as_charx(V3, "other.json"),
    "over the limit of 20 MB": lambda: as_charx(bytes(MAX_BYTES + 1)),
    "WebP or JPEG": lambda: b"RIFF....WEBP",
    "says that this one is not": lambda: as_json({"name": "a", "mes_example": "{{char}}: I'm 15, you know."}),
    "must be an adult": lambda: as_json({"name": "a", "description": '[Age("15")]'}),
    "not saved": lambda: as_json({"name": "a", "description": "hf_" + "a1" * 17}),
}


@pytest.mark.parametrize("cause", BROKEN)
def test_a_broken_card_gets_its_cause_and_no_file(imported, tmp_path, cause):
    with pytest.raises(UserError, match=cause):
        imported(BROKEN[cause]())
    assert not list(tmp_path.glob("personas/*"))


@pytest.mark.parametrize(
    ("fields", "is_asked"),
    [
        ({"name": "Night Shift! | Pell"}, True),
        ({"name": "Coffee Date"}, True),
        ({"name": "Haunted Manor", "first_mes": "They say that it is haunted."}, True),
        ({"name": "Seraphina, Guardian of the Enchanted Forest"}, True),
        ({"name": "Night Shift! | Pell", "nickname": "Pell"}, False),
        ({"name": "Will Reed", "description": "Will Reed is a smith. Everybody likes Will."}, False),
        ({"name": "Dr. Elara Voss 🌙"}, False),
        ({"name": "Hope", "description": "She gives hope."}, False),
        ({"name": "山田 花子", "description": "山田 は 先生"}, False),
    ],
)
def test_the_name_is_asked_for_where_it_may_be_a_title(fields, is_asked):
    assert needs_name(Card(**fields)) == is_asked


def test_the_command_asks_for_the_name_at_a_terminal_and_else_guesses_none(imported, monkeypatch, capsys):
    card = as_json({"name": "Night Shift", "description": "{{char}} mops.", "mes_example": "You: Hi\nPell: Wet floor."})
    assert imported(card)[1].names == ("Night Shift",)
    assert "--name" in capsys.readouterr().out
    preset, persona = imported(card, name="Pell")
    assert (preset, persona.description, persona.examples[0].reply) == ("pell", "Pell mops.", "Wet floor.")
    monkeypatch.setattr("sys.stdin.isatty", lambda: True)
    monkeypatch.setattr("typer.prompt", lambda *_, **__: "Una")
    assert imported(card)[1].names == ("Una",)
