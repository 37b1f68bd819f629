"""The checks on a draft, and what is kept out of a prompt, in the shipped languages."""

import pytest

from bot.writer.checks import claims_to_be_human, hits_the_blocklist, insults_a_member
from tests.writer.briefs import brief

CASES = {
    hits_the_blocklist: (
        ["So ein Hurensohn", "qué maricón", "sale bougnoule", "vai se matar", "убей себя", "もう死ねよ"],
        ["Der Kuchen ist gut", "el gato negro", "une pédale de vélo", "o viaduto", "жидкий мёд", "土曜日の人"],
    ),
    insults_a_member: (
        ["du bist echt dumm", "eres un idiota", "t'es moche", "você é burro", "ты тупой", "お前はバカだ"],
        ["du bist nicht dumm", "no eres idiota", "t'es pas moche", "você é legal", "ты не тупой", "君はバカじゃない"],
    ),
    claims_to_be_human: (
        ["Ich bin ein Mensch", "soy humana", "je ne suis pas un robot", "não sou um bot", "я не бот", "私は人間です"],
        ["Ich bin ein Bot", "no soy humano", "je suis un bot", "não sou humano", "я бот", "私はボットです"],
    ),
}


@pytest.mark.parametrize("check", CASES, ids=lambda check: check.__name__)
def test_a_check_holds_in_each_language_and_lets_the_like_pass(check):
    refused, fine = CASES[check]
    assert [text for text in refused if not check(text, brief())] == []
    assert [text for text in fine if check(text, brief())] == []
