"""Requests for a reminder in other languages, made on Monday 2 March at noon, through the engine and its cues."""

import pytest

from tests.reminders.conftest import stamp


@pytest.mark.parametrize(
    ("said", "due", "text"),
    [
        ("erinnere mich morgen um 9 an den Zahnarzt", "03-03 09:00", "den Zahnarzt"),
        ("erinnere mich morgen um 9, an den Müll zu denken", "03-03 09:00", "Müll"),
        ("kannst du mich Freitag um halb 8 abends ans Training erinnern?", "03-06 19:30", "Training"),
        ("recuérdame dentro de media hora sacar la ropa", "03-02 12:30", "sacar la ropa"),
        ("avísame mañana por la mañana lo de la cita", "03-03 09:00", "la cita"),
        ("rappelle-moi le 5 avril à 7h de courir", "04-05 07:00", "courir"),
        ("rappelle-moi dans 2h de courir", "03-02 14:00", "courir"),
        ("me lembra depois de amanhã às 14h30 de ligar", "03-04 14:30", "ligar"),
        ("напомни завтра в 9 утра по Москве про врача", "03-03 06:00", "врача"),
        ("напомни через полтора часа заплатить за свет", "03-02 13:30", "заплатить за свет"),
        ("明日の午後３時半に歯医者をリマインドして", "03-03 15:30", "歯医者"),
    ],
)
async def test_an_everyday_time_is_set_with_no_question(rig, said, due, text):
    booked = (await rig.tell_engine(f"@Juno {said}")).booked
    assert (stamp(booked.due), booked.text.removeprefix("den ")) == (due, text.removeprefix("den "))


@pytest.mark.parametrize(
    "said",
    [
        "erinnere mich zwei Stunden vor dem Spiel ans Essen",
        "erinnere mich morgen um 9 Londoner Zeit an den Anruf",
        "recuérdame el fin de semana a las 9 limpiar",
        "rappelle-moi 20:00 sur 15 de courir",
        "напомни за час до встречи завтра в 9",
        "月末の9時に家賃をリマインドして",
    ],
)
async def test_a_time_that_is_not_sure_is_asked_about_or_gets_a_form(rig, said):
    answer = await rig.tell_engine(f"@Juno {said}")
    assert await rig.held() == []
    assert rig.offers or answer.asks


@pytest.mark.parametrize(
    "said",
    [
        "ich erinnere mich, dass wir gestern um 9 gespielt haben",
        "eso me recuerda a mi abuela",
        "dis-moi une recette qui se fait en 20 minutes",
        "напомни, как тебя зовут",
        "明日の9時の天気を教えて",
    ],
)
async def test_talk_that_only_sounds_like_one_sets_nothing(rig, said):
    assert await rig.tell_engine(f"@Juno {said}") is None
