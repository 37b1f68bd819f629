"""The .po files against the source: nothing is unmarked, missing, too long or without its placeholders."""

import ast
import re
from functools import cache
from string import Formatter

import pytest
from babel.messages.pofile import read_po

from bot.base.translation import CATALOGS, ENGLISH, in_language, languages
from bot.domain.cues import Cue
from bot.text.times.other_languages import read_any_time
from bot.text.times.sentence import read_time
from scripts.catalogs import CHECKOUT, KEYWORDS, LIMIT, template
from tests.support.cues import cues_in

TRANSLATED = [language for language in languages() if language != ENGLISH]
# All their sentences are for members. Elsewhere prompts and the host's messages lie between.
FOR_MEMBERS = ("cogs/commands", "bot/commands", "bot/reminders", "bot/engine", "bot/domain", "bot/explain.py")
SHOWN_BY = {"Notice", "Announce", "Button", "Unclear", "tell", "confirm"}
NOT_SHOWN_BY = re.compile(r"log\.\w+|.*\.(command|describe|context_menu|Group|execute\w*|fetch)|" + "|".join(KEYWORDS))
SENTENCE = re.compile(r"\W*[A-Z][a-z']*,? [a-z0-9]")

source = cache(template)


def pairs(language):
    """Yields each English text with each form of its translation, and the source's entry."""
    with (CATALOGS / f"{language}.po").open("rb") as file:
        catalog = read_po(file)
    for entry in (each for each in source() if each.id):
        found = catalog.get(entry.id, entry.context)
        forms = ([*found.string] if entry.pluralizable else [found.string]) if found else [""]
        yield from ((entry.id[-1] if entry.pluralizable else entry.id, form, entry) for form in forms)


def fields(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name is not None}


def unmarked(node, is_shown):
    if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
        return
    if isinstance(node, ast.Call):
        if NOT_SHOWN_BY.fullmatch(called := ast.unparse(node.func)):
            return
        is_shown = is_shown or called in SHOWN_BY
    if is_shown and isinstance(node, ast.Constant) and SENTENCE.match(str(node.value)):
        yield node.value
    for child in ast.iter_child_nodes(node):
        yield from unmarked(child, is_shown)


def test_six_languages_are_shipped_with_their_time_words():
    assert sorted(path.stem for path in CATALOGS.glob("*.yaml")) == TRANSLATED
    assert {"de", "es", "fr", "ja", "pt_BR", "ru"} <= set(TRANSLATED)


def test_no_sentence_for_members_is_unmarked():
    paths = [path.relative_to(CHECKOUT) for top in ("bot", "cogs") for path in (CHECKOUT / top).rglob("*.py")]
    trees = {path.as_posix(): ast.parse((CHECKOUT / path).read_bytes()) for path in paths}
    found = [(path, text) for path, tree in trees.items() for text in unmarked(tree, path.startswith(FOR_MEMBERS))]
    assert found == []


def test_an_unmarked_sentence_would_be_found():
    code = 'Notice(tr("This is marked.")); Notice(f"This is not, {name}."); log.info("Nor is this.")'
    assert list(unmarked(ast.parse(code), False)) == ["This is not, "]


@pytest.mark.parametrize("language", TRANSLATED)
class TestEachCatalog:
    def test_nothing_is_missing(self, language):
        assert [english for english, text, _ in pairs(language) if not text] == []

    def test_placeholders_and_commands_are_kept(self, language):
        def fixed(text, entry):
            counted = {"count"} if entry.pluralizable else set()  # a singular may spell its number out
            return fields(text) | counted, set(re.findall(r"`/\w+|^-#? |\*\*", text))

        assert [
            (english, text) for english, text, entry in pairs(language) if fixed(text, entry) != fixed(english, entry)
        ] == []

    def test_nothing_is_over_discords_limits(self, language):
        def limit(entry):
            found = (re.fullmatch(LIMIT.format(r"(\d+)"), note) for note in entry.auto_comments)
            return min((int(each[1]) for each in found if each), default=600)

        assert [(text, limit(entry)) for _, text, entry in pairs(language) if len(text) > limit(entry)] == []

    def test_commands_have_names_that_discord_takes(self, language):
        names = {
            english: text for english, text, entry in pairs(language) if entry.context == "name" and " " not in english
        }
        assert [name for name in names.values() if not re.fullmatch(r"[-\w]+", name) or name != name.lower()] == []
        assert len(set(names.values())) == len(names)
        assert [name for english, name in names.items() if name != english and name in names] == []

    def test_examples_of_times_can_be_read(self, language):
        def examples(text):
            return [each for each in re.findall("`([^`/{]+)`(?![^`]*`/)", text) if each.strip() == each]

        about_times = [text for english, text, _ in pairs(language) if "Say it like" in english]
        assert all(
            read_time(each)
            for english, _, _ in pairs(language)
            if "Say it like" in english
            for each in examples(english)
        )
        with in_language(language):
            unread = [each for text in about_times for each in examples(text) if not read_any_time(each)]
        assert about_times
        assert unread == []

    def test_the_wishes_that_friends_are_told_to_say_are_heard(self, language):
        [text] = [text for english, text, _ in pairs(language) if english.startswith('Tell me "less often"')]
        heard = [cues_in(wish.strip()) for wish in re.findall(r'[„«「"](.+?)[“»」"]', text)]
        wanted = (Cue.TEXT_LESS, Cue.TEXT_MORNINGS, Cue.STOP_TEXTING)
        assert [cue for cue, cues in zip(wanted, heard, strict=True) if cue not in cues] == []
