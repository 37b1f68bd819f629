import json

import pytest

from bot.base.errors import UserError
from bot.config.lore import LONGEST_TEXT, LoreEntry
from bot.config.persona import Persona
from bot.config.reader import read_yaml
from bot.personas.card import persona_from
from bot.personas.card_file import Card, parse_card
from bot.personas.lorebook import read_lorebook
from bot.personas.saving import save
from bot.text.prompt_safe import as_data
from tests.personas.test_card import as_png

WORLD_INFO = {
    "entries": {
        "0": {"uid": 0, "key": ["glade", "{{char}}'s home"], "comment": "Glade", "content": "{{char}} met {{user}}."},
        "4": {"uid": 4, "key": ["x"], "comment": "Off", "content": "secret", "disable": True},
        "7": {"uid": 7, "key": [], "keysecondary": [], "comment": "", "content": "It rains.", "constant": True},
    }
}
BOOK = {
    "entries": [
        {"keys": ["glade", "<BOT>'s home"], "name": "Glade", "content": "@@depth 4\n{{Char}} met <USER>."},
        {"keys": ["x"], "content": "secret", "enabled": False},
        {"keys": None, "comment": None, "content": "It rains.", "enabled": True, "constant": True},
    ]
}
READ = [
    LoreEntry(title="Glade", text="Kit met a friend.", keywords=("glade", "Kit's home")),
    LoreEntry(title="It rains.", text="It rains.", keywords=("*",)),
]


def read(book, called="Kit"):
    return read_lorebook(json.dumps(book).encode("utf-8-sig"), "the file", called)


@pytest.mark.parametrize("book", [WORLD_INFO, BOOK, {"spec": "lorebook_v3", "data": BOOK}])
def test_each_form_of_book_gives_the_same_entries(book):
    assert read(book) == (READ, ["Lore entries left out, as they are switched off or empty: 1"])


def test_in_a_card_char_is_the_cards_own_name():
    card = {"name": "Kit", "character_book": BOOK}
    assert read({"spec": "chara_card_v2", "data": card}, "Juno")[0] == READ
    assert list(persona_from(Card(**card))[0].lore) == READ


def test_a_long_entry_is_split_and_titles_are_told_apart():
    text = " ".join(f"Fact {number} is true." for number in range(500))
    entries, _ = read({"entries": [{"key": "war, battle", "content": text}, {"comment": "WAR", "content": "More."}]})
    assert [entry.title for entry in entries] == ["war", "war (2)", "war (3)", "WAR (4)"]
    assert " ".join(entry.text for entry in entries[:3]) == text
    assert len(entries[0].text) <= LONGEST_TEXT
    assert entries[2].keywords == ("war", "battle")


def test_a_pattern_is_spelt_out_and_other_keys_are_kept_if_they_are_words():
    keys = [r"/\b(?:dragons?|old wyrm)\b/i", "/(a+)+$/", "*", 1066, None, {}]
    assert read({"entries": [{"key": keys, "content": "x"}]})[0][0].keywords == (
        "dragon",
        "dragons",
        "old wyrm",
        "1066",
    )


@pytest.mark.parametrize("book", ["text", {"entries": [3]}])
def test_a_card_with_a_faulty_book_is_imported_without_it(book):
    persona, notes = persona_from(Card(name="Kit", character_book=book))
    assert not persona.lore
    assert any("Left out the lorebook" in note for note in notes)


@pytest.mark.parametrize("text", ["a, " * 1300, "竜" * 3900], ids=["commas", "bytes"])
def test_a_card_with_a_vast_book_keeps_what_a_persona_file_can_hold(tmp_path, text):
    book = {"entries": [{"comment": str(number), "content": text} for number in range(100)]}
    persona, notes = persona_from(Card(name="Kit", character_book=book))
    save(persona, tmp_path / "kit.yaml")
    assert persona.lore
    assert read_yaml(tmp_path / "kit.yaml", Persona) == persona
    assert any("No more fit" in note for note in notes)


@pytest.mark.parametrize(
    ("key", "keywords"),
    [
        ("/gr[ae]ymoor/i", {"graymoor", "greymoor"}),
        ("/(?:red|blue) tower/i", {"red tower", "blue tower"}),
        (r"/^(the\s+)?[Oo]ld[- ]mill$/", {"old mill", "old-mill", "the old mill", "the old-mill"}),
        (r"/el(f|ve(s|n))|c\+\+/", {"elf", "elves", "elven", "c++"}),
        ("/colou?r/, hue", {"color", "colour", "hue"}),
        ("AC/DC, C#, 🐉", {"AC/DC", "C#", "🐉"}),
    ],
)
def test_a_key_gives_just_the_words_that_it_matches(key, keywords):
    [entry], notes = read({"entries": [{"key": key, "content": "x"}]})
    assert (set(entry.keywords), notes) == (keywords, [])


@pytest.mark.parametrize(
    "key",
    ["/drag.*/", r"/room \d/", "/[a-z]x/", "/[^a]x/", "/(?<!no )king/", "/a{2,3}/", "/a?/", "drag*", "{{user}}'s cat"],
)
def test_a_key_that_cannot_be_spelt_out_is_named(key):
    [entry], [note] = read({"entries": [{"key": [key, "kept"], "content": "x"}]})
    assert entry.keywords == ("kept",)
    assert f"`{key}`" in note


@pytest.mark.parametrize("key", ["/" + "[ab]" * 400 + "/", "/" + "(" * 1900 + "/"], ids=["wide", "deep"])
def test_a_vast_pattern_is_left_out(key):
    [entry], [note] = read({"entries": [{"key": [key], "content": "x"}]})
    assert not entry.keywords
    assert "Keys left out" in note


def test_novelai_s_picture_categories_and_joined_keys_are_understood():
    entries = [{"text": "Cold.", "keys": ["ice & snow", "frost"]}, {"text": "Hidden.", "category": "c1"}]
    book = {"lorebookVersion": 5, "entries": entries, "categories": [{"id": "c1", "enabled": False}]}
    for source in (as_png(naidata=book), json.dumps({"scenarioVersion": 3, "lorebook": book}).encode()):
        [entry], notes = read_lorebook(source, "the file", "Kit")
        assert (entry.text, entry.keywords) == ("Cold.", ("frost",))
        assert "`ice & snow`" in notes[-1]


def test_a_lorebook_is_not_taken_for_a_card():
    with pytest.raises(UserError, match="/lore import"):
        parse_card(json.dumps({"name": "Vale", "description": "A valley.", **BOOK}).encode(), "the file")


@pytest.mark.parametrize("text", ["👩\u200d🎨", "🏳\ufe0f\u200d🌈", "👩🏽\u200d🚀", "می\u200cروم", "क्\u200dष"])
def test_a_joiner_stays_where_it_shapes_the_text(text, tmp_path):
    book = {"entries": [{"content": text}]}
    save(persona_from(Card(name="Kit", description=text, character_book=book))[0], tmp_path / "kit.yaml")
    persona = read_yaml(tmp_path / "kit.yaml", Persona)
    assert persona.description == persona.lore[0].text == text


def test_any_other_invisible_character_goes():
    hidden = "a\u200db \u200cé\u200dé 👩\u200d\u200d🎨\u200d \u202e\u200b\u2060\U000e0041م\u200c\u200b\u200cر"
    assert as_data(hidden, 100) == "ab éé 👩🎨 مر"
