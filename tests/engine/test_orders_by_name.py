import pytest

from bot.domain.member import CancelReminder, ChangeReminder, Forget, Remember
from tests.support.engine_scene import ANA, Scene


@pytest.mark.parametrize(
    ("text", "request_kind"),
    [
        ("juno remember that I live in Leeds", Remember),
        ("Juno forget that I live in Leeds", Forget),
        ("juno forget about my exam", Forget),
        ("juno cancel my rent reminder", CancelReminder),
        ("juno snooze", ChangeReminder),
    ],
)
def test_an_order_after_its_name_needs_no_comma(text, request_kind):
    scene = Scene(default_mode="mentions")
    scene.say(ANA, text)
    scene.wait(60)
    assert [type(request) for request in scene.others] == [request_kind]
    assert not scene.said


@pytest.mark.parametrize(
    "text",
    [
        "juno remembers that I live in Leeds",
        "juno forgot about my exam",
        "juno cancelled my rent reminder",
        "juno moved it to friday",
        "remember that I like the film juno",
    ],
)
def test_talk_about_it_is_no_order(text):
    scene = Scene(default_mode="mentions")
    scene.say(ANA, text)
    scene.wait(60)
    assert not scene.others
    assert not scene.said
